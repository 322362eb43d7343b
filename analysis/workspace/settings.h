#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/program/options.h"
#include "analysis/rules/rule.h"

namespace flowlens {

inline constexpr std::string_view settings_file_name = "flowlens.json";

/// The value of every setting. A default-made one holds the defaults.
struct Settings {
    struct InlayHints {
        bool constants = true;
        bool callees = true;
        bool operator==(const InlayHints&) const = default;
    };

    /// `precision`, `world` and `context`.
    ProgramOptions program;
    /// Empty means `default_jdk_home()`.
    std::string jdk;
    std::vector<std::string> classpath;
    /// Glob patterns.
    std::vector<std::string> exclude;
    RuleSeverities rules;
    InlayHints inlay_hints;
    /// Another Java server runs beside this one. Only the editor can tell, so `auto` leaves this as it is.
    bool companion = false;

    /// `rules`, less those that a companion leaves to the other server.
    RuleSeverities active_rules() const { return companion ? rules.as_companion() : rules; }
    bool operator==(const Settings&) const = default;
};

/// Where a layer of settings comes from.
struct SettingsSource {
    /// For messages.
    std::string name;
    /// Relative paths start here.
    std::string folder;
};

/// Lays an object of settings over `settings`. A wrong one is left out, and gives a message with its key and what is
/// allowed. Null stands for "not set".
std::vector<std::string> apply_settings(Settings& settings, const nlohmann::json& layer, const SettingsSource& source);
/// The same for the flowlens.json of each folder that has one. Their lists add up; otherwise the first folder wins.
std::vector<std::string> apply_settings_files(Settings& settings, std::span<const std::string> folders);

/// The JSON Schema of flowlens.json.
std::string settings_schema();

}  // namespace flowlens
