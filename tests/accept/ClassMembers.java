import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Prints the classes in a folder and their members, as `flowlens dump members` spells them: class, modifiers, declaration. */
public class ClassMembers {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}); var files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
                String name = folder.relativize(file).toString().replaceAll("\\.class$", "").replace('/', '.');
                print(Class.forName(name, false, loader));
            }
        }
    }

    static void print(Class<?> type) {
        if (type.isSynthetic() || type.getCanonicalName() == null) return;
        Type parent = type.getGenericSuperclass();
        line(type, type.getModifiers(), "class " + type.getSimpleName() + variables(type)
                + (parent == null || parent == Object.class ? "" : " extends " + spell(parent)));
        for (Field field : type.getDeclaredFields()) {
            if (!field.isSynthetic()) line(type, field.getModifiers(), spell(field.getGenericType()) + " " + field.getName());
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) print(constructor, type.getSimpleName());
        for (Method method : type.getDeclaredMethods()) print(method, spell(method.getGenericReturnType()) + " " + method.getName());
    }

    static void print(Executable code, String head) {
        if (code.isSynthetic()) return;
        List<Type> parameters = List.of(code.getGenericParameterTypes());
        // A constructor's hidden parameters come first. The class must be compiled with -parameters.
        int written = code instanceof Method || code.getDeclaringClass().isRecord() ? parameters.size()
                : (int) Stream.of(code.getParameters()).filter(each -> !each.isSynthetic() && !each.isImplicit()).count();
        String thrown = join(Stream.of(code.getGenericExceptionTypes()), ", ");
        line(code.getDeclaringClass(), code.getModifiers(), (variables(code) + " " + head).strip()
                + "(" + join(parameters.stream().skip(parameters.size() - written), ", ") + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown));
    }

    static void line(Class<?> owner, int modifiers, String declaration) {
        int shown = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE | Modifier.ABSTRACT | Modifier.STATIC | Modifier.FINAL;
        System.out.println(owner.getName() + "\t" + Modifier.toString(modifiers & shown) + "\t" + declaration);
    }

    static String variables(GenericDeclaration declaration) {
        if (declaration.getTypeParameters().length == 0) return "";
        return Stream.of(declaration.getTypeParameters()).map(variable -> {
            String bounds = join(Stream.of(variable.getBounds()), " & ");
            return variable.getName() + (bounds.equals("Object") ? "" : " extends " + bounds);
        }).collect(Collectors.joining(", ", "<", ">"));
    }

    static String join(Stream<Type> types, String between) {
        return types.map(ClassMembers::spell).collect(Collectors.joining(between));
    }

    static String spell(Type type) {
        if (type instanceof Class<?> plain) return plain.getSimpleName();
        if (type instanceof GenericArrayType array) return spell(array.getGenericComponentType()) + "[]";
        if (type instanceof ParameterizedType generic) {
            String arguments = join(Stream.of(generic.getActualTypeArguments()), ", ");
            return spell(generic.getRawType()) + (arguments.isEmpty() ? "" : "<" + arguments + ">");
        }
        if (type instanceof WildcardType wildcard) {
            if (wildcard.getLowerBounds().length > 0) return "? super " + spell(wildcard.getLowerBounds()[0]);
            return wildcard.getUpperBounds()[0] == Object.class ? "?" : "? extends " + spell(wildcard.getUpperBounds()[0]);
        }
        return type.getTypeName();
    }
}
