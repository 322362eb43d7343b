// Dependencies, configurations and repositories.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/project/gradle/dsl.h"

namespace flowlens::gradle {

Value Dsl::dependency_value(Project* project, Dependency dependency) {
    interpreter_.spend(8 + dependency.exclusions.size() + (dependency.name.size() + dependency.group.size()) / 16);
    Value value = object_value(Role::Dependency, project);
    value.dependency = model_.keep(std::move(dependency));
    return value;
}

Dependency Dsl::to_dependency(const Value& notation) {
    Value value = interpreter_.plain(notation);
    if (value.is(Role::Dependency)) return *value.dependency;
    if (value.kind == Value::Text) return parse_coordinates(value.text);
    if (value.kind == Value::File) return {.kind = Dependency::File, .name = value.text};
    if (value.is(Role::Project) || value.is(Role::ProjectAccessor)) {
        return {.kind = Dependency::OnProject, .project = value.project};
    }
    if (value.is(Role::Configuration)) {
        return {.kind = Dependency::Configuration, .name = value.text, .project = value.project};
    }
    if (value.kind != Value::Map) return {};
    auto part = [&](const char* key) {
        const Value* found = value.collection->find(key);
        return found ? interpreter_.text(*found) : "";
    };
    Dependency dependency =
        parse_coordinates(fmt::format("{}:{}:{}:{}", part("group"), part("name"), part("version"), part("classifier")));
    dependency.extension = part("ext");
    dependency.is_transitive = part("transitive") != "false";
    return dependency;
}

std::vector<const Dependency*> Dsl::to_dependencies(std::span<const Value> notations) {
    std::vector<const Dependency*> dependencies;
    for (const Value& notation : interpreter_.flatten(notations)) {
        dependencies.push_back(dependency_value(nullptr, to_dependency(notation)).dependency);
    }
    return dependencies;
}

Value Dsl::add_dependencies(const Value& self, const std::string& configuration, const Access& access) {
    Project& project = changed(self);
    project.is_exact &= is_known(configuration);
    std::vector<Value> notations = interpreter_.flatten(access.without_block());
    // Kotlin can give the coordinates one by one.
    if (notations.size() > 1 && notations[0].kind == Value::Text && notations[0].text.find(':') == std::string::npos) {
        for (size_t at = 1; at < notations.size(); ++at) notations[0].text += ":" + interpreter_.text(notations[at]);
        notations.resize(1);
    }
    Value added;
    for (const Value& notation : notations) {
        added = interpreter_.configure(dependency_value(&project, to_dependency(notation)), access);
        Dependency& dependency = *added.dependency;
        dependency.is_constraint = self.is(Role::Constraints);
        if (dependency.name == "spring-boot-gradle-plugin") {
            model_.plugin_versions[std::string(spring_boot_plugin)] = dependency.version.required;
        }
        std::string name = configuration_name(self.text.empty() ? "main" : self.text, configuration);
        project.configurations[name].dependencies.push_back(&dependency);
    }
    return added;
}

Dsl::Result Dsl::dependencies_member(const Value& self, const Access& access) {
    if (access.reads({"constraints"})) return object_value(Role::Constraints, self.project, self.text);
    if (access.mode != Access::Call) return std::nullopt;
    if (access.calls({"platform", "enforcedPlatform", "testFixtures", "create", "variantOf"})) {
        Dependency dependency = to_dependency(access[0]);
        dependency.is_platform |= access.name.ends_with("latform");
        dependency.is_forced |= access.name == "enforcedPlatform";
        dependency.wants_test_fixtures |= access.name == "testFixtures";
        return interpreter_.configure(dependency_value(self.project, std::move(dependency)), access);
    }
    if (access.calls({"kotlin"}) && !access.block()) {
        auto version = model_.plugin_versions.find("org.jetbrains.kotlin.jvm");
        return text_value(fmt::format("org.jetbrains.kotlin:kotlin-{}:{}", interpreter_.text(access[0]),
                                      version == model_.plugin_versions.end() ? "" : version->second));
    }
    if (access.calls({"add", "addProvider"}) && !access.arguments.empty()) {
        std::string name = access[0].is(Role::Configuration) ? access[0].text : interpreter_.text(access[0]);
        return add_dependencies(self, name, {Access::Call, access.name, access.arguments.subspan(1)});
    }
    if (!access.is_last_resort && !self.project->configurations.contains(access.name)) return std::nullopt;
    // What is left is a configuration that a plugin has made, rules such as `components { }`, or an unknown function.
    if (access.without_block().empty()) self.project->is_exact = false;
    return add_dependencies(self, std::string(access.name), access);
}

Exclusion Dsl::exclusion(const Access& access) {
    auto part = [&](const char* key, size_t index) {
        const Value* given = access[0].kind == Value::Map      ? access.named(key)
                             : index < access.arguments.size() ? &access[index]
                                                               : nullptr;
        return given ? certain_text(*given) : "";
    };
    Exclusion result{part("group", 0), part("module", 1)};
    // One that names nothing would exclude everything.
    if (result.group.empty() && result.name.empty()) result.name = unknown_part;
    return result;
}

// It is also the receiver of its own `version` and `artifact` blocks.
Dsl::Result Dsl::dependency_member(const Value& self, const Access& access) {
    Dependency& dependency = *self.dependency;
    if (access.calls({"version", "artifact", "capabilities"}) && access.block())
        return interpreter_.configure(self, access);
    if (access.reads({"group"})) return text_value(dependency.group);
    if (access.reads({"name", "pluginId"})) return text_value(dependency.name);
    if (access.reads({"module"})) return text_value(dependency.module());
    if (access.reads({"version"})) return text_value(dependency.version.required);
    if (access.calls({"toString"}))
        return text_value(fmt::format("{}:{}", dependency.module(), dependency.version.required));
    if (access.reads({"classesDirs", "dirs"})) return self;
    if (access.calls({"exclude"})) {
        dependency.exclusions.push_back(exclusion(access));
    } else if (access.writes({"transitive", "isTransitive"})) {
        dependency.is_transitive = interpreter_.truth(access[0]) != false;
    } else if (access.writes({"force", "isForce"})) {
        dependency.is_forced = interpreter_.truth(access[0]) == true;
    } else if (access.writes({"strictly", "require"})) {
        dependency.version.required = interpreter_.text(access[0]);
        dependency.version.is_strict = access.name == "strictly";
    } else if (access.writes({"prefer"})) {
        dependency.version.preferred = interpreter_.text(access[0]);
    } else if (access.calls({"reject"})) {
        for (const Value& version : access.arguments) dependency.version.rejected.push_back(interpreter_.text(version));
    } else if (access.writes({"classifier"})) {
        dependency.classifier = interpreter_.text(access[0]);
    } else if (access.writes({"extension", "type", "artifactType"})) {
        dependency.extension = interpreter_.text(access[0]);
    } else if (access.writes({"targetConfiguration"}) && dependency.kind == Dependency::OnProject) {
        dependency.name = interpreter_.text(access[0]);
    } else if (access.calls({"requireCapability", "requireCapabilities", "requireFeature"})) {
        self.project->is_exact = false;
    } else {
        return std::nullopt;
    }
    return self;
}

void Dsl::apply_rule(const Value& rule, Project& project, Dependency& request) {
    // A script may keep what it is given, so that must outlive this call.
    Value details = dependency_value(&project, request);
    details.role = Role::Request;
    interpreter_.run_block(rule, details);
    request = *details.dependency;
}

Dsl::Result Dsl::request_member(const Value& self, const Access& access) {
    Dependency& request = *self.dependency;
    if (access.reads({"requested", "target"})) return dependency_value(self.project, request);
    if (!access.calls({"useVersion", "useTarget"})) return std::nullopt;
    if (changed(self); interpreter_.is_uncertain()) return Value();
    if (access.name == "useVersion") {
        request.version = {interpreter_.text(access[0])};
    } else if (Dependency target = to_dependency(access[0]); target.kind == Dependency::Module) {
        request.group = target.group;
        request.name = target.name;
        request.version = target.version;
    }
    request.is_forced = access.name == "useVersion";
    return Value();
}

Dsl::Result Dsl::configurations_member(const Value& self, const Access& access) {
    ByName<Configuration>& all = self.project->configurations;
    return container_member(self, access, all.contains(access.name), [&](const std::string& name) {
        all.try_emplace(name);
        return object_value(Role::Configuration, self.project, name);
    });
}

// It is also its own `resolutionStrategy`.
Dsl::Result Dsl::configuration_member(const Value& self, const Access& access) {
    Configuration& configuration = self.project->configurations[self.text];
    if (access.reads({"name"})) return text_value(self.text);
    if (access.reads({"resolutionStrategy"})) return self;
    if (access.reads({"dependencySubstitution"})) return object_value(Role::Substitution, self.project, self.text);
    if (access.reads({"extendsFrom"})) {
        std::vector<Value> parents;
        parents.reserve(configuration.parents.size());
        for (const std::string& name : configuration.parents) {
            parents.push_back(object_value(Role::Configuration, self.project, name));
        }
        return interpreter_.list(std::move(parents));
    }
    if (access.calls({"extendsFrom"}) || access.writes({"extendsFrom"})) {
        if (access.mode == Access::Write) configuration.parents.clear();
        for (const Value& parent : interpreter_.flatten(access.arguments)) {
            if (parent.is(Role::Configuration)) add_once(configuration.parents, parent.text);
            changed(self).is_exact &= parent.is(Role::Configuration);
        }
    } else if (access.calls({"exclude"})) {
        configuration.exclusions.push_back(exclusion(access));
    } else if (access.writes({"transitive", "isTransitive"})) {
        configuration.is_transitive = certain_text(access[0]) != "false";
    } else if (access.calls({"force"}) || access.writes({"forcedModules"})) {
        for (const Dependency* forced : to_dependencies(access.arguments)) {
            configuration.forced_versions[forced->module()] = forced->version.required;
            changed(self).is_exact &= forced->kind == Dependency::Module;
        }
    } else if (access.calls({"eachDependency"}) && access.block()) {
        changed(self);
        configuration.rules.push_back(*access.block());
    } else if (access.calls({"withDependencies", "defaultDependencies"}) ||
               (access.is_last_resort && access.reads({"dependencies"}))) {
        configuration.dependencies.push_back(model_.keep({}));
    } else {
        return std::nullopt;
    }
    return self;
}

// What `substitute` returns has the dependency that is to be replaced.
Dsl::Result Dsl::substitution_member(const Value& self, const Access& access) {
    if (access.calls({"module", "platform"})) return access[0];
    if (access.calls({"substitute"})) {
        Value result = self;
        result.dependency = model_.keep(to_dependency(access[0]));
        return result;
    }
    if (!self.dependency)
        return access.calls({"all"}) ? Result((self.project->is_exact = false, Value())) : std::nullopt;
    if (access.calls({"using", "with"})) {
        changed(self).configurations[self.text].substitutions.emplace_back(self.dependency,
                                                                           model_.keep(to_dependency(access[0])));
    }
    return self;
}

// In a `dependencySet`, it has the group and the version as a dependency.
Dsl::Result Dsl::management_member(const Value& self, const Access& access) {
    Management& management = self.project->management;
    if (access.reads({"imports", "dependencies"})) return self;
    if (access.calls({"mavenBom"})) {
        changed(self).management.boms.push_back(model_.keep(to_dependency(access[0])));
        return interpreter_.configure(self, access);
    }
    if (access.calls({"bomProperty"})) {
        management.bom_properties[interpreter_.text(access[0])] = interpreter_.text(access[1]);
    } else if (access.calls({"dependencySet"})) {
        Value set = self;
        set.dependency = model_.keep(to_dependency(access[0]));
        // The text is `group:version`.
        if (access[0].kind == Value::Text) set.dependency->version.required = set.dependency->name;
        interpreter_.configure(set, access);
    } else if (access.calls({"dependency"}) || (self.dependency && access.calls({"entry"}))) {
        Dependency managed = access.name == "entry" ? *self.dependency : to_dependency(access[0]);
        if (access.name == "entry") managed.name = interpreter_.text(access[0]);
        management.versions[managed.module()] = managed.version.required;
        changed(self).is_exact &= managed.kind == Dependency::Module;
    } else {
        return std::nullopt;
    }
    return Value();
}

// Inside a repository's block, it is named after the kind.
Dsl::Result Dsl::repositories_member(const Value& self, const Access& access) {
    auto add_folders = [&](std::vector<std::string>& folders, std::span<const Value> written) {
        for (const Value& each : interpreter_.flatten(written)) {
            if (Value path = path_value(*self.project, each); path.kind == Value::File) add_once(folders, path.text);
        }
        return Value();
    };
    if (access.calls({"mavenLocal"})) return model_.uses_maven_local = true, Value();
    if (access.calls({"maven", "flatDir"})) {
        const Value* place = access.named(access.name == "maven" ? "url" : "dirs");
        add_folders(access.name == "maven" ? model_.maven_folders : model_.flat_folders,
                    {place ? place : &access[0], 1});
        return interpreter_.configure(object_value(Role::Repositories, self.project, std::string(access.name)), access);
    }
    if (self.text == "maven" && access.writes({"url"})) return add_folders(model_.maven_folders, access.arguments);
    if (self.text == "flatDir" && (access.calls({"dir", "dirs"}) || access.writes({"dirs"}))) {
        return add_folders(model_.flat_folders, access.arguments);
    }
    // The name is the repository's, and not the project's.
    return access.writes({"name"}) ? Result(Value()) : std::nullopt;
}

}  // namespace flowlens::gradle
