#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/library/byte_source.h"
#include "analysis/library/class_root.h"

namespace flowlens {

/// A JDK's `lib/modules`: a header, a perfect hash table over paths such as `/java.base/java/util/List.class`, the
/// locations that it leads to, their strings, and then the files. All but the files is the index.
class JdkImage : public ClassRoot {
public:
    /// Reads the index alone. Throws MalformedBytes if `source` does not start with one.
    explicit JdkImage(std::unique_ptr<const ByteSource> source);

    StoredFile read_class(std::string_view name) const override;
    StoredFile read_module(std::string_view module) const override;
    bool has_package(std::string_view package) const override;

private:
    enum Attribute : uint8_t { End, Module, Parent, Base, Extension, Offset, CompressedSize, Size };
    using Location = std::array<uint64_t, Size + 1>;

    std::optional<Location> locate(std::string_view path) const;
    Location location_at(uint32_t offset) const;
    std::string path_of(const Location& location) const;
    std::string_view string_at(uint64_t offset) const;
    std::vector<std::string_view> modules_with(std::string_view package) const;
    StoredFile read(std::string_view path) const;
    StoredFile decompress(ByteSpan stored) const;

    std::unique_ptr<const ByteSource> source_;
    std::vector<uint8_t> index_;
    // The parts of the index.
    ByteSpan redirects_;
    ByteSpan offsets_;
    ByteSpan locations_;
    ByteSpan strings_;
};

}  // namespace flowlens
