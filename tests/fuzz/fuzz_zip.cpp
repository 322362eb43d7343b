// Bytes as a jar: its directory, each entry, and each entry as a manifest.

#include "analysis/library/manifest.h"
#include "analysis/library/zip.h"
#include "tests/fuzz/expect.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
    using namespace flowlens;
    constexpr uint32_t size_limit = 1 << 20;
    MemorySource archive({data, data + size});
    for_each_zip_entry(archive, [&](std::string_view, const ZipEntry& entry) {
        std::vector<uint8_t> content = read_zip_entry(archive, entry, size_limit);
        testing::expect(content.size() <= size_limit, "no entry is past the limit");
        for (const std::string& path : parse_manifest(as_text(content)).class_path) {
            testing::expect(!path.empty() && !path.starts_with("//"), "a manifest names only local paths");
        }
    });
    return 0;
} catch (const flowlens::MalformedBytes&) {
    return 0;
}
