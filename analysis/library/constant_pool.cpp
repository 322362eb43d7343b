#include "analysis/library/constant_pool.h"

#include <utf8.h>

#include <algorithm>
#include <bit>

namespace flowlens {
namespace {

/// Modified UTF-8 (JVMS 4.4.7) spells each UTF-16 unit alone, in one to three bytes.
std::u16string decode_modified_utf8(std::string_view text) {
    std::u16string units;
    for (size_t at = 0; at < text.size();) {
        auto lead = static_cast<uint8_t>(text[at++]);
        int ones = std::countl_one(lead);
        require_well_formed(ones == 0 || ones == 2 || ones == 3);
        unsigned unit = lead & (0x7f >> ones);
        for (int i = 1; i < ones; ++i) {
            require_well_formed(at < text.size() && (text[at] & 0xc0) == 0x80);
            unit = unit << 6 | (text[at++] & 0x3f);
        }
        units.push_back(static_cast<char16_t>(unit));
    }
    return units;
}

}  // namespace

ConstantPool::ConstantPool(ByteReader& reader) : entries_(reader.u16()) {
    for (size_t index = 1; index < entries_.size(); ++index) {
        uint8_t tag = reader.u8();
        entries_[index] = {tag, reader.take(entry_size(tag, reader))};
        if (tag == Long || tag == Double) ++index;
    }
}

size_t ConstantPool::entry_size(uint8_t tag, ByteReader& reader) {
    switch (tag) {
        case Utf8: return reader.u16();
        case Class:
        case String:
        case MethodType:
        case Module:
        case Package: return 2;
        case MethodHandle: return 3;
        case Integer:
        case Float:
        case FieldRef:
        case MethodRef:
        case InterfaceMethodRef:
        case NameAndType:
        case Dynamic:
        case InvokeDynamic: return 4;
        case Long:
        case Double: return 8;
        default: throw MalformedBytes();
    }
}

ByteReader ConstantPool::entry(uint16_t index, Tag tag) const {
    require_well_formed(index < entries_.size() && entries_[index].tag == tag);
    return ByteReader(entries_[index].bytes);
}

std::string_view ConstantPool::raw_text(uint16_t index) const { return as_text(entry(index, Utf8).rest()); }

std::string_view ConstantPool::text_to_copy(uint16_t index) {
    std::string_view raw = raw_text(index);
    require_well_formed(raw.size() <= copy_budget_);
    copy_budget_ -= raw.size();
    return raw;
}

std::string ConstantPool::text(uint16_t index) {
    std::string_view raw = text_to_copy(index);
    if (std::ranges::all_of(raw, [](char byte) { return (byte & 0x80) == 0; })) return std::string(raw);
    try {
        return utf8::utf16to8(decode_modified_utf8(raw));
    } catch (const utf8::exception&) {
        throw MalformedBytes();
    }
}

Constant ConstantPool::string(uint16_t index) { return Constant::string(decode_modified_utf8(text_to_copy(index))); }

Constant ConstantPool::constant(uint16_t index, std::string_view descriptor) {
    auto integer = [&] { return static_cast<int32_t>(entry(index, Integer).u32()); };
    switch (descriptor.front()) {
        case 'Z': return Constant::boolean(integer() != 0);
        case 'B': return Constant::integer(ValueKind::Byte, static_cast<int8_t>(integer()));
        case 'S': return Constant::integer(ValueKind::Short, static_cast<int16_t>(integer()));
        case 'C': return Constant::integer(ValueKind::Char, static_cast<uint16_t>(integer()));
        case 'I': return Constant::of_int(integer());
        case 'J': return Constant::of_long(static_cast<int64_t>(entry(index, Long).u64()));
        case 'F': return Constant::of_float(std::bit_cast<float>(entry(index, Float).u32()));
        case 'D': return Constant::of_double(std::bit_cast<double>(entry(index, Double).u64()));
        default: require_well_formed(descriptor == "Ljava/lang/String;"); return string(indirect(index, String));
    }
}

}  // namespace flowlens
