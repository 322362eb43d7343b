#include "analysis/workspace/class_path_stamps.h"

#include <deque>
#include <filesystem>
#include <optional>
#include <utility>

#include "analysis/library/class_path.h"
#include "analysis/library/jar.h"

namespace flowlens {
namespace {

class ClassPathStamper : public ClassPathVisitor {
public:
    ClassPathStamper(const ClassPathStamps& previous, ClassPathWatch watch) : previous_(previous), watch_(watch) {}

    /// Resolves the path a step at a time, to watch each link on the way as well as the place where it ends.
    void approach(const std::filesystem::path& path) override {
        constexpr int most_links = 40;
        std::filesystem::path folder;
        std::deque<std::filesystem::path> steps(path.begin(), path.end());
        for (int links = 0; !steps.empty() && links <= most_links;) {
            std::filesystem::path step = std::move(steps.front());
            steps.pop_front();
            if (step.empty() || step == ".") continue;
            std::filesystem::path next = step == ".." ? folder.parent_path() : folder / step;
            std::error_code error;
            std::filesystem::file_status status = std::filesystem::symlink_status(next, error);
            if (std::filesystem::is_directory(status)) {
                folder = std::move(next);
                continue;
            }
            watch_(next.string());
            std::filesystem::path target = std::filesystem::read_symlink(next, error);
            if (error) return;
            steps.insert(steps.begin(), target.begin(), target.end());
            ++links;
        }
        if (steps.empty() && !folder.empty()) watch_(folder.string());
    }

    std::vector<std::string> archive(const std::filesystem::path& path) override {
        ClassPathStamp& stamp = stamps_[path.string()];
        stamp.file = stamp_of(path.string()).value_or(FileStamp());
        if (auto known = previous_.find(path.string()); known != previous_.end() && known->second.file == stamp.file) {
            stamp.references = known->second.references;
        } else if (std::optional<OpenedArchive> opened = open_archive(path.string(), 0)) {
            stamp.references = std::move(opened->class_path);
        }
        return stamp.references;
    }

    void class_folder(const std::filesystem::path& path) override {
        namespace fs = std::filesystem;
        stamps_.try_emplace(path.string());
        std::error_code error;
        fs::recursive_directory_iterator inside(fs::canonical(path, error),
                                                fs::directory_options::skip_permission_denied, error);
        for (; inside != fs::recursive_directory_iterator(); inside.increment(error)) {
            const fs::path& file = inside->path();
            if (file.extension() == ".class") {
                if (inside->is_symlink(error)) approach(file);
                if (auto found = stamp_of(file.string())) stamps_[file.string()].file = *found;
            }
            // No package has a dot in its name.
            if (file.filename().string().find('.') != std::string::npos) {
                inside.disable_recursion_pending();
            } else if (inside->is_directory(error)) {
                approach(file);
            }
        }
    }

    void add_unopened(const std::string& path, bool with_classes) {
        approach(path);
        if (std::error_code error; with_classes && std::filesystem::is_directory(path, error))
            return class_folder(path);
        stamps_[path].file = stamp_of(path).value_or(FileStamp());
    }

    ClassPathStamps take_stamps() { return std::move(stamps_); }

private:
    const ClassPathStamps& previous_;
    ClassPathWatch watch_;
    ClassPathStamps stamps_;
};

}  // namespace

ClassPathStamps stamp_class_path(std::span<const std::string> entries, ClassPathWatch watch,
                                 const ClassPathStamps& previous) {
    ClassPathStamper stamper(previous, watch);
    walk_class_path(entries, stamper);
    return stamper.take_stamps();
}

ClassPathStamps stamp_paths(const std::set<std::string>& paths, ClassPathWatch watch, bool with_classes) {
    const ClassPathStamps none;
    ClassPathStamper stamper(none, watch);
    for (const std::string& path : paths) stamper.add_unopened(path, with_classes);
    return stamper.take_stamps();
}

}  // namespace flowlens
