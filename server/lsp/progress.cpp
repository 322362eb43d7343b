#include "server/lsp/progress.h"

#include <fmt/format.h>

namespace flowlens::lsp {

void Progress::begin(std::string title) {
    if (!supported_ || showing_) return;
    showing_ = std::make_shared<Showing>(Showing{fmt::format("flowlens/{}/{}", name_, ++count_)});
    endpoint_.request("window/workDoneProgress/create", {{"token", showing_->token}},
                      [this, showing = showing_, title = std::move(title)](const std::optional<Json>& result) {
                          if (!result) return;
                          showing->accepted = true;
                          send(*showing, {{"kind", "begin"}, {"title", title}, {"percentage", 0}});
                          if (showing->ended) send(*showing, {{"kind", "end"}});
                      });
}

void Progress::report(std::string_view message, size_t percentage) {
    if (showing_) send(*showing_, {{"kind", "report"}, {"message", message}, {"percentage", percentage}});
}

void Progress::end() {
    if (!showing_) return;
    showing_->ended = true;
    send(*std::exchange(showing_, nullptr), {{"kind", "end"}});
}

void Progress::send(const Showing& showing, Json value) {
    if (showing.accepted) endpoint_.notify("$/progress", {{"token", showing.token}, {"value", std::move(value)}});
}

}  // namespace flowlens::lsp
