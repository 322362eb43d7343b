#include "server/lsp/framing.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace flowlens::lsp {

std::vector<Frame> Framer::feed(std::string_view bytes) {
    std::vector<Frame> frames;
    while (!bytes.empty()) bytes = missing_ > 0 ? read_body(bytes, frames) : read_header(bytes, frames);
    return frames;
}

std::string_view Framer::read_header(std::string_view bytes, std::vector<Frame>& frames) {
    constexpr size_t kept_line_bytes = 256;
    size_t end = bytes.find('\n');
    line_ += bytes.substr(0, end);
    if (line_.size() > kept_line_bytes) line_.erase(0, line_.size() - kept_line_bytes);
    if (end == std::string_view::npos) return {};

    std::string line = std::exchange(line_, {});
    absl::AsciiStrToLower(&line);
    if (line.empty() || line == "\r") {
        if (std::exchange(has_headers_, false)) end_headers(frames);
    } else {
        has_headers_ = true;
        // Not only at the start: what is left of a message with a wrong length runs into the next header.
        constexpr std::string_view field = "content-length:";
        size_t at = line.rfind(field);
        uint64_t length = 0;
        if (at != std::string::npos && absl::SimpleAtoi(line.substr(at + field.size()), &length)) length_ = length;
    }
    return bytes.substr(end + 1);
}

void Framer::end_headers(std::vector<Frame>& frames) {
    std::optional<uint64_t> length = std::exchange(length_, std::nullopt);
    missing_ = length.value_or(0);
    keeps_body_ = missing_ <= limit_;
    if (!length) {
        frames.push_back({Frame::Fault, "a message has no valid Content-Length header"});
    } else if (!keeps_body_) {
        frames.push_back(
            {Frame::Fault, fmt::format("a message of {} bytes is past the limit of {}", missing_, limit_)});
    } else if (missing_ == 0) {
        frames.push_back({Frame::Message, ""});
    }
}

std::string_view Framer::read_body(std::string_view bytes, std::vector<Frame>& frames) {
    size_t count = std::min<uint64_t>(missing_, bytes.size());
    missing_ -= count;
    if (keeps_body_) {
        body_ += bytes.substr(0, count);
        if (missing_ == 0) frames.push_back({Frame::Message, std::exchange(body_, {})});
    }
    return bytes.substr(count);
}

std::string framed(std::string_view body) { return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body); }

}  // namespace flowlens::lsp
