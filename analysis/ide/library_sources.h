// Leads from a library's symbol to its source. Every editor can open a file, so the source is copied to one in a cache
// folder. That folder may be deleted at any time, and is never trusted: a file is compared before it is shown.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/decls/symbols.h"
#include "analysis/platform/file.h"

namespace flowlens {

class SourceArchive;

/// A compiled class, or one of its members.
struct LibrarySymbol {
    explicit LibrarySymbol(const ClassSymbol& symbol) : type(&symbol) {}
    explicit LibrarySymbol(const MethodSymbol& symbol) : type(symbol.owner), method(&symbol) {}
    explicit LibrarySymbol(const FieldSymbol& symbol) : type(symbol.owner), field(&symbol) {}

    const ClassSymbol* type;
    const MethodSymbol* method = nullptr;
    const FieldSymbol* field = nullptr;
};

/// A declaration in a read-only file of the cache.
struct LibraryPlace {
    std::string path;
    std::shared_ptr<const SourceText> text;
    TextRange name;
    TextRange declaration;
};

/// Thread-safe.
class LibrarySources {
public:
    /// `cache` is the user's folder for caches, or empty if there is none.
    explicit LibrarySources(const std::string& cache);
    ~LibrarySources();

    /// Whether a path without links lies in the folder of the copies.
    bool holds(std::string_view path) const;
    /// Whether the path is the copied source of a class in that jar.
    bool is_copied_from(std::string_view path, std::string_view archive) const;

    /// Writes the symbol's source or, without one, the declarations of its class. A member that is not written there
    /// stands at its class. None if the symbol has no class file, or a name that is no safe path. Throws
    /// std::system_error if the file cannot be written.
    std::optional<LibraryPlace> reveal(const LibrarySymbol& symbol) const;
    /// The start of its documentation, which a method may inherit; empty without sources. It writes nothing.
    std::string documentation(const LibrarySymbol& symbol) const;

private:
    struct File;
    /// An archive of sources, with the files that were last read from it.
    struct Opened {
        std::string path;
        std::optional<FileStamp> stamp;
        std::unique_ptr<const SourceArchive> archive;
        std::deque<std::pair<std::string, std::shared_ptr<const File>>> files;
    };

    std::string folder_for(std::string_view archive) const;
    /// Null if it has none, or if that does not declare the class.
    std::shared_ptr<const File> source_of(const ClassSymbol& top_level) const;
    std::string own_documentation(const LibrarySymbol& symbol) const;

    std::string folder_;
    mutable std::mutex mutex_;
    mutable std::deque<Opened> opened_;
};

}  // namespace flowlens
