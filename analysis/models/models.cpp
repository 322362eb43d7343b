#include "analysis/models/models.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <string>

#include "analysis/decls/declarations.h"
#include "analysis/models/fact_reader.h"

namespace flowlens {
namespace {

template <class Part>
void fill_if_unsaid(Part& part, const Part& other) {
    if (part == Part()) part = other;
}

void fill_model(MethodModel& method, const MethodModel& other) {
    fill_if_unsaid(method.dereferences, other.dereferences);
    fill_if_unsaid(method.cases, other.cases);
    fill_if_unsaid(method.ensures, other.ensures);
    fill_if_unsaid(method.result, other.result);
    method.is_fresh |= other.is_fresh && method.result == model::Nullness::NonNull;
    fill_if_unsaid(method.null_tests, other.null_tests);
    if (method.effect == model::Effect::Unknown) {
        method.effect = other.effect;
        method.changes = other.changes;
    }
    fill_if_unsaid(method.calls, other.calls);
    fill_if_unsaid(method.resources, other.resources);
    fill_if_unsaid(method.taint.sources, other.taint.sources);
    fill_if_unsaid(method.taint.sinks, other.taint.sinks);
    fill_if_unsaid(method.taint.sanitizers, other.taint.sanitizers);
    fill_if_unsaid(method.taint.validators, other.taint.validators);
    fill_if_unsaid(method.taint.transfers, other.taint.transfers);
    fill_if_unsaid(method.taint.exposes, other.taint.exposes);
    fill_if_unsaid(method.taint.exposed_sinks, other.taint.exposed_sinks);
    if (method.taint.role == model::Role::None) {
        method.taint.role = other.taint.role;
        method.taint.role_operands = other.taint.role_operands;
    }
    fill_if_unsaid(method.result_class, other.result_class);
}

/// Makes the call that starts an assertion throw where the rest of the assertion would.
void add_expectations(MethodModel& method, model::Slot subject, const ModelEntries& expectations) {
    std::vector<model::Case> failures;
    bool is_negated = false;
    for (const ModelEntry* entry : expectations) {
        is_negated ^= entry->assertion.negates;
        for (model::Fact fact : entry->assertion.expects) {
            // A matcher that needs an object may also fail on one, so its negation says nothing. Only the matcher of
            // null is described in full.
            if (is_negated && (fact.op != Operator::Equal || fact.right.kind != model::Term::Null)) continue;
            fact.left.slot = subject;
            if (!fact.right.is_constant()) fact.right.slot = subject;
            model::Case failure{{is_negated ? fact : negated(fact)}, model::Outcome::Throws};
            if (std::ranges::count(failures, failure) == 0) failures.push_back(std::move(failure));
        }
    }
    method.cases.insert(method.cases.begin(), failures.begin(), failures.end());
}

}  // namespace

Models::Models(std::vector<ClassModel> own) : own_(std::move(own)) {
    for (const ClassModel& table : own_) {
        for (const std::string& name : table.names) own_by_class_[name].push_back(&table);
    }
}

ClassModels Models::of_class(std::string_view name) const {
    std::string with_dots;
    if (name.find('$') != std::string_view::npos) {
        with_dots = name;
        std::ranges::replace(with_dots, '$', '.');
        name = with_dots;
    }
    ClassModels found;
    if (!own_.empty()) {
        if (auto own = own_by_class_.find(name); own != own_by_class_.end()) found = own->second;
    }
    add_built_in_models(name, found);
    return found;
}

bool Models::may_be_sink(std::string_view name) const {
    std::call_once(sinks_listed_, [this] {
        for (const ClassModel& table : own_) list_sinks(table);
        for (const ClassModel* table : built_in_tables_with("sink")) list_sinks(*table);
    });
    return sink_names_.contains(name) ||
           std::ranges::any_of(sink_prefixes_, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

void Models::list_sinks(const ClassModel& table) const {
    for (const auto& entry : table.entries) {
        if (entry->model.taint.sinks.empty() && entry->model.taint.exposed_sinks.empty()) continue;
        for (std::string_view name : entry->pattern.names) {
            if (name == "new") {
                for (std::string_view owner : table.names) sink_names_.insert(owner.substr(owner.rfind('.') + 1));
            } else if (name.ends_with('*')) {
                sink_prefixes_.push_back(name.substr(0, name.size() - 1));
            } else {
                sink_names_.insert(name);
            }
        }
    }
}

const MethodModel* Models::of_annotation(std::string_view name) const {
    ModelEntries entries;
    for (const ClassModel* table : of_class(name)) {
        auto found = table->by_name.find("@");
        if (found != table->by_name.end()) entries.insert(entries.end(), found->second.begin(), found->second.end());
    }
    return combine(entries);
}

const MethodModel* Models::combine(const ModelEntries& entries, const ModelEntries& expectations) const {
    if (entries.empty()) return nullptr;
    if (expectations.empty() && (entries.size() == 1 || entries.front()->is_alone)) return &entries.front()->model;
    std::pair key(entries, expectations);
    {
        std::shared_lock reading(mutex_);
        if (auto known = combined_.find(key); known != combined_.end()) return known->second.get();
    }
    auto combined = std::make_unique<MethodModel>();
    std::optional<model::Slot> subject;
    for (const ModelEntry* entry : entries) {
        fill_model(*combined, entry->model);
        fill_if_unsaid(subject, entry->assertion.subject);
        if (entry->is_alone) break;
    }
    if (subject) add_expectations(*combined, *subject, expectations);
    std::lock_guard writing(mutex_);
    return combined_.try_emplace(std::move(key), std::move(combined)).first->second.get();
}

const MethodModel* Models::intern(MethodModel method) const {
    std::lock_guard writing(mutex_);
    auto known = std::ranges::find(interned_, method);
    return known != interned_.end() ? &*known : &interned_.emplace_back(std::move(method));
}

const Models& models_of(const Declarations& declarations) {
    if (const Models* own = declarations.models()) return *own;
    // It is never destroyed, since a worker may still be reading it when the process exits.
    static const Models& built_in = *new Models;
    return built_in;
}

}  // namespace flowlens
