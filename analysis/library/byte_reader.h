// Reads numbers from bytes that may be cut short or malformed.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace flowlens {

using ByteSpan = std::span<const uint8_t>;

/// Thrown by the readers of binary formats, and caught before it leaves this folder.
struct MalformedBytes {};

inline void require_well_formed(bool condition) {
    if (!condition) throw MalformedBytes();
}

inline std::string_view as_text(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Reads forwards, and throws MalformedBytes at the end.
class ByteReader {
public:
    explicit ByteReader(ByteSpan bytes, std::endian order = std::endian::big) : rest_(bytes), order_(order) {}

    bool at_end() const { return rest_.empty(); }
    ByteSpan rest() const { return rest_; }

    ByteSpan take(uint64_t count) {
        require_well_formed(count <= rest_.size());
        ByteSpan taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    ByteReader& skip(uint64_t count) {
        take(count);
        return *this;
    }

    /// Of up to 8 bytes.
    uint64_t number(size_t size) {
        ByteSpan bytes = take(size);
        uint64_t value = 0;
        for (size_t i = 0; i < size; ++i) value = value << 8 | bytes[order_ == std::endian::big ? i : size - 1 - i];
        return value;
    }

    uint8_t u8() { return static_cast<uint8_t>(number(1)); }
    uint16_t u16() { return static_cast<uint16_t>(number(2)); }
    uint32_t u32() { return static_cast<uint32_t>(number(4)); }
    uint64_t u64() { return number(8); }

private:
    ByteSpan rest_;
    std::endian order_;
};

}  // namespace flowlens
