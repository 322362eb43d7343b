// Small helpers for the names and strings of build scripts.
#pragma once

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens::gradle {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

inline bool is_capitalized(std::string_view word) { return !word.empty() && absl::ascii_isupper(word[0]); }

inline std::string capitalized(std::string word) {
    if (!word.empty()) word[0] = absl::ascii_toupper(word[0]);
    return word;
}

inline std::string uncapitalized(std::string word) {
    if (!word.empty()) word[0] = absl::ascii_tolower(word[0]);
    return word;
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
    while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
    return text;
}

/// Splits at each of the characters in `separators`, and keeps empty parts.
inline std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (size_t end; (end = text.find_first_of(separators)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        parts.emplace_back(text.substr(0, end));
    }
    parts.emplace_back(text);
    return parts;
}

/// The number that the text starts with, or 0.
inline int leading_number(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

template <class T>
void add_once(std::vector<T>& items, const T& item) {
    if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace flowlens::gradle
