//! rules sql-injection cross-site-scripting open-redirect request-forgery unsafe-deserialization ldap-injection path-traversal
import jakarta.persistence.EntityManager;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.QueryParam;
import java.io.*;
import java.net.Socket;
import java.security.Principal;
import javax.naming.directory.DirContext;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.reactive.function.server.ServerRequest;

// None of these libraries is installed: their names are enough.
class Frameworks {
    record Search(String text, int page) {}

    interface Users {
        @Select("select * from users where name = #{name} order by ${column}")
        Object find(@Param("name") String name, @Param("column") String column);
    }

    JdbcTemplate jdbc;
    EntityManager entities;
    RestTemplate rest;
    Users users;

    @PostMapping("/find")
    void find(@RequestBody Search search, String plain, Principal user, @RequestAttribute String own) {
        jdbc.queryForList("select " + search.text()); //! sql-injection
        jdbc.queryForList("select " + search.page());
        jdbc.queryForList("select ?", search.text());
        jdbc.queryForList("select " + user.getName() + own);
        entities.createQuery("from " + plain); //! sql-injection
        users.find(plain, "id");
        users.find("fixed", plain); //! sql-injection
        rest.getForObject(plain, String.class); //! request-forgery
        rest.getForObject("https://api.example/{id}", String.class, plain);
    }

    void notAHandler(String plain) { jdbc.update(plain); }

    @GetMapping("/echo")
    @ResponseBody
    String echo(@RequestParam String text) { return "<p>" + text; } //! cross-site-scripting

    @GetMapping(value = "/plain", produces = "text/plain")
    @ResponseBody
    String plain(@RequestParam String text) { return text; }

    @GetMapping("/go")
    String go(@RequestParam String target, boolean home) {
        if (home) return "redirect:/home?from=" + target;
        return "redirect:" + target; //! open-redirect
    }

    @PostMapping("/upload")
    void upload(MultipartFile file) throws IOException {
        file.transferTo(new File("/srv", file.getOriginalFilename())); //! path-traversal
        file.transferTo(new File("/srv", "size" + file.getSize()));
    }

    @GET
    void person(@QueryParam("id") String id, DirContext directory) throws Exception {
        directory.search("ou=people", "(uid=" + id + ")", null); //! ldap-injection
        directory.search("ou=people", "(uid={0})", new Object[] {id}, null);
    }

    void reactive(ServerRequest request) {
        jdbc.update(request.queryParam("q").orElse("")); //! sql-injection
        request.bodyToMono(String.class).map(body -> jdbc.update(body)); //! sql-injection
    }

    void objects(Socket socket, ObjectInputFilter filter) throws Exception {
        new ObjectInputStream(new BufferedInputStream(socket.getInputStream())).readObject(); //! unsafe-deserialization
        new ObjectInputStream(new FileInputStream("local")).readObject();
        ObjectInputStream filtered = new ObjectInputStream(socket.getInputStream());
        filtered.setObjectInputFilter(filter);
        filtered.readObject();
    }
}
