#pragma once

#include <string_view>
#include <vector>

#include "analysis/decls/types.h"

namespace flowlens {

/// Reads the descriptors and generic signatures of class files (JVMS 4.7.9.1). What is malformed reads as unknown.
class SignatureReader {
public:
    /// Type variables are looked up in `owner` and the classes around it.
    SignatureReader(Types& types, const ClassSymbol& owner, std::string_view text)
        : types_(types), owner_(owner), rest_(text) {}

    /// The number of parameters in a method descriptor.
    static uint32_t count_parameters(std::string_view descriptor);

    /// The names of the type parameters that come next, which stay unread.
    std::vector<Name> type_parameter_names() const;
    /// Reads the type parameters, and gives their bounds to `variables`, if there are any.
    void read_bounds(std::span<Type* const> variables);
    const Type* read_type();
    MethodType read_method();
    /// Reads the types of a method's `throws`, each of which may have a `^` before it.
    TypeList read_thrown(TypeList method_variables);
    bool at_end() const { return rest_.empty(); }

private:
    bool take(char expected);
    std::string_view take_until(std::string_view stops);
    const Type* read_class_type();
    const Type* read_type_argument();
    const Type* find_variable(std::string_view name) const;

    Types& types_;
    const ClassSymbol& owner_;
    std::string_view rest_;
    TypeList method_variables_;
    int depth_ = 0;
};

}  // namespace flowlens
