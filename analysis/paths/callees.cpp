#include "analysis/paths/callees.h"

#include "analysis/models/annotations.h"

namespace flowlens::paths {

CallModel Callees::model(const Function& function, const Instruction& call) { return model_of(function, call); }

model::Nullness Callees::nullness_of_result(const MethodSymbol& method) { return declared_nullness(method); }

model::Nullness Callees::nullness_of_parameter(const MethodSymbol& method, size_t position) {
    return declared_nullness(method, position);
}

model::Nullness Callees::nullness_of_field(const FieldSymbol& field) { return declared_nullness(field); }

}  // namespace flowlens::paths
