// Opaque code is code whose effects cannot be read: libraries, reflection with computed names, proxies, aspects and
// native code. This says what it may do to the workspace's members.
#pragma once

#include <span>

#include "analysis/calls/cha.h"
#include "analysis/index/memo.h"

namespace flowlens {

/// Ask it only about members of the workspace. Thread-safe.
class OpaqueCode {
public:
    explicit OpaqueCode(const Cha& cha);

    /// Whether opaque code may call the method, with arguments of its own.
    bool may_call(const MethodSymbol& method) const;
    /// Whether opaque code may set the final field, or make an object without running the stores to it.
    bool may_set(const FieldSymbol& field) const;
    /// Whether a proxy may implement the interface.
    bool may_proxy(const ClassSymbol& type) const;
    /// Whether a mock or an interceptor may answer the call in place of its targets.
    bool may_intercept(const CallInfo& call, std::span<const FunctionRef> targets) const;

private:
    bool is_handed(const ClassSymbol& type) const;
    bool is_searched(const ClassSymbol& type) const;
    bool is_class_within_reach(const ClassSymbol& type) const;

    const Cha& cha_;
    /// The workspace uses a library that is not known to leave its classes alone.
    bool has_library_ = false;
    bool has_native_method_ = false;
    /// Native code is loaded, and can find any class by its name.
    bool has_native_library_ = false;
    bool has_aspects_ = false;
    bool makes_proxies_ = false;
    bool mocks_statics_ = false;
    // The workspace's own reflection does these, to a class that it does not name.
    bool calls_any_method_ = false;
    bool sets_any_field_ = false;
    Memo<const ClassSymbol*, bool> within_reach_;
};

}  // namespace flowlens
