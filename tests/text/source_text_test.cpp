#include "analysis/text/source_text.h"

#include <doctest/doctest.h>

#include <random>

namespace flowlens::testing {
namespace {

using LineList = std::vector<std::string_view>;

LineList lines_of(const SourceText& text) {
    LineList lines;
    for (uint32_t line = 0; line < text.line_count(); ++line) lines.push_back(text.slice(text.line_range(line)));
    return lines;
}

TEST_CASE("a line ends at LF, CR or CRLF") {
    CHECK(lines_of(SourceText("a\nb\rc\r\n\r\nd\f")) == LineList{"a", "b", "c", "", "d\f"});
    CHECK(lines_of(SourceText("a\n\r")) == LineList{"a", "", ""});
    CHECK(lines_of(SourceText("")) == LineList{""});
}

TEST_CASE("a column counts bytes, UTF-16 units or code points") {
    SourceText text("\né中😀x");
    uint32_t x = text.size() - 1;
    for (auto [unit, column] :
         {std::pair{ColumnUnit::Utf8, 9U}, {ColumnUnit::Utf16, 4U}, {ColumnUnit::CodePoint, 3U}}) {
        CHECK(text.position(x, unit) == Position{1, column});
        CHECK(text.offset({1, column}, unit) == x);
    }
}

TEST_CASE("columns are counted in a long line too") {
    std::string line;
    for (int count = 0; count < 100; ++count) line += "aé中😀";
    CHECK(SourceText(line).position(1000, ColumnUnit::CodePoint).column == 400);
    CHECK(SourceText(line).position(1000, ColumnUnit::Utf16).column == 500);
}

TEST_CASE("a position inside a character or past the end is moved back") {
    SourceText text("😀a\r\nb");
    CHECK(text.offset({0, 1}, ColumnUnit::Utf16) == 0);
    CHECK(text.offset({0, 3}, ColumnUnit::Utf8) == 0);
    CHECK(text.offset({0, UINT32_MAX}, ColumnUnit::Utf16) == 5);
    CHECK(text.offset({UINT32_MAX, 0}, ColumnUnit::Utf16) == text.size());
    CHECK(text.position(99, ColumnUnit::Utf16) == Position{1, 1});
}

TEST_CASE("decoding drops a byte order mark and replaces what is not UTF-8") {
    CHECK(SourceText::decode("\xEF\xBB\xBFint é").text() == "int é");
    CHECK(SourceText::decode("Gr\xF6\xDF\n").text() == "Gr\uFFFD\uFFFD\n");
    CHECK(SourceText::decode("/*\xE4*/").text() == "/*\uFFFD*/");
    CHECK(SourceText::decode("cut \xF0\x9F").text() == "cut \uFFFD");
}

TEST_CASE("U+FFFD stands for undecoded bytes unless the file is known to be UTF-8") {
    SourceText latin_1 = SourceText::decode("a\xE4");
    CHECK(latin_1.has_undecoded_bytes({1, 4}));
    CHECK_FALSE(latin_1.has_undecoded_bytes({0, 1}));
    CHECK_FALSE(SourceText::decode("a\uFFFD").has_undecoded_bytes({0, 4}));
    CHECK(latin_1.reads_like(SourceText("a\uFFFD")));
    CHECK_FALSE(latin_1.reads_like(SourceText::decode("a\uFFFD")));
    CHECK(SourceText("é").reads_like(SourceText::decode("é")));
}

TEST_CASE("an edited text has the lines of a new one") {
    std::mt19937 random(1);
    SourceText text("");
    for (int round = 0; round < 2000; ++round) {
        uint32_t begin = random() % (text.size() + 1);
        uint32_t end = std::min<uint32_t>(begin + random() % 5, text.size());
        std::string typed(random() % 4, ' ');
        for (char& c : typed) c = "a\r\n"[random() % 3];
        text.replace({begin, end}, typed);
        REQUIRE(lines_of(text) == lines_of(SourceText(std::string(text.text()))));
    }
}

}  // namespace
}  // namespace flowlens::testing
