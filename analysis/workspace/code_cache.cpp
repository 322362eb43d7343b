#include "analysis/workspace/code_cache.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <system_error>

#include "analysis/syntax/packed_bodies.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/source_file.h"

namespace flowlens {
namespace {

/// Code that was used under one of the last so many leases stays, whatever the budget. Otherwise each keystroke would
/// parse again what the one before had needed.
constexpr uint64_t leases_to_stay = 8;
/// Freeing more at once would delay a keystroke.
constexpr size_t most_bytes_evicted = size_t{4} << 20;

size_t bytes_of(const Body& body) { return 2 * sizeof(Body) + body.tree.size() * (sizeof(Node) + 2 * sizeof(NodeId)); }

void leave_bodies_to(std::shared_ptr<const CodeStore> store, ParsedFile& file) {
    assert(!file.store);
    file.store = std::move(store);
    for (MemberId id : file.members.ids()) {
        // The key of every later member of the file depends on the names of these classes.
        if (!file.members[id].has_local_class) file.members[id].body = Lazy<Body>(*file.store, id);
    }
}

}  // namespace

struct CodeCache::Lease {
    std::vector<std::shared_ptr<const void>> evicted;
    /// Whoever holds this lease may also be using what is evicted later.
    std::shared_ptr<Lease> next;
};

/// Keeps the Bodies that have been asked for, until they are evicted. The file that it is made for will own it.
class CodeCache::StoredFile : public CodeStore, public std::enable_shared_from_this<StoredFile> {
public:
    StoredFile(CodeCache& cache, const ParsedFile& file) : cache_(cache), file_(file), total_bytes_(cache.size_) {}
    StoredFile(const StoredFile&) = delete;
    StoredFile& operator=(const StoredFile&) = delete;
    ~StoredFile() override { *total_bytes_ -= bytes_; }

    std::shared_ptr<const Body> body(MemberId id) const final {
        auto lock = use();
        if (!bodies_.empty() && bodies_[id.index]) return bodies_[id.index];
        std::shared_ptr<const Body> body = make_body(id);
        bodies_.resize(file_.members.size());
        add_bytes(bytes_of(*body));
        return bodies_[id.index] = std::move(body);
    }

    uint64_t last_used() const { return last_used_.load(std::memory_order_relaxed); }

    /// Returns how many bytes it gave up.
    size_t evict_into(Lease& lease) const {
        std::lock_guard lock(mutex_);
        evict_text_into(lease);
        for (std::shared_ptr<const Body>& body : std::exchange(bodies_, {})) {
            if (body) lease.evicted.push_back(std::move(body));
        }
        *total_bytes_ -= bytes_;
        return std::exchange(bytes_, 0);
    }

protected:
    /// Takes the file's lock.
    [[nodiscard]] std::unique_lock<std::mutex> use() const {
        last_used_.store(cache_.now_, std::memory_order_relaxed);
        return std::unique_lock(mutex_);
    }

    // These are called with the lock held.
    virtual std::shared_ptr<const Body> make_body(MemberId id) const = 0;
    virtual void evict_text_into(Lease& /*lease*/) const {}
    void add_bytes(size_t bytes) const {
        if (bytes_ == 0) cache_.note_loaded(weak_from_this());
        bytes_ += bytes;
        *total_bytes_ += bytes;
    }

    CodeCache& cache_;
    const ParsedFile& file_;

private:
    std::shared_ptr<std::atomic<size_t>> total_bytes_;
    mutable std::atomic<uint64_t> last_used_ = 0;
    mutable std::mutex mutex_;
    /// Empty, or one for each member, which is null until it is asked for.
    mutable std::vector<std::shared_ptr<const Body>> bodies_;
    mutable size_t bytes_ = 0;
};

class CodeCache::PackedFile final : public StoredFile {
public:
    PackedFile(CodeCache& cache, const ParsedFile& file) : StoredFile(cache, file), packed_(file) {}

    bool has_text(const SourceText& text) const override { return file_.text->reads_like(text); }
    std::shared_ptr<const SourceText> text() const override { return file_.text; }

private:
    std::shared_ptr<const Body> make_body(MemberId id) const override { return packed_.unpack(id); }

    PackedBodies packed_;
};

class CodeCache::FileOnDisk final : public StoredFile {
public:
    FileOnDisk(CodeCache& cache, const ParsedFile& file, std::string path, SourceForm form)
        : StoredFile(cache, file), path_(std::move(path)), form_(std::move(form)), text_hash_(file.text->hash()) {}

    bool has_text(const SourceText& text) const override { return text.hash() == text_hash_; }

    std::shared_ptr<const SourceText> text() const override {
        auto lock = use();
        if (!text_) {
            text_ = text_in_passing();
            add_bytes(text_->size() + text_->line_count() * sizeof(uint32_t));
        }
        return text_;
    }

private:
    std::shared_ptr<const Body> make_body(MemberId id) const override {
        return parse_member_again(*text_in_passing(), *file_.outline, file_.members[id], cache_.names_, form_.release);
    }

    void evict_text_into(Lease& lease) const override {
        if (text_) lease.evicted.push_back(std::move(text_));
    }

    /// A summary needs a few Bodies of each of many files, so their texts are kept only until a few more have been
    /// read.
    std::shared_ptr<const SourceText> text_in_passing() const {
        if (std::shared_ptr<const SourceText> text = last_read_.lock()) return text;
        try {
            auto text = std::make_shared<const SourceText>(decode_source(read_file_bytes(path_), form_.encoding));
            if (!has_text(*text)) throw FileChanged(path_);
            last_read_ = text;
            std::lock_guard lock(cache_.loaded_mutex_);
            return cache_.recent_texts_[cache_.texts_read_++ % cache_.recent_texts_.size()] = std::move(text);
        } catch (const std::system_error&) {
            throw FileChanged(path_);
        }
    }

    std::string path_;
    SourceForm form_;
    uint64_t text_hash_;
    mutable std::shared_ptr<const SourceText> text_;
    mutable std::weak_ptr<const SourceText> last_read_;
};

CodeCache::CodeCache(NameTable& names) : names_(names), lease_(std::make_shared<Lease>()) {}
CodeCache::~CodeCache() = default;

void CodeCache::set_budget(size_t bytes) {
    std::lock_guard lock(eviction_mutex_);
    budget_ = bytes;
}

std::shared_ptr<const ParsedFile> CodeCache::without_code(ParsedFile parsed, std::string path, SourceForm form) {
    auto file = std::make_shared<ParsedFile>(std::move(parsed));
    if (has_syntax_problem(*file)) return file;
    leave_bodies_to(std::make_shared<const FileOnDisk>(*this, *file, std::move(path), std::move(form)), *file);
    file->text = Lazy<SourceText>(*file->store);
    return file;
}

std::shared_ptr<const ParsedFile> CodeCache::with_packed_bodies(ParsedFile parsed) {
    auto file = std::make_shared<ParsedFile>(std::move(parsed));
    if (!has_syntax_problem(*file)) leave_bodies_to(std::make_shared<const PackedFile>(*this, *file), *file);
    return file;
}

void CodeCache::note_loaded(std::weak_ptr<const StoredFile> file) {
    std::lock_guard lock(loaded_mutex_);
    loaded_.push_back(std::move(file));
}

std::shared_ptr<const CodeCache::Lease> CodeCache::renew_lease() {
    // What only the old lease kept alive is freed after the lock is.
    std::shared_ptr<Lease> old;
    std::lock_guard lock(eviction_mutex_);
    ++now_;
    if (size() > budget_) evict_into(*lease_);
    if (!lease_->evicted.empty()) {
        lease_->next = std::make_shared<Lease>();
        old = std::exchange(lease_, lease_->next);
    }
    return lease_;
}

void CodeCache::evict_into(Lease& lease) {
    std::vector<std::weak_ptr<const StoredFile>> listed;
    {
        std::lock_guard lock(loaded_mutex_);
        listed.swap(loaded_);
    }
    std::vector<std::weak_ptr<const StoredFile>> staying;
    std::vector<std::pair<uint64_t, std::shared_ptr<const StoredFile>>> idle;
    for (const std::weak_ptr<const StoredFile>& each : listed) {
        std::shared_ptr<const StoredFile> file = each.lock();
        if (!file) continue;
        if (uint64_t last_used = file->last_used(); last_used + leases_to_stay < now_) {
            idle.emplace_back(last_used, std::move(file));
        } else {
            staying.push_back(each);
        }
    }
    std::ranges::sort(idle);
    size_t evicted = 0;
    for (const auto& [last_used, file] : idle) {
        if (evicted >= most_bytes_evicted || size() <= budget_ / 4 * 3) {
            staying.emplace_back(file);
        } else {
            evicted += file->evict_into(lease);
        }
    }
    std::lock_guard lock(loaded_mutex_);
    std::ranges::move(staying, std::back_inserter(loaded_));
}

}  // namespace flowlens
