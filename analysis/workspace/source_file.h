// Reads a Java file from disk and parses it.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "analysis/decls/foreign_file.h"
#include "analysis/platform/file.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// Throws std::system_error, which for a file of more than `limits::file_bytes` is `file_too_large`.
std::string read_file_bytes(const std::string& path);

/// Reads and parses a Java file; one past the size limit is not read, and has a `limit`. Gives `previous` if that has
/// the same text. Throws std::system_error.
std::shared_ptr<const ParsedFile> load_source(const std::string& path, NameTable& names,
                                              std::shared_ptr<const ParsedFile> previous = nullptr);

/// Reads a file in another JVM language. Throws std::system_error.
std::shared_ptr<const ForeignFile> load_foreign(const std::string& path);

/// What stands in for a file that cannot be parsed at all: no declarations, and the reason as its `limit`.
std::shared_ptr<const ParsedFile> unparsed_file(std::shared_ptr<const SourceText> text, std::string reason,
                                                NameTable& names);
/// The reason for a file on which the parser threw.
std::string parse_failure(const std::exception& error);

/// The names in the file's package declaration; none for the unnamed package.
std::vector<std::string> package_parts(const ParsedFile& file);

}  // namespace flowlens
