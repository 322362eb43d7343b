#include "analysis/project/maven/version.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace flowlens::maven {
namespace {

/// A number or a word of a version.
struct VersionItem {
    /// In ascending order.
    enum class Kind : uint8_t { alpha, beta, milestone, candidate, snapshot, release, service_pack, word, number };

    Kind kind = Kind::release;
    /// Of a number without its leading zeros. It is compared first, so that no number overflows.
    size_t digits = 0;
    std::string text;

    bool is_number() const { return kind == Kind::number; }
    /// Whether leaving it out at the end changes nothing.
    bool is_padding() const { return kind == Kind::release || (is_number() && digits == 0); }
    auto operator<=>(const VersionItem&) const = default;
};

VersionItem word_item(std::string text, bool is_before_digit) {
    using enum VersionItem::Kind;
    static constexpr std::array<std::pair<std::string_view, VersionItem::Kind>, 10> qualifiers{
        {{"alpha", alpha},
         {"beta", beta},
         {"milestone", milestone},
         {"rc", candidate},
         {"cr", candidate},
         {"snapshot", snapshot},
         {"ga", release},
         {"final", release},
         {"release", release},
         {"sp", service_pack}}};
    absl::AsciiStrToLower(&text);
    for (auto [name, kind] : qualifiers) {
        if (text == name || (is_before_digit && kind <= milestone && text == name.substr(0, 1))) return {kind};
    }
    return {word, 0, std::move(text)};
}

std::vector<VersionItem> version_items(std::string_view version) {
    auto is_separator = [](char c) { return c == '.' || c == '-' || c == '_'; };
    std::vector<VersionItem> items;
    auto drop_padding = [&](bool of_numbers) {
        while (items.size() > 1 && items.back().is_padding() && items.back().is_number() == of_numbers)
            items.pop_back();
    };
    for (size_t at = 0; at < version.size();) {
        bool is_number = absl::ascii_isdigit(version[at]) || is_separator(version[at]);
        size_t end = at;
        while (end < version.size() && !is_separator(version[end]) && absl::ascii_isdigit(version[end]) == is_number) {
            ++end;
        }
        std::string_view text = version.substr(at, end - at);
        if (is_number) {
            text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
            items.push_back({VersionItem::Kind::number, text.size(), std::string(text)});
        } else {
            // `1.0-rc` is `1-rc`.
            drop_padding(true);
            items.push_back(word_item(std::string(text), end < version.size() && absl::ascii_isdigit(version[end])));
        }
        at = end < version.size() && is_separator(version[end]) ? end + 1 : end;
    }
    drop_padding(false);
    drop_padding(true);
    return items;
}

std::string_view without_spaces(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

/// The interval has its brackets.
bool interval_contains(std::string_view interval, std::string_view version) {
    std::string_view bounds = interval.substr(1, interval.size() - 2);
    size_t comma = bounds.find(',');
    std::string_view lower = without_spaces(bounds.substr(0, comma));
    std::string_view upper = comma == std::string_view::npos ? lower : without_spaces(bounds.substr(comma + 1));
    auto is_below = [](std::string_view left, std::string_view right, bool or_equal) {
        std::weak_ordering order = compare_versions(left, right);
        return or_equal ? std::is_lteq(order) : std::is_lt(order);
    };
    return (lower.empty() || is_below(lower, version, interval.front() == '[')) &&
           (upper.empty() || is_below(version, upper, interval.back() == ']'));
}

}  // namespace

std::weak_ordering compare_versions(std::string_view left, std::string_view right) {
    std::vector<VersionItem> ours = version_items(left);
    std::vector<VersionItem> theirs = version_items(right);
    auto padding_for = [](const VersionItem& other) {
        return VersionItem{other.is_number() ? VersionItem::Kind::number : VersionItem::Kind::release};
    };
    for (size_t i = 0; i < std::max(ours.size(), theirs.size()); ++i) {
        if (i == ours.size()) ours.push_back(padding_for(theirs[i]));
        if (i == theirs.size()) theirs.push_back(padding_for(ours[i]));
        if (auto order = ours[i] <=> theirs[i]; std::is_neq(order)) return order;
    }
    return std::weak_ordering::equivalent;
}

bool range_contains(std::string_view range, std::string_view version) {
    for (size_t start = range.find_first_of("[("); start != std::string_view::npos;) {
        size_t end = range.find_first_of("])", start);
        if (end == std::string_view::npos) break;
        if (interval_contains(range.substr(start, end + 1 - start), version)) return true;
        start = range.find_first_of("[(", end);
    }
    return false;
}

}  // namespace flowlens::maven
