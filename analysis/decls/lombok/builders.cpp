// The members of builders and super-builders, and the methods that make them.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "analysis/decls/lombok/member_maker.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens::lombok {
namespace {

uint32_t outer_access(const BuilderSource& source) { return source.use.access("access").value_or(Flag::Public); }

/// Fills a builder for one of the declarations that ask for it.
class BuilderFiller {
public:
    BuilderFiller(MemberMaker& maker, const WrittenClass& built, const BuilderSource& source)
        : maker_(maker),
          built_(built),
          source_(source),
          scope_(*maker.symbol.details->body_scope),
          is_on_class_(built.tree.is(source.node, Kind::Class)),
          access_(outer_access(source) == Flag::Protected ? uint32_t{Flag::Public} : outer_access(source)) {
        properties_ = is_on_class_ ? built.fields() : built.parameters(source.node);
        if (is_on_class_) std::erase_if(properties_, [](const Property& field) { return !field.can_be_initialized(); });
        callee_ = find_callee();
    }

    void fill_builder() {
        if (!maker_.has_constructor()) maker_.add_method({.name = {}});
        add_setters(maker_.symbol.type());
        add_build(result_type());
        add_to_string();
    }

    void fill_super_builder() {
        // A builder that is written with other type parameters does not compile.
        TypeList variables = maker_.symbol.type_parameters();
        bool fits = variables.size() >= 2;
        add_setters(fits ? variables.back() : unknown_type());
        add_self(fits ? variables.back() : unknown_type());
        add_build(fits ? variables[variables.size() - 2] : unknown_type());
        add_to_string();
    }

    void fill_implementation() {
        if (!maker_.has_constructor()) maker_.add_method({.name = {}, .flags = Flag::Private});
        add_self(maker_.symbol.type());
        add_build(result_type());
    }

private:
    /// The constructor or method that `build()` calls.
    const MethodSymbol* find_callee() const {
        const MethodSymbol* found = nullptr;
        for (const MethodSymbol* method : built_.symbol.methods()) {
            if (!is_on_class_ ? method->is_written() && method->origin.node == source_.node : takes_values(*method)) {
                found = method;
            }
        }
        return found;
    }

    bool takes_values(const MethodSymbol& constructor) const {
        if (!constructor.is_constructor()) return false;
        if (source_.is_super()) {
            const ClassSymbol* taken = constructor.arity == 1 ? constructor.type().parameters[0]->symbol : nullptr;
            return taken && taken->name == source_.class_name;
        }
        return std::ranges::equal(
            constructor.type().parameters, properties_, [&](const Type* type, const Property& field) {
                return maker_.types.is_same_erasure(type, maker_.type_of(field, *built_.symbol.details->body_scope));
            });
    }

    const Type* result_type() const {
        if (NodeId result = is_on_class_ ? NodeId() : built_.tree.as<ast::Method>(source_.node).result) {
            return TypeResolver(maker_.types, built_.tree).resolve(result, scope_);
        }
        return instance_of(maker_.types, built_.symbol, maker_.symbol.type_parameters());
    }

    void add_setters(const Type* self) {
        std::string verb = source_.use.text("setterPrefix").value_or("");
        for (size_t position = 0; position < properties_.size(); ++position) {
            const Property& property = properties_[position];
            std::string name(property.name.text());
            if (is_on_class_) name = without_prefix(name, built_.accessor_style(property).prefixes).value_or(name);
            if (name.empty()) continue;
            maker_.info.may_lack_members |= !has_plain_letters(name);
            NewMethod setter{.name = with_verb(verb, name, built_.config.capitalizes_as_beans),
                             .flags = access_,
                             .result = self,
                             .parameters = {{maker_.intern(name), maker_.type_of(property, scope_)}},
                             .node = property.node,
                             .access = {FieldAccess::BuilderSet, static_cast<uint32_t>(position), {}, callee_}};
            if (is_on_class_ && callee_ && !callee_->is_written()) {
                setter.access.fields = maker_.types.arena().copy(std::array{built_.symbol.field(property.name)});
            }
            if (property.uses[Feature::Singular]) {
                add_singular_methods(maker_, built_, property, name, verb, setter);
                continue;
            }
            // For a default it has two fields with a `$` in their names.
            if (!property.uses[Feature::BuilderDefault]) {
                maker_.add_field(name, Flag::Private, setter.parameters.front().type, property.node);
            }
            if (!maker_.has_method(setter.name, std::nullopt)) maker_.add_method(setter);
        }
    }

    void add_build(const Type* result) {
        std::string name = source_.use.text("buildMethodName").value_or("build");
        if (name.empty() || maker_.has_method(name, 0)) return;
        NodeId thrown = is_on_class_ ? NodeId() : built_.tree.as<ast::Method>(source_.node).exceptions;
        maker_.add_method({.name = std::move(name),
                           .flags = access_,
                           .result = result,
                           .access = {.kind = FieldAccess::Build, .callee = callee_},
                           .thrown = TypeResolver(maker_.types, built_.tree).resolve_all(thrown, scope_)});
    }

    void add_self(const Type* self) { maker_.add_method({"self", Flag::Protected, self}); }
    void add_to_string() { maker_.add_method({"toString", Flag::Public, maker_.types.string()}); }

    MemberMaker& maker_;
    const WrittenClass& built_;
    const BuilderSource& source_;
    /// The builder's own. Lombok copies the types as they are written, so they mean its type variables.
    const Scope& scope_;
    bool is_on_class_;
    uint32_t access_;
    std::vector<Property> properties_;
    const MethodSymbol* callee_ = nullptr;
};

/// The arguments for a builder's type parameters that make it build an object of the class's own type.
TypeBuffer arguments_for_copy(const MemberMaker& maker, const WrittenClass& written, const BuilderSource& source) {
    TypeList own = maker.symbol.type_parameters();
    if (source.type_parameters == written.parts.type_parameters) return {own.begin(), own.end()};
    const Tree& tree = written.tree;
    NodeId result = tree.as<ast::Method>(source.node).result;
    auto given =
        tree.children(tree.is(result, Kind::GenericType) ? tree.as<ast::GenericType>(result).arguments : NodeId());
    TypeBuffer arguments;
    for (NodeId parameter : tree.children(source.type_parameters)) {
        auto is_it = [&](NodeId argument) { return tree[argument].name == tree[parameter].name; };
        size_t position = std::ranges::find_if(given, is_it) - given.begin();
        arguments.push_back(position < std::min(given.size(), own.size()) ? own[position] : unknown_type());
    }
    return arguments;
}

}  // namespace

const Type* builder_type(MemberMaker& maker, const BuilderSource& source, TypeList repeated) {
    TypeBuffer arguments(repeated.begin(), repeated.end());
    if (source.is_super()) arguments.insert(arguments.end(), 2, maker.types.wildcard(nullptr, false));
    const ClassSymbol* builder = maker.symbol.member_class(maker.intern(source.class_name));
    return builder ? instance_of(maker.types, *builder, arguments) : unknown_type();
}

void add_builder_factories(MemberMaker& maker, const WrittenClass& written) {
    for (const BuilderSource& source : written.builders()) {
        if (source.is_super() && maker.symbol.has(Flag::Abstract)) continue;
        std::string name = source.use.text("builderMethodName").value_or("builder");
        if (!name.empty() && !maker.has_method(name, std::nullopt)) {
            TypeList variables = maker.with_type_parameters(source.type_parameters).type_parameters;
            maker.add_method({.name = std::move(name),
                              .flags = outer_access(source) | (source.is_inner ? 0U : Flag::Static),
                              .result = builder_type(maker, source, variables),
                              .access = {FieldAccess::NewBuilder},
                              .type_parameters = variables});
        }
        if (source.use.flag("toBuilder") == true) {
            maker.add_method({.name = "toBuilder",
                              .flags = outer_access(source),
                              .result = builder_type(maker, source, arguments_for_copy(maker, written, source)),
                              .access = {FieldAccess::ToBuilder}});
        }
    }
}

void add_builder_members(MemberMaker& maker) {
    WrittenClass built(*maker.symbol.owner);
    Role role = maker.info.role;
    for (const BuilderSource& source : built.builders()) {
        if (maker.symbol.name != source.class_name + (role == Role::SuperBuilderImpl ? "Impl" : "")) continue;
        BuilderFiller filler(maker, built, source);
        if (role == Role::Builder) filler.fill_builder();
        if (role == Role::SuperBuilder) filler.fill_super_builder();
        if (role == Role::SuperBuilderImpl) filler.fill_implementation();
    }
}

}  // namespace flowlens::lombok
