#include "server/lsp/live_workspace.h"

#include "server/lsp/documents.h"

namespace flowlens::lsp {

void LiveWorkspace::configure(const Settings& settings) {
    host_.post(Lane::Edits, [this, settings] { workspace_.configure(settings); });
}

void LiveWorkspace::set_whole(bool whole) {
    host_.post(Lane::Edits, [this, whole] { workspace_.set_whole(whole); });
}

void LiveWorkspace::apply(DiskChanges changes) {
    host_.post(Lane::Edits, [this, changes = std::move(changes)] {
        if (changes.project) workspace_.set_project(changes.project);
        for (const auto& [path, file] : changes.files) workspace_.set_saved(path, file);
        for (const auto& [path, file] : changes.foreign_files) workspace_.set_foreign(path, file);
        if (changes.class_path_changed) workspace_.reload_library();
    });
}

std::shared_ptr<const Snapshot> LiveWorkspace::snapshot(const EditorState& editor) {
    Foreground::Scope busy(foreground_);
    std::map<std::string, uint64_t> closed = std::exchange(open_, {});
    for (const auto& document : editor.documents) {
        auto known = closed.extract(document->path);
        if (!known || known.mapped() != document->serial) workspace_.set_open(document->path, document->text);
        open_.emplace(document->path, document->serial);
    }
    for (const auto& [path, serial] : closed) workspace_.close(path);
    return workspace_.snapshot();
}

}  // namespace flowlens::lsp
