#include "analysis/project/maven/plugin.h"

#include <algorithm>

namespace flowlens::maven {

Plugin::Plugin(Lineage& lineage, std::string_view artifact) : lineage_(lineage) {
    for (bool is_management : {false, true}) {
        for (const PomSection* section : lineage.sections()) {
            pugi::xml_node holder = section->element.child("build");
            if (is_management) holder = holder.child("pluginManagement");
            bool is_own = section->file == &lineage.file().xml();
            for (pugi::xml_node plugin : holder.child("plugins").children("plugin")) {
                if (text_of(plugin.child("artifactId")) == artifact) add(plugin, is_own);
            }
        }
        if (!is_management) is_declared_ = !configurations_.empty() || !executions_.empty();
    }
}

void Plugin::add(pugi::xml_node plugin, bool is_own) {
    auto applies = [&](pugi::xml_node element, bool otherwise) {
        std::string_view inherited = text_of(element.child("inherited"));
        return is_own || (inherited.empty() ? otherwise : inherited == "true");
    };
    bool plugin_applies = applies(plugin, true);
    if (plugin_applies) configurations_.push_back(plugin.child("configuration"));
    for (pugi::xml_node execution : plugin.child("executions").children("execution")) {
        std::string_view id = text_of(execution.child("id"));
        if (applies(execution, plugin_applies)) executions_.push_back({id.empty() ? "default" : id, execution});
    }
}

std::vector<std::string_view> Plugin::executions_of(std::string_view goal) const {
    std::vector<std::string_view> ids;
    for (const auto& [id, element] : executions_) {
        for (pugi::xml_node named : element.child("goals").children("goal")) {
            if (text_of(named) == goal && std::ranges::find(ids, id) == ids.end() && !is_turned_off(id)) {
                ids.push_back(id);
            }
        }
    }
    return ids;
}

bool Plugin::is_turned_off(std::string_view execution) const {
    for (const auto& [id, element] : executions_) {
        pugi::xml_node phase = element.child("phase");
        if (id == execution && phase) return text_of(phase).empty() || lineage_.interpolate(text_of(phase)) == "none";
    }
    return false;
}

std::vector<pugi::xml_node> Plugin::parameters(std::string_view execution, const char* name) const {
    std::vector<pugi::xml_node> found;
    for (const auto& [id, element] : executions_) {
        if (id == execution) found.push_back(element.child("configuration").child(name));
    }
    for (pugi::xml_node configuration : configurations_) found.push_back(configuration.child(name));
    std::erase(found, pugi::xml_node());
    auto last = std::ranges::find_if(found, [](pugi::xml_node parameter) {
        return std::string_view(parameter.attribute("combine.self").value()) == "override";
    });
    if (last != found.end()) found.erase(last + 1, found.end());
    return found;
}

std::string_view Plugin::value(std::string_view execution, const char* name) const {
    for (pugi::xml_node parameter : parameters(execution, name)) {
        if (text_of(parameter).empty()) continue;
        std::string_view text = lineage_.interpolate(text_of(parameter));
        return has_placeholder(text) ? "" : text;
    }
    return {};
}

std::vector<std::string_view> Plugin::values(std::string_view execution, const char* name) const {
    std::vector<std::string_view> result;
    for (pugi::xml_node parameter : parameters(execution, name)) {
        std::vector<std::string_view> items;
        if (!text_of(parameter).empty()) items.push_back(text_of(parameter));
        for (pugi::xml_node item : parameter.children()) {
            if (!text_of(item).empty()) items.push_back(text_of(item));
        }
        result.insert(result.begin(), items.begin(), items.end());
        bool appends = std::string_view(parameter.attribute("combine.children").value()) == "append";
        if (!items.empty() && !appends) break;
    }
    return result;
}

}  // namespace flowlens::maven
