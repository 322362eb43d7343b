#include "analysis/models/words.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>

namespace flowlens {
namespace {

bool starts_word(char c) {
    auto byte = static_cast<unsigned char>(c);
    return absl::ascii_isalpha(byte) || c == '_' || c == '$' || byte >= 0x80;
}

bool continues_word(char c) { return starts_word(c) || absl::ascii_isdigit(static_cast<unsigned char>(c)); }

}  // namespace

void Words::skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

bool Words::at_end() {
    skip_spaces();
    return rest_.empty();
}

bool Words::take(std::string_view sign) {
    skip_spaces();
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
}

std::string_view Words::peek_word() {
    if (at_end() || !starts_word(rest_.front())) return {};
    size_t end = 1;
    auto is_inner_hyphen = [&] { return rest_[end] == '-' && end + 1 < rest_.size() && starts_word(rest_[end + 1]); };
    while (end < rest_.size() && (continues_word(rest_[end]) || is_inner_hyphen())) ++end;
    return rest_.substr(0, end);
}

bool Words::take_word(std::string_view word) { return peek_word() == word && take(word); }

std::optional<int64_t> Words::take_number() {
    skip_spaces();
    int64_t number = 0;
    auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error == std::errc::result_out_of_range) fail_expecting("a number that fits a long");
    if (error != std::errc()) return std::nullopt;
    rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
    return number;
}

void Words::expect(std::string_view sign) {
    if (!take(sign)) fail_expecting(quoted_in_message(sign));
}

std::string_view Words::expect_word(std::string_view what) {
    std::string_view word = peek_word();
    if (word.empty()) fail_expecting(what);
    rest_.remove_prefix(word.size());
    return word;
}

std::string Words::expect_class_name() {
    std::string name(expect_word("the name of a class"));
    while (take(".")) (name += '.') += expect_word("the name of a class");
    std::ranges::replace(name, '$', '.');
    return name;
}

void Words::expect_end() {
    if (!at_end()) throw BadModel("unexpected " + quoted_in_message(rest_));
}

void Words::fail_expecting(std::string_view what) {
    throw BadModel("expected " + std::string(what) + (at_end() ? " at the end" : " at " + quoted_in_message(rest_)));
}

std::string quoted_in_message(std::string_view text) {
    constexpr size_t longest = 60;
    size_t end = std::min(text.size(), longest);
    // A cut must not fall inside a character.
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(shown, [](char c) { return absl::ascii_iscntrl(static_cast<unsigned char>(c)); }, ' ');
    return '`' + shown + (end < text.size() ? "…`" : "`");
}

}  // namespace flowlens
