// Reads zip archives as Java does. Zip libraries trust an archive's count of entries, which older tools let wrap at
// 65,536. Everything here throws MalformedBytes.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/library/byte_source.h"

namespace flowlens {

/// Where one file lies in an archive.
struct ZipEntry {
    uint64_t header_offset = 0;
    uint64_t compressed_size = 0;
    uint64_t size = 0;
    uint32_t checksum = 0;
    uint16_t method = 0;
};

/// Visits the archive's central directory. Other bytes, such as a launch script, may come before the archive.
void for_each_zip_entry(const ByteSource& archive,
                        absl::FunctionRef<void(std::string_view name, const ZipEntry& entry)> visit);

/// The entry's content, checked against its checksum. One larger than `size_limit` counts as malformed.
std::vector<uint8_t> read_zip_entry(const ByteSource& archive, const ZipEntry& entry, uint32_t size_limit);

}  // namespace flowlens
