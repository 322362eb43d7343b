#include "server/cli/fix_files.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "analysis/rules/fix_bytes.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/source_file.h"
#include "server/cli/progress.h"

namespace flowlens::cli {
namespace {

void throw_errno_unless(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// A new file beside another, which is removed again unless it takes that one's place.
class Replacement {
public:
    explicit Replacement(std::filesystem::path target)
        : target_(std::move(target)),
          path_(target_.parent_path() / ".flowlens-XXXXXX"),
          descriptor_(mkstemp(path_.data())) {
        throw_errno_unless(descriptor_ >= 0);
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        close(descriptor_);
        if (!is_in_place_) unlink(path_.c_str());
    }

    void put_in_place(std::string_view bytes) {
        struct stat original{};
        throw_errno_unless(stat(target_.c_str(), &original) == 0);
        while (!bytes.empty()) {
            ssize_t written = write(descriptor_, bytes.data(), bytes.size());
            throw_errno_unless(written >= 0);
            bytes.remove_prefix(written);
        }
        // Only root may give a file away, and for root it matters.
        throw_errno_unless(fchown(descriptor_, original.st_uid, original.st_gid) == 0 || errno == EPERM);
        throw_errno_unless(fchmod(descriptor_, original.st_mode & 07777) == 0 && fsync(descriptor_) == 0);
        throw_errno_unless(std::rename(path_.c_str(), target_.c_str()) == 0);
        is_in_place_ = true;
    }

private:
    std::filesystem::path target_;
    std::string path_;
    int descriptor_;
    bool is_in_place_ = false;
};

/// Returns the number of fixes.
size_t fix_file(const Snapshot& snapshot, FileId file) {
    auto has_fix = [](const Finding& finding) { return rule(finding.rule).fix != nullptr; };
    if (std::ranges::none_of(snapshot.findings(file), has_fix)) return 0;
    // A link stays a link.
    std::filesystem::path path = std::filesystem::canonical(snapshot.path(file));
    std::string bytes = read_file_bytes(path);
    const char* changed = "it changed while it was being checked";
    if (SourceText::decode(bytes).text() != snapshot.text(file).text()) throw CommandError(changed);
    FixedBytes fixed = fix_bytes(bytes, snapshot.declarations(), file, snapshot.settings().rules);
    if (fixed.fixes == 0) return 0;
    if (read_file_bytes(path) != bytes) throw CommandError(changed);
    // Renaming would get round a file's being read-only.
    throw_errno_unless(access(path.c_str(), W_OK) == 0);
    Replacement(path).put_in_place(fixed.bytes);
    return fixed.fixes;
}

}  // namespace

FixTally fix_files(const Snapshot& snapshot, std::span<const FileId> files, unsigned jobs, Console& console) {
    std::vector<size_t> fixes(files.size());
    auto fix_or_complain = [&](size_t index) -> std::string {
        try {
            fixes[index] = fix_file(snapshot, files[index]);
            return "";
        } catch (const std::runtime_error& error) {
            return fmt::format("could not fix {}: {}", snapshot.path(files[index]), error.what());
        }
    };
    FixTally tally;
    ProgressLine progress(console.err);
    size_t done = 0;
    parallel_for_in_order(files.size(), jobs, fix_or_complain, [&](std::string_view complaint) {
        if (!complaint.empty()) {
            progress.clear();
            console.tell(complaint);
            ++tally.failures;
        }
        progress.show("Fixing", ++done, files.size());
    });
    for (size_t count : fixes) {
        tally.fixes += count;
        tally.files += count > 0 ? 1 : 0;
    }
    return tally;
}

}  // namespace flowlens::cli
