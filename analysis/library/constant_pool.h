#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/base/constant.h"
#include "analysis/library/byte_reader.h"

namespace flowlens {

/// A class file's constant pool (JVMS 4.4). An index of a missing entry, or one of another kind, throws
/// MalformedBytes.
class ConstantPool {
public:
    explicit ConstantPool(ByteReader& reader);

    /// Undecoded, for comparing with ASCII.
    std::string_view raw_text(uint16_t index) const;
    /// As UTF-8.
    std::string text(uint16_t index);
    std::string class_name(uint16_t index) { return text(indirect(index, Class)); }
    std::string module_name(uint16_t index) { return text(indirect(index, Module)); }
    std::string package_name(uint16_t index) { return text(indirect(index, Package)); }
    /// A text as a Java string.
    Constant string(uint16_t index);
    /// The value of a field with that descriptor.
    Constant constant(uint16_t index, std::string_view descriptor);

private:
    enum Tag : uint8_t {
        Utf8 = 1,
        Integer = 3,
        Float = 4,
        Long = 5,
        Double = 6,
        Class = 7,
        String = 8,
        FieldRef = 9,
        MethodRef = 10,
        InterfaceMethodRef = 11,
        NameAndType = 12,
        MethodHandle = 15,
        MethodType = 16,
        Dynamic = 17,
        InvokeDynamic = 18,
        Module = 19,
        Package = 20,
    };
    struct Entry {
        uint8_t tag = 0;
        ByteSpan bytes;
    };

    static size_t entry_size(uint8_t tag, ByteReader& reader);
    ByteReader entry(uint16_t index, Tag tag) const;
    uint16_t indirect(uint16_t index, Tag tag) const { return entry(index, tag).u16(); }
    std::string_view text_to_copy(uint16_t index);

    std::vector<Entry> entries_;
    /// Members share texts, so a small file could otherwise expand to gigabytes.
    size_t copy_budget_ = size_t{32} << 20;
};

}  // namespace flowlens
