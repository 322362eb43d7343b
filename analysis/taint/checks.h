// What tests and replacements have established about a text, and when that is enough for a kind of sink.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/models/method_model.h"

namespace flowlens::taint {

using model::SinkKind;

/// Bits of `Check`.
using Checks = uint16_t;

struct Check {
    enum : Checks {
        /// It is enough alone.
        Safe = 1U << 0,
        NoDots = 1U << 1,
        NoSlash = 1U << 2,
        NoBackslash = 1U << 3,
        /// It cannot be taken as an absolute path.
        Relative = 1U << 4,
        /// It starts with the expected folder. That counts once the path turns out to be normalized.
        InFolder = 1U << 5,
        /// It has no single quote that could end a literal.
        NoQuote = 1U << 6,
        /// It goes between single quotes.
        Quoted = 1U << 7,
        StartsWithSlash = 1U << 8,
        NoLeadingSlashes = 1U << 9,
    };
};

bool is_safe(Checks checks);

/// ASCII characters. No other character has a meaning to a sink.
using Characters = std::bitset<128>;

/// In a text that is only partly known, it stands for the rest.
inline constexpr char unknown_part = '\x01';

/// A string or character, with each character outside ASCII as a letter.
std::optional<std::string> ascii_text(const Constant* constant);

/// The characters that a match of the regular expression may have. All of them where its syntax is unusual.
Characters characters_matched(std::string_view regex);

// Each gives what is then known of a text.
Checks checks_if_absent(SinkKind kind, std::string_view part);
Checks checks_if_matched(SinkKind kind, std::string_view regex);
/// Every match of the regular expression is replaced.
Checks checks_if_removed(SinkKind kind, std::string_view regex);
/// It is appended to `before`.
Checks checks_if_after(SinkKind kind, std::string_view before);

inline bool is_about_urls(SinkKind kind) { return kind == SinkKind::OpenRedirect || kind == SinkKind::RequestForgery; }
/// Whether a URL that starts like this has its host, whatever follows.
bool fixes_host(std::string_view start);

}  // namespace flowlens::taint
