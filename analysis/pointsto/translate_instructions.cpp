// Translates the instructions that make objects, and that read or write the heap.

#include <algorithm>

#include "analysis/pointsto/library_table.h"
#include "analysis/pointsto/translator.h"

namespace flowlens::pointsto {
namespace {

/// The elements of `new T[] {…}` are the node of its instruction, but the object is shown at the `new`.
NodeId array_site(const Tree& tree, NodeId elements) {
    NodeId next(elements.index + 1);
    bool has_new = elements != tree.root() && tree.is(next, Kind::NewArray) &&
                   tree.as<ast::NewArray>(next).initializer == elements;
    return has_new ? next : elements;
}

bool is_array_of_type_variable(const Type* type) {
    while (type->is(TypeKind::Array)) type = type->inner;
    return type->is(TypeKind::Variable);
}

}  // namespace

Var FunctionTranslator::translate(const Instruction& instruction, const Instruction* previous) {
    auto first = [&] { return instruction.operand_count > 0 ? value(instruction.operand(0)) : Var(); };
    auto last = [&] { return value(instruction.operands().back()); };
    auto receiver = [&] { return instruction.has_receiver ? first() : Var(); };
    NodeId written = instruction.is_hidden() ? NodeId() : instruction.node;
    switch (instruction.opcode) {
        case Opcode::Copy: return first();
        case Opcode::Unary:
        case Opcode::Binary:
        case Opcode::Concat:
        case Opcode::Convert:
        case Opcode::Box:
        case Opcode::Unbox:
        case Opcode::Length: return var::foreign;
        case Opcode::Cast: return cast(instruction);
        case Opcode::InstanceOf:
            if (instruction.implied == Implied::Handler) test_exception(instruction.operand(0), instruction.type());
            return var::foreign;
        case Opcode::ClassLiteral: return class_literal(erase(instruction.type()).symbol, instruction.node);
        case Opcode::Outer: return load(first(), {Slot::Outer}, function_.variables[instruction.result].type);
        case Opcode::Unknown: return unknown(instruction);

        case Opcode::New: return new_object(instruction);
        case Opcode::NewArray: return new_array(instruction);
        case Opcode::ArrayOf: return array_of(instruction);
        case Opcode::LoadField: return load(receiver(), Slot::of(instruction.field()), typed_.type(written), written);
        case Opcode::LoadElement: {
            const Type* type = written ? typed_.type(written) : function_.type_of(instruction.operand(0))->inner;
            return load(first(), {Slot::Element}, type, written);
        }
        case Opcode::StoreField:
            if (holds_objects(instruction.field().type())) store(receiver(), Slot::of(instruction.field()), last());
            break;
        case Opcode::StoreElement:
            if (holds_objects(function_.type_of(instruction.operand(2)))) store(first(), {Slot::Element}, last());
            break;

        case Opcode::Call: return call(instruction, previous);
        case Opcode::Lambda: return closure(instruction);
        case Opcode::Class: capture_in_class(instruction); break;
        case Opcode::Return: out_.copy(var::result, first()); break;
        case Opcode::Throw:
            out_.copy(handler_, first());
            // An assertion's error keeps its message as its cause, if that is an exception.
            if (instruction.implied == Implied::Assertion && previous && previous->implied == Implied::ToString) {
                out_.copy(var::escape, value(previous->operand(0)));
            }
            break;
        case Opcode::Use:
        case Opcode::NullCheck:
        case Opcode::Catch:
        case Opcode::Goto:
        case Opcode::Branch:
        case Opcode::Switch: break;
    }
    return {};
}

Var FunctionTranslator::cast(const Instruction& instruction) {
    if (instruction.implied == Implied::Handler) return caught_exception(instruction);
    Var subject = value(instruction.operand(0));
    // A pattern's variable has the type of the cast, and filters by itself.
    if (instruction.is_hidden() && function_.variables[instruction.result].local) return subject;
    Var filtered = out_.add_variable(instruction.type(), instruction.node);
    out_.copy(filtered, subject);
    return filtered;
}

Var FunctionTranslator::allocate(ObjectKind kind, ErasedType type, NodeId node) {
    Var& object = allocations_[{node, kind, type.dimensions}];
    if (!object) object = out_.allocate(kind, type, node);
    return object;
}

Var FunctionTranslator::class_literal(const ClassSymbol* type, NodeId node) {
    return type && type->in_workspace() ? allocate(ObjectKind::ClassLiteral, {type}, node) : var::foreign;
}

Var FunctionTranslator::new_object(const Instruction& instruction) {
    const ClassSymbol* type = erased_class(instruction.type());
    Var outer = instruction.has_receiver ? value(instruction.operand(0)) : Var();
    Var object = var::foreign;
    if (type)
        object = allocate(is_container(*type) ? ObjectKind::Container : ObjectKind::Instance, {type}, instruction.node);
    if (!type || !type->in_workspace() || !type->owner || type->is_static()) {
        out_.copy(var::escape, outer);
        return object;
    }
    enclose(object, outer);
    // `Inner::new` has no operand, and the operand of `a.new Inner() {}` encloses only the superclass.
    if (!instruction.has_receiver || (type->is_anonymous() && outer != self())) enclose(object, self());
    return object;
}

/// Each length makes one more level of arrays.
Var FunctionTranslator::new_array(const Instruction& instruction) {
    ErasedType type = erase(instruction.type());
    type.dimensions = std::max(type.dimensions, 1U);
    Var array = allocate(ObjectKind::Array, type, instruction.node);
    Var outer = array;
    for (size_t made = 1; made < instruction.operand_count && type.dimensions > 1; ++made) {
        type = type.element();
        Var inner = allocate(ObjectKind::Array, type, instruction.node);
        out_.store(outer, {Slot::Element}, inner);
        outer = inner;
    }
    return array;
}

Var FunctionTranslator::array_of(const Instruction& instruction) {
    const Type* written = instruction.type();
    bool is_known = written->is(TypeKind::Array);
    ErasedType type = is_known ? erase(written) : ErasedType{.dimensions = 1};
    // For `T...` the array's class is inferred, so it has to pass any cast.
    if (instruction.is_hidden() && is_array_of_type_variable(written)) type.symbol = nullptr;
    Var array = allocate(ObjectKind::Array, type, array_site(typed_.tree(), instruction.node));
    if (is_known && !holds_objects(written->inner)) return array;
    Var previous;
    for (const Operand& element : instruction.operands()) {
        // A table of a thousand strings needs one store.
        Var stored = value(element);
        if (stored != std::exchange(previous, stored)) out_.store(array, {Slot::Element}, stored);
    }
    return array;
}

/// One slot holds the enclosing instances at every distance.
void FunctionTranslator::enclose(Var object, Var outer) {
    store(object, {Slot::Outer}, outer);
    store(object, {Slot::Outer}, load(outer, {Slot::Outer}, unknown_type()));
}

/// Unless the slot is a static field, a base that is none is `null`, and gives nothing.
Var FunctionTranslator::load(Var base, Slot slot, const Type* type, NodeId node) {
    if (!holds_objects(type)) return var::foreign;
    const FieldSymbol* field = slot.field();
    bool is_static = field && field->is_static();
    if (!base && !is_static) return {};
    if (is_static) base = {};
    Var& loaded = loads_[{base, slot, erase(type)}];
    if (loaded) return loaded;
    loaded = out_.load(out_.add_variable(type, node), base, slot);
    return field ? unchecked(loaded, field->type()) : loaded;
}

void FunctionTranslator::store(Var base, Slot slot, Var stored) {
    if (slot.field() && slot.field()->is_static()) return out_.store({}, slot, stored);
    if (base) out_.store(base, slot, stored);
}

Var FunctionTranslator::unknown(const Instruction& instruction) {
    if (instruction.has_receiver) {
        enclose(self(), value(instruction.operand(0)));
        return {};
    }
    const Tree& tree = typed_.tree();
    bool is_store = !instruction.result;
    NodeId name = is_store ? tree.without_parentheses(tree.child(instruction.node)) : instruction.node;
    if (name && typed_.may_be_hidden(name)) return use_possible_binding(instruction, name);
    for (const Operand& operand : instruction.operands()) out_.copy(var::escape, value(operand));
    // Any part of an unresolved `a.b.c` may be a field of the workspace.
    for (; tree.is(name, Kind::Select) || tree.is(name, Kind::Identifier); name = tree.child(name)) {
        if (typed_.local(name) || typed_.field(name) || typed_.names_type(name)) break;
        member_.constraints.unresolved_fields.push_back(tree[name].name);
    }
    bool is_primitive = instruction.result && !holds_objects(function_.variables[instruction.result].type);
    return is_primitive ? var::foreign : var::unknown;
}

/// Reads or writes a name that means either its binding or a field that cannot be seen, as of a missing superclass.
Var FunctionTranslator::use_possible_binding(const Instruction& instruction, NodeId name) {
    const FieldSymbol* field = typed_.field(name);
    bool is_store = !instruction.result;
    // The local itself, or the `a` of `a.name`.
    Var written = instruction.operand_count > (is_store ? 1U : 0U) ? value(instruction.operand(0)) : Var();
    Var base = written;
    if (field && !field->is_static() && typed_.tree().is(name, Kind::Identifier)) {
        base = out_.add_variable(ErasedType{field->owner});
        out_.copy(base, self());
        out_.copy(base, load(self(), {Slot::Outer}, unknown_type()));
    }
    if (is_store) {
        Var stored = value(instruction.operands().back());
        out_.copy(var::escape, stored);
        if (field && holds_objects(field->type())) store(base, Slot::of(*field), stored);
        return {};
    }
    Var either = out_.add_variable(ErasedType(), name);
    out_.copy(either, var::unknown);
    out_.copy(either, field ? load(base, Slot::of(*field), field->type(), name) : written);
    return either;
}

}  // namespace flowlens::pointsto
