// Operators, and the constant expressions that they form.

#include "analysis/decls/primitives.h"
#include "analysis/typing/typer.h"

namespace flowlens {
namespace {

/// The type of a binary operation on two primitives, or null if it does not apply to them.
const Type* primitive_operation(Operator op, const Type* left, const Type* right) {
    const Type* boolean = basic_type(TypeKind::Boolean);
    if (left == boolean && right == boolean)
        return is_short_circuit(op) || is_bitwise(op) || is_equality(op) ? boolean : nullptr;
    if (!left->is_numeric() || !right->is_numeric() || is_short_circuit(op)) return nullptr;
    if (is_comparison(op)) return boolean;
    if ((is_shift(op) || is_bitwise(op)) && !(left->is_integral() && right->is_integral())) return nullptr;
    return promoted(left, is_shift(op) ? left : right);
}

/// Longer strings are not kept for each step of a chain, which would take quadratic memory.
constexpr size_t longest_partial_string = 256;

}  // namespace

const Type* Typer::unary(NodeId node) {
    Operator op = tree_[node].op;
    NodeId operand = tree_.child(node);
    const Type* type = expression(operand);
    const Type* primitive = unboxed(type);
    if (tree_.is(node, Kind::Increment)) {
        if (!primitive || !primitive->is_numeric())
            checks_.bad_operands(node, op == Operator::Add ? "++" : "--", type, nullptr);
        return type;
    }
    typed_.nodes[node].may_be_constant = typed_.may_be_constant(operand);
    if (const Constant* constant = typed_.constant(operand)) set_constant(node, fold(op, *constant));
    bool applies = primitive && (op == Operator::Not          ? primitive->is(TypeKind::Boolean)
                                 : op == Operator::Complement ? primitive->is_integral()
                                                              : primitive->is_numeric());
    if (!applies) checks_.bad_operands(node, spelling(op), type, nullptr);
    if (op == Operator::Not) return basic_type(TypeKind::Boolean);
    return applies ? promoted(primitive, primitive) : unknown_type();
}

const Type* Typer::chain(NodeId node) {
    Restoring outer(scope_);
    auto parts = tree_.children(node);
    NodeId left = parts.front();
    expression(left);
    for (NodeId operation : parts.subspan(1)) {
        Operator op = tree_[operation].op;
        NodeId right = tree_.child(operation);
        if (!right) continue;
        if (is_short_circuit(op)) introduce(left, op == Operator::And);
        expression(right);
        set_type(operation, binary(operation, typed_.type(left), typed_.type(right)));

        const Constant *a = typed_.constant(left), *b = typed_.constant(right);
        std::optional<Constant> folded = a && b ? fold(op, *a, *b) : std::nullopt;
        typed_.nodes[operation].may_be_constant =
            !(a && b) && (a || typed_.may_be_constant(left)) && (b || typed_.may_be_constant(right));
        if (folded && left != parts.front() && a->kind() == ValueKind::String &&
            a->as_string().size() > longest_partial_string) {
            typed_.constants[std::exchange(typed_.nodes[left].constant, 0) - 1] = {};
        }
        set_constant(operation, std::move(folded));
        left = operation;
    }
    copy_constant(left, node);
    return typed_.type(left);
}

const Type* Typer::binary(NodeId node, const Type* left, const Type* right) {
    Operator op = tree_[node].op;
    const Type *a = unboxed(left), *b = unboxed(right);
    bool has_void = left->is(TypeKind::Void) || right->is(TypeKind::Void);
    if (op == Operator::Add && !has_void && (is_string(left) || is_string(right))) return types_.string();
    if (const Type* type = a && b ? primitive_operation(op, a, b) : nullptr) return type;

    // `==` also compares references, and a primitive with a reference that could be its box.
    auto could_hold = [&](const Type* reference, const Type* primitive) {
        return reference->is_reference() && !reference->is(TypeKind::Null) &&
               types_.is_subtype(types_.boxed(primitive), types_.erasure(reference));
    };
    bool compares = is_equality(op) && (left->is_primitive()    ? could_hold(right, left)
                                        : right->is_primitive() ? could_hold(left, right)
                                                                : !has_void && !checks_.are_disjoint(left, right));
    if (!compares) checks_.bad_operands(node, spelling(op), left, right);
    if (is_comparison(op) || is_short_circuit(op)) return basic_type(TypeKind::Boolean);
    // One known side can decide the type.
    if (is_shift(op) && a && a->is_integral()) return promoted(a, a);
    bool has_boolean = (a && a->is(TypeKind::Boolean)) || (b && b->is(TypeKind::Boolean));
    return is_bitwise(op) && has_boolean ? basic_type(TypeKind::Boolean) : unknown_type();
}

const Type* Typer::assignment(NodeId node) {
    auto parts = tree_.as<ast::Assign>(node);
    const Type* read = expression(parts.target);
    // What is stored must fit the variable's type, not its capture.
    NodeId target = tree_.without_parentheses(parts.target);
    const Type* declared = read;
    if (LocalId local = typed_.local(target); local && !typed_.may_be_hidden(target)) {
        declared = typed_.locals[local].type;
    } else if (read->symbol) {
        declared = types_.without_captures(read);
    }
    if (tree_[node].op == Operator::None) {
        assign_or_report(parts.value, declared);
    } else if (const Type* given = expression(parts.value); tree_[node].op != Operator::Add || unboxed(read)) {
        if (is_string(binary(node, read, given))) checks_.bad_operands(node, "+=", read, given);
    }
    return read;
}

}  // namespace flowlens
