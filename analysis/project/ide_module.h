// A module as Eclipse and IntelliJ describe one: folders, and a list of jars and other modules that it may export.
#pragma once

#include <string>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/project.h"

namespace flowlens {

struct IdeModule {
    struct Root {
        std::string path;
        bool is_test = false;
        bool is_generated = false;
    };

    struct Entry {
        /// The name of a module, or the path of a jar or a folder of classes.
        std::string target;
        bool is_module = false;
        bool is_test = false;
        /// Whether the modules that use this one see it too.
        bool is_exported = false;
    };

    std::string name;
    std::string folder;
    std::string from;
    std::vector<Root> roots;
    std::vector<Entry> entries;
    int release = 0;
    std::string encoding;
    /// False if it uses something that only the IDE can compute.
    bool is_exact = true;
};

/// It is never fully understood, since an IDE's files are often left behind when the folders change.
Build build_of_ide_modules(const std::string& folder, std::vector<IdeModule> modules, BuildFiles& files);

}  // namespace flowlens
