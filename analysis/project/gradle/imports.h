// Guesses what a source set uses from the imports of its files. This is for builds whose scripts cannot be followed.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/library/jar.h"
#include "analysis/project/gradle/model.h"
#include "analysis/project/gradle/store.h"

namespace flowlens::gradle {

/// A top-level class, or a whole package if `name` is empty.
struct Import {
    /// With slashes.
    std::string package;
    std::string name;

    bool is_under(const std::vector<std::string>& roots) const;
    auto operator<=>(const Import&) const = default;
};

/// Those of the Java files under the roots, but for the JDK's.
std::set<Import> imports_under(const std::vector<std::string>& roots);

/// Opens each jar at most once.
class ImportMatcher {
public:
    explicit ImportMatcher(Store& store) : store_(store) {}

    bool is_in(const Import& import, const std::vector<std::string>& jars);
    /// The cached module that has it and whose name is most like its package, with the highest such version as the
    /// preferred one. Modules that share no word with the package are not opened.
    std::optional<Dependency> find_module(const Import& import);

private:
    Store& store_;
    std::map<std::string, std::optional<OpenedArchive>> archives_;
    std::optional<std::vector<Dependency>> modules_;
    /// Indices into `modules_`.
    ByName<std::vector<size_t>> modules_by_word_;
    std::map<Import, std::optional<Dependency>> found_;
};

}  // namespace flowlens::gradle
