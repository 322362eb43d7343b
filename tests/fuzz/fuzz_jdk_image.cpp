// Bytes as a JDK's lib/modules. The names are those that make_seeds.py puts in its images.

#include "analysis/library/jdk_image.h"
#include "tests/fuzz/expect.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
    using flowlens::StoredFile;
    using flowlens::testing::expect;
    flowlens::JdkImage image(std::make_unique<flowlens::MemorySource>(std::vector(data, data + size)));
    StoredFile file = image.read_class("p/A");
    if (file.status == StoredFile::Found) expect(image.has_package("p"), "a class's package is there");
    for (const StoredFile& read : {file, image.read_class("A"), image.read_module("m")}) {
        expect(read.bytes.size() <= flowlens::class_file_limit, "no file is past the limit");
        expect(read.status == StoredFile::Found || read.bytes.empty(), "only a file that is found has bytes");
    }
    return 0;
} catch (const flowlens::MalformedBytes&) {
    return 0;
}
