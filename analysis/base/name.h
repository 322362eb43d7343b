#pragma once

#include <memory>
#include <string_view>
#include <utility>

namespace flowlens {

/// An interned identifier: one pointer, compared by address. The default value is the empty name and tests false.
/// Hash order differs between runs, so sort by `text()` before output.
class Name {
public:
    constexpr Name() = default;

    std::string_view text() const { return text_ ? *text_ : std::string_view(); }
    explicit operator bool() const { return text_ != nullptr; }
    bool operator==(const Name&) const = default;
    bool operator==(std::string_view other) const { return text() == other; }

    template <class Hash>
    friend Hash AbslHashValue(Hash hash, Name name) {
        return Hash::combine(std::move(hash), name.text_);
    }

private:
    friend class NameTable;
    explicit Name(const std::string_view* text) : text_(text) {}

    const std::string_view* text_ = nullptr;
};

/// Makes names. Thread-safe; it must outlive every name that it made.
class NameTable {
public:
    NameTable();
    ~NameTable();

    Name intern(std::string_view text);

private:
    struct Shard;
    std::unique_ptr<Shard[]> shards_;
};

}  // namespace flowlens
