#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/library/class_store.h"

namespace flowlens {

/// The compiled classes that a workspace can name. All code sees the JDK's, then those of the class path that the
/// settings give. After these, each source set sees a class path of its own. A class is read on first use and kept.
/// Thread-safe.
class Library {
public:
    /// With no classes.
    Library();
    /// `jdk_home` may be empty. The class path holds jars and folders of class files.
    Library(const std::string& jdk_home, const std::vector<std::string>& class_path);
    /// Shares the JDK and the given class path with `common`. The ids of the class paths are their indexes. A jar is
    /// opened when a class path that has it is first searched, and only once.
    Library(const Library& common, std::span<const std::span<const std::string>> class_paths);
    ~Library();

    /// By internal name; null if it is missing or corrupt.
    const LibraryClass* find(std::string_view name, ClassPathId class_path = {}) const;
    /// The same, on any class path.
    const LibraryClass* find_anywhere(std::string_view name) const;
    /// The class that another one names. Whoever asks, the answer is the same, so that modules can share `from`.
    const LibraryClass* find_named_by(std::string_view name, const LibraryClass& from) const;
    /// Whether some class that all code sees is directly in the package, given as `java/util`.
    bool has_package(std::string_view package) const;
    /// The `module-info` of a JDK module or a modular jar, or null.
    const LibraryClass* find_module(std::string_view module, ClassPathId class_path = {}) const;
    /// The JDK's feature release, such as 25; 0 with no JDK.
    int jdk_release() const;

    /// A message for each JDK, jar or class found missing or corrupt since the last call. Each is named once.
    std::vector<std::string> take_problems() const;

private:
    struct Common;
    struct Entry;
    struct ClassPath;

    const ClassStore& opened(Entry& entry) const;
    const LibraryClass* search(ClassPath& class_path, std::string_view name) const;

    std::shared_ptr<Common> common_;
    std::vector<std::unique_ptr<Entry>> entries_;
    IdVector<ClassPathId, std::unique_ptr<ClassPath>> class_paths_;
    /// It has every entry.
    std::unique_ptr<ClassPath> widest_;
};

/// What `find_jdk_home` finds on this machine; empty if there is no JDK.
std::string default_jdk_home();

}  // namespace flowlens
