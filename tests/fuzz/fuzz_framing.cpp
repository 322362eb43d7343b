// Bytes as what a client writes to the server.

#include <algorithm>
#include <iterator>

#include "server/lsp/framing.h"
#include "tests/fuzz/expect.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace flowlens::lsp;
    using flowlens::testing::expect;
    constexpr size_t limit = 200;
    std::string_view bytes(reinterpret_cast<const char*>(data), size);
    std::vector<Frame> at_once = Framer(limit).feed(bytes);

    Framer framer(limit);
    std::vector<Frame> in_pieces;
    size_t piece = 1 + size % 23;
    for (size_t at = 0; at < size; at += piece) {
        std::ranges::move(framer.feed(bytes.substr(at, piece)), std::back_inserter(in_pieces));
    }
    expect(in_pieces == at_once, "it makes no difference how the stream is split");

    for (const Frame& frame : at_once) {
        if (frame.kind != Frame::Message) continue;
        expect(frame.text.size() <= limit, "no message is past the limit");
        expect(Framer(limit).feed(framed(frame.text)) == std::vector{frame}, "a message survives being framed again");
    }
    return 0;
}
