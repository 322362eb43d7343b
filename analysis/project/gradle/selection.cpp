#include "analysis/project/gradle/selection.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "analysis/project/gradle/version.h"

namespace flowlens::gradle {
namespace {

void raise_to(std::string& highest, const std::string& version) {
    if (!version.empty() && (highest.empty() || std::is_gt(compare_versions(version, highest)))) highest = version;
}

}  // namespace

Selection select_version(std::span<const Request> all, absl::FunctionRef<std::vector<std::string>()> on_disk) {
    bool has_forced = std::ranges::any_of(all, &Request::is_forced);
    const Request* strict = nullptr;
    std::vector<const VersionRequest*> requests;
    Selection selection;
    for (const Request& request : all) {
        if (!is_known(request.version->required)) {
            selection.is_guess = true;
        } else if (request.is_forced == has_forced) {
            requests.push_back(request.version);
            if (request.version->is_strict && (!strict || request.depth < strict->depth)) strict = &request;
        }
    }
    auto is_allowed = [&](const std::string& version) {
        if (strict && !selector_accepts(strict->version->required, version)) return false;
        return std::ranges::none_of(requests, [&](const VersionRequest* request) {
            return std::ranges::any_of(request->rejected, [&](auto& bad) { return selector_accepts(bad, version); });
        });
    };
    std::string& chosen = selection.version;
    std::string preferred;
    std::vector<std::string_view> selectors;
    for (const VersionRequest* request : requests) {
        if (is_allowed(request->preferred)) raise_to(preferred, request->preferred);
        if (is_dynamic_version(request->required)) {
            selectors.emplace_back(request->required);
        } else if (is_allowed(request->required)) {
            raise_to(chosen, request->required);
        }
    }
    if (selectors.empty() && chosen.empty()) chosen = preferred;
    if (selectors.empty() && !chosen.empty()) return selection;

    std::vector<std::string> versions = on_disk();
    std::erase_if(versions, [&](const std::string& version) { return !is_allowed(version); });
    auto highest_within = [&](std::span<const std::string_view> bounds) {
        auto fits = [&](const std::string& version) {
            return std::ranges::all_of(bounds,
                                       [&](std::string_view bound) { return selector_accepts(bound, version); });
        };
        std::string highest;
        if (!preferred.empty() && fits(preferred)) return preferred;
        for (const std::string& version : versions) {
            if (fits(version)) raise_to(highest, version);
        }
        return highest;
    };
    if (selectors.empty()) {
        chosen = highest_within({});
        selection.is_guess |= !chosen.empty();
        return selection;
    }
    // A range is content with a version that someone names. `1.+` always looks for the highest.
    std::string named = chosen, common = highest_within(selectors);
    for (const std::string_view& selector : selectors) {
        bool is_range = !selector.ends_with('+') && !selector.starts_with("latest.");
        if (is_range && !named.empty() && selector_accepts(selector, named)) continue;
        raise_to(chosen, common.empty() ? highest_within({&selector, 1}) : common);
    }
    if (chosen.empty()) chosen = selectors.front();
    return selection;
}

}  // namespace flowlens::gradle
