// Reading files, and telling when they have changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <system_error>

namespace flowlens {

/// Tells whether a file has changed without reading it, except within one tick of the file system's clock.
struct FileStamp {
    int64_t changed_nanoseconds = 0;
    uint64_t bytes = 0;
    uint64_t inode = 0;
    bool operator==(const FileStamp&) const = default;
};

/// Follows links. None if there is no such file.
std::optional<FileStamp> stamp_of(const std::string& path);

/// Why this process may not read the file or folder, if it may not.
std::error_code read_access_error(const std::string& path);

/// A file that is open for reading. It is not mapped into memory, since another program could then crash this one by
/// truncating it. Thread-safe.
class InputFile {
public:
    /// Never waits, even on a named pipe. Throws std::system_error.
    explicit InputFile(const std::string& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// As it was when the file was opened.
    uint64_t size() const { return size_; }
    /// Fills `buffer` and returns the count of bytes, which is less only at the file's end. Throws std::system_error.
    size_t read(uint64_t offset, std::span<std::byte> buffer) const;
    /// Whether the content has changed since it was opened. Moving another file into its place is no such change.
    bool was_modified() const;

private:
    intptr_t handle_;
    uint64_t size_ = 0;
    int64_t modified_nanoseconds_ = 0;
};

}  // namespace flowlens
