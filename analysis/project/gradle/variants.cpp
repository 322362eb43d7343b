#include "analysis/project/gradle/variants.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <tuple>

namespace flowlens::gradle {
namespace {

using Json = nlohmann::json;

/// Null if there is no such member.
const Json& member_of(const Json& object, const char* key) {
    static const Json none;
    auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::string text_at(const Json& object, const char* key) {
    const Json& value = member_of(object, key);
    return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

Dependency dependency_from(const Json& entry) {
    const Json& version = member_of(entry, "version");
    const Json& artifact = member_of(member_of(entry, "thirdPartyCompatibility"), "artifactSelector");
    std::string strict = text_at(version, "strictly"),
                category = text_at(member_of(entry, "attributes"), "org.gradle.category");
    Dependency dependency{.kind = Dependency::Module,
                          .group = text_at(entry, "group"),
                          .name = text_at(entry, "module"),
                          .version = {.required = strict.empty() ? text_at(version, "requires") : strict,
                                      .preferred = text_at(version, "prefers"),
                                      .is_strict = !strict.empty()},
                          .classifier = text_at(artifact, "classifier"),
                          .extension = text_at(artifact, "extension"),
                          .is_platform = category.ends_with("platform"),
                          .is_forced = category == "enforced-platform"};
    for (const Json& rejected : member_of(version, "rejects")) {
        if (rejected.is_string()) dependency.version.rejected.push_back(rejected.get<std::string>());
    }
    for (const Json& exclusion : member_of(entry, "excludes")) {
        dependency.exclusions.push_back({text_at(exclusion, "group"), text_at(exclusion, "module")});
    }
    for (const Json& capability : member_of(entry, "requestedCapabilities")) {
        dependency.wants_test_fixtures |= text_at(capability, "name").ends_with("-test-fixtures");
    }
    return dependency;
}

/// Null if none fits.
const Json* best_variant(const Json& metadata, std::string_view module, const Attributes& wanted) {
    const Json* best = nullptr;
    std::tuple<bool, bool, bool, bool, int> best_rank;
    std::string capability =
        fmt::format("{}{}", module, wanted.part == Attributes::TestFixtures ? "-test-fixtures" : "");
    for (const Json& variant : member_of(metadata, "variants")) {
        const Json& attributes = member_of(variant, "attributes");
        const Json& capabilities = member_of(variant, "capabilities");
        std::string usage = text_at(attributes, "org.gradle.usage"),
                    category = text_at(attributes, "org.gradle.category");
        std::string kotlin = text_at(attributes, "org.jetbrains.kotlin.platform.type");
        bool has_capability = capabilities.empty() && capability == module;
        for (const Json& offered : capabilities) has_capability |= text_at(offered, "name") == capability;
        if (!has_capability || !usage.starts_with("java-") || !is_one_of(category, {"", "library", "platform"}) ||
            !is_one_of(kotlin, {"", "jvm", "androidJvm"})) {
            continue;
        }
        bool is_android = text_at(attributes, "org.gradle.jvm.environment") == "android" || kotlin == "androidJvm";
        int release = leading_number(text_at(attributes, "org.gradle.jvm.version"));
        std::tuple rank((category == "platform") == (wanted.part == Attributes::Platform),
                        is_android == wanted.is_android, usage.starts_with("java-runtime") == wanted.is_runtime,
                        text_at(attributes, "org.gradle.dependency.bundling") != "shadowed",
                        wanted.release == 0 || release <= wanted.release ? release : -std::max(release, 0));
        if (!best || rank > best_rank) std::tie(best, best_rank) = std::tuple(&variant, rank);
    }
    return best;
}

/// None if the text is no module metadata, or has nothing that fits.
std::optional<Variant> from_metadata(const std::string& text, const maven::Coordinates& coordinates,
                                     const Attributes& attributes, Store& store) {
    Json metadata = Json::parse(text, nullptr, false);
    const Json* chosen = best_variant(metadata, coordinates.artifact, attributes);
    if (!chosen) return std::nullopt;
    Variant variant;
    if (const Json& elsewhere = member_of(*chosen, "available-at"); elsewhere.is_object()) {
        variant.dependencies.push_back(dependency_from(elsewhere));
        variant.dependencies.back().version.required = text_at(elsewhere, "version");
    }
    for (const Json& entry : member_of(*chosen, "dependencies")) variant.dependencies.push_back(dependency_from(entry));
    for (const Json& entry : member_of(*chosen, "dependencyConstraints")) {
        Dependency constraint = dependency_from(entry);
        variant.constraints[constraint.module()] = constraint.version;
    }
    for (const Json& file : member_of(*chosen, "files")) {
        std::string path = store.find_named(coordinates, text_at(file, "name"), text_at(file, "url"));
        if (path.empty()) variant.missing = {coordinates.text()};
        if (!path.empty()) variant.files.push_back(std::move(path));
    }
    return variant;
}

bool is_in_scope(const maven::Dependency& dependency, bool is_runtime) {
    return dependency.scope.empty() || dependency.scope == "compile" || (is_runtime && dependency.scope == "runtime");
}

Dependency module_at(const maven::Coordinates& coordinates) {
    bool has_version = !maven::has_placeholder(coordinates.version);
    return {.kind = Dependency::Module,
            .group = std::string(coordinates.group),
            .name = std::string(coordinates.artifact),
            .version = {has_version ? std::string(coordinates.version) : std::string(1, unknown_part)}};
}

/// Of several entries for a module, that of its plain jar counts.
template <class Test>
void add_managed(const maven::Pom& pom, Variant& variant, Test is_wanted) {
    std::vector<const maven::Dependency*> entries;
    for (const auto& [key, entry] : pom.managed) {
        if (is_wanted(*entry)) entries.push_back(entry);
    }
    std::ranges::sort(entries, {},
                      [](const maven::Dependency* entry) { return std::pair(entry->key.size(), entry->key); });
    for (const maven::Dependency* entry : entries) {
        Dependency managed = module_at(entry->coordinates);
        variant.constraints.try_emplace(managed.module(), managed.version);
    }
}

}  // namespace

std::string missing_name(maven::Coordinates coordinates) {
    if (coordinates.version.empty() || !is_known(coordinates.version)) coordinates.version = "?";
    return coordinates.text();
}

const Variant& Variants::find(const maven::Coordinates& coordinates, const Attributes& attributes) {
    auto [entry, is_new] = variants_.try_emplace({coordinates.text(), attributes});
    if (!is_new) return entry->second;
    std::optional<Variant> variant;
    if (std::string path = store_.find(coordinates, "", "module"); !path.empty()) {
        variant = from_metadata(files_.read(path).value_or(""), coordinates, attributes, store_);
    }
    return entry->second = variant ? std::move(*variant) : from_pom(coordinates, poms_.load(coordinates), attributes);
}

Variant Variants::from_pom(const maven::Coordinates& coordinates, const maven::Pom* pom, const Attributes& attributes) {
    Variant variant;
    if (pom) variant.missing = pom->missing;
    if (pom && attributes.part == Attributes::Platform) {
        add_managed(*pom, variant,
                    [&](const maven::Dependency& entry) { return is_in_scope(entry, attributes.is_runtime); });
        return variant;
    }
    if (pom && pom->relocation) {
        variant.dependencies = {module_at(*pom->relocation)};
        return variant;
    }
    std::string_view classifier = attributes.part == Attributes::TestFixtures ? "test-fixtures" : "";
    std::string path = store_.find(coordinates, classifier, pom && pom->packaging == "aar" ? "aar" : "jar");
    if (path.empty() && !pom) path = store_.find(coordinates, classifier, "aar");
    if (path.empty() && (!pom || pom->packaging != "pom")) variant.missing.push_back(missing_name(coordinates));
    if (!path.empty()) variant.files.push_back(std::move(path));
    if (!pom) return variant;
    for (const maven::Dependency& written : pom->dependencies) {
        if (written.is_optional() || !is_in_scope(written, attributes.is_runtime)) continue;
        Dependency& dependency = variant.dependencies.emplace_back(module_at(written.coordinates));
        dependency.classifier = written.file_classifier();
        if (!is_one_of(written.file_extension(), {"jar", "pom"})) dependency.extension = written.file_extension();
        for (const maven::Exclusion& exclusion : written.exclusions) {
            dependency.exclusions.push_back({std::string(exclusion.group), std::string(exclusion.artifact)});
        }
    }
    return variant;
}

const Variant& Variants::managed_by(const maven::Coordinates& bom, const ByName<std::string>& properties) {
    const maven::Pom* pom = poms_.load(bom);
    ByName<std::string> overrides;
    for (const auto& [name, value] : properties) {
        if (pom && name != "version" && pom->lineage->property(name)) overrides.emplace(name, value);
    }
    auto [entry, is_new] = boms_.try_emplace({bom.text(), overrides});
    Variant& variant = entry->second;
    if (!is_new) return variant;
    // Only a module of the workspace takes properties from outside, so the BOM is read as one.
    maven::PomLoader loader(store_, files_, {.environment = environment_, .user_properties = overrides});
    if (maven::PomFile* file = overrides.empty() ? nullptr : loader.add_module(store_.find(bom, "", "pom"))) {
        pom = &loader.load_module(*file);
    }
    variant.missing = pom ? pom->missing : std::vector{missing_name(bom)};
    if (pom) add_managed(*pom, variant, [](const maven::Dependency&) { return true; });
    return variant;
}

}  // namespace flowlens::gradle
