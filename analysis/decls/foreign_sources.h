// The workspace's files that are not Java. Code in other JVM languages is not analysed, so it only takes certainty
// away.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <string>
#include <vector>

#include "analysis/decls/foreign_file.h"
#include "analysis/decls/symbols.h"

namespace flowlens {

class ForeignSources {
public:
    void add(const ForeignFile& file);

    bool empty() const { return words_.empty(); }
    /// Whether that code may use a class or member of this name: by spelling it, as a property, or by an operator.
    bool mentions(Name name) const;
    bool declares(Name package, Name name) const;
    /// Whether an aspect may add members to the class.
    bool may_add_members(const ClassSymbol& symbol) const;
    /// Whether an aspect may give a supertype to the class, which `tree` declares.
    bool may_add_parents(const ClassSymbol& symbol, const Tree& tree) const;
    const lombok::ConfigFiles& lombok_configs() const { return lombok_configs_; }

private:
    lombok::ConfigFiles lombok_configs_;
    absl::flat_hash_set<std::string> words_;
    absl::flat_hash_set<std::string> classes_;
    absl::flat_hash_set<std::string> aspect_words_;
    std::vector<std::string> parent_patterns_;
};

}  // namespace flowlens
