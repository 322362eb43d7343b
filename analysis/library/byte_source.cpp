#include "analysis/library/byte_source.h"

#include <span>
#include <system_error>

namespace flowlens {

std::vector<uint8_t> MemorySource::read(uint64_t offset, uint64_t count) const {
    ByteSpan piece = ByteReader(bytes_).skip(offset).take(count);
    return {piece.begin(), piece.end()};
}

FileSource::FileSource(const std::string& path) try : file_(path) {
} catch (const std::system_error&) {
    throw MalformedBytes();
}

std::vector<uint8_t> FileSource::read(uint64_t offset, uint64_t count) const try {
    require_well_formed(offset <= size() && count <= size() - offset);
    std::vector<uint8_t> bytes(count);
    require_well_formed(file_.read(offset, std::as_writable_bytes(std::span(bytes))) == count && !file_.was_modified());
    return bytes;
} catch (const std::system_error&) {
    throw MalformedBytes();
}

}  // namespace flowlens
