// Bytes as a class file.

#include <utf8.h>

#include "analysis/library/class_file.h"
#include "tests/fuzz/expect.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using flowlens::testing::expect;
    std::optional<flowlens::ClassFile> file = flowlens::read_class_file({data, size});
    if (!file) return 0;
    expect(!file->name.empty() && utf8::is_valid(file->name), "a class has a name in UTF-8");
    expect(file->outer.size() < file->name.size(), "no class is nested in itself");
    for (const auto& field : file->fields) expect(utf8::is_valid(field.name), "a field's name is UTF-8");
    for (const auto& method : file->methods) expect(method.descriptor.starts_with('('), "a method has parameters");
    return 0;
}
