// The methods that `@Delegate` takes from the type of a field, or of a method's result.

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "analysis/decls/lombok/member_maker.h"
#include "analysis/decls/member_lookup.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens::lombok {
namespace {

class DelegateMaker {
public:
    DelegateMaker(MemberMaker& maker, const WrittenClass& written)
        : maker_(maker), types_(maker.types), written_(written) {}

    /// `node` declares the field or the method, and `type` is that of its value.
    void add(const Use& use, NodeId node, const Type* type, std::span<const FieldSymbol* const> field) {
        std::vector<NewMethod> excluded = methods_of(classes_in(use, "excludes"));
        std::ranges::move(methods_of({types_.object()}, true), std::back_inserter(excluded));
        TypeBuffer chosen = classes_in(use, "types");
        for (NewMethod& method : methods_of(chosen.empty() ? TypeBuffer{type} : chosen)) {
            auto is_same = [&](const NewMethod& other) { return have_same_signature(method, other); };
            if (std::ranges::any_of(excluded, is_same)) continue;
            method.node = node;
            method.access.fields = field;
            maker_.add_method(method);
        }
    }

private:
    TypeBuffer classes_in(const Use& use, std::string_view element) {
        TypeBuffer classes;
        for (NodeId item : use.items(element)) {
            if (!written_.tree.is(item, Kind::ClassLiteral)) continue;
            classes.push_back(TypeResolver(types_, written_.tree)
                                  .resolve(written_.tree.child(item), *maker_.symbol.details->body_scope));
        }
        return classes;
    }

    bool have_same_signature(const NewMethod& left, const NewMethod& right) {
        auto same_erasure = [&](const NewParameter& a, const NewParameter& b) {
            return types_.is_same_erasure(a.type, b.type);
        };
        return left.name == right.name && std::ranges::equal(left.parameters, right.parameters, same_erasure);
    }

    /// Lombok refuses to delegate to a class that delegates. Asking for such a class's methods could also lead back
    /// to those that are being made here.
    static bool can_be_listed(const ClassSymbol& symbol) {
        return std::ranges::none_of(symbol.ancestors(), [](const ClassSymbol* ancestor) {
            const ClassInfo* info = ancestor->details->lombok;
            return info &&
                   (info->delegates || (info->role != Role::None && ancestor->owner->details->lombok->delegates));
        });
    }

    /// The public instance methods of the types, overriding ones first.
    std::vector<NewMethod> methods_of(const TypeBuffer& sources, bool with_protected = false) {
        std::vector<NewMethod> found;
        for (const Type* source : sources) {
            for (const Type* bound : types_.upper_bounds(source)) {
                bool is_listed = bound->symbol && can_be_listed(*bound->symbol);
                maker_.info.may_lack_members |= !is_listed || may_have_unknown_members(*bound->symbol);
                for (const ClassSymbol* ancestor : is_listed ? bound->symbol->ancestors() : ClassList()) {
                    for (const MethodSymbol* method : ancestor->methods()) {
                        if (method->has(Flag::Static | Flag::Constructor)) continue;
                        if (method->has(Flag::Public) || with_protected) found.push_back(forwarder(*method, bound));
                    }
                }
            }
        }
        return found;
    }

    /// A method with the signature that `target` has as a member of `site`.
    NewMethod forwarder(const MethodSymbol& target, const Type* site) {
        const MethodType& declared = target.type();
        std::vector<Type*> variables;
        for (const Type* variable : declared.type_parameters) variables.push_back(types_.variable(variable->name));
        TypeList fresh = types_.arena().copy(TypeBuffer(variables.begin(), variables.end()));
        Substitution renaming;
        renaming.add(declared.type_parameters, fresh);
        auto seen = [&](const Type* type) {
            return types_.substitute(types_.as_member_of(site, *target.owner, type), renaming);
        };
        for (size_t i = 0; i < variables.size(); ++i)
            types_.set_bound(*variables[i], seen(declared.type_parameters[i]->inner));

        NewMethod method{std::string(target.name.text()), Flag::Public | (target.flags & Flag::Varargs),
                         types_.without_captures(seen(declared.result))};
        std::span<const Name> names = target.parameter_names();
        for (size_t i = 0; i < declared.parameters.size(); ++i) {
            method.parameters.push_back({i < names.size() ? names[i] : Name(), seen(declared.parameters[i])});
        }
        TypeBuffer thrown;
        for (const Type* type : target.thrown()) thrown.push_back(seen(type));
        method.thrown = types_.arena().copy(thrown);
        if (!is_raw(site)) method.type_parameters = fresh;
        method.access = {.kind = FieldAccess::Delegate, .callee = &target};
        return method;
    }

    MemberMaker& maker_;
    Types& types_;
    const WrittenClass& written_;
};

}  // namespace

void add_delegates(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields) {
    if (!maker.info.delegates) return;
    DelegateMaker delegates(maker, written);
    const Scope& scope = *maker.symbol.details->body_scope;
    for (const Property& field : fields) {
        if (Use use = field.uses[Feature::Delegate]) {
            delegates.add(use, field.node, maker.type_of(field, scope), maker.field_list({&field, 1}));
        }
    }
    for (NodeId member : written.tree.children(written.parts.members)) {
        if (Use use = written.tree.is(member, Kind::Method) ? written.uses_of(member)[Feature::Delegate] : Use()) {
            NodeId result = written.tree.as<ast::Method>(member).result;
            delegates.add(use, member, TypeResolver(maker.types, written.tree).resolve(result, scope), {});
        }
    }
}

}  // namespace flowlens::lombok
