// Calls methods of the JDK on sample values, and prints each model that a call contradicts.
// java CheckModels.java MODELS LEAST_CLAIMS
// A line of MODELS has a class, a method, its parameter types and its model, with tabs between them.

import java.io.*;
import java.lang.reflect.*;
import java.math.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.Pattern;
import java.util.stream.*;

class CheckModels {
    static final int MOST_CALLS = 150;

    /** The classes whose methods work in memory alone. Those of the others must exist, but are not called. */
    static final Pattern IN_MEMORY = Pattern.compile("""
            java\\.lang\\.(Object|Comparable|Iterable|CharSequence|String\\w*|Number|Byte|Short|Integer|Long|Float|Double
                |Boolean|Character|Math|StrictMath|Enum|Class|reflect\\.(Array|Modifier))
            |java\\.util\\.(?!Formatter|Scanner|PropertyResourceBundle)[A-Z].*
            |java\\.util\\.(stream|function|regex|concurrent\\.atomic)\\..*
            |java\\.util\\.concurrent\\.(Concurrent|CopyOnWrite).*
            |java\\.(math|time|text|nio\\.charset)\\..* | java\\.nio\\.\\w*Buffer | java\\.net\\.(URI|URL..coder)
            |java\\.io\\.((Buffered|ByteArray|CharArray|String|Data)?(Input|Output)Stream|(Buffered|String)?(Reader|Writer))
            """, Pattern.COMMENTS);
    /** Of these, only the methods whose model says that they touch nothing are called. */
    static final Pattern ON_PATHS = Pattern.compile("java\\.io\\.File|java\\.nio\\.file\\.Paths?");

    static final List<Supplier<Object>> SAMPLES = List.of(
            () -> "", () -> "a", () -> " ab, b ", () -> "12", () -> "UTF-8", () -> new StringBuilder(),
            () -> new StringBuilder("abc"), () -> new StringBuffer("ab"), () -> 7, () -> 7L, () -> 1.5, () -> 1.5f,
            () -> (short) 3, () -> (byte) -3, () -> 'c', () -> true, () -> DayOfWeek.MONDAY, () -> Month.DECEMBER,
            () -> String.class, () -> DayOfWeek.class, () -> new int[0], () -> new int[] {3, 1, 2}, () -> new long[] {2, 1},
            () -> new byte[0], () -> new byte[] {65, 66, -1}, () -> new char[] {'b', 'a'}, () -> new String[0],
            () -> new String[] {"b", "a"}, () -> new ArrayList<>(), () -> new ArrayList<>(List.of("b", "a", "b")),
            () -> new LinkedList<>(Arrays.asList("a", null)), () -> new Vector<>(List.of("a")), () -> new Stack<>(),
            () -> new ArrayDeque<>(), () -> new ArrayDeque<>(List.of("a", "b")), () -> new PriorityQueue<>(List.of("a")),
            () -> new HashSet<>(), () -> new LinkedHashSet<>(List.of("a")), () -> new TreeSet<>(List.of("a", "b")),
            () -> new TreeSet<>(), () -> new HashMap<>(), () -> new LinkedHashMap<>(Map.of("a", "b")), () -> new TreeMap<>(),
            () -> new TreeMap<>(Map.of("a", "b")), () -> new Hashtable<>(Map.of("a", "b")), () -> new Properties(),
            () -> new ConcurrentHashMap<>(Map.of("a", "b")), () -> new ConcurrentSkipListMap<>(Map.of("a", "b")),
            () -> new ConcurrentLinkedDeque<>(List.of("a")), () -> new CopyOnWriteArrayList<>(List.of("a")),
            () -> EnumSet.of(Month.MAY), () -> List.of("a").iterator(), () -> Map.entry("a", "b"),
            () -> Optional.empty(), () -> Optional.of("a"), () -> OptionalInt.empty(), () -> OptionalInt.of(1),
            () -> OptionalLong.empty(), () -> OptionalDouble.of(1), () -> Stream.of("a", "b"), () -> Stream.empty(),
            () -> IntStream.of(1, 2), () -> LongStream.of(1), () -> DoubleStream.of(), () -> Collectors.toList(),
            () -> BitSet.valueOf(new long[] {5}), () -> new Random(1), () -> new SplittableRandom(1), () -> Locale.ROOT,
            () -> new UUID(1, 2), () -> new StringJoiner(","), () -> new StringTokenizer("a b"), () -> new Date(0),
            () -> Pattern.compile("a"), () -> Pattern.compile("(a)").matcher("ab"), () -> Base64.getEncoder(),
            () -> Base64.getDecoder(), () -> StandardCharsets.UTF_8, () -> new AtomicInteger(), () -> new AtomicLong(),
            () -> BigInteger.ZERO, () -> BigInteger.TEN, () -> new BigDecimal("-1.50"), () -> RoundingMode.UP,
            () -> Instant.EPOCH, () -> LocalDate.of(2020, 12, 31), () -> LocalTime.MAX, () -> LocalDateTime.of(2020, 1, 1, 0, 0),
            () -> Instant.EPOCH.atZone(ZoneOffset.UTC), () -> Instant.EPOCH.atOffset(ZoneOffset.UTC), () -> ZoneOffset.UTC,
            () -> Duration.ofDays(1), () -> Period.ofDays(1), () -> YearMonth.of(2020, 1), () -> java.time.temporal.ChronoUnit.DAYS,
            () -> ByteBuffer.allocate(9), () -> java.net.URI.create("a/b"), () -> new File("a/b"), () -> Path.of("a", "b"),
            () -> new ByteArrayInputStream(new byte[] {-1, 1}), () -> new ByteArrayInputStream(new byte[0]),
            () -> new ByteArrayOutputStream(), () -> new StringWriter(), () -> new BufferedReader(new StringReader("a\n")),
            () -> new StringReader(""), () -> String.CASE_INSENSITIVE_ORDER, () -> (Predicate<Object>) x -> true,
            () -> (Predicate<Object>) x -> false, () -> (UnaryOperator<Object>) x -> x, () -> (UnaryOperator<Object>) x -> null,
            () -> (BinaryOperator<Object>) (x, y) -> y, () -> (Consumer<Object>) x -> {},
            () -> (BiConsumer<Object, Object>) (x, y) -> {}, () -> (Supplier<Object>) () -> null,
            () -> (Supplier<Object>) Optional::empty);

    static final Map<Class<?>, List<Supplier<Object>>> samplesByType = new HashMap<>();
    static long claims;

    /** Any other method may take a number for a count of things to make. */
    static boolean takesExtremes(Class<?> owner) {
        return owner == Math.class || owner == Integer.class || owner == Long.class || owner == Character.class;
    }

    static List<Supplier<Object>> samplesOf(Class<?> type, boolean withExtremes) {
        if (!type.isPrimitive()) {
            return samplesByType.computeIfAbsent(type, key -> SAMPLES.stream().filter(s -> key.isInstance(s.get())).toList());
        }
        if (type == boolean.class) return List.of(() -> true, () -> false);
        if (type == char.class) return List.of(() -> 'a', () -> '7', () -> '\uffff');
        List<Long> numbers = new ArrayList<>(List.of(-3L, -1L, 0L, 1L, 2L, 3L, 36L));
        if (withExtremes) numbers.addAll(List.of(Long.MIN_VALUE, Long.MAX_VALUE, -2147483648L, 2147483647L));
        Function<Long, Object> convert = type == int.class ? Long::intValue : type == short.class ? Long::shortValue
                : type == byte.class ? Long::byteValue : type == float.class ? Long::floatValue
                : type == double.class ? Long::doubleValue : n -> n;
        return numbers.stream().<Supplier<Object>>map(n -> () -> convert.apply(n)).toList();
    }

    static Long sizeOf(Object value) {
        if (value instanceof CharSequence text) return (long) text.length();
        if (value instanceof Collection<?> elements) return (long) elements.size();
        if (value instanceof Map<?, ?> map) return (long) map.size();
        if (value instanceof Optional<?> optional) return optional.stream().count();
        if (value instanceof OptionalInt optional) return optional.stream().count();
        if (value instanceof OptionalLong optional) return optional.stream().count();
        if (value instanceof OptionalDouble optional) return optional.stream().count();
        return value != null && value.getClass().isArray() ? Long.valueOf(Array.getLength(value)) : null;
    }

    static String contentOf(Object value) {
        return Arrays.deepToString(new Object[] {value});
    }

    /** One call. Its slots are `this`, `$0`, `$1` and so on, and `result` once it has returned. */
    static class Call {
        static final Object UNKNOWN = new Object();
        static final Pattern TERM = Pattern.compile("(old )?(size\\()?([a-z]+|\\$\\d+)\\)?([+-]\\d+)?");
        static final Pattern FACT = Pattern.compile("(.+) ([<>=!]=?) (.+)");

        final Map<String, Object> slots = new LinkedHashMap<>();
        final Map<String, Long> oldSizes = new HashMap<>();
        final Map<String, String> oldContents = new LinkedHashMap<>();

        void add(String slot, Object value) {
            slots.put(slot, value);
            oldSizes.put(slot, sizeOf(value));
            oldContents.put(slot, contentOf(value));
        }

        /** A number is given as a BigInteger. */
        Object valueOf(String term) {
            if (term.equals("null")) return null;
            if (term.equals("true") || term.equals("false")) return Boolean.valueOf(term);
            var parts = TERM.matcher(term);
            if (!parts.matches()) return new BigInteger(term);
            String slot = parts.group(3);
            if (!slots.containsKey(slot)) return UNKNOWN;
            Object value = parts.group(1) != null ? oldSizes.get(slot)
                    : parts.group(2) != null ? sizeOf(slots.get(slot)) : slots.get(slot);
            if (value instanceof Boolean flag) return Boolean.valueOf(flag.booleanValue());
            if (value instanceof Character character) value = (int) character;
            if (!(value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte)) {
                return parts.group(2) != null ? UNKNOWN : value;
            }
            return new BigInteger(value.toString()).add(new BigInteger(Objects.requireNonNullElse(parts.group(4), "0")));
        }

        /** Null if the facts do not apply to these values. */
        Boolean holds(String facts) {
            for (String fact : facts.split(" && ")) {
                var parts = FACT.matcher(fact);
                if (!parts.matches()) throw new IllegalArgumentException(fact);
                Object left = valueOf(parts.group(1)), right = valueOf(parts.group(3));
                String sign = parts.group(2);
                if (left == UNKNOWN || right == UNKNOWN) return null;
                if (left instanceof BigInteger a && right instanceof BigInteger b) {
                    int order = a.compareTo(b);
                    boolean fits = sign.equals("!=") ? order != 0 : sign.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
                    if (!fits) return false;
                } else if (!sign.equals("==") && !sign.equals("!=")) {
                    return null;
                } else if ((left == right) != sign.equals("==")) {
                    return false;
                }
            }
            return true;
        }
    }

    static List<String> slotsAfter(String word, List<String> clauses) {
        return clauses.stream().filter(clause -> clause.startsWith(word + " "))
                .flatMap(clause -> Stream.of(clause.substring(word.length() + 1).split(", "))).toList();
    }

    static Object invoke(Executable method, Object receiver, Object[] arguments) throws ReflectiveOperationException {
        return method instanceof Method m ? m.invoke(receiver, arguments) : ((Constructor<?>) method).newInstance(arguments);
    }

    /** What the call contradicts, or null. */
    static String check(Executable method, Object receiver, Object[] arguments, List<String> clauses)
            throws ReflectiveOperationException {
        Call call = new Call();
        if (receiver != null) call.add("this", receiver);
        for (int i = 0; i < arguments.length; i++) call.add("$" + i, arguments[i]);
        boolean mustThrow = slotsAfter("dereferences", clauses).stream().anyMatch(s -> call.valueOf(s) == null);
        List<String> promised = new ArrayList<>(slotsAfter("ensures", clauses));
        for (String clause : clauses) {
            String[] sides = clause.split(" -> ", -1);
            if (sides.length == 1) continue;
            Boolean applies = sides[0].equals("else") ? Boolean.TRUE : call.holds(sides[0]);
            if (Boolean.FALSE.equals(applies)) continue;
            if (applies != null && sides[1].contains(" ")) promised.add(sides[1]);
            mustThrow |= applies != null && !sides[1].contains(" ");
            break;
        }

        Object result;
        try {
            result = invoke(method, receiver, arguments);
        } catch (InvocationTargetException thrown) {
            if (mustThrow) claims++;
            return null;
        }
        String shown = " on " + call.oldContents;
        if (mustThrow) return "does not throw" + shown;
        if (clauses.contains("fresh") && call.slots.values().stream().anyMatch(operand -> operand == result)) {
            return "gives an operand" + shown;
        }
        call.slots.put(method instanceof Method ? "result" : "this", result);
        boolean givesValue = !(method instanceof Method m && m.getReturnType() == void.class);
        if (method instanceof Method && givesValue && (clauses.contains("nonnull") || clauses.contains("fresh"))) {
            promised.add("result != null");
        }
        for (String facts : promised) {
            Boolean holds = call.holds(facts);
            if (Boolean.FALSE.equals(holds)) return "gives " + contentOf(result) + ", not " + facts + "," + shown;
            if (holds != null) claims++;
        }

        List<String> changed = slotsAfter("changes", clauses);
        if (changed.isEmpty() && Stream.of("pure", "checks", "reads", "harmless").noneMatch(clauses::contains)) return null;
        claims++;
        for (var old : call.oldContents.entrySet()) {
            if (changed.contains(old.getKey()) || old.getValue().equals(contentOf(call.slots.get(old.getKey())))) continue;
            return "changes " + old.getKey() + shown;
        }
        if (!clauses.contains("pure") || method instanceof Constructor) return null;
        if (!givesValue) return "is pure, but has no result";
        boolean isComparable = ((Method) method).getReturnType().isPrimitive() || result instanceof String;
        return isComparable && !result.equals(invoke(method, receiver, arguments)) ? "varies" + shown : null;
    }

    static String check(String line) throws ReflectiveOperationException {
        String[] parts = line.split("\t", -1);
        Class<?> owner = Class.forName(parts[0], false, ClassLoader.getSystemClassLoader());
        List<String> clauses = List.of(parts[3].split("; "));
        Stream<Executable> all = parts[1].equals("new") ? Stream.of(owner.getConstructors())
                : Stream.<Executable>concat(Stream.of(owner.getMethods()), Stream.of(Object.class.getMethods()))
                        .filter(method -> method.getName().equals(parts[1]));
        Executable method = all.filter(each -> Stream.of(each.getParameterTypes()).map(Class::getTypeName)
                .collect(Collectors.joining(",")).equals(parts[2])).findFirst().orElse(null);
        if (method == null) return "does not exist";
        boolean touchesNothing = clauses.contains("pure") || clauses.contains("checks");
        if (!IN_MEMORY.matcher(parts[0]).matches() && !(ON_PATHS.matcher(parts[0]).matches() && touchesNothing)) return null;
        if (!method.trySetAccessible() || (method instanceof Constructor && Modifier.isAbstract(owner.getModifiers()))) return null;

        boolean hasReceiver = method instanceof Method && !Modifier.isStatic(method.getModifiers());
        List<Supplier<Object>> receivers = hasReceiver ? samplesOf(owner, false) : List.of(() -> null);
        Class<?>[] types = method.getParameterTypes();
        int calls = receivers.isEmpty() ? 0 : types.length == 0 ? receivers.size() : MOST_CALLS;
        Random random = new Random(line.hashCode());
        for (int i = 0; i < calls; i++) {
            Object[] arguments = new Object[types.length];
            for (int k = 0; k < types.length; k++) {
                List<Supplier<Object>> samples = samplesOf(types[k], takesExtremes(owner));
                boolean isNull = samples.isEmpty() || (!types[k].isPrimitive() && random.nextInt(6) == 0);
                arguments[k] = isNull ? null : samples.get(random.nextInt(samples.size())).get();
            }
            String fault = check(method, receivers.get(i % receivers.size()).get(), arguments, clauses);
            if (fault != null) return fault;
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        boolean allHold = true;
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String fault = check(line);
            if (fault != null) System.out.println(line + "\n    " + fault);
            allHold &= fault == null;
        }
        System.out.println(claims + " claims were tested");
        System.exit(allHold && claims >= Long.parseLong(args[1]) ? 0 : 1);
    }
}
