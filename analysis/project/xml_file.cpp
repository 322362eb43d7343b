#include "analysis/project/xml_file.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <utility>

namespace flowlens {

std::unique_ptr<XmlFile> XmlFile::read(BuildFiles& files, const std::string& path, std::string_view root_name) {
    std::optional<std::string> bytes = files.read(path);
    if (!bytes) return nullptr;
    auto file = std::make_unique<XmlFile>();
    file->path_ = path;
    file->bytes_ = std::move(*bytes);
    pugi::xml_parse_result result = file->document_.load_buffer(file->bytes_.data(), file->bytes_.size());
    file->encoding_ = result.encoding;
    if (!result) {
        files.report({path, file->line_at(result.offset),
                      fmt::format("This is not well-formed XML: {}.", absl::AsciiStrToLower(result.description()))});
        return nullptr;
    }
    if (file->root().name() != root_name) {
        files.report(file->problem_at(file->root(), fmt::format("The root element must be <{}>.", root_name)));
        return nullptr;
    }
    return file;
}

BuildProblem XmlFile::problem_at(pugi::xml_node node, std::string message) const {
    return {path_, node ? line_at(node.offset_debug()) : 0, std::move(message)};
}

// The parser's offsets count the bytes of the text after it is converted to UTF-8.
uint32_t XmlFile::line_at(ptrdiff_t offset) const {
    bool is_big_endian = encoding_ == pugi::encoding_utf16_be || encoding_ == pugi::encoding_utf32_be;
    size_t width = 1;
    if (encoding_ == pugi::encoding_utf16_le || encoding_ == pugi::encoding_utf16_be) width = 2;
    if (encoding_ == pugi::encoding_utf32_le || encoding_ == pugi::encoding_utf32_be) width = 4;
    uint32_t line = 1;
    for (size_t at = 0; at + width <= bytes_.size() && offset > 0; at += width) {
        uint32_t unit = 0;
        for (size_t i = 0; i < width; ++i) {
            unit = unit << 8 | static_cast<uint8_t>(bytes_[at + (is_big_endian ? i : width - 1 - i)]);
        }
        if (unit == '\n') ++line;
        bool is_surrogate = unit >= 0xD800 && unit <= 0xDFFF;
        if (unit < 0x80 || encoding_ == pugi::encoding_utf8) {
            offset -= 1;
        } else if (unit < 0x800 || is_surrogate) {
            offset -= 2;
        } else {
            offset -= unit < 0x10000 ? 3 : 4;
        }
    }
    return line;
}

std::string_view text_of(pugi::xml_node element) {
    auto is_text = [](pugi::xml_node node) {
        return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
    };
    pugi::xml_node first = element.first_child();
    if (!is_text(first)) return {};
    // A comment or a CDATA section splits a text into several nodes.
    if (is_text(first.next_sibling())) {
        std::string whole = first.value();
        while (is_text(first.next_sibling())) {
            whole += first.next_sibling().value();
            element.remove_child(first.next_sibling());
        }
        first.set_value(whole.c_str());
    }
    auto text = absl::StripAsciiWhitespace(first.value());
    return {text.data(), text.size()};
}

}  // namespace flowlens
