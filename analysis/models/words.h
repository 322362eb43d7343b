// Splits the key or a clause of a model into words and signs.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace flowlens {

/// The message says what is wrong, without the place.
struct BadModel : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Each method skips spaces first. Those that expect something throw BadModel if it is not there.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text) {}

    bool at_end();
    /// Takes a sign such as `->`, if it comes next.
    bool take(std::string_view sign);
    bool take_word(std::string_view word);
    /// The next word, or nothing. A word is a Java name, and may have hyphens between letters: `sql-injection`.
    std::string_view peek_word();
    std::optional<int64_t> take_number();

    void expect(std::string_view sign);
    std::string_view expect_word(std::string_view what);
    /// `java.util.Map.Entry`, also for `java.util.Map$Entry`.
    std::string expect_class_name();
    void expect_end();
    [[noreturn]] void fail_expecting(std::string_view what);

private:
    void skip_spaces();

    std::string_view rest_;
};

/// The text between backticks, cut short and without control characters, for a message.
std::string quoted_in_message(std::string_view text);

}  // namespace flowlens
