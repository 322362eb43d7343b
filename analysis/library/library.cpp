#include "analysis/library/library.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <optional>
#include <utility>

#include "analysis/library/class_folder.h"
#include "analysis/library/jar.h"
#include "analysis/library/jdk_image.h"
#include "analysis/library/mapped_file.h"

namespace flowlens {
namespace {

/// Remembers an answer for each name. Two threads may both compute one; the first is kept.
template <class Answer>
class AnswersByName {
public:
    template <class Compute>
    const Answer& get(std::string_view name, Compute compute) {
        std::string key(name);
        std::unique_lock lock(mutex_);
        if (auto found = answers_.find(key); found != answers_.end()) return *found->second;
        lock.unlock();
        auto answer = std::make_unique<const Answer>(compute());
        lock.lock();
        return *answers_.try_emplace(std::move(key), std::move(answer)).first->second;
    }

private:
    std::mutex mutex_;
    absl::flat_hash_map<std::string, std::unique_ptr<const Answer>> answers_;
};

}  // namespace

struct Library::State {
    struct Root {
        std::string path;
        std::unique_ptr<ClassRoot> classes;
    };
    /// Null where it is missing; a miss is common, and should be small.
    using Loaded = std::unique_ptr<const ClassFile>;

    std::optional<MappedFile> image_file;
    std::vector<Root> roots;
    int release = 0;

    AnswersByName<Loaded> classes;
    AnswersByName<Loaded> modules;
    AnswersByName<bool> packages;

    std::mutex problems_mutex;
    absl::flat_hash_set<std::string> reported;
    std::vector<std::string> problems;

    void report(std::string problem) {
        std::scoped_lock lock(problems_mutex);
        if (reported.insert(problem).second) problems.push_back(std::move(problem));
    }

    void add_jdk(const std::string& home) {
        std::filesystem::path path = std::filesystem::path(home) / "lib" / "modules";
        if (access(path.c_str(), F_OK) != 0) {
            return report(fmt::format("{}: not the home of a JDK 9 or later, as it has no lib/modules", home));
        }
        std::optional<JdkImage> image = JdkImage::open(image_file.emplace(path).bytes());
        if (!image) return report(fmt::format("{}: the JDK's image is corrupt or unreadable", path.string()));
        roots.push_back({path, std::make_unique<JdkImage>(*image)});
        if (Loaded object = load_class("java/lang/Object")) {
            release = object->release;
            return;
        }
        if (problems.empty()) report(fmt::format("{}: the JDK's image has no java.lang.Object", path.string()));
        roots.clear();
    }

    void add_class_path_entry(const std::filesystem::path& path) {
        std::error_code error;
        bool is_wildcard = path.filename() == "*";
        std::filesystem::path place = is_wildcard ? std::filesystem::path(path).replace_filename(".") : path;
        if (!std::filesystem::exists(place, error)) {
            report(fmt::format("{}: on the class path, but missing", path.string()));
        } else if (is_wildcard) {
            for (const auto& jar : paths_with_extension(place, ".jar")) add_jar(jar.lexically_normal());
        } else if (std::filesystem::is_directory(path, error)) {
            roots.push_back({path, std::make_unique<ClassFolder>(path)});
        } else {
            add_jar(path);
        }
    }

    void add_jar(const std::string& path) {
        std::error_code error;
        // Opening a pipe would wait for ever.
        auto jar =
            std::filesystem::is_regular_file(path, error) ? open_jar(path, release ? release : INT_MAX) : nullptr;
        if (!jar) return report(fmt::format("{}: not a jar, or corrupt or unreadable", path));
        roots.push_back({path, std::move(jar)});
    }

    Loaded parse(const Root& root, std::string_view name, const StoredFile& stored) {
        if (stored.status == StoredFile::UnknownCompression) {
            report(fmt::format("{}: compressed by jlink in a way other than zip; use a full JDK", root.path));
        } else if (stored.status == StoredFile::TooLarge) {
            report(fmt::format("{}: {}.class is larger than {} MiB", root.path, name, class_file_limit >> 20));
        } else if (std::optional<ClassFile> file = read_class_file(stored.bytes); !file) {
            report(fmt::format("{}: {}.class is corrupt or unreadable", root.path, name));
        } else if (file->name != name) {
            report(fmt::format("{}: {}.class holds the class {}", root.path, name, file->name));
        } else {
            return std::make_unique<const ClassFile>(std::move(*file));
        }
        return nullptr;
    }

    Loaded load_class(std::string_view name) {
        for (const Root& root : roots) {
            StoredFile stored = root.classes->read_class(name);
            if (stored.status != StoredFile::Missing) return parse(root, name, stored);
        }
        return nullptr;
    }

    Loaded load_module(std::string_view module) {
        for (const Root& root : roots) {
            StoredFile stored = root.classes->read_module(module);
            if (stored.status == StoredFile::Missing) continue;
            Loaded file = parse(root, "module-info", stored);
            if (file && file->module_name == module) return file;
        }
        return nullptr;
    }
};

Library::Library() : state_(std::make_unique<State>()) {}

Library::Library(const std::string& jdk_home, const std::vector<std::string>& class_path) : Library() {
    if (!jdk_home.empty()) state_->add_jdk(jdk_home);
    for (const std::string& entry : class_path) {
        if (!entry.empty()) state_->add_class_path_entry(entry);
    }
}

Library::~Library() = default;

const ClassFile* Library::find(std::string_view name) const {
    return state_->classes.get(name, [&] { return state_->load_class(name); }).get();
}

bool Library::has_package(std::string_view package) const {
    return state_->packages.get(package, [&] {
        return std::ranges::any_of(state_->roots, [&](const auto& root) { return root.classes->has_package(package); });
    });
}

const ClassFile* Library::find_module(std::string_view module) const {
    return state_->modules.get(module, [&] { return state_->load_module(module); }).get();
}

int Library::jdk_release() const { return state_->release; }

std::vector<std::string> Library::take_problems() const {
    std::scoped_lock lock(state_->problems_mutex);
    return std::exchange(state_->problems, {});
}

std::string default_jdk_home() {
    if (const char* home = std::getenv("JAVA_HOME"); home && *home) return home;
    const char* folders = std::getenv("PATH");
    for (std::string folder : std::vector<std::string>(absl::StrSplit(folders ? folders : "", ':'))) {
        std::error_code error;
        std::filesystem::path java = std::filesystem::canonical(folder.append("/java"), error);
        if (!error && access(java.c_str(), X_OK) == 0) return java.parent_path().parent_path();
    }
    return {};
}

}  // namespace flowlens
