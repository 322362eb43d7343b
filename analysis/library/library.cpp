#include "analysis/library/library.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <climits>
#include <filesystem>
#include <mutex>
#include <optional>
#include <utility>

#include "analysis/library/class_folder.h"
#include "analysis/library/class_path.h"
#include "analysis/library/jar.h"
#include "analysis/library/jdk_home.h"
#include "analysis/library/jdk_image.h"
#include "analysis/platform/environment.h"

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

struct Library::State final : ClassPathVisitor {
    struct Root {
        std::string path;
        std::unique_ptr<ClassRoot> classes;
        bool is_jdk = false;
    };
    /// Null for a missing class. Most names that are looked up are missing, so a miss should take little memory.
    using Loaded = std::unique_ptr<const ClassFile>;

    std::vector<Root> roots;
    int release = 0;
    /// Set once a class of the JDK could not be read. From then on, that the JDK lacks a name proves nothing.
    std::atomic<bool> jdk_is_damaged = false;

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
        assert(roots.empty());
        std::filesystem::path core = jdk_core_file(home);
        if (core.empty()) {
            return report(fmt::format("{}: not the home of a JDK, as it has neither lib/modules nor rt.jar", home));
        }
        if (core.extension() == ".jar") {
            add_jdk_jars(core.parent_path());
        } else {
            add_jdk_image(core.string());
        }
        for (Root& root : roots) root.is_jdk = true;
        if (Loaded object = load_class("java/lang/Object")) {
            release = object->release;
            return;
        }
        if (problems.empty()) report(fmt::format("{}: the JDK has no java.lang.Object", core.string()));
        roots.clear();
    }

    void add_jdk_image(const std::string& path) try {
        roots.push_back({path, std::make_unique<JdkImage>(std::make_unique<FileSource>(path))});
    } catch (const MalformedBytes&) {
        report(fmt::format("{}: the JDK's image is corrupt or unreadable", path));
    }

    /// JDK 8 has its boot class path in `lib`, and its extensions in `lib/ext`.
    void add_jdk_jars(const std::filesystem::path& lib) {
        for (const char* name : {"rt.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"}) {
            if (std::error_code error; std::filesystem::exists(lib / name, error)) archive(lib / name);
        }
        for (const std::filesystem::path& path : sorted_paths_in(lib / "ext")) {
            if (std::error_code error; path.extension() == ".jar" && std::filesystem::exists(path, error))
                archive(path);
        }
    }

    std::vector<std::string> archive(const std::filesystem::path& path) override {
        std::optional<OpenedArchive> opened = open_archive(path.string(), release ? release : INT_MAX);
        if (!opened) {
            report(fmt::format("{}: not a jar, or corrupt or unreadable", path.string()));
            return {};
        }
        for (std::unique_ptr<ClassRoot>& root : opened->roots) roots.push_back({path.string(), std::move(root)});
        return std::move(opened->class_path);
    }

    void class_folder(const std::filesystem::path& path) override {
        roots.push_back({path.string(), std::make_unique<ClassFolder>(path)});
    }

    void missing(const std::string& entry) override {
        report(fmt::format("{}: on the class path, but missing", entry));
    }

    bool search_for_package(std::string_view package) const {
        return std::ranges::any_of(roots, [&](const Root& root) {
            return !(root.is_jdk && jdk_is_damaged) && root.classes->has_package(package);
        });
    }

    Loaded parse(const Root& root, std::string_view name, const StoredFile& stored) {
        if (stored.status == StoredFile::UnknownCompression) {
            report(fmt::format("{}: compressed by jlink in a way other than zip; use a full JDK", root.path));
        } else if (stored.status == StoredFile::TooLarge) {
            report(fmt::format("{}: {}.class is larger than {} MiB", root.path, name, class_file_limit >> 20));
        } else if (std::optional<ClassFile> file = read_class_file(stored.bytes); !file) {
            if (root.is_jdk) jdk_is_damaged = true;
            report(root.is_jdk ? fmt::format("{}: the JDK is corrupt, or was changed while in use", root.path)
                               : fmt::format("{}: {}.class is corrupt or unreadable", root.path, name));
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
    walk_class_path(class_path, *state_);
}

Library::~Library() = default;

const ClassFile* Library::find(std::string_view name) const {
    return state_->classes.get(name, [&] { return state_->load_class(name); }).get();
}

bool Library::has_package(std::string_view package) const {
    // The remembered answers may date from before the damage.
    if (state_->jdk_is_damaged) return state_->search_for_package(package);
    return state_->packages.get(package, [&] { return state_->search_for_package(package); });
}

const ClassFile* Library::find_module(std::string_view module) const {
    return state_->modules.get(module, [&] { return state_->load_module(module); }).get();
}

int Library::jdk_release() const { return state_->jdk_is_damaged ? 0 : state_->release; }

std::vector<std::string> Library::take_problems() const {
    std::scoped_lock lock(state_->problems_mutex);
    return std::exchange(state_->problems, {});
}

std::string default_jdk_home() {
    std::error_code error;
    return find_jdk_home({.variable = environment_variable,
                          .program_folders = program_folders(),
                          .system_folders = system_jdk_folders(),
                          .user_home = home_folder(),
                          .working_folder = std::filesystem::current_path(error)})
        .string();
}

}  // namespace flowlens
