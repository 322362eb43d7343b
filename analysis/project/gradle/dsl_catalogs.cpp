// Version catalogs: those that a settings script declares, and the accessors such as `libs.junit`.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/project/gradle/dsl.h"

namespace flowlens::gradle {
namespace {

std::string accessor_of(std::string_view catalog, std::string_view section, std::string_view alias) {
    std::string accessor = fmt::format("{}.{}", catalog, section);
    for (char c : alias) accessor += c == '-' || c == '_' ? '.' : c;
    return accessor;
}

}  // namespace

void Dsl::add_catalog(Project& root, const std::string& name, const Catalog& catalog) {
    ByName<Value>& entries = root.settings->catalog;
    for (const auto& [alias, version] : catalog.versions) {
        entries[accessor_of(name, "versions.", alias)] =
            text_value(version.required.empty() ? version.preferred : version.required);
    }
    for (const auto& [alias, library] : catalog.libraries) {
        entries[accessor_of(name, "", alias)] = dependency_value(&root, library);
    }
    for (const auto& [alias, plugin] : catalog.plugins) {
        entries[accessor_of(name, "plugins.", alias)] = dependency_value(&root, plugin);
    }
    for (const auto& [alias, members] : catalog.bundles) {
        std::vector<Value> libraries;
        libraries.reserve(members.size());
        for (const std::string& member : members) libraries.push_back(entries[accessor_of(name, "", member)]);
        entries[accessor_of(name, "bundles.", alias)] = interpreter_.list(std::move(libraries));
    }
}

Dsl::Result Dsl::catalogs_member(const Value& self, const Access& access) {
    bool is_by_name = access.calls({"create", "register", "named", "find", "getByName"});
    std::string name = is_by_name ? interpreter_.text(access[0]) : std::string(access.name);
    if (!is_by_name && !(access.is_last_resort && access.block())) return std::nullopt;
    if (access.block()) {
        built_catalog_ = {};
        interpreter_.configure(object_value(Role::CatalogBuilder, self.project), access);
        add_catalog(*self.project, name, built_catalog_);
    }
    return object_value(Role::CatalogAccessor, self.project, name);
}

// What `library` or `plugin` returns waits for a version. Its name is `l` or `p`, and then the alias.
Dsl::Result Dsl::catalog_builder_member(const Value& self, const Access& access) {
    if (access.mode != Access::Call) return std::nullopt;
    std::string alias = interpreter_.text(access[0]);
    Catalog& catalog = built_catalog_;
    auto version_from = [&](const Value& given) {
        if (given.kind != Value::Code) return parse_version_request(interpreter_.text(given));
        return interpreter_.configure(dependency_value(self.project, {}), access).dependency->version;
    };
    if (!self.text.empty()) {
        VersionRequest version;
        if (access.name == "versionRef") version = catalog.versions[alias];
        if (access.name == "version") version = version_from(access[0]);
        (self.text[0] == 'p' ? catalog.plugins : catalog.libraries)[self.text.substr(1)].version = version;
    } else if (access.name == "from") {
        Value file = interpreter_.access(access[0], {Access::Call, "first"});
        if (file.kind == Value::File) catalog = read_catalog(files_, file.text);
        interpreter_.spend(100 + 4 * catalog.libraries.size());
    } else if (access.name == "version") {
        VersionRequest version = version_from(access[1]);
        catalog.versions[alias] = std::move(version);
        return access[0];
    } else if (access.name == "library" || access.name == "plugin") {
        std::string text = (access.name == "plugin" ? ":" : "") + interpreter_.text(access[1]);
        if (access.arguments.size() > 2) text += ":" + interpreter_.text(access[2]);
        (access.name == "plugin" ? catalog.plugins : catalog.libraries)[alias] = parse_coordinates(text);
        return object_value(Role::CatalogBuilder, self.project, access.name[0] + alias);
    } else if (access.name == "bundle") {
        for (const Value& member : interpreter_.flatten({&access[1], 1})) catalog.bundles[alias].push_back(member.text);
    } else {
        return std::nullopt;
    }
    return Value();
}

Dsl::Result Dsl::catalog_accessor_member(const Value& self, const Access& access) {
    const ByName<Value>& entries = self.project->settings->catalog;
    if (access.calls({"findLibrary", "findBundle", "findVersion", "findPlugin"})) {
        std::string section =
            access.name == "findLibrary" ? "" : uncapitalized(std::string(access.name.substr(4))) + "s.";
        auto found = entries.find(accessor_of(self.text, section, interpreter_.text(access[0])));
        return found == entries.end() ? Value() : found->second;
    }
    if (access.mode != Access::Read) return std::nullopt;
    std::string accessor = self.text.empty() ? std::string(access.name) : accessor_of(self.text, "", access.name);
    auto longer = entries.lower_bound(accessor + ".");
    if (!entries.contains(accessor) && (longer == entries.end() || !longer->first.starts_with(accessor + "."))) {
        return std::nullopt;
    }
    return object_value(Role::CatalogAccessor, self.project, std::move(accessor));
}

}  // namespace flowlens::gradle
