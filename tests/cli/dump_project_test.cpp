#include <doctest/doctest.h>

#include <sstream>

#include "server/cli/run.h"
#include "tests/project/maven_folder.h"

namespace flowlens::testing {
namespace {

TEST_CASE_FIXTURE(MavenFolder, "dump project prints the source sets at a path, and the faults of their build") {
    aggregator({"core", "web", "gone"});
    pom("app/core", "core:1");
    pom("app/web", "web:1",
        tag("properties/maven.compiler.release", "17") + uses(dependency("core:1") + dependency("absent\x1b:1")));
    std::string file = write("app/web/src/main/java/A.java", "");
    auto dump = [&](const char* format) {
        std::ostringstream out;
        cli::Console console{cli::Output(out), cli::Output(out)};
        CHECK(cli::run({"dump", "project", file, "--format", format}, console) == 0);
        return joined({out.str()});
    };
    std::string fault = "flowlens: app/pom.xml:1: The module 'gone' has no POM.\n";
    CHECK(dump("text") == R"(app/web (main)
  from      app/web/pom.xml
  release   17
  sources   app/web/src/main/java
  sees      app/core (main)
  missing   g:absent\u001b:1
)" + fault);
    CHECK(dump("jsonl") ==
          R"({"module":"app/web","set":"main","roots":["app/web/src/main/java"],"generated":[],"classpath":[],)"
          R"("modules":["app/core"],"missing":["g:absent\u001b:1"],"release":17,"encoding":null,)"
          R"("from":"app/web/pom.xml","exact":true})"
          "\n" +
              fault);
}

}  // namespace
}  // namespace flowlens::testing
