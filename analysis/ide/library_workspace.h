// Lets the user navigate on from inside a library's source, which is no part of their own workspace.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "analysis/ide/library_sources.h"
#include "analysis/workspace/workspace.h"

namespace flowlens {

/// A workspace of one file at a time. Thread-safe.
class LibraryWorkspace {
public:
    explicit LibraryWorkspace(const LibrarySources& sources);

    /// A snapshot of that copy alone. It sees the JDK of `project`, and the class path that its jar has there.
    std::shared_ptr<const Snapshot> snapshot(const Snapshot& project, const std::string& path,
                                             const std::shared_ptr<const SourceText>& text);

private:
    const LibrarySources& sources_;
    std::mutex mutex_;
    Workspace workspace_;
    std::string path_;
    std::shared_ptr<const SourceText> text_;
    /// The project is replaced when one of its jars changes on disk.
    std::weak_ptr<const ProjectMap> project_;
};

}  // namespace flowlens
