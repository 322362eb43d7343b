#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace flowlens {

/// Compact JSON. What is not UTF-8, as a file's name may be, becomes U+FFFD.
std::string json_text(const nlohmann::ordered_json& value);

/// A record of JSON Lines, with its line feed.
std::string json_line(const nlohmann::ordered_json& record);

/// The same, with `value`, which is JSON text already, in place of the null that the record has at `key`. A part that
/// many records share is then written only once.
std::string json_line(const nlohmann::ordered_json& record, std::string_view key, std::string_view value);

/// An array, as text, of the JSON text that `text_of` gives for each item.
template <class Items, class TextOf>
std::string json_array(const Items& items, TextOf text_of) {
    std::string array = "[";
    for (const auto& item : items) {
        if (array.size() > 1) array += ',';
        array += text_of(item);
    }
    array += ']';
    return array;
}

/// An empty object with room for that many fields. Growing one copies all that it holds.
nlohmann::ordered_json json_record(size_t fields);

/// A Java string as a JSON string in ASCII. It may hold a lone surrogate, which UTF-8, and so nlohmann_json, cannot.
std::string json_of_java_string(std::u16string_view text);

}  // namespace flowlens
