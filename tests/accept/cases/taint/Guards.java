//! rules sql-injection command-injection path-traversal cross-site-scripting open-redirect request-forgery
import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.sql.Statement;
import java.util.*;
import java.util.regex.Pattern;
import javax.servlet.http.*;
import org.owasp.encoder.Encode;

// Each sanitizer holds for its own sinks, and only on the paths that pass it.
class Guards extends HttpServlet {
    private static final Set<String> COLUMNS = Set.of("id", "name");
    private static final Pattern WORD = Pattern.compile("[a-z_]{1,20}");
    private static final File BASE = new File("/srv");
    enum Order { ASC, DESC }
    Statement db;

    private static boolean isWord(String text) { return text != null && WORD.matcher(text).matches(); }
    private static boolean isShort(String text) { return text.length() < 9; }
    private static void require(String text) { if (!COLUMNS.contains(text)) throw new IllegalArgumentException(); }

    void sets(HttpServletRequest request) throws Exception {
        String text = request.getParameter("a");
        if (COLUMNS.contains(text)) db.execute(text);
        else db.execute(text); //! sql-injection
        if ("id".equals(text) || text.equalsIgnoreCase("name")) db.execute(text);
        if (text.equals(request.getParameter("b"))) db.execute(text); //! sql-injection
        db.execute(Optional.of(text).filter(COLUMNS::contains).orElse("id"));
        db.execute(Optional.of(text).filter(one -> !one.isEmpty()).orElse("id")); //! sql-injection
        db.execute("order by " + Order.valueOf(text) + UUID.fromString(request.getParameter("b")));
        switch (text) {
            case "id" -> db.execute(text);
            default -> db.execute(text); //! sql-injection
        }
        String early = "order by " + text;
        if (COLUMNS.contains(text)) db.execute(early);
    }

    void patterns(HttpServletRequest request) throws Exception {
        String text = request.getParameter("a");
        if (isWord(text)) db.execute(text);
        if (isShort(text)) db.execute(text); //! sql-injection
        if (text.matches("\\d+")) Runtime.getRuntime().exec("kill " + text);
        if (text.matches("a.*")) Runtime.getRuntime().exec("kill " + text); //! command-injection
        if (WORD.matcher(text).find()) db.execute(text); //! sql-injection
        db.execute(text.replaceAll("[^a-z]", ""));
        db.execute("where name = '" + text.replace("'", "''") + "'");
        db.execute("where id = " + text.replace("'", "''")); //! sql-injection
        if (text.isEmpty() || isWord(text)) db.execute(text);
        require(text);
        db.execute(text);
    }

    void encoders(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String encoded = Encode.forHtml(request.getParameter("a"));
        PrintWriter out = response.getWriter();
        out.println(encoded);
        db.execute(encoded); //! sql-injection
        out.println(request.getParameter("a")); //! cross-site-scripting
        StringWriter log = new StringWriter();
        log.write(out.toString());
        log.write(request.getParameter("a"));
        System.out.println(request.getParameter("a"));
        new PrintWriter(new StringWriter()).println(request.getParameter("a"));
    }

    void json(HttpServletRequest request, HttpServletResponse response) throws Exception {
        response.setContentType("application/json");
        response.getWriter().write(request.getParameter("a"));
    }

    void files(HttpServletRequest request, Path root) throws Exception {
        String name = request.getParameter("a");
        File file = new File(BASE, name);
        if (file.getCanonicalPath().startsWith(BASE.getCanonicalPath() + File.separator)) file.delete();
        if (file.getPath().startsWith("/srv/")) file.delete(); //! path-traversal
        new File(BASE, "upload" + name.substring(name.lastIndexOf('.'))).delete();
        if (name.contains("..")) return;
        new File(BASE, name).delete();
        Files.delete(root.resolve(name)); //! path-traversal
        if (name.contains("/") || name.indexOf('\\') >= 0) return;
        Files.delete(root.resolve(name));
    }

    void urls(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String target = request.getParameter("a");
        response.sendRedirect(target); //! open-redirect
        response.sendRedirect("/" + target); //! open-redirect
        response.sendRedirect("/find?q=" + target);
        response.setHeader("Location", target); //! open-redirect
        response.setHeader("X-Note", target);
        new URL("https://api.example/items/" + target).openStream();
        new URL("https://api.example" + target).openStream(); //! request-forgery
        URL url = new URL(target);
        if (COLUMNS.contains(url.getHost())) url.openStream();
        if (url.getProtocol().equals("https")) url.openStream(); //! request-forgery
    }
}
