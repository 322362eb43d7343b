//! rules sql-injection
import java.sql.Statement;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import javax.servlet.http.HttpServletRequest;

// Data passes through strings, builders, arrays, collections and lambdas; constant keys and indexes stay apart.
class Containers {
    Statement db;

    void builders(HttpServletRequest request) throws Exception {
        StringBuilder sql = new StringBuilder("select ");
        db.execute(sql.toString());
        sql.append("x").append(request.getParameter("a"));
        db.execute(sql.toString()); //! sql-injection
        db.execute(String.format("select %s", request.getParameter("a").trim())); //! sql-injection
        db.execute("select " + request.getParameter("a").length());
        db.execute(new String(Base64.getDecoder().decode(request.getHeader("b")))); //! sql-injection
    }

    void indexes(HttpServletRequest request) throws Exception {
        List<String> list = new ArrayList<>();
        list.add("first");
        list.add(request.getParameter("a"));
        list.add("last");
        db.execute(list.get(0));
        db.execute(list.get(1)); //! sql-injection
        list.remove(0);
        db.execute(list.get(0)); //! sql-injection
        db.execute(list.get(1));
        Collections.reverse(list);
        db.execute(list.get(1)); //! sql-injection
        String[] array = {"safe", request.getParameter("a")};
        db.execute(array[0]);
        db.execute(array[1]); //! sql-injection
        array[1] = "safe";
        db.execute(array[1]);
        for (String each : request.getParameterValues("a")) db.execute(each); //! sql-injection
    }

    void lookups(HttpServletRequest request, Map<String, String> columns) throws Exception {
        db.execute(columns.getOrDefault(request.getParameter("a"), "id"));
        db.execute(columns.getOrDefault("a", request.getParameter("a"))); //! sql-injection
        columns.putIfAbsent(request.getParameter("a"), "id");
        db.execute(columns.get("b"));
        db.execute(System.getenv("QUERY"));
    }

    void functions(HttpServletRequest request) throws Exception {
        String text = request.getParameter("a");
        db.execute(Optional.ofNullable(text).map(String::trim).orElse("")); //! sql-injection
        db.execute(Optional.ofNullable(text).map(any -> "fixed").orElse(""));
        db.execute(Arrays.stream(text.split(",")).map(one -> "'" + one).collect(Collectors.joining())); //! sql-injection
        UnaryOperator<String> quote = one -> "'" + one;
        db.execute(quote.apply("safe"));
        db.execute(quote.apply(text)); //! sql-injection
        db.execute(applied(one -> one + ";", text)); //! sql-injection
        db.execute(applied(one -> "fixed", text));
        db.execute(applied(one -> one + ";", "safe"));
        StringBuilder all = new StringBuilder();
        List.of(text).forEach(one -> all.append(one));
        db.execute(all.toString()); //! sql-injection
    }

    static String applied(Function<String, String> function, String text) { return function.apply(text); }

    void ruledOut(HttpServletRequest request, int[] sizes) throws Exception {
        String text = request.getParameter("a");
        db.execute(sizes.length < 0 ? text : "safe");
        db.execute(sizes.length < 1 ? text : "safe"); //! sql-injection
        db.execute("AB".charAt(1) == 'A' ? text : "safe");
    }
}
