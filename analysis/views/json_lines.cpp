#include "analysis/views/json_lines.h"

#include <fmt/format.h>

#include <cassert>
#include <iterator>
#include <nlohmann/json.hpp>

namespace flowlens {

std::string json_text(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string json_line(const nlohmann::ordered_json& record) { return json_text(record) + '\n'; }

std::string json_line(const nlohmann::ordered_json& record, std::string_view key, std::string_view value) {
    constexpr std::string_view null = "null";
    std::string line = json_line(record);
    // No string can hold this text, since its quotes would be escaped there.
    std::string field = fmt::format("\"{}\":{}", key, null);
    size_t start = line.rfind(field);
    assert(start != std::string::npos);
    line.replace(start + field.size() - null.size(), null.size(), value);
    return line;
}

nlohmann::ordered_json json_record(size_t fields) {
    nlohmann::ordered_json record = nlohmann::ordered_json::object();
    record.get_ref<nlohmann::ordered_json::object_t&>().reserve(fields);
    return record;
}

std::string json_of_java_string(std::u16string_view text) {
    std::string json = "\"";
    for (char16_t unit : text) {
        if (unit < ' ' || unit > '~') {
            fmt::format_to(std::back_inserter(json), "\\u{:04x}", static_cast<unsigned>(unit));
            continue;
        }
        if (unit == '"' || unit == '\\') json += '\\';
        json += static_cast<char>(unit);
    }
    return json + '"';
}

}  // namespace flowlens
