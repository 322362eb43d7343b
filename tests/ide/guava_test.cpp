#include <doctest/doctest.h>

#include "analysis/ide/hover.h"
#include "analysis/workspace/workspace.h"

namespace flowlens::testing {
namespace {

constexpr std::string_view guava_user = R"(
import com.google.common.base.Joiner;
import com.google.common.collect.*;

class Shelf {
    String titles(Multimap<String, Shelf> rooms) {
        ImmutableList<Shelf> shelves = ImmutableList.<Shelf>builder().addAll(rooms.get("hall")).build();
        int first = shelves.reverse().get(0).width();
        int bytes = com.google.common.primitives.Longs.BYTES;
        return Joiner.on(',').join(Lists.transform(shelves, shelf -> shelf.width() + first + bytes));
    }

    int width() { return hashCode(); }
})";

/// The source above, with a class path.
struct GuavaUser {
    explicit GuavaUser(std::vector<std::string> class_path) {
        Settings settings;
        settings.classpath = std::move(class_path);
        Workspace workspace(settings);
        workspace.set_open("Shelf.java", std::make_shared<const SourceText>(std::string(guava_user)));
        snapshot = workspace.snapshot();
        file = snapshot->find("Shelf.java");
    }

    std::string hovered(std::string_view text) const {
        std::optional<Hover> hover = hover_at(*snapshot, file, guava_user.find(text));
        return hover ? hover->code : "no hover";
    }

    std::string called(std::string_view text) const {
        std::optional<NameCursor> cursor = name_at(*snapshot, file, guava_user.find(text));
        REQUIRE(cursor.has_value());
        const MethodSymbol* method = cursor->code.typed().call(cursor->node).method;
        return method ? signature(*method) : "unknown";
    }

    std::shared_ptr<const Snapshot> snapshot;
    FileId file;
};

TEST_CASE("calls resolve into a real jar") {
    GuavaUser user({"/usr/share/java/guava.jar"});
    CHECK(user.called("addAll") == "com.google.common.collect.ImmutableList$Builder.addAll(java.lang.Iterable)");
    CHECK(user.called("on(',')") == "com.google.common.base.Joiner.on(char)");
    CHECK(user.called("join") == "com.google.common.base.Joiner.join(java.lang.Iterable)");
    CHECK(user.called("width();") == "Shelf.width()");
    CHECK(user.called("width() +") == "Shelf.width()");
    CHECK(user.hovered("bytes =") == "int bytes = 8");
    CHECK(user.snapshot->findings(user.file).empty());
}

TEST_CASE("without the jar its calls are unknown, and nothing is an error") {
    GuavaUser user({});
    CHECK(user.called("join") == "unknown");
    CHECK(user.hovered("bytes =") == "int bytes");
    CHECK(user.snapshot->findings(user.file).empty());
}

}  // namespace
}  // namespace flowlens::testing
