// Lowers the reads and writes of places: locals, fields and array elements.

#include "analysis/ir/lowering.h"

namespace flowlens {

/// `whole` is the expression during which the receiver and index must keep their values.
FunctionLowering::Place FunctionLowering::place(NodeId node, NodeId whole) {
    node = tree_.without_parentheses(node);
    if (tree_.is(node, Kind::Index)) {
        auto parts = tree_.as<ast::Index>(node);
        Operand array = preserved(value(parts.array), whole);
        return {Place::InElement, node, array, preserved(unbox(value(parts.index), parts.index), whole)};
    }
    if (tree_.is(node, Kind::Identifier) && typed_.local(node)) {
        Operand local(variable(typed_.local(node)), node);
        return {typed_.may_be_hidden(node) ? Place::Unresolved : Place::InLocal, node, local, {}};
    }
    if (tree_.is(node, Kind::Identifier) || tree_.is(node, Kind::Select)) return field_place(node, whole);
    return {Place::Unresolved, node, value(node), {}};
}

FunctionLowering::Place FunctionLowering::field_place(NodeId node, NodeId whole) {
    const FieldSymbol* field = typed_.may_be_hidden(node) ? nullptr : typed_.field(node);
    NodeId qualifier = tree_.is(node, Kind::Select) ? tree_.child(node) : NodeId();
    Operand object;
    if (qualifier && !typed_.names_type(qualifier) && !(is_unresolved_name(qualifier) && !field)) {
        object = preserved(value(qualifier), whole);
    }
    if (!field) {
        bool is_length = object && tree_[node].name == "length" && typed_.type(node)->is(TypeKind::Int);
        return {is_length ? Place::ArrayLength : Place::Unresolved, node, object, {}};
    }
    if (field->is_static()) {
        use(object, node);
        return {Place::InField, node, {}, {}};
    }
    if (!object) {
        object = instance_of(enclosing_with(field->owner, !field->has(Flag::Private)), node);
        object.node = {};
    }
    return {Place::InField, node, object, {}};
}

/// A dotted name none of whose parts is a variable: a package, or something that is missing.
bool FunctionLowering::is_unresolved_name(NodeId node) const {
    while (tree_.is(node, Kind::Select) && !typed_.field(node)) node = tree_.child(node);
    return tree_.is(node, Kind::Identifier) && !typed_.local(node) && !typed_.field(node);
}

Operand FunctionLowering::load(const Place& place) {
    NodeId node = place.node;
    switch (place.sort) {
        case Place::InLocal: return place.base;
        case Place::InElement:
            return compute(instruction(Opcode::LoadElement, node), typed_.type(node), {place.base, place.index});
        case Place::ArrayLength: return compute(instruction(Opcode::Length, node), typed_.type(node), {place.base});
        case Place::Unresolved: return place.base ? unknown(node, {place.base}) : unknown(node);
        case Place::InField: break;
    }
    const FieldSymbol& field = *typed_.field(node);
    if (field.has(Flag::Final) && field.constant()) {
        // `config.DEBUG` is no constant expression, but is compiled as one.
        if (place.base && place.base.variable() != function_.self) {
            emit(instruction(Opcode::NullCheck, node), {place.base});
        }
        return code_.constant(*field.constant(), node);
    }
    Instruction made = field_instruction(instruction(Opcode::LoadField, node), field, place.base);
    return compute(made, typed_.type(node), {&place.base, place.base ? 1U : 0U});
}

void FunctionLowering::store(const Place& place, Operand operand, NodeId node) {
    Instruction made = instruction(place.sort == Place::InElement ? Opcode::StoreElement : Opcode::Unknown, node);
    if (place.sort == Place::InField) {
        made = instruction(Opcode::StoreField, node);
        made.target = place.node;
        store_field(made, *typed_.field(place.node), place.base, operand);
    } else if (place.sort == Place::InElement) {
        emit(made, {place.base, place.index, operand});
    } else if (place.base) {
        emit(made, {place.base, operand});
    } else {
        emit(made, {operand});
    }
}

void FunctionLowering::store_field(const Instruction& made, const FieldSymbol& field, Operand object, Operand operand) {
    if (object) return emit(field_instruction(made, field, object), {object, operand});
    emit(field_instruction(made, field, object), {operand});
}

/// It can throw for a null object, and where it may be the first use of another class.
Instruction FunctionLowering::field_instruction(Instruction made, const FieldSymbol& field, Operand object) const {
    made.detail.field = &field;
    made.has_receiver = static_cast<bool>(object);
    made.may_throw = object ? !function_.self || object.variable() != function_.self : field.owner != function_.owner;
    return made;
}

/// `=`, a compound assignment, `++` or `--`. Its value is never the local that it stores to, as that would be a read.
Operand FunctionLowering::assignment(NodeId node, bool used) {
    const Node& syntax = tree_[node];
    bool is_increment = syntax.kind == Kind::Increment;
    Place target = place(tree_.child(node), node);
    const Type* type = target.node ? typed_.type(target.node) : unknown_type();
    if (target.sort == Place::InLocal) type = function_.type_of(target.base);

    Operand stored;
    Operand result;
    if (!is_increment && syntax.op == Operator::None) {
        result = stored = value_as(tree_.as<ast::Assign>(node).value, type);
    } else {
        bool gives_old_value = used && is_increment && !syntax.has(Flag::Prefix);
        Operand old = gives_old_value ? copied(load(target), node) : preserved(load(target), node);
        Operand right = is_increment ? code_.constant(Constant::of_int(1)) : value(tree_.as<ast::Assign>(node).value);
        stored = coerce(binary(syntax.op, old, right, node), type, node);
        result = gives_old_value ? old : stored;
        // The source reads them once.
        stored.node = target.base.node = target.index.node = {};
    }

    if (target.sort != Place::InLocal) {
        store(target, stored, node);
    } else if (used) {
        code_.copy(target.base.variable(), stored, node, target.node);
    } else {
        code_.move(target.base.variable(), stored, node, target.node);
    }
    result.node = node;
    return result;
}

Operand FunctionLowering::instance_of(const ClassSymbol* type, NodeId node) {
    if (!function_.self) return unknown(node);
    if (!type || type == function_.owner || !enclosing_with(type, false)) return Operand(function_.self, node);
    return compute(instruction(Opcode::Outer, node), type->type(), {Operand(function_.self)});
}

/// The innermost class around this code that is `declarer` or, if the member is inherited, its subclass.
const ClassSymbol* FunctionLowering::enclosing_with(const ClassSymbol* declarer, bool inherited) const {
    const ClassSymbol* type = function_.owner;
    while (type && type != declarer && !(inherited && type->is_subclass_of(declarer))) type = type->owner;
    return type;
}

}  // namespace flowlens
