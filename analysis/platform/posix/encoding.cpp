#include "analysis/platform/encoding.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <utility>

namespace flowlens {
namespace {

/// What iconv calls an encoding of Java's.
std::string iconv_name(const std::string& encoding) {
    std::string name = absl::AsciiStrToUpper(encoding);
    if (name.empty() || name == "UTF8") return "UTF-8";
    // iconv's own Shift_JIS has a yen sign in the place of the backslash.
    if (name == "SHIFT_JIS" || name == "SJIS") return "CP932";
    return absl::StrReplaceAll(name, {{"ISO8859_", "ISO-8859-"}, {"EUC_", "EUC-"}, {"MS9", "CP9"}});
}

class Conversion {
public:
    Conversion(const std::string& from, const std::string& to) : handle_(iconv_open(to.c_str(), from.c_str())) {}
    Conversion(const Conversion&) = delete;
    Conversion& operator=(const Conversion&) = delete;
    ~Conversion() {
        if (is_possible()) iconv_close(handle_);
    }

    bool is_possible() const { return reinterpret_cast<intptr_t>(handle_) != -1; }

    /// Appends to `output`, and returns the number of bytes that could not be converted.
    size_t run(std::string& input, std::string& output) {
        size_t failures = 0;
        char* next = input.data();
        std::array<char, 16384> buffer{};
        for (size_t left = input.size(); left > 0;) {
            char* end = buffer.data();
            size_t room = buffer.size();
            bool is_stuck = iconv(handle_, &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
            output.append(buffer.data(), end);
            if (!is_stuck) continue;
            output += '\xFF';
            ++next;
            --left;
            ++failures;
        }
        return failures;
    }

private:
    iconv_t handle_;
};

/// The converted bytes, and how many could not be converted.
std::pair<std::string, size_t> convert_bytes(std::string bytes, const std::string& from, const std::string& to) {
    if (from == to) return {std::move(bytes), 0};
    Conversion conversion(from, to);
    if (!conversion.is_possible()) return {std::move(bytes), 0};
    std::string converted;
    size_t failures = conversion.run(bytes, converted);
    return {std::move(converted), failures};
}

}  // namespace

bool is_known_encoding(const std::string& encoding) { return Conversion(iconv_name(encoding), "UTF-8").is_possible(); }

std::string to_utf8(std::string bytes, const std::string& encoding) {
    return convert_bytes(std::move(bytes), iconv_name(encoding), "UTF-8").first;
}

std::optional<std::string> from_utf8(std::string text, const std::string& encoding) {
    auto [bytes, failures] = convert_bytes(std::move(text), "UTF-8", iconv_name(encoding));
    if (failures > 0) return std::nullopt;
    return std::move(bytes);
}

}  // namespace flowlens
