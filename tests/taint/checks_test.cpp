#include "analysis/taint/checks.h"

#include <doctest/doctest.h>

#include <string>

namespace flowlens::taint {
namespace {

TEST_CASE("a pattern is strict if it cannot match the characters that matter to the sink") {
    auto is_strict = [](SinkKind kind, const char* regex) { return is_safe(checks_if_matched(kind, regex)); };
    for (const char* regex : {"[a-zA-Z0-9_]+", "^\\d{1,5}$", "(?i)(asc|desc)", "\\p{Alnum}*", "[\\w.-]+", "[a-z ]+"})
        CHECK_MESSAGE(is_strict(SinkKind::SqlInjection, regex), std::string(regex));
    for (const char* regex : {".*", "[^<>]+", "\\S+", "[ -~]+", "[a-z']+", "\\x27", "[a-z", "[z-", "\\", "\\p{Punct}"})
        CHECK_MESSAGE(!is_strict(SinkKind::SqlInjection, regex), std::string(regex));
    CHECK(is_strict(SinkKind::CrossSiteScripting, "[^<>]+"));
    CHECK(is_strict(SinkKind::PathTraversal, "[\\w.]+"));
    CHECK(!is_strict(SinkKind::PathTraversal, "[\\w./]+"));
    CHECK(is_strict(SinkKind::RequestForgery, "^https://example\\.com/.*"));
    CHECK(!is_strict(SinkKind::RequestForgery, "https?://.*"));
    CHECK(!is_strict(SinkKind::UnsafeDeserialization, "[a-z]+"));
}

TEST_CASE("a replacement sanitizes only if it removes single characters") {
    CHECK(is_safe(checks_if_removed(SinkKind::CrossSiteScripting, "[<>]")));
    CHECK(is_safe(checks_if_removed(SinkKind::CommandInjection, "\\W+")));
    CHECK(!is_safe(checks_if_removed(SinkKind::CrossSiteScripting, "<script>")));
    CHECK(checks_if_absent(SinkKind::PathTraversal, "../") == 0);
}

TEST_CASE("the start of a URL fixes its host once the host has ended") {
    for (const char* start : {"https://a.example/", "https://a.example?q=", "/home", "page?", "redirect:/a", "\x01/a/"})
        CHECK_MESSAGE(fixes_host(start), std::string(start));
    for (const char* start : {"", "/", "//", "https:/", "https://", "https://a.example", "redirect:", "\x01"})
        CHECK_MESSAGE(!fixes_host(start), std::string(start));
}

}  // namespace
}  // namespace flowlens::taint
