// Keeps the texts and Bodies of closed files only while they are in use, and makes them again when they are asked for.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "analysis/base/cancellation.h"
#include "analysis/project/project_map.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// A file's code is needed, but the disk no longer has the text that its Outline was made from. Like any cancelled
/// work, this leaves no result behind. Read the file again, and ask a newer snapshot.
struct FileChanged : Cancelled {
    explicit FileChanged(std::string changed) : path(std::move(changed)) {}
    const char* what() const noexcept override { return "a file has changed on disk"; }

    std::string path;
};

/// It must outlive every use of its files. Thread-safe.
class CodeCache {
public:
    /// Code that has been evicted is freed only once every lease from before the eviction is gone. So while a lease is
    /// held, references to texts and Bodies stay valid.
    struct Lease;

    /// An editor's is small, since it is at work on a few files.
    static constexpr size_t usual_budget = size_t{8} << 20;

    explicit CodeCache(NameTable& names);
    ~CodeCache();

    NameTable& names() const { return names_; }
    /// Past this many bytes, code is evicted unless it has been used under one of the last few leases.
    void set_budget(size_t bytes);
    /// About how many bytes of code it holds.
    size_t size() const { return *size_; }

    // These take a file's code away and return the file. One that has a syntax problem keeps its code, since a repair
    // depends on the whole text.
    /// The text is read again from `path`, which may throw FileChanged.
    std::shared_ptr<const ParsedFile> without_code(ParsedFile parsed, std::string path, SourceForm form);
    /// The text stays and the Bodies are packed, so nothing that happens on disk matters.
    std::shared_ptr<const ParsedFile> with_packed_bodies(ParsedFile parsed);

    /// Evicts some code if there is too much, and returns the newest lease.
    std::shared_ptr<const Lease> renew_lease();

private:
    class StoredFile;
    class PackedFile;
    class FileOnDisk;

    void note_loaded(std::weak_ptr<const StoredFile> file);
    void evict_into(Lease& lease);

    NameTable& names_;
    /// Shared with the files, which may be destroyed after the cache.
    std::shared_ptr<std::atomic<size_t>> size_ = std::make_shared<std::atomic<size_t>>(0);
    /// The number of renewals so far, which is the clock for "used lately".
    std::atomic<uint64_t> now_ = 0;

    /// Guards the next two. It is taken before a file's own lock.
    std::mutex eviction_mutex_;
    size_t budget_ = usual_budget;
    std::shared_ptr<Lease> lease_;

    /// Guards the next three. It is taken after a file's own lock.
    std::mutex loaded_mutex_;
    /// The files that have some of their code in memory.
    std::vector<std::weak_ptr<const StoredFile>> loaded_;
    std::array<std::shared_ptr<const SourceText>, 16> recent_texts_;
    size_t texts_read_ = 0;
};

}  // namespace flowlens
