#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens {

/// A larger entry of a jar, folder or JDK image is not read.
inline constexpr size_t class_file_limit = size_t{16} << 20;

/// What came of looking for a file in a ClassRoot.
struct StoredFile {
    enum Status : uint8_t { Missing, Found, Corrupt, TooLarge, UnknownCompression };
    Status status = Missing;
    std::vector<uint8_t> bytes;
};

/// A place that holds class files: a JDK's image, a jar or a folder. Thread-safe.
class ClassRoot {
public:
    virtual ~ClassRoot() = default;

    /// By internal name.
    virtual StoredFile read_class(std::string_view name) const = 0;
    /// The `module-info` that may be that of `module`.
    virtual StoredFile read_module(std::string_view /*module*/) const { return read_class("module-info"); }
    virtual bool has_package(std::string_view package) const = 0;
};

/// `java/util` for `java/util/List`.
inline std::string_view package_of_internal_name(std::string_view name) {
    size_t slash = name.rfind('/');
    return name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

/// `java/util/List` for `java.util.List`.
inline std::string internal_name_of(std::string_view binary_name) {
    std::string name(binary_name);
    std::ranges::replace(name, '.', '/');
    return name;
}

/// The reverse.
inline std::string binary_name_of(std::string_view internal_name) {
    std::string name(internal_name);
    std::ranges::replace(name, '/', '.');
    return name;
}

}  // namespace flowlens
