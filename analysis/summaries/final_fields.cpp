#include "analysis/summaries/final_fields.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "analysis/calls/entry_points.h"
#include "analysis/index/functions.h"
#include "analysis/index/locations.h"
#include "analysis/index/syntax_facts.h"
#include "analysis/ir/member_ir.h"

namespace flowlens {
namespace {

using Charge = absl::FunctionRef<void(size_t)>;

FunctionRef ref_of(const Function& code) { return {code.typed->ref, code.node}; }

std::vector<FunctionRef> constructors_of(const ProgramSource& source, const ClassSymbol& type) {
    std::vector<FunctionRef> found;
    for (const MethodSymbol* constructor : type.constructors()) {
        if (constructor->is_written()) found.push_back(function_of(source, *constructor));
    }
    return found;
}

bool delegates_to_this(const Function& constructor) {
    return std::ranges::any_of(constructor.instructions, [&](const Instruction& it) {
        const Tree& tree = constructor.typed->tree();
        return it.is(Opcode::Call) && tree.is(it.node, Kind::ConstructorCall) && !tree[it.node].has(Flag::Super);
    });
}

bool loads(const Instruction& instruction, const FieldSymbol& field) {
    return instruction.is(Opcode::LoadField) && &instruction.field() == &field;
}

/// The instructions of a function that can run before it has stored the field.
std::vector<const Instruction*> code_before_store(const Function& code, const FieldSymbol& field) {
    auto is_store = [&](const Instruction& it) { return it.is(Opcode::StoreField) && &it.field() == &field; };
    std::vector<const Instruction*> before;
    std::vector<BlockId> pending{Function::entry()};
    IdVector<BlockId, bool> seen(code.blocks.size());
    while (!pending.empty()) {
        BlockId block = pending.back();
        pending.pop_back();
        auto instructions = code.code(block);
        auto store = std::ranges::find_if(instructions, is_store);
        for (const Instruction& it : std::span(instructions.begin(), store)) before.push_back(&it);
        for (const CfgEdge& edge : code.outgoing(block)) {
            bool skips_store =
                store == instructions.end() || (edge.kind == EdgeKind::Exception && store + 1 == instructions.end());
            if (!skips_store || seen[edge.to]) continue;
            seen[edge.to] = true;
            pending.push_back(edge.to);
        }
    }
    return before;
}

/// The initializers of the field's class, up to the one that stores it.
std::vector<FunctionRef> initializers_before(const ProgramSource& source, const FieldSymbol& field,
                                             std::span<const FieldStores> writers) {
    auto all =
        field.is_static() ? static_initializers(source, *field.owner) : instance_initializers(source, *field.owner);
    auto last = std::ranges::find(all, ref_of(*writers.back().code));
    if (last != all.end()) all.erase(last + 1, all.end());
    return all;
}

/// Whether `this` goes anywhere but to its own fields and constructors.
bool leaks_this(const Function& code, const Instruction& instruction) {
    bool keeps_receiver =
        instruction.is(Opcode::LoadField) || instruction.is(Opcode::StoreField) || instruction.is(Opcode::Outer) ||
        (instruction.is(Opcode::Call) && instruction.call().method && instruction.call().method->is_constructor());
    auto operands = instruction.is(Opcode::Outer) ? std::span<const Operand>()
                    : keeps_receiver              ? instruction.arguments()
                                                  : instruction.operands();
    return std::ranges::any_of(operands, [&](const Operand& it) { return code.self && it.variable() == code.self; });
}

/// An instance field is safe if its object is not handed to other code before the store.
bool may_be_read_during_construction(const ProgramSource& source, const FieldSymbol& field,
                                     std::span<const FieldStores> writers, Charge charge) {
    static constexpr std::array<std::string_view, 4> harmless_classes{"java.lang.Object", "java.lang.Record",
                                                                      "java.lang.Enum", "java.lang.Number"};
    if (field.owner->has_unknown_ancestor()) return true;
    std::vector<FunctionRef> earlier = initializers_before(source, field, writers);
    for (const FieldStores& writer : writers) {
        if (writer.code->method) earlier.push_back(ref_of(*writer.code));
    }
    for (const ClassSymbol* above : field.owner->ancestors().subspan(1)) {
        if (above->is_interface() || std::ranges::find(harmless_classes, above->binary_name) != harmless_classes.end())
            continue;
        if (!above->in_workspace()) return true;
        std::ranges::copy(instance_initializers(source, *above), std::back_inserter(earlier));
        std::ranges::copy(constructors_of(source, *above), std::back_inserter(earlier));
    }
    return std::ranges::any_of(earlier, [&](FunctionRef function) {
        auto code = error_free_ir(source, function);
        if (!code) return true;
        charge(code->instructions.size());
        return std::ranges::any_of(code_before_store(*code, field), [&](const Instruction* it) {
            return loads(*it, field) || leaks_this(*code, *it) || it->is(Opcode::Class);
        });
    });
}

/// A finalizer also runs on an object whose constructor threw before the store.
bool may_be_finalized(const Cha& cha, const ClassSymbol& type) {
    Name finalize = cha.source().declarations()->names().intern("finalize");
    auto declares = [&](const ClassSymbol* it) { return it->in_workspace() && !it->methods(finalize).empty(); };
    return std::ranges::any_of(type.ancestors(), declares) ||
           std::ranges::any_of(cha.hierarchy().subtypes(type), declares);
}

/// Whether a library's method runs no code of the workspace but that of the objects and classes that it is given.
/// Any other may load a class by name, or call a handler, a provider or a stream that was installed earlier.
bool runs_only_what_it_is_given(const MethodSymbol& method) {
    const ClassSymbol& owner = method.owner->top_level();
    if (owner.binary_name == "java.lang.System")
        return is_one_of(method.name, {"arraycopy", "currentTimeMillis", "nanoTime", "getenv", "lineSeparator"});
    if (owner.binary_name == "java.lang.Class")
        return is_one_of(method.name, {"getName", "getSimpleName", "desiredAssertionStatus"});
    return is_one_of(owner.package, {"java.lang", "java.math", "java.util", "java.util.concurrent.atomic",
                                     "java.util.function", "java.util.regex", "java.util.stream"}) &&
           !is_one_of(owner.name, {"ClassLoader", "Module", "ModuleLayer", "ResourceBundle", "Runtime", "ServiceLoader",
                                   "Thread", "ThreadGroup", "Throwable"});
}

/// Follows all that can run while a class is initialized, up to the store to a static field, in search of a read.
class EarlyReadSearch {
public:
    EarlyReadSearch(const Cha& cha, const FieldSymbol& field)
        : cha_(cha), source_(cha.source()), field_(field), initialized_{field.owner} {}

    bool finds_read(std::span<const FieldStores> writers, Charge charge) {
        if (field_.owner->has_unknown_ancestor()) return true;
        initialize(*field_.owner);
        add(initializers_before(source_, field_, writers));
        for (size_t next = 0; next < pending_.size(); ++next) {
            auto code = error_free_ir(source_, pending_[next]);
            if (!code) return true;
            charge(code->instructions.size());
            for (const Instruction* instruction : code_before_store(*code, field_)) {
                if (!follow(*code, *instruction)) return true;
            }
        }
        return false;
    }

private:
    /// False if it reads the field, or leads where it cannot be followed.
    bool follow(const Function& code, const Instruction& instruction) {
        switch (instruction.opcode) {
            case Opcode::Unknown: return instruction.implied == Implied::Assertion;
            case Opcode::Lambda: add({{code.typed->ref, instruction.node}}); return true;
            case Opcode::New: return instantiate(erased_class(instruction.type()));
            case Opcode::ClassLiteral:
                // As in `EnumSet.allOf(Mode.class)`.
                if (const ClassSymbol* type = erased_class(instruction.type())) initialize(*type);
                return true;
            case Opcode::Call: return follow_call(instruction.call());
            case Opcode::LoadField:
            case Opcode::StoreField:
                if (instruction.field().is_static()) initialize(*instruction.field().owner);
                return !loads(instruction, field_) && !fetches_older_object(instruction);
            default: return true;
        }
    }

    /// Whether it loads an object that existed before. The search did not see that object being made, so it has not
    /// followed the methods that a library could call on it.
    bool fetches_older_object(const Instruction& access) const {
        const FieldSymbol& fetched = access.field();
        if (!access.is(Opcode::LoadField) || !fetched.is_static() || !fetched.in_workspace()) return false;
        if (fetched.owner == field_.owner || value_kind(fetched.type())) return false;
        // An enum's constants are seen being made, but not what was put into them since.
        return !fetched.has(Flag::Enum) || holds_objects(*fetched.owner);
    }

    static bool holds_objects(const ClassSymbol& type) {
        return std::ranges::any_of(type.fields(),
                                   [](const FieldSymbol* it) { return !it->is_static() && !value_kind(it->type()); });
    }

    bool follow_call(const CallInfo& call) {
        if (!call.method || call.method->is_from_lombok()) return false;
        // What a library calls back is followed where its object is made.
        if (!call.method->in_workspace()) return runs_only_what_it_is_given(*call.method);
        if (call.method->is_static()) initialize(*call.method->owner);
        if (call.method->has(Flag::Implicit) && call.method->owner->has(Flag::Enum) && call.method->is_static() &&
            call.method->owner != field_.owner && holds_objects(*call.method->owner))
            return false;
        Callees callees = cha_.callees(call);
        add(callees.targets);
        // Such a getter may read the field, and has no code to be searched.
        return callees.complete && std::ranges::none_of(cha_.implicit_callees(call), &Symbol::is_from_lombok);
    }

    bool instantiate(const ClassSymbol* type) {
        if (!type || !type->in_workspace()) return type != nullptr;
        if (!instantiated_.insert(type).second) return true;
        initialize(*type);
        for (const ClassSymbol* ancestor : type->ancestors()) {
            add(instance_initializers(source_, *ancestor));
            if (ancestor != type) add(constructors_of(source_, *ancestor));
        }
        for (const MethodSymbol* method : callbacks(cha_, *type)) add({function_of(source_, *method)});
        return true;
    }

    void initialize(const ClassSymbol& type) {
        for (const ClassSymbol* ancestor : type.ancestors()) {
            if (initialized_.insert(ancestor).second) add(static_initializers(source_, *ancestor));
        }
    }

    void add(const std::vector<FunctionRef>& functions) {
        for (FunctionRef function : functions) {
            if (seen_.insert(function).second) pending_.push_back(function);
        }
    }

    const Cha& cha_;
    const ProgramSource& source_;
    const FieldSymbol& field_;
    absl::flat_hash_set<const ClassSymbol*> initialized_;
    absl::flat_hash_set<const ClassSymbol*> instantiated_;
    absl::flat_hash_set<FunctionRef> seen_;
    std::vector<FunctionRef> pending_;
};

/// Deserialization runs no constructor, except a record's, and takes the fields from a stream that may hold anything.
bool is_deserialized(const FieldSymbol& field) {
    return may_be_serializable(*field.owner) && !field.owner->has(Flag::Enum | Flag::Record);
}

bool is_set_by_framework(const FieldSymbol& field, const FieldStores& writer, const ProgramSource& source) {
    if (!field.is_static() && is_deserialized(field)) return true;
    // JLS 17.5.4: `in`, `out` and `err` are final, but the JVM writes them.
    if (field.owner->binary_name == "java.lang.System") return true;
    // The Variables around a Declarator is the first one after it.
    const Tree& tree = tree_of(source, field.origin);
    NodeId declaration = field.origin.node;
    while (declaration != tree.root() && !tree.is(declaration, Kind::Variables)) ++declaration.index;
    return (tree.is(declaration, Kind::Variables) &&
            has_framework_annotation(tree, tree.as<ast::Variables>(declaration).annotations)) ||
           (writer.code->method && field.owner->may_have_unseen_members());
}

}  // namespace

std::shared_ptr<const Function> error_free_ir(const ProgramSource& source, FunctionRef function) {
    if (!function) return nullptr;
    auto member = source.lowered(function.member);
    FunctionId id = member->function_at(function.node);
    if (!id || !member->typed->body->errors.empty()) return nullptr;
    return {member, &member->functions[id]};
}

std::vector<FieldStores> stores_to(const ProgramSource& source, const FieldSymbol& field) {
    const ClassSymbol& owner = *field.owner;
    auto stores_in = [&](FunctionRef function) {
        FieldStores found{error_free_ir(source, function), {}};
        if (!found.code) return found;
        for (const Instruction& it : found.code->instructions) {
            if (it.is(Opcode::StoreField) && &it.field() == &field) found.stores.push_back(&it);
        }
        return found;
    };

    std::vector<FieldStores> writers;
    for (FunctionRef function :
         field.is_static() ? static_initializers(source, owner) : instance_initializers(source, owner)) {
        if (!mentions(tree_of(source, function.member), field.name)) continue;
        FieldStores found = stores_in(function);
        if (!found.code) return {};
        if (found.stores.empty()) continue;
        writers.push_back(std::move(found));
        break;
    }
    if (writers.empty() && !field.is_static()) {
        for (const MethodSymbol* constructor : owner.constructors()) {
            FieldStores found = stores_in(function_of(source, *constructor));
            if (!found.code || (found.stores.empty() && !delegates_to_this(*found.code))) return {};
            if (!found.stores.empty()) writers.push_back(std::move(found));
        }
    }
    if (writers.empty() || is_set_by_framework(field, writers.front(), source)) return {};
    return writers;
}

bool may_be_read_before_store(const Cha& cha, const FieldSymbol& field, std::span<const FieldStores> writers,
                              Charge charge) {
    assert(!writers.empty());
    if (field.is_static()) return EarlyReadSearch(cha, field).finds_read(writers, charge);
    return may_be_finalized(cha, *field.owner) || may_be_read_during_construction(cha.source(), field, writers, charge);
}

}  // namespace flowlens
