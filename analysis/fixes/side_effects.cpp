#include "analysis/fixes/side_effects.h"

#include <algorithm>
#include <array>

namespace flowlens {
namespace {

/// Library classes whose constructor without arguments only allocates.
constexpr std::array<std::string_view, 16> plain_containers = {
    "java.lang.Object",     "java.lang.String",        "java.lang.StringBuffer",  "java.lang.StringBuilder",
    "java.util.ArrayDeque", "java.util.ArrayList",     "java.util.HashMap",       "java.util.HashSet",
    "java.util.Hashtable",  "java.util.LinkedHashMap", "java.util.LinkedHashSet", "java.util.LinkedList",
    "java.util.Stack",      "java.util.TreeMap",       "java.util.TreeSet",       "java.util.Vector",
};

class EffectFinder {
public:
    EffectFinder(const TypedBody& typed, bool takes_any_object)
        : typed_(typed), tree_(typed.tree()), takes_any_object_(takes_any_object) {}

    SideEffects effects;

    /// Adds a value that is converted to `target`. Unboxing it could throw.
    void add_converted(NodeId node, const Type* target) {
        if (!target->is_reference() && !target->is_unknown() && !typed_.type(node)->is_primitive()) note_lost_check();
        add(node);
    }

private:
    void note_lost_check() { effects.loses_checks = true; }

    void add(NodeId node) {
        if (!node || typed_.constant(node)) return;
        switch (tree_.kind(node)) {
            case Kind::Literal:
            case Kind::This:
            case Kind::Super:
            case Kind::Lambda: return;
            case Kind::ClassLiteral: return note_lost_check();
            case Kind::New:
                if (only_allocates(node)) return;
                [[fallthrough]];
            case Kind::Call:
                if (needs_target_type(node)) effects.can_be_kept = false;
                if (const MethodSymbol* method = typed_.call(node).method) add_implied_cast(method->type().result);
                [[fallthrough]];
            case Kind::Assign:
            case Kind::Increment: effects.statements.push_back(node); return;
            case Kind::Identifier: return add_variable(node);
            case Kind::Select: add_variable(node); return add_receiver(tree_.child(node));
            case Kind::MethodReference: return add_receiver(tree_.child(node));
            case Kind::Parenthesized: return add(tree_.child(node));
            case Kind::Unary: return add_converted(tree_.child(node), basic_type(TypeKind::Int));
            case Kind::Chain: return add_chain(node);
            case Kind::Conditional: return add_conditional(node);
            case Kind::Cast: return add_cast(node);
            case Kind::InstanceOf:
                if (tree_.is(tree_.as<ast::InstanceOf>(node).test, Kind::RecordPattern)) note_lost_check();
                return add(tree_.child(node));
            case Kind::Index:
                note_lost_check();
                for (NodeId part : tree_.children(node)) add(part);
                return;
            case Kind::NewArray: return add_array(node);
            case Kind::ArrayInitializer: return add_elements(node);
            default: effects.can_be_kept = false;
        }
    }

    bool only_allocates(NodeId node) const {
        auto parts = tree_.as<ast::New>(node);
        const ClassSymbol* type = erased_class(typed_.type(node));
        return type && !parts.arguments && !parts.body &&
               std::ranges::find(plain_containers, type->binary_name) != plain_containers.end();
    }

    /// Whether a Call or New might not compile, or might do something else, without a target type.
    bool needs_target_type(NodeId node) const {
        const CallInfo& call = typed_.call(node);
        if (tree_.is(node, Kind::New)) {
            auto parts = tree_.as<ast::New>(node);
            bool is_diamond =
                tree_.is(parts.type, Kind::GenericType) && !tree_.as<ast::GenericType>(parts.type).arguments;
            return is_diamond && (parts.body || has_function(parts.arguments));
        }
        auto parts = tree_.as<ast::Call>(node);
        // The cast around a call of MethodHandle.invokeExact is part of its signature.
        if (tree_[node].name == "invokeExact") return true;
        bool may_infer = !parts.type_arguments && (!call.method || !call.method->type().type_parameters.empty());
        bool packs_inferred =
            call.packs_varargs && call.method && tree_.children(parts.arguments).size() < call.method->arity;
        return may_infer && (packs_inferred || has_function(parts.arguments));
    }

    /// A lambda may get its type from the target of the call that it is passed to.
    bool has_function(NodeId arguments) const {
        if (!arguments) return false;
        for (NodeId node : tree_.subtree(arguments)) {
            if (tree_.is(node, Kind::MethodReference) || tree_.is(node, Kind::Lambda)) return true;
        }
        return false;
    }

    void add_variable(NodeId name) {
        if (typed_.local(name)) return;
        const FieldSymbol* field = typed_.field(name);
        if (!field || field->has(Flag::Volatile) || (field->is_static() && field->owner != typed_.owner))
            note_lost_check();
        if (field) add_implied_cast(field->type());
    }

    /// The compiler casts a value whose declared type is a type variable, unless any object will do.
    void add_implied_cast(const Type* declared) {
        while (declared->is(TypeKind::Array)) declared = declared->inner;
        if (declared->is(TypeKind::Variable) && !takes_any_object_) note_lost_check();
    }

    void add_receiver(NodeId receiver) {
        if (typed_.names_type(receiver) || tree_.is(receiver, Kind::This) || tree_.is(receiver, Kind::Super)) return;
        note_lost_check();
        add(receiver);
    }

    /// Adds code that runs only sometimes. An effect in it cannot become a plain statement.
    void add_optional(NodeId node, const Type* target) {
        size_t before = effects.statements.size();
        add_converted(node, target);
        if (effects.statements.size() > before) effects.can_be_kept = false;
    }

    void add_chain(NodeId chain) {
        auto parts = tree_.children(chain);
        NodeId left = parts.front();
        add(left);
        for (NodeId operation : parts.subspan(1)) {
            NodeId right = tree_.child(operation);
            Operator op = tree_[operation].op;
            if (!is_plain_operation(typed_, op, typed_.type(left), right)) note_lost_check();
            if (is_short_circuit(op)) {
                add_optional(right, typed_.type(right));
            } else {
                add(right);
            }
            left = operation;
        }
    }

    void add_conditional(NodeId node) {
        auto [test, if_true, if_false] = tree_.as<ast::Conditional>(node);
        add_converted(test, basic_type(TypeKind::Boolean));
        add_optional(if_true, typed_.type(node));
        add_optional(if_false, typed_.type(node));
    }

    void add_cast(NodeId node) {
        NodeId value = tree_.as<ast::Cast>(node).value;
        if (!typed_.type(value)->is_primitive() && !typed_.type(value)->is(TypeKind::Null)) note_lost_check();
        add_converted(value, typed_.type(node));
    }

    void add_array(NodeId node) {
        auto parts = tree_.as<ast::NewArray>(node);
        // A large array may be there to use up memory.
        constexpr int64_t longest_small_array = 4096;
        if (tree_.children(parts.lengths).size() > 1) note_lost_check();
        for (NodeId length : tree_.children(parts.lengths)) {
            const Constant* value = typed_.constant(length);
            if (!value || value->as_integer() < 0 || value->as_integer() > longest_small_array) note_lost_check();
            add(length);
        }
        add(parts.initializer);
    }

    void add_elements(NodeId node) {
        const Type* array = typed_.type(node);
        const Type* element = array->is(TypeKind::Array) ? array->inner : basic_type(TypeKind::Int);
        for (NodeId each : tree_.children(node)) add_converted(each, element);
    }

    const TypedBody& typed_;
    const Tree& tree_;
    /// The expression is one call or name, and is stored as an Object.
    bool takes_any_object_;
};

}  // namespace

SideEffects side_effects(const TypedBody& typed, NodeId expression, const Type* stored_as) {
    bool is_simple = typed.tree().is(expression, Kind::Call) || typed.tree().is(expression, Kind::Identifier);
    EffectFinder finder(typed, is_simple && is_class(stored_as, "java.lang.Object"));
    finder.add_converted(expression, stored_as);
    return std::move(finder.effects);
}

bool is_plain_operation(const TypedBody& typed, Operator op, const Type* left, NodeId right_operand) {
    const Type* right = typed.type(right_operand);
    if (left->is_primitive() && right->is_primitive()) {
        if ((op != Operator::Divide && op != Operator::Remainder) || !left->is_integral() || !right->is_integral()) {
            return true;
        }
        const Constant* divisor = typed.constant(right_operand);
        return divisor && divisor->as_integer() != 0;
    }
    if (is_equality(op)) return (left->is_reference() && right->is_reference()) || right->is(TypeKind::Null);
    auto prints_plainly = [](const Type* type) { return unboxed(type) || is_string(type) || type->is(TypeKind::Null); };
    return op == Operator::Add && (is_string(left) || is_string(right)) && prints_plainly(left) &&
           prints_plainly(right);
}

}  // namespace flowlens
