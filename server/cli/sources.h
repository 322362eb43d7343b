// Loads the settings and the Java files that a command works on.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/workspace/snapshot.h"
#include "server/cli/command.h"

namespace flowlens::cli {

/// The workspace of one command. What goes wrong on the way is told on standard error.
class Sources {
public:
    enum class Extent : uint8_t { PathsAlone, EnclosingProject };

    /// Reads flowlens.json, and lays the flags over it.
    Sources(const SourceOptions& options, Console& console);

    /// May be changed before `load`.
    Settings settings;

    /// Reads the files as they are now. The result holds until the next call. Throws BadPath.
    const Snapshot& load(Extent extent);
    /// The files at the PATHs, as of the last `load`.
    std::span<const FileId> named() const { return named_; }
    /// Call it last: a corrupt class is only noticed when it is needed.
    void tell_library_problems();

private:
    const SourceOptions& options_;
    Console& console_;
    std::string settings_folder_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::vector<FileId> named_;
};

/// The files that have a syntax error, or that pass a limit, as asked.
size_t count_flawed_files(const Snapshot& snapshot, std::span<const FileId> files, bool syntax_errors, bool limits);

}  // namespace flowlens::cli
