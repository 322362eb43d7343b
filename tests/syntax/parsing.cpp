#include "tests/syntax/parsing.h"

#include <fmt/format.h>

namespace flowlens::testing {

NameTable& parsed_names() {
    static NameTable names;
    return names;
}

std::shared_ptr<const SourceText> source_text(std::string text) {
    return std::make_shared<const SourceText>(std::move(text));
}

std::shared_ptr<const ParsedFile> parsed_java(std::string text) {
    return parse_file(source_text(std::move(text)), parsed_names());
}

std::string among_members(std::string_view members) {
    return fmt::format("class A {{\n  {}\n  int last() {{ return 1; }}\n}}\n", members);
}

std::string among_statements(std::string_view statements) {
    return among_members(fmt::format("void first() {{\n    {}\n  }}", statements));
}

std::string listed_problems(const ParsedFile& file) {
    std::vector<std::string> lines;
    auto list = [&](const auto& holder, uint32_t origin) {
        std::vector<SyntaxProblem> problems = holder.errors;
        if (holder.limit) problems.push_back(*holder.limit);
        for (const SyntaxProblem& problem : problems) {
            TextRange range = problem.range.shifted(origin);
            lines.push_back(fmt::format("{} «{}» {}", file.text->line_of(range.begin) + 1, file.text->slice(range),
                                        problem.message));
        }
    };
    list(file, 0);
    for (const Member& member : file.members) list(*member.body, member.range.begin);
    return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace flowlens::testing
