#include "analysis/workspace/source_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "analysis/base/limits.h"
#include "analysis/syntax/parser.h"

namespace flowlens {
namespace {

struct OpenFile {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    explicit OpenFile(const std::string& path) : descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
        if (descriptor < 0) throw std::system_error(errno, std::generic_category());
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { close(descriptor); }

    int descriptor;
};

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    // Unlike the time of modification, that of the last change cannot be set back.
    return FileStamp{status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec,
                     static_cast<uint64_t>(status.st_size), status.st_ino};
}

std::string read_file_bytes(const std::string& path) {
    OpenFile file(path);
    struct stat status{};
    if (fstat(file.descriptor, &status) != 0) throw std::system_error(errno, std::generic_category());
    auto size = static_cast<size_t>(status.st_size);
    if (size > limits::file_bytes) throw std::system_error(std::make_error_code(std::errc::file_too_large));

    std::string bytes(size, '\0');
    size_t filled = 0;
    while (filled < size) {
        ssize_t count = read(file.descriptor, bytes.data() + filled, size - filled);
        if (count < 0) throw std::system_error(errno, std::generic_category());
        if (count == 0) break;
        filled += count;
    }
    bytes.resize(filled);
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
    if (previous && !previous->limit && previous->text->text() == text->text()) return previous;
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
