// Reads the attributes of a class file that hold annotations (JVMS 4.7.16 to 4.7.21).
#pragma once

#include <string_view>
#include <vector>

#include "analysis/library/byte_reader.h"
#include "analysis/library/class_file.h"
#include "analysis/library/constant_pool.h"

namespace flowlens {

/// Adds the annotations in an attribute, visible or not. An attribute of another kind adds none, and a malformed one
/// adds those before the fault: the JVM loads such a class too.
void read_annotations(std::string_view attribute, ByteReader body, ConstantPool& pool,
                      std::vector<ClassFile::Annotation>& into);

}  // namespace flowlens
