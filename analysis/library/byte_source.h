// Bytes that are read in pieces, from a file or from memory, by the readers of archives.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "analysis/library/byte_reader.h"
#include "analysis/platform/file.h"

namespace flowlens {

/// The most that is read of an archive at once: its index, or a jar inside it.
inline constexpr uint32_t archive_part_limit = uint32_t{256} << 20;

/// Thread-safe.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    virtual uint64_t size() const = 0;
    /// Throws MalformedBytes unless all of them can be read.
    virtual std::vector<uint8_t> read(uint64_t offset, uint64_t count) const = 0;
};

class MemorySource : public ByteSource {
public:
    explicit MemorySource(std::vector<uint8_t> bytes) : bytes_(std::move(bytes)) {}

    uint64_t size() const override { return bytes_.size(); }
    std::vector<uint8_t> read(uint64_t offset, uint64_t count) const override;

private:
    std::vector<uint8_t> bytes_;
};

/// Reading fails once the file has been modified, so that old offsets are never applied to new content.
class FileSource : public ByteSource {
public:
    /// Throws MalformedBytes if the file cannot be opened.
    explicit FileSource(const std::string& path);

    uint64_t size() const override { return file_.size(); }
    std::vector<uint8_t> read(uint64_t offset, uint64_t count) const override;

private:
    InputFile file_;
};

}  // namespace flowlens
