#include "analysis/workspace/source_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <system_error>

#include "analysis/base/limits.h"
#include "analysis/syntax/parser.h"

namespace flowlens {

std::string read_file_bytes(const std::string& path) {
    InputFile file(path);
    if (file.size() > limits::file_bytes) throw std::system_error(std::make_error_code(std::errc::file_too_large));
    std::string bytes(file.size(), '\0');
    bytes.resize(file.read(0, std::as_writable_bytes(std::span(bytes))));
    return bytes;
}

std::shared_ptr<const ParsedFile> load_source(const std::string& path, NameTable& names,
                                              std::shared_ptr<const ParsedFile> previous) {
    std::shared_ptr<const SourceText> text;
    try {
        text = std::make_shared<const SourceText>(SourceText::decode(read_file_bytes(path)));
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::file_too_large) throw;
        return unparsed_file(std::make_shared<const SourceText>(""),
                             fmt::format("the file is larger than {} MiB, so it was skipped", limits::file_bytes >> 20),
                             names);
    }
    if (previous && !previous->limit && previous->text->reads_like(*text)) return previous;
    try {
        return parse_file(text, names);
    } catch (const std::exception& error) {
        return unparsed_file(text, parse_failure(error), names);
    }
}

std::shared_ptr<const ForeignFile> load_foreign(const std::string& path) {
    SourceText text = SourceText::decode(read_file_bytes(path));
    return std::make_shared<const ForeignFile>(scan_foreign_file(path, text.text()));
}

std::shared_ptr<const ParsedFile> unparsed_file(std::shared_ptr<const SourceText> text, std::string reason,
                                                NameTable& names) {
    Outline outline = *parse_file(std::make_shared<const SourceText>(""), names)->outline;
    outline.incomplete = true;
    outline.hash = ~outline.hash;
    return std::make_shared<const ParsedFile>(ParsedFile{.text = std::move(text),
                                                         .outline = std::make_shared<const Outline>(std::move(outline)),
                                                         .limit = SyntaxProblem{{}, std::move(reason)}});
}

std::string parse_failure(const std::exception& error) {
    return fmt::format("the parser failed ({}), so the file was skipped", error.what());
}

std::vector<std::string> package_parts(const ParsedFile& file) {
    const Tree& tree = file.outline->tree;
    std::vector<std::string> parts;
    for (NodeId part = tree.as<ast::File>(tree.root()).package; part; part = tree.child(part)) {
        parts.emplace_back(tree[part].name.text());
    }
    std::ranges::reverse(parts);
    return parts;
}

}  // namespace flowlens
