#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/workspace/program.h"
#include "analysis/workspace/snapshot.h"

namespace flowlens::testing {

using PathsAndTexts = std::vector<std::pair<std::string, std::string>>;

/// A workspace whose nodes are found by the comments that follow their names.
struct WrittenProgram {
    explicit WrittenProgram(std::string text, ProgramOptions options = {})
        : WrittenProgram(PathsAndTexts{{"Test.java", std::move(text)}}, options) {}
    explicit WrittenProgram(const PathsAndTexts& files, ProgramOptions options = {});
    explicit WrittenProgram(std::shared_ptr<const Snapshot> state) : snapshot(std::move(state)) {}

    const Program& program() const { return snapshot->program(); }
    /// The node whose name ends at that offset.
    NodeRef named_before(FileId file, size_t offset) const;
    /// The node whose name is followed by `/*mark*/`.
    NodeRef at(std::string_view mark) const;
    uint32_t line_of(NodeRef node) const;
    /// `A.f()`, or `lambda@LINE`.
    std::string describe(FunctionRef function) const;
    /// The targets of the marked call, then `...` if they are incomplete.
    std::string callees(std::string_view mark) const;
    /// As Java source, or `?`.
    std::string value(NodeRef node) const;

    std::shared_ptr<const Snapshot> snapshot;
};

/// Checks each name that is followed by `/*=VALUE*/` or `/*=?*/`, asked alone and in its member's table.
void check_marked_values(const WrittenProgram& written);

}  // namespace flowlens::testing
