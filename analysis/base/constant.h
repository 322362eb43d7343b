#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace flowlens {

/// The kinds of value that can be constant. The numeric ones are in order of promotion.
enum class ValueKind : uint8_t { Boolean, Byte, Short, Char, Int, Long, Float, Double, String, Null };

/// A Java value: a primitive, a string or null. Cheap to copy.
class Constant {
public:
    Constant() = default;

    static Constant null() { return {}; }
    static Constant boolean(bool value) { return {ValueKind::Boolean, value}; }
    /// `value` must be in the range of `kind`, which is Byte, Short, Char, Int or Long.
    static Constant integer(ValueKind kind, int64_t value) { return {kind, value}; }
    static Constant of_int(int32_t value) { return {ValueKind::Int, value}; }
    static Constant of_long(int64_t value) { return {ValueKind::Long, value}; }
    static Constant of_float(float value) { return {ValueKind::Float, std::bit_cast<int64_t>(double{value})}; }
    static Constant of_double(double value) { return {ValueKind::Double, std::bit_cast<int64_t>(value)}; }
    static Constant string(std::u16string_view value);

    ValueKind kind() const { return kind_; }
    bool is_null() const { return kind_ == ValueKind::Null; }
    bool is_integral() const { return kind_ >= ValueKind::Byte && kind_ <= ValueKind::Long; }
    bool is_floating() const { return kind_ == ValueKind::Float || kind_ == ValueKind::Double; }

    bool as_boolean() const { return bits_ != 0; }
    int64_t as_integer() const { return bits_; }
    double as_floating() const { return std::bit_cast<double>(bits_); }
    std::u16string_view as_string() const {
        assert(kind_ == ValueKind::String);
        return {text_.get(), static_cast<size_t>(bits_)};
    }

    /// Whether both are the same value. This is not Java's `==`: 0.0 differs from -0.0, and NaN is NaN.
    bool operator==(const Constant& other) const {
        if (kind_ != other.kind_) return false;
        if (kind_ == ValueKind::String) return as_string() == other.as_string();
        return bits_ == other.bits_ || (is_nan() && other.is_nan());
    }

private:
    Constant(ValueKind kind, int64_t bits) : kind_(kind), bits_(bits) {}
    bool is_nan() const { return is_floating() && (bits_ & INT64_MAX) > 0x7ff0'0000'0000'0000; }

    ValueKind kind_ = ValueKind::Null;
    /// Of a string, its length.
    int64_t bits_ = 0;
    std::shared_ptr<const char16_t[]> text_;
};

/// What `String.valueOf` of Java 25 gives.
std::u16string java_string(const Constant& value);
/// The value as Java source: `-56`, `7L`, `'a'`, `1.5f`, `Double.NaN`, `"text"`, `null`. Control characters are
/// escaped.
std::string java_literal(const Constant& value);

}  // namespace flowlens
