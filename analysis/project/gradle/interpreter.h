// Follows what a script would do, as far as that can be told without running anything. It knows the languages, and
// leaves Gradle's objects to a Host. What it cannot compute is Unknown, and both branches of an unknown test are taken.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/limits.h"
#include "analysis/project/gradle/script.h"
#include "analysis/project/gradle/value.h"

namespace flowlens::gradle {

struct Script {
    std::string path;
    Dialect dialect = Dialect::Groovy;
    ScriptNode body;
};

struct Scope {
    Scope* outer = nullptr;
    std::map<std::string, Value, std::less<>> variables;
    /// What a name that is no variable is looked up in: Groovy's delegate, or Kotlin's receiver.
    std::optional<Value> receiver;
    /// The scope whose receiver is asked next.
    const Scope* outer_receivers = nullptr;
};

struct Closure {
    const ScriptNode* node;
    const Script* script;
    Scope* scope;
};

BuildProblem script_problem(const std::string& path, const ScriptError& error);

class Host {
public:
    virtual ~Host() = default;

    /// None if the object has no such member.
    virtual std::optional<Value> member(const Value& object, const Access& access) = 0;
    /// The plain value that an object stands for, such as the list of a container's elements; none if there is none.
    virtual std::optional<Value> plain_value(const Value& object) = 0;
    /// Code that may declare something was not followed, and this was its receiver.
    virtual void doubt(const Value& object) = 0;
};

class Interpreter {
public:
    Interpreter(Host& host, BuildFiles& files) : host_(host), files_(files), scope_(&scopes_.emplace_back()) {}

    /// Where a limit is passed, it reports a problem and doubts the target. So does `run_block`.
    void run(const Script& script, const Value& target);
    void run_block(const Value& block, const Value& target);
    /// Makes the functions, constants and objects of a Kotlin file known to all scripts.
    void define(const Script& script);

    /// Unknown if `code` is no closure.
    Value invoke(const Value& code, std::span<const Value> arguments, const Value* receiver = nullptr);
    Value invoke(const Value& code, const Value& argument) { return invoke(code, {&argument, 1}); }
    /// Runs the access's block, if it has one, on the target, and returns the target.
    Value configure(Value target, const Access& access);
    /// For a block that is not run.
    void skip(const Access& access);
    Value access(const Value& self, const Access& access);

    /// Whether the code that is being followed may not run at all.
    bool is_uncertain() const { return is_uncertain_; }
    void uncertainly(absl::FunctionRef<void()> work);
    void spend(size_t steps);
    /// Whether the build has no steps left.
    bool is_spent() const { return steps_ > build_steps_limit; }

    Value list(std::vector<Value> items);
    Value map();
    Value plain(const Value& value);
    /// The items of lists at any depth.
    std::vector<Value> flatten(std::span<const Value> values);
    std::string text(const Value& value);
    std::optional<bool> truth(const Value& value);
    std::optional<bool> equal(const Value& left, const Value& right);
    BuildFiles& files() { return files_; }

private:
    /// Counts one level of depth while it lives.
    class Nesting {
    public:
        explicit Nesting(Interpreter& interpreter);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --depth_; }

    private:
        size_t& depth_;
    };

    void guard(const Value& target, absl::FunctionRef<void()> work);
    Scope* new_scope(Scope* outer, const Scope* outer_receivers, const Value* receiver);
    Value* find_variable(std::string_view name);
    void doubt();
    bool may_declare(const ScriptNode& node);

    Value evaluate(const ScriptNode& node);
    Value evaluate_kind(const ScriptNode& node);
    Value statements(const ScriptNode& node);
    std::vector<Value> arguments(std::span<const ScriptNode> nodes);
    Value name(const ScriptNode& node);
    Value call(const ScriptNode& node);
    Value branch(const ScriptNode& node);
    Value operation(const ScriptNode& node);
    Value declare(const ScriptNode& node);
    Value kotlin_object(const ScriptNode& node);
    void assign(const ScriptNode& target, const Value& value);
    void pass_over(const ScriptNode& unreadable);

    std::optional<Value> own_member(const Value& self, const Access& access);
    std::optional<Value> member(const Value& self, const Access& access);
    std::optional<Value> implicit_member(Access access);

    Host& host_;
    BuildFiles& files_;
    /// The first is that of what `define` has read.
    std::deque<Scope> scopes_;
    std::deque<Closure> closures_;
    std::deque<Collection> collections_;
    Scope* scope_;
    const Script* script_ = nullptr;
    /// Where the last expression was, for a problem.
    const Script* last_script_ = nullptr;
    uint32_t line_ = 0;
    size_t depth_ = 0;
    size_t steps_ = 0;
    size_t last_step_ = 0;
    bool is_uncertain_ = false;
    bool is_returning_ = false;
    bool may_have_returned_ = false;
};

}  // namespace flowlens::gradle
