#include "analysis/library/jar.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/match.h>

#include <cassert>
#include <charconv>
#include <mutex>
#include <string_view>
#include <utility>

#include "analysis/library/byte_source.h"
#include "analysis/library/manifest.h"
#include "analysis/library/zip.h"

namespace flowlens {
namespace {

constexpr std::string_view module_info_name = "module-info";

struct ArchivedClass {
    std::string_view name;
    /// N under `META-INF/versions/N/`, else 0.
    int release = 0;
};

/// The class that the file at `path` holds, if any, in an archive whose classes lie under `folder`.
std::optional<ArchivedClass> class_at(std::string_view path, std::string_view folder) {
    constexpr std::string_view extension = ".class";
    constexpr std::string_view versions = "META-INF/versions/";
    if (!path.ends_with(extension) || !path.starts_with(folder)) return std::nullopt;
    path.remove_suffix(extension.size());
    path.remove_prefix(folder.size());
    if (!path.starts_with(versions)) return ArchivedClass{path};
    int release = 0;
    const char* end = path.data() + path.size();
    auto [slash, error] = std::from_chars(path.data() + versions.size(), end, release);
    if (error != std::errc() || release <= 0 || slash == end || *slash != '/') return std::nullopt;
    return ArchivedClass{{slash + 1, end}, release};
}

class Jar : public ClassRoot {
public:
    /// The file stays closed between reads, since a class path can have more jars than a process has descriptors.
    Jar(std::string path, std::string_view class_folder) : path_(std::move(path)), class_folder_(class_folder) {
        assert(class_folder.empty() || class_folder.ends_with('/'));
    }
    explicit Jar(std::vector<uint8_t> bytes) : in_memory_(std::make_shared<MemorySource>(std::move(bytes))) {}

    /// Called once, before any other use. Returns the jar's manifest. Throws MalformedBytes.
    Manifest list_packages(int release) {
        std::shared_ptr<const ByteSource> archive = open();
        std::optional<ZipEntry> manifest_entry;
        std::vector<std::string> versioned;
        std::optional<std::string> last_package;
        auto add = [&](std::string_view name) {
            std::string_view package = package_of_internal_name(name);
            if (name == module_info_name) {
                has_module_info_ = true;
            } else if (package != last_package) {
                packages_.insert(last_package.emplace(package));
            }
        };
        for_each_zip_entry(*archive, [&](std::string_view path, const ZipEntry& entry) {
            if (std::optional<ArchivedClass> found = class_at(path, class_folder_); !found) {
                if (absl::EqualsIgnoreCase({path.data(), path.size()}, "META-INF/MANIFEST.MF")) manifest_entry = entry;
            } else if (found->release == 0) {
                add(found->name);
            } else if (found->release <= release) {
                versioned.emplace_back(found->name);
            }
        });
        Manifest manifest = manifest_entry ? read_manifest(*archive, *manifest_entry) : Manifest();
        if (manifest.is_multi_release) {
            newest_release_ = release;
            for (const std::string& name : versioned) add(name);
        }
        return manifest;
    }

    StoredFile read_class(std::string_view name) const override try {
        if (!(name == module_info_name ? has_module_info_ : has_package(package_of_internal_name(name)))) return {};
        const Classes& listed = classes();
        auto found = listed.find(std::string(name));
        if (found == listed.end()) return {};
        const ZipEntry& entry = found->second.entry;
        if (entry.size > class_file_limit) return {StoredFile::TooLarge};
        // If the jar has been rebuilt since it was listed, the checksum shows it.
        return {StoredFile::Found, read_zip_entry(*open(), entry, class_file_limit)};
    } catch (const MalformedBytes&) {
        return {StoredFile::Corrupt};
    }

    bool has_package(std::string_view package) const override {
        return packages_.contains(absl::string_view(package.data(), package.size()));
    }

private:
    struct Version {
        ZipEntry entry;
        int release = 0;
    };
    using Classes = absl::flat_hash_map<std::string, Version>;

    /// A jar whose manifest cannot be read still has its classes.
    static Manifest read_manifest(const ByteSource& archive, const ZipEntry& entry) try {
        return parse_manifest(as_text(read_zip_entry(archive, entry, class_file_limit)));
    } catch (const MalformedBytes&) {
        return {};
    }

    std::shared_ptr<const ByteSource> open() const {
        return in_memory_ ? in_memory_ : std::make_shared<const FileSource>(path_);
    }

    const Classes& classes() const {
        std::scoped_lock lock(mutex_);
        if (classes_) return *classes_;
        Classes listed;
        for_each_zip_entry(*open(), [&](std::string_view path, const ZipEntry& entry) {
            std::optional<ArchivedClass> found = class_at(path, class_folder_);
            if (!found || found->release > newest_release_) return;
            Version version{entry, found->release};
            Version& kept = listed.try_emplace(std::string(found->name), version).first->second;
            if (version.release > kept.release) kept = version;
        });
        return classes_.emplace(std::move(listed));
    }

    std::string path_;
    std::shared_ptr<const ByteSource> in_memory_;
    std::string class_folder_;
    /// 0 unless the jar is multi-release.
    int newest_release_ = 0;
    bool has_module_info_ = false;
    absl::flat_hash_set<std::string> packages_;

    mutable std::mutex mutex_;
    /// Never changes once it is set.
    mutable std::optional<Classes> classes_;
};

/// An Android library keeps its classes in `classes.jar` and in the jars under `libs`.
OpenedArchive open_android_archive(const std::string& path, int release) {
    FileSource archive(path);
    OpenedArchive opened;
    uint32_t bytes_left = archive_part_limit;
    for_each_zip_entry(archive, [&](std::string_view name, const ZipEntry& entry) {
        if (name != "classes.jar" && !(name.starts_with("libs/") && name.ends_with(".jar"))) return;
        auto jar = std::make_unique<Jar>(read_zip_entry(archive, entry, bytes_left));
        bytes_left -= entry.size;
        jar->list_packages(release);
        opened.roots.insert(name == "classes.jar" ? opened.roots.begin() : opened.roots.end(), std::move(jar));
    });
    return opened;
}

}  // namespace

std::optional<OpenedArchive> open_archive(const std::string& path, int release) try {
    if (absl::EndsWithIgnoreCase(path, ".aar")) return open_android_archive(path, release);
    auto jar = std::make_unique<Jar>(path, absl::EndsWithIgnoreCase(path, ".jmod") ? "classes/" : "");
    OpenedArchive opened;
    opened.class_path = jar->list_packages(release).class_path;
    opened.roots.push_back(std::move(jar));
    return opened;
} catch (const MalformedBytes&) {
    return std::nullopt;
}

}  // namespace flowlens
