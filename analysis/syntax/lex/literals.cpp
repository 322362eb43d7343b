#include "analysis/syntax/lex/literals.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "analysis/syntax/lex/characters.h"

namespace flowlens::syntax {
namespace {

DecodedLiteral invalid_literal(std::string error) { return {{}, std::move(error)}; }

DecodedLiteral decode_integer(std::string_view digits, int base, bool after_minus) {
    bool is_long = digits.ends_with('l');
    if (is_long) digits.remove_suffix(1);
    uint64_t value = 0;
    auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    if (digits.empty() || end != digits.end()) {
        if (base == 8) return invalid_literal("expected an octal digit, as a number that starts with 0 is octal");
        return invalid_literal(base == 2    ? "expected a binary digit"
                               : base == 16 ? "expected a hex digit"
                                            : "expected a digit");
    }
    uint64_t largest = is_long ? UINT64_MAX : UINT32_MAX;
    if (base == 10) largest = largest / 2 + (after_minus ? 1 : 0);
    if (error != std::errc() || value > largest) {
        return invalid_literal(is_long || error != std::errc()
                                   ? "this number is too large for a long"
                                   : "this number is too large for an int; a long ends in `L`");
    }
    return {is_long ? Constant::of_long(static_cast<int64_t>(value)) : Constant::of_int(static_cast<int32_t>(value))};
}

template <class Floating>
DecodedLiteral decode_floating(std::string_view digits, bool is_hex) {
    constexpr bool is_float = std::is_same_v<Floating, float>;
    Floating value = 0;
    auto [end, error] = std::from_chars(digits.begin(), digits.end(), value,
                                        is_hex ? std::chars_format::hex : std::chars_format::general);
    if (end != digits.end() || error == std::errc::invalid_argument) return invalid_literal("expected a digit");
    if (error != std::errc()) {
        return invalid_literal(fmt::format("this number is out of the range of a {}", is_float ? "float" : "double"));
    }
    return {is_float ? Constant::of_float(value) : Constant::of_double(value)};
}

bool underscores_are_between_digits(std::string_view number, bool is_hex) {
    auto fits = [&](size_t at) {
        if (at >= number.size()) return false;
        return number[at] == '_' || (is_hex ? absl::ascii_isxdigit(number[at]) : absl::ascii_isdigit(number[at]));
    };
    for (size_t at = 0; at < number.size(); ++at) {
        if (number[at] == '_' && !(fits(at - 1) && fits(at + 1))) return false;
    }
    return true;
}

DecodedLiteral decode_number(std::string number, bool after_minus) {
    absl::AsciiStrToLower(&number);
    bool is_hex = number.starts_with("0x");
    if (!underscores_are_between_digits(number, is_hex))
        return invalid_literal("expected a digit on both sides of `_`");
    std::erase(number, '_');
    std::string_view digits = number;
    if (digits.starts_with("0b")) return decode_integer(digits.substr(2), 2, after_minus);
    if (is_hex) digits.remove_prefix(2);
    if (digits.find_first_of(is_hex ? ".p" : ".efd") == std::string_view::npos) {
        return decode_integer(digits, is_hex ? 16 : digits.starts_with('0') ? 8 : 10, after_minus);
    }
    if (is_hex && digits.find('p') == std::string_view::npos)
        return invalid_literal("expected an exponent, such as `p0`");
    bool is_float = digits.ends_with('f');
    if (is_float || digits.ends_with('d')) digits.remove_suffix(1);
    return is_float ? decode_floating<float>(digits, is_hex) : decode_floating<double>(digits, is_hex);
}

DecodedLiteral decode_escapes(std::u16string_view text) {
    constexpr std::u16string_view letters = u"btnfrs\"'\\";
    constexpr std::u16string_view meanings = u"\b\t\n\f\r \"'\\";
    auto is_octal = [&](size_t at) { return at < text.size() && text[at] >= u'0' && text[at] <= u'7'; };
    std::u16string value;
    for (size_t at = 0; at < text.size();) {
        std::u16string_view before = text.substr(0, at);
        if (char16_t c = text[at++]; c != u'\\') {
            value.push_back(c);
        } else if (is_octal(at)) {
            char16_t code = 0;
            for (size_t end = at + (text[at] <= u'3' ? 3 : 2); at < end && is_octal(at); ++at)
                code = code * 8 + (text[at] - u'0');
            value.push_back(code);
        } else if (char16_t letter = at < text.size() ? text[at++] : u' '; letters.find(letter) != letters.npos) {
            value.push_back(meanings[letters.find(letter)]);
        } else if (letter != u'\n' && ends_in_undecoded_bytes(before)) {
            return invalid_literal(std::string(misread_backslash_message));
        } else if (letter == u'u') {
            return invalid_literal("expected four hex digits after `\\u`; a backslash is written `\\\\`");
        } else if (letter != u'\n') {
            return invalid_literal(
                "expected an escape such as `\\n` after the backslash; a backslash is written `\\\\`");
        }
    }
    return {Constant::string(value)};
}

/// What `Character.isWhitespace` accepts, apart from line ends.
constexpr std::u16string_view java_blanks =
    u" \t\f\v\x1C\x1D\x1E\x1F\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u2028\u2029\u205F"
    u"\u3000";

std::vector<std::u16string_view> split_lines(std::u16string_view text) {
    std::vector<std::u16string_view> lines;
    for (size_t end = text.find_first_of(u"\r\n"); end != text.npos; end = text.find_first_of(u"\r\n")) {
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end + (text.substr(end, 2) == u"\r\n" ? 2 : 1));
    }
    lines.push_back(text);
    return lines;
}

DecodedLiteral decode_text_block(std::u16string_view content) {
    std::vector<std::u16string_view> lines = split_lines(content);
    if (lines.size() == 1 || lines.front().find_first_not_of(u" \t\f") != content.npos) {
        return invalid_literal("expected a line break after the opening `\"\"\"`");
    }
    lines.erase(lines.begin());
    // The last line counts towards the margin even if it is blank.
    size_t margin = lines.back().size();
    for (std::u16string_view line : lines) margin = std::min(margin, line.find_first_not_of(java_blanks));
    std::u16string stripped;
    for (std::u16string_view line : lines) {
        if (size_t last = line.find_last_not_of(java_blanks); last != line.npos) {
            stripped += line.substr(margin, last + 1 - margin);
        }
        stripped += u'\n';
    }
    stripped.pop_back();
    return decode_escapes(stripped);
}

DecodedLiteral decode_character(std::u16string_view content) {
    DecodedLiteral decoded = decode_escapes(content);
    if (!decoded.error.empty()) return decoded;
    std::u16string_view units = decoded.value.as_string();
    if (units.empty()) return invalid_literal("expected a character between the quotes");
    if (units.size() > 1) {
        return invalid_literal(units.find(u'\uFFFD') != units.npos
                                   ? "this character is not UTF-8; save the file as UTF-8"
                                   : "expected one character between single quotes; a string has double quotes");
    }
    return {Constant::integer(ValueKind::Char, units.front())};
}

}  // namespace

DecodedLiteral decode_literal(std::string_view source, bool after_minus) {
    char32_t first = read_char(source, 0).value;
    if (first != '"' && first != '\'') {
        return decode_number(source.find('\\') == source.npos ? std::string(source) : plain_spelling(source),
                             after_minus);
    }
    std::u16string units = to_utf16(source);
    std::u16string_view text = units;
    if (text.starts_with(u"\"\"\"")) return decode_text_block(text.substr(3, text.size() - 6));
    text = text.substr(1, text.size() - 2);
    if (first == '\'') return decode_character(text);
    return text.find(u'\\') == text.npos ? DecodedLiteral{Constant::string(text)} : decode_escapes(text);
}

}  // namespace flowlens::syntax
