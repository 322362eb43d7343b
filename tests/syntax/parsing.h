#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "analysis/syntax/parser.h"

namespace flowlens::testing {

/// The names of every file that these tests parse.
NameTable& parsed_names();
std::shared_ptr<const SourceText> source_text(std::string text);
std::shared_ptr<const ParsedFile> parsed_java(std::string text);

/// A class in which these lines, starting on line 2, stand before another method.
std::string among_members(std::string_view members);
/// The same with a method round them, so that they start on line 3.
std::string among_statements(std::string_view statements);

/// Each error and limit as `LINE «covered text» message`, parted by line ends.
std::string listed_problems(const ParsedFile& file);

}  // namespace flowlens::testing
