#include "server/cli/output.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <ostream>

namespace flowlens::cli {
namespace {

bool is_unprintable(char32_t code) {
    bool is_control = (code < 0x20 && code != '\t' && code != '\n') || (code >= 0x7f && code < 0xa0);
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return is_control || reorders_text;
}

}  // namespace

void Output::write(std::string_view text) { write_raw(printable(text)); }

void Output::write_raw(std::string_view text) { stream_.write(text.data(), static_cast<std::streamsize>(text.size())); }

void Output::flush() {
    if (!stream_.flush()) throw CommandError("the output could not be written");
}

void Console::tell(std::string_view message) { err.write("flowlens: " + printable_line(message) + "\n"); }

std::string printable(std::string_view text) {
    auto is_plain = [](unsigned char byte) { return byte < 0x80 && !is_unprintable(byte); };
    if (std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string valid = utf8::replace_invalid(std::string(text) + " ");
    // The space was only there because the library throws on a sequence that the end cuts short.
    valid.pop_back();
    std::string result;
    for (auto next = valid.begin(); next != valid.end();) {
        auto start = next;
        uint32_t code = utf8::unchecked::next(next);
        if (is_unprintable(code)) {
            result += fmt::format("\\u{:04x}", code);
        } else {
            result.append(start, next);
        }
    }
    return result;
}

std::string printable_line(std::string_view text) {
    return absl::StrReplaceAll(printable(text), {{"\n", "\\u000a"}, {"\t", "\\u0009"}});
}

}  // namespace flowlens::cli
