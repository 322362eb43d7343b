#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens::lsp {

inline constexpr size_t message_limit_bytes = size_t{64} << 20;

struct Frame {
    enum Kind : uint8_t { Message, Fault } kind = Message;
    /// The message's body, or what is wrong.
    std::string text;
    bool operator==(const Frame&) const = default;
};

/// Cuts a stream of bytes into messages by their `Content-Length` headers. After a fault it finds the next header. It
/// holds no more than one message, and none past the limit. How the stream is split into pieces makes no difference.
class Framer {
public:
    explicit Framer(size_t limit = message_limit_bytes) : limit_(limit) {}

    /// The frames that these bytes complete.
    std::vector<Frame> feed(std::string_view bytes);

private:
    // Each returns the bytes that it has not used.
    std::string_view read_header(std::string_view bytes, std::vector<Frame>& frames);
    std::string_view read_body(std::string_view bytes, std::vector<Frame>& frames);
    void end_headers(std::vector<Frame>& frames);

    size_t limit_;
    /// The current header line so far; of a long one, only its last bytes.
    std::string line_;
    bool has_headers_ = false;
    std::optional<uint64_t> length_;
    /// The bytes of the current body that have yet to come; 0 while headers are read.
    uint64_t missing_ = 0;
    bool keeps_body_ = false;
    std::string body_;
};

/// The body with its header.
std::string framed(std::string_view body);

}  // namespace flowlens::lsp
