#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/library/class_file.h"

namespace flowlens {

/// The compiled classes that a workspace can name: the JDK's, then those of the class path. Each is read on first
/// use and kept. Thread-safe.
class Library {
public:
    /// With no classes.
    Library();
    /// `jdk_home` may be empty. The class path holds jars and folders of class files.
    Library(const std::string& jdk_home, const std::vector<std::string>& class_path);
    ~Library();

    /// By internal name; null if it is missing or corrupt.
    const ClassFile* find(std::string_view name) const;
    /// Whether some class is directly in the package, given as `java/util`.
    bool has_package(std::string_view package) const;
    /// The `module-info` of a JDK module or a modular jar, or null.
    const ClassFile* find_module(std::string_view module) const;
    /// The JDK's feature release, such as 25; 0 with no JDK.
    int jdk_release() const;

    /// A message for each JDK, jar or class found missing or corrupt since the last call. Each is named once.
    std::vector<std::string> take_problems() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// What `find_jdk_home` finds on this machine; empty if there is no JDK.
std::string default_jdk_home();

}  // namespace flowlens
