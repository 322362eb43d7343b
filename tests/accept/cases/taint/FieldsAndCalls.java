//! rules sql-injection
import jakarta.servlet.http.HttpServletRequest;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import lombok.Builder;
import lombok.Data;

// Fields stay apart, calls match their returns, and an interface leads to its implementations.
class FieldsAndCalls {
    static class Written {
        private String name;
        private String note;
        private final List<String> tags = new ArrayList<>();
        String getName() { return name; }
        String getNote() { return note; }
        List<String> getTags() { return tags; }
        void setName(String name) { this.name = name; }
        void setNote(String note) { this.note = note; }
    }

    @Data
    @Builder
    static class Generated {
        private String name;
        private String note;
    }

    record Pair(String left, String right) {}

    interface Store { void find(String text) throws Exception; }

    class SqlStore implements Store {
        public void find(String text) throws Exception { db.execute(text); } //! sql-injection
    }

    static Statement db;
    static String shared;
    static String overwritten;

    static String same(String text) { return text; }
    static String repeated(String text, int times) { return times == 0 ? text : repeated(text + ",", times - 1); }

    void helpers(HttpServletRequest request, Store store) throws Exception {
        db.execute(same(request.getParameter("a"))); //! sql-injection
        db.execute(same("safe"));
        db.execute(repeated(request.getParameter("a"), 3)); //! sql-injection
        store.find(request.getParameter("a"));
    }

    void written(HttpServletRequest request) throws Exception {
        Written bean = new Written();
        bean.setName(request.getParameter("a"));
        bean.setNote("safe");
        db.execute(bean.getName()); //! sql-injection
        db.execute(bean.getNote());
        bean.getTags().add(bean.getName());
        bean.setName("safe");
        db.execute(bean.getName());
        db.execute(bean.getTags().get(0)); //! sql-injection
    }

    void generated(HttpServletRequest request) throws Exception {
        Generated bean = Generated.builder().name(request.getParameter("a")).note("safe").build();
        db.execute(bean.getName()); //! sql-injection
        db.execute(bean.getNote());
        bean.setNote(bean.getName());
        db.execute(bean.getNote()); //! sql-injection
        Pair pair = new Pair("safe", request.getParameter("a"));
        db.execute(pair.left());
        db.execute(pair.right()); //! sql-injection
    }

    void remember(HttpServletRequest request) { overwritten = shared = request.getParameter("a"); }

    void recall() throws Exception {
        db.execute(shared); //! sql-injection
        overwritten = "safe";
        db.execute(overwritten);
    }
}
