#include "analysis/taint/checks.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace flowlens::taint {
namespace {

Characters characters_in(std::string_view text) {
    Characters found;
    for (char c : text) found.set(static_cast<unsigned char>(c) % found.size());
    return found;
}

Characters character_range(char first, char last) {
    Characters found;
    for (size_t c = static_cast<unsigned char>(first); c <= static_cast<unsigned char>(last); ++c) found.set(c);
    return found;
}

/// Reads just enough of a regular expression to list its characters.
class RegexReader {
public:
    explicit RegexReader(std::string_view regex) : rest_(regex) {}

    Characters all() {
        Characters found;
        while (!rest_.empty()) found |= next();
        return is_understood_ ? found : ~Characters();
    }

    /// For an expression that is one character or class, perhaps repeated: what it matches. Else none.
    Characters only_class() {
        Characters found = rest_.empty() ? Characters() : next();
        while (take("|") && !rest_.empty()) found |= next();
        return is_understood_ && (rest_.empty() || rest_ == "+" || rest_ == "*") ? found : Characters();
    }

private:
    bool take(std::string_view sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    char take_one() {
        is_understood_ = is_understood_ && !rest_.empty();
        char c = rest_.empty() ? ' ' : rest_.front();
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
        return c;
    }

    std::string_view take_through(char last) {
        std::string_view taken = rest_.substr(0, rest_.find(last));
        rest_.remove_prefix(std::min(taken.size() + 1, rest_.size()));
        return taken;
    }

    Characters next() {
        if (take("(?:") || take("(?i)") || take("(?=") || take("(?!")) return {};
        if (take("(?<")) {
            if (!take("=") && !take("!")) take_through('>');
            return {};
        }
        char c = take_one();
        if (c == '{') take_through('}');
        if (std::string_view("^$()|*+?{").find(c) != std::string_view::npos) return {};
        if (c == '.') return ~Characters();
        if (c == '[') return bracketed();
        return c == '\\' ? escaped() : character_range(c, c);
    }

    Characters bracketed() {
        bool is_negated = take("^");
        Characters found;
        while (is_understood_ && !take("]")) {
            char c = take_one();
            if (c == '[' || (c == '&' && take("&"))) is_understood_ = false;
            if (c == '\\') {
                found |= escaped();
            } else if (!rest_.starts_with("-]") && take("-")) {
                take("\\");
                found |= character_range(c, take_one());
            } else {
                found |= character_range(c, c);
            }
        }
        return is_negated ? ~found : found;
    }

    Characters escaped() {
        Characters digits = character_range('0', '9');
        Characters letters = character_range('a', 'z') | character_range('A', 'Z');
        Characters word = digits | letters | characters_in("_");
        Characters spaces = characters_in(" \t\n\r\f\v");
        char c = take_one();
        switch (c) {
            case 'd': return digits;
            case 'D': return ~digits;
            case 'w': return word;
            case 'W': return ~word;
            case 's': return spaces;
            case 'S': return ~spaces;
            case 'n':
            case 'r':
            case 't': return characters_in(c == 'n' ? "\n" : c == 'r' ? "\r" : "\t");
            case 'A':
            case 'b':
            case 'z':
            case 'Z': return {};
            case 'u': is_understood_ = is_understood_ && !rest_.starts_with("00"); return {};
            case 'p': {
                std::string_view name = take_through('}');
                for (std::string_view known : {"{L", "{N", "{Al", "{Digit", "{XDigit", "{Upper", "{IsAlphabetic"}) {
                    if (name.starts_with(known)) return digits | letters;
                }
                break;
            }
            default:
                if (!absl::ascii_isalnum(static_cast<unsigned char>(c))) return character_range(c, c);
        }
        is_understood_ = false;
        return {};
    }

    std::string_view rest_;
    bool is_understood_ = true;
};

Checks checks_without(SinkKind kind, Characters absent) {
    auto if_lacks = [&](std::string_view text, Checks checks) -> Checks {
        return (characters_in(text) & ~absent).none() ? checks : Checks();
    };
    switch (kind) {
        case SinkKind::SqlInjection: return if_lacks("'\"\\;(=", Check::Safe) | if_lacks("'", Check::NoQuote);
        case SinkKind::XpathInjection: return if_lacks("'\"[(=", Check::Safe) | if_lacks("'", Check::NoQuote);
        case SinkKind::CommandInjection: return if_lacks(";|&$`", Check::Safe);
        case SinkKind::CrossSiteScripting: return if_lacks("<", Check::Safe);
        case SinkKind::LdapInjection: return if_lacks("()*", Check::Safe);
        case SinkKind::PathTraversal:
            return if_lacks(".", Check::NoDots) | if_lacks("/", Check::NoSlash) | if_lacks("\\", Check::NoBackslash);
        case SinkKind::OpenRedirect:
        case SinkKind::RequestForgery: return if_lacks(":/@", Check::Safe);
        default: return 0;
    }
}

}  // namespace

bool is_safe(Checks checks) {
    auto has = [&](unsigned all) { return (checks & all) == all; };
    return has(Check::Safe) || has(Check::NoDots | Check::NoSlash) || has(Check::NoDots | Check::Relative) ||
           has(Check::NoSlash | Check::NoBackslash) || has(Check::NoQuote | Check::Quoted) ||
           has(Check::StartsWithSlash | Check::NoLeadingSlashes);
}

std::optional<std::string> ascii_text(const Constant* constant) {
    if (!constant || (constant->kind() != ValueKind::String && !constant->is_integral())) return std::nullopt;
    // A character is widened to an int when it is passed to `indexOf`.
    std::u16string wide = constant->is_integral() ? std::u16string(1, static_cast<char16_t>(constant->as_integer()))
                                                  : std::u16string(constant->as_string());
    std::string text(wide.size(), ' ');
    std::ranges::transform(wide, text.begin(), [](char16_t c) { return c < 128 ? static_cast<char>(c) : 'x'; });
    return text;
}

Characters characters_matched(std::string_view regex) { return RegexReader(regex).all(); }

Checks checks_if_absent(SinkKind kind, std::string_view part) {
    if (kind == SinkKind::PathTraversal && part == "..") return Check::NoDots;
    return part.size() == 1 ? checks_without(kind, characters_in(part)) : Checks();
}

Checks checks_if_matched(SinkKind kind, std::string_view regex) {
    if (is_about_urls(kind)) {
        std::string start(regex.substr(regex.starts_with('^') ? 1 : 0));
        for (std::string_view wildcard : {".*", ".+", "[", "\\S", "\\w"})
            start.resize(std::min(start.find(wildcard), start.size()));
        std::erase(start, '?');
        if (fixes_host(start)) return Check::Safe;
    }
    return checks_without(kind, ~characters_matched(regex));
}

Checks checks_if_removed(SinkKind kind, std::string_view regex) {
    if (regex == "\\.\\.") return checks_if_absent(kind, "..");
    return checks_without(kind, RegexReader(regex).only_class());
}

Checks checks_if_after(SinkKind kind, std::string_view before) {
    if (is_about_urls(kind)) return fixes_host(before) ? Checks(Check::Safe) : Checks();
    if (kind == SinkKind::PathTraversal) return before.empty() ? Checks() : Checks(Check::Relative);
    bool has_literals = kind == SinkKind::SqlInjection || kind == SinkKind::XpathInjection;
    return has_literals && std::ranges::count(before, '\'') % 2 == 1 ? Checks(Check::Quoted) : Checks();
}

bool fixes_host(std::string_view start) {
    if (start.starts_with("redirect:")) start.remove_prefix(start.find(':') + 1);
    size_t end = start.find_first_of("/?#");
    if (end == std::string_view::npos) return false;
    if (start.substr(end).starts_with("//")) return start.find_first_of("/?#", end + 2) != std::string_view::npos;
    // One more slash after `/` or `https:/` would start a host.
    return start != "/" && !start.ends_with(":/");
}

}  // namespace flowlens::taint
