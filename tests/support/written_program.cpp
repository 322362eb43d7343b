#include "tests/support/written_program.h"

#include <absl/strings/str_join.h>
#include <doctest/doctest.h>

#include <stdexcept>

#include "analysis/summaries/constants_across_calls.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {

WrittenProgram::WrittenProgram(const PathsAndTexts& files, ProgramOptions options) {
    Settings settings;
    settings.program = options;
    snapshot = snapshot_of(files, settings);
}

NodeRef WrittenProgram::named_before(FileId file, size_t offset) const {
    MemberRef member{file, snapshot->parsed(file).member_at(offset)};
    if (member) {
        for (NodeId id : tree_of(*snapshot, member).ids()) {
            NodeRef node{member, id};
            if (node_of(*snapshot, node).name_size != 0 && name_range_of(*snapshot, node).end == offset) return node;
        }
    }
    throw std::invalid_argument("no name ends at offset " + std::to_string(offset));
}

NodeRef WrittenProgram::at(std::string_view mark) const {
    std::string comment = "/*" + std::string(mark) + "*/";
    for (FileId file : snapshot->files()) {
        size_t offset = snapshot->text(file).text().find(comment);
        if (offset != std::string_view::npos) return named_before(file, offset);
    }
    throw std::invalid_argument("no " + comment);
}

uint32_t WrittenProgram::line_of(NodeRef node) const {
    return snapshot->text(node.member.file).line_of(name_range_of(*snapshot, node).begin) + 1;
}

std::string WrittenProgram::describe(FunctionRef function) const {
    if (is_lambda(*snapshot, function)) return "lambda@" + std::to_string(line_of(function));
    return function_signature(*snapshot, function);
}

std::string WrittenProgram::callees(std::string_view mark) const {
    Callees found = program().callees(at(mark));
    std::vector<std::string> names;
    names.reserve(found.targets.size() + 1);
    for (FunctionRef target : found.targets) names.push_back(describe(target));
    if (!found.complete) names.emplace_back("...");
    return absl::StrJoin(names, " ");
}

std::string WrittenProgram::value(NodeRef node) const {
    auto known = program().value_at(node);
    return known ? java_literal(known->value) : "?";
}

void check_marked_values(const WrittenProgram& written) {
    size_t checked = 0;
    for (FileId file : written.snapshot->files()) {
        std::string_view text = written.snapshot->text(file).text();
        for (size_t mark = text.find("/*="); mark != std::string_view::npos; mark = text.find("/*=", mark + 1)) {
            std::string expected(text.substr(mark + 3, text.find("*/", mark) - mark - 3));
            NodeRef node = written.named_before(file, mark);
            INFO(std::string(node_of(*written.snapshot, node).name.text()), " on line ", written.line_of(node));
            CHECK(written.value(node) == expected);
            auto in_table = written.program().constants().values(node.member).at(node.node);
            CHECK((in_table ? java_literal(*in_table) : "?") == expected);
            ++checked;
        }
    }
    REQUIRE(checked > 0);
}

}  // namespace flowlens::testing
