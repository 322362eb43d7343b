#include "analysis/base/constant.h"

#include <fmt/format.h>
#include <utf8.h>

#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <string_view>

namespace flowlens {
namespace {

/// The value is d.ddd times ten to the exponent.
struct DecimalDigits {
    std::string digits;
    int exponent = 0;
};

/// The shortest digits that give the value back. Where one would do, Java takes the nearest two: 4.9E-324.
template <class Floating>
DecimalDigits shortest_digits(Floating magnitude) {
    std::array<char, 32> buffer{};
    char* first = buffer.data();
    char* last = std::to_chars(first, first + buffer.size(), magnitude, std::chars_format::scientific).ptr;
    if (buffer[1] != '.') {
        last = std::to_chars(first, first + buffer.size(), magnitude, std::chars_format::scientific, 1).ptr;
    }
    std::string text(first, last);
    size_t e = text.find('e');
    DecimalDigits decimal{text.substr(0, e).erase(1, 1), std::stoi(text.substr(e + 1))};
    if (decimal.digits.back() == '0') decimal.digits.pop_back();
    return decimal;
}

template <class Floating>
std::string floating_text(Floating value) {
    if (std::isnan(value)) return "NaN";
    std::string sign = std::signbit(value) ? "-" : "";
    if (std::isinf(value)) return sign + "Infinity";

    auto [digits, exponent] = shortest_digits(std::abs(value));
    if (exponent < 0 && exponent >= -3) return sign + "0." + std::string(-exponent - 1, '0') + digits;
    bool scientific = exponent < 0 || exponent >= 7;
    size_t point = scientific ? 1 : exponent + 1;
    if (digits.size() <= point) digits.resize(point + 1, '0');
    return sign + digits.insert(point, ".") + (scientific ? "E" + std::to_string(exponent) : "");
}

/// The text of a value of any kind but Char and String.
std::string ascii_text(const Constant& value) {
    switch (value.kind()) {
        case ValueKind::Null: return "null";
        case ValueKind::Boolean: return value.as_boolean() ? "true" : "false";
        case ValueKind::Float: return floating_text(static_cast<float>(value.as_floating()));
        case ValueKind::Double: return floating_text(value.as_floating());
        default: return std::to_string(value.as_integer());
    }
}

std::string floating_literal(const Constant& value) {
    bool single = value.kind() == ValueKind::Float;
    double number = value.as_floating();
    if (std::isfinite(number)) return ascii_text(value) + (single ? "f" : "");
    std::string_view infinity = number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
    return fmt::format("{}.{}", single ? "Float" : "Double", std::isnan(number) ? "NaN" : infinity);
}

/// Whether a unit must be escaped: it is a control, is invisible, reorders a line, or is no character.
bool needs_unicode_escape(char16_t unit) {
    auto within = [unit](char16_t first, char16_t last) { return first <= unit && unit <= last; };
    return unit < 0x20 || within(0x7f, 0xa0) || unit == 0xad || unit == 0x61c || within(0x200b, 0x200f) ||
           within(0x2028, 0x202e) || within(0x2060, 0x206f) || within(0xd800, 0xdfff) || unit == 0xfeff ||
           unit >= 0xfffe;
}

bool starts_with_surrogate_pair(std::u16string_view text) {
    return text.size() >= 2 && (text[0] & 0xfc00) == 0xd800 && (text[1] & 0xfc00) == 0xdc00;
}

std::string quoted_literal(std::u16string_view text, char quote) {
    static constexpr std::u16string_view escaped = u"\b\t\n\f\r\\";
    static constexpr std::string_view letters = "btnfr\\";
    std::string literal(1, quote);
    while (!text.empty()) {
        size_t units = starts_with_surrogate_pair(text) ? 2 : 1;
        if (size_t letter = escaped.find(text[0]); letter != std::u16string_view::npos) {
            literal += {'\\', letters[letter]};
        } else if (text[0] == static_cast<char16_t>(quote)) {
            literal += {'\\', quote};
        } else if (units == 1 && needs_unicode_escape(text[0])) {
            literal += fmt::format("\\u{:04x}", static_cast<unsigned>(text[0]));
        } else {
            utf8::unchecked::utf16to8(text.begin(), text.begin() + units, std::back_inserter(literal));
        }
        text.remove_prefix(units);
    }
    return literal + quote;
}

}  // namespace

Constant Constant::string(std::u16string_view value) {
    auto units = std::make_shared<char16_t[]>(value.size());
    value.copy(units.get(), value.size());
    Constant constant(ValueKind::String, std::ssize(value));
    constant.text_ = std::move(units);
    return constant;
}

std::u16string java_string(const Constant& value) {
    if (value.kind() == ValueKind::String) return std::u16string(value.as_string());
    if (value.kind() == ValueKind::Char) return {static_cast<char16_t>(value.as_integer())};
    std::string text = ascii_text(value);
    return {text.begin(), text.end()};
}

std::string java_literal(const Constant& value) {
    switch (value.kind()) {
        case ValueKind::String: return quoted_literal(value.as_string(), '"');
        case ValueKind::Char: return quoted_literal(java_string(value), '\'');
        case ValueKind::Long: return ascii_text(value) + 'L';
        case ValueKind::Float:
        case ValueKind::Double: return floating_literal(value);
        default: return ascii_text(value);
    }
}

}  // namespace flowlens
