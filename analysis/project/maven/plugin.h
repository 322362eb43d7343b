// How a module configures a build plugin, with what it inherits.
#pragma once

#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "analysis/project/maven/lineage.h"

namespace flowlens::maven {

class Plugin {
public:
    Plugin(Lineage& lineage, std::string_view artifact);

    /// False if it is at most managed.
    bool is_declared() const { return is_declared_; }
    /// The ids of the executions that run a goal. Those that Maven adds by itself are not among them.
    std::vector<std::string_view> executions_of(std::string_view goal) const;
    /// Whether the execution is bound to the phase `none`.
    bool is_turned_off(std::string_view execution) const;
    /// A parameter of an execution, or else of the plugin. Empty if it is not set, or names an undefined property.
    std::string_view value(std::string_view execution, const char* name) const;
    /// The items of a parameter that is a list, as they are written.
    std::vector<std::string_view> values(std::string_view execution, const char* name) const;

private:
    struct Execution {
        std::string_view id;
        pugi::xml_node element;
    };

    void add(pugi::xml_node plugin, bool is_own);
    /// Each place that sets it, the strongest first.
    std::vector<pugi::xml_node> parameters(std::string_view execution, const char* name) const;

    Lineage& lineage_;
    bool is_declared_ = false;
    /// Both have the strongest first.
    std::vector<pugi::xml_node> configurations_;
    std::vector<Execution> executions_;
};

}  // namespace flowlens::maven
