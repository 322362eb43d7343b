#include "analysis/decls/foreign_file.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <span>

#include "analysis/base/sort_unique.h"

namespace flowlens {
namespace {

using ForeignTokens = std::span<const std::string_view>;

constexpr std::array<std::string_view, 4> foreign_endings = {".kt", ".groovy", ".scala", ".aj"};
constexpr std::array<std::string_view, 7> class_keywords = {"class", "interface", "object", "trait",
                                                            "enum",  "record",    "aspect"};

bool is_word_byte(char byte) { return absl::ascii_isalnum(byte) || byte == '_' || (byte & 0x80) != 0; }

size_t word_length(std::string_view text) { return std::ranges::find_if_not(text, is_word_byte) - text.begin(); }

/// The length of the comment or string that the text starts with, or 0. A quote that its line does not close is no
/// string: Scala writes a symbol as `'name`.
size_t quoted_length(std::string_view text) {
    auto through = [&](std::string_view end, size_t from) {
        size_t found = text.find(end, from);
        return found == text.npos ? text.size() : found + end.size();
    };
    if (text.starts_with("//")) return through("\n", 2);
    if (text.starts_with("/*")) return through("*/", 2);
    if (text.starts_with("\"\"\"") || text.starts_with("'''")) return through(text.substr(0, 3), 3);
    if (text.front() != '"' && text.front() != '\'') return 0;
    for (size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == text.front()) return at + 1;
    }
    return 0;
}

/// Words and single signs, outside comments and strings. A word with dots or stars in it is one token.
std::vector<std::string_view> foreign_tokens(std::string_view text) {
    std::vector<std::string_view> tokens;
    auto is_name_byte = [](char byte) { return is_word_byte(byte) || byte == '.' || byte == '*' || byte == '`'; };
    while (!text.empty()) {
        size_t length = quoted_length(text);
        if (length == 0) {
            length = std::max<size_t>(1, std::ranges::find_if_not(text, is_name_byte) - text.begin());
            if (!absl::ascii_isspace(text.front())) tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return tokens;
}

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        size_t length = word_length(text);
        if (length > 0) words.push_back(text.substr(0, length));
        text.remove_prefix(std::max<size_t>(1, length));
    }
    sort_unique(words);
    return {words.begin(), words.end()};
}

/// Scala may put a package's classes in braces, and may name the package in several clauses.
std::vector<std::string> declared_classes(ForeignTokens tokens, bool is_scala) {
    std::vector<std::string> classes;
    std::string package;
    int depth = 0;
    for (size_t i = 0; i + 1 < tokens.size(); ++i) {
        depth += static_cast<int>(tokens[i] == "{") - static_cast<int>(tokens[i] == "}");
        bool is_literal = i > 0 && tokens[i - 1] == ":";
        if ((depth > 0 && !is_scala) || is_literal || tokens[i + 1] == "object") continue;
        std::string name(tokens[i + 1]);
        std::erase(name, '`');
        if (tokens[i] == "package") {
            package += name + '.';
        } else if (std::ranges::find(class_keywords, tokens[i]) != class_keywords.end() && word_length(name) > 0) {
            classes.push_back(package + name);
        }
    }
    return classes;
}

/// In `declare parents: (@Entity *) || Account implements Audited`, those are `@Entity` and `Account`.
std::vector<std::string> parent_patterns(ForeignTokens tokens) {
    std::vector<std::string> patterns;
    for (size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i] != "declare" || tokens[i + 1] != "parents") continue;
        bool is_annotated = false;
        for (i += 2; i < tokens.size() && tokens[i] != "implements" && tokens[i] != "extends"; ++i) {
            std::string token(tokens[i]);
            if (token == "|") is_annotated = false;
            if (!is_word_byte(token.front()) && token.front() != '*') continue;
            if (tokens[i - 1] == "@") {
                is_annotated = tokens[i - 2] != "!";
                patterns.push_back('@' + token.substr(token.rfind('.') + 1));
            } else if (!is_annotated) {
                patterns.push_back(tokens[i - 1] == "!" ? "*" : token);
            }
        }
    }
    return patterns;
}

}  // namespace

bool is_lombok_config_path(std::string_view path) {
    return path.substr(path.rfind('/') + 1) == lombok::config_file_name;
}

bool is_foreign_path(std::string_view path) {
    return is_lombok_config_path(path) ||
           std::ranges::any_of(foreign_endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

ForeignFile scan_foreign_file(std::string_view path, std::string_view text) {
    if (is_lombok_config_path(path)) return {.lombok_config = lombok::read_config_file(path, text)};
    std::vector<std::string_view> tokens = foreign_tokens(text);
    ForeignFile file{declared_classes(tokens, path.ends_with(".scala")), words_in(text), path.ends_with(".aj")};
    if (file.is_aspect) file.parent_patterns = parent_patterns(tokens);
    return file;
}

}  // namespace flowlens
