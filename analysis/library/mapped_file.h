#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

#include "analysis/library/byte_reader.h"

namespace flowlens {

/// A file mapped into memory for reading. It is empty if that fails.
class MappedFile {
public:
    explicit MappedFile(const std::filesystem::path& path) {
        std::error_code error;
        size_t size = std::filesystem::file_size(path, error);
        int descriptor = error ? -1 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
        if (descriptor < 0) return;
        void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        close(descriptor);
        if (start != MAP_FAILED) bytes_ = {static_cast<uint8_t*>(start), size};
    }
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile() {
        if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
    }

    ByteSpan bytes() const { return bytes_; }

private:
    std::span<uint8_t> bytes_;
};

}  // namespace flowlens
