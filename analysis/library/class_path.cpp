#include "analysis/library/class_path.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <system_error>
#include <utility>

#include "analysis/library/class_folder.h"

namespace flowlens {
namespace {

class ClassPathWalk {
public:
    explicit ClassPathWalk(ClassPathVisitor& visitor) : visitor_(visitor) {}

    void add_entry(const std::string& entry) {
        std::filesystem::path path = entry;
        if (path.filename() != "*") return add_with_references(path);
        std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
        visitor_.approach(folder);
        if (std::error_code error; !std::filesystem::exists(folder, error)) return visitor_.missing(entry);
        for (const std::filesystem::path& file : sorted_paths_in(folder)) {
            if (is_archive_name(file.filename().string())) add_with_references(path.replace_filename(file.filename()));
        }
    }

private:
    void add_with_references(const std::filesystem::path& path) {
        if (!visit(path)) visitor_.missing(path.string());
        while (!references_.empty()) {
            std::filesystem::path next = std::move(references_.back());
            references_.pop_back();
            visit(next);
        }
    }

    /// False if there is nothing at the path.
    bool visit(const std::filesystem::path& path) {
        std::error_code error;
        visitor_.approach(path);
        std::filesystem::path real = std::filesystem::canonical(path, error);
        if (error) return false;
        if (!visited_.insert(real.string()).second) return true;
        if (std::filesystem::is_directory(real, error)) {
            visitor_.class_folder(path);
            return true;
        }
        std::vector<std::string> named = visitor_.archive(path);
        // For a jar behind a link, javac looks beside the link and java looks beside the jar.
        bool is_link = !named.empty() && std::filesystem::is_symlink(path, error);
        for (const std::string& reference : std::views::reverse(named)) {
            if (is_link) references_.push_back((real.parent_path() / reference).lexically_normal());
            references_.push_back((path.parent_path() / reference).lexically_normal());
        }
        return true;
    }

    ClassPathVisitor& visitor_;
    absl::flat_hash_set<std::string> visited_;
    /// What manifests have named and is still to be visited, the next one last.
    std::vector<std::filesystem::path> references_;
};

}  // namespace

void walk_class_path(std::span<const std::string> entries, ClassPathVisitor& visitor) {
    ClassPathWalk walk(visitor);
    for (const std::string& entry : entries) {
        if (!entry.empty()) walk.add_entry(entry);
    }
}

bool is_archive_name(std::string_view name) {
    return std::ranges::any_of(std::array{".jar", ".aar", ".jmod"}, [&](const char* extension) {
        return absl::EndsWithIgnoreCase({name.data(), name.size()}, extension);
    });
}

}  // namespace flowlens
