#pragma once

#include <string>

namespace flowlens {

/// The JSON Schema of a model file, for TOML editors. It checks the shape and the first word of each clause; only the
/// reader finds the other mistakes.
std::string model_schema();

}  // namespace flowlens
