#include "analysis/project/gradle/version.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "analysis/project/gradle/words.h"

namespace flowlens::gradle {
namespace {

bool is_numeric(std::string_view part) { return !part.empty() && absl::ascii_isdigit(part[0]); }

/// A part ends at a separator, and between a digit and a letter.
std::string_view take_part(std::string_view& rest) {
    auto is_separator = [&](size_t at) { return std::string_view(".-_+").find(rest[at]) != std::string_view::npos; };
    size_t size = 0;
    while (size < rest.size() && !is_separator(size) && absl::ascii_isdigit(rest[size]) == is_numeric(rest)) ++size;
    std::string_view part = rest.substr(0, size);
    rest.remove_prefix(size < rest.size() && is_separator(size) ? size + 1 : size);
    return part;
}

/// 0 for a word with no special meaning.
ptrdiff_t qualifier_rank(std::string_view part) {
    static constexpr std::array<std::string_view, 6> late{"rc", "snapshot", "final", "ga", "release", "sp"};
    std::string word = absl::AsciiStrToLower(std::string(part));
    auto found = std::ranges::find(late, word);
    return word == "dev" ? -1 : found == late.end() ? 0 : found - late.begin() + 1;
}

std::weak_ordering compare_parts(std::string_view left, std::string_view right) {
    if (is_numeric(left) != is_numeric(right)) return is_numeric(left) <=> is_numeric(right);
    if (!is_numeric(left)) {
        ptrdiff_t first = qualifier_rank(left), second = qualifier_rank(right);
        return first != 0 || second != 0 ? first <=> second : left <=> right;
    }
    while (left.starts_with('0')) left.remove_prefix(1);
    while (right.starts_with('0')) right.remove_prefix(1);
    return left.size() != right.size() ? left.size() <=> right.size() : left <=> right;
}

bool is_range(std::string_view selector) { return selector.size() > 2 && selector.find_first_of("[](") == 0; }

}  // namespace

std::weak_ordering compare_versions(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty()) {
        std::weak_ordering order = compare_parts(take_part(left), take_part(right));
        if (std::is_neq(order)) return order;
    }
    // One more number makes a version higher, and one more word makes it lower.
    auto rank = [](std::string_view rest) { return rest.empty() ? 0 : is_numeric(rest) ? 1 : -1; };
    return rank(left) <=> rank(right);
}

bool is_dynamic_version(std::string_view selector) {
    return is_range(selector) || selector.ends_with('+') || selector.starts_with("latest.");
}

bool selector_accepts(std::string_view selector, std::string_view version) {
    if (selector.starts_with("latest.")) return selector != "latest.release" || !version.ends_with("-SNAPSHOT");
    if (selector.ends_with('+')) return version.starts_with(selector.substr(0, selector.size() - 1));
    if (!is_range(selector)) return selector == version;
    std::vector<std::string> bounds = split_at(selector.substr(1, selector.size() - 2), ",");
    std::string_view low = trimmed(bounds.front()), high = trimmed(bounds.back());
    std::weak_ordering above = compare_versions(version, low), below = compare_versions(version, high);
    if (!low.empty() && (selector.front() == '[' ? std::is_lt(above) : std::is_lteq(above))) return false;
    if (high.empty()) return true;
    // An open upper bound also leaves out its own previews, such as `2.0-rc1` for `2.0)`.
    return selector.back() == ']' ? std::is_lteq(below) : std::is_lt(below) && !version.starts_with(high);
}

}  // namespace flowlens::gradle
