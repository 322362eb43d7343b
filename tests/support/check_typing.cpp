#include "tests/support/check_typing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <doctest/doctest.h>

#include <map>
#include <set>

namespace flowlens::testing {
namespace {

struct NamedNode {
    std::shared_ptr<const TypedBody> typed;
    NodeId node;
    uint32_t offset = 0;
};

struct TypedLine {
    std::map<std::string, NamedNode> last_by_name;
    std::multiset<std::string> problems;
    std::string messages;
};

void add_typed_lines(std::vector<TypedLine>& lines, const SourceText& text,
                     const std::shared_ptr<const TypedBody>& typed, uint32_t base) {
    const Tree& tree = typed->tree();
    for (NodeId node : tree.ids()) {
        if (tree[node].name_size == 0) continue;
        TextRange name = tree[node].name_range().shifted(base);
        NamedNode& last = lines[text.line_of(name.begin)].last_by_name[std::string(text.slice(name))];
        if (name.begin >= last.offset) last = {typed, node, name.begin};
    }
    for (const TypeProblem& problem : typed->problems) {
        TypedLine& line = lines[text.line_of(
            base + (problem.at_name ? tree[problem.node].name_begin : tree[problem.node].range.begin))];
        line.problems.insert(problem.kind == TypeProblem::UnresolvedName ? "unresolved-name" : "type-mismatch");
        line.messages += problem.message + "\n";
    }
}

void check_typing_mark(const TypedLine& line, const std::string& mark) {
    size_t name_end = mark.find_first_of(": ");
    auto named = line.last_by_name.find(mark.substr(0, name_end));
    REQUIRE(named != line.last_by_name.end());
    const auto& [typed, node, offset] = named->second;
    std::string found;
    if (mark[name_end] == ':') {
        found = ": " + display(typed->type(node));
    } else if (mark[name_end + 1] == '=') {
        found = " = " + (typed->constant(node) ? java_literal(*typed->constant(node)) : "?");
    } else {
        found = " -> " + (typed->call(node).method ? signature(*typed->call(node).method) : "?");
    }
    CHECK(named->first + found == mark);
}

}  // namespace

void check_typing(const TypedSource& source) {
    for (FileId id : source.files.ids()) {
        const ParsedFile& file = *source.files[id];
        REQUIRE(file.errors.empty());
        std::vector<TypedLine> lines(file.text->line_count());
        add_typed_lines(lines, *file.text, type_outline(source.declarations, file, id), 0);
        for (MemberId member : file.members.ids()) {
            REQUIRE(file.members[member].body->errors.empty());
            add_typed_lines(lines, *file.text, source.typed({id, member}), file.members[member].range.begin);
        }
        for (uint32_t number = 0; number < lines.size(); ++number) {
            std::string line(file.text->slice(file.text->line_range(number)));
            INFO(line, "\n", lines[number].messages);
            std::pair<std::string, std::string> code_and_marks = absl::StrSplit(line, "//!");
            std::multiset<std::string> problems;
            for (auto written : absl::StrSplit(code_and_marks.second, ';', absl::SkipWhitespace())) {
                std::string mark(absl::StripAsciiWhitespace(written));
                if (mark.find(' ') == std::string::npos) {
                    problems.insert(mark);
                } else {
                    check_typing_mark(lines[number], mark);
                }
            }
            CHECK(lines[number].problems == problems);
        }
    }
}

void check_typing(const std::string& text) {
    check_typing(TypedSource("import java.util.*; import java.util.function.*; import java.util.stream.*;" + text));
}

}  // namespace flowlens::testing
