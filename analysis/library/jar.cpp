#include "analysis/library/jar.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <minizip/unzip.h>

#include <charconv>
#include <optional>
#include <utility>

#include "analysis/library/byte_reader.h"

namespace flowlens {
namespace {

using OpenZip = std::unique_ptr<void, decltype(&unzClose)>;

OpenZip open_zip(const std::string& path) { return {unzOpen64(path.c_str()), unzClose}; }

StoredFile read_current_entry(unzFile zip) {
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) return {StoredFile::Corrupt};
    if (info.uncompressed_size > class_file_limit) return {StoredFile::TooLarge};
    std::vector<uint8_t> bytes(info.uncompressed_size);
    // Closing compares the checksum.
    bool is_intact = unzOpenCurrentFile(zip) == UNZ_OK &&
                     unzReadCurrentFile(zip, bytes.data(), bytes.size()) == std::ssize(bytes) &&
                     unzCloseCurrentFile(zip) == UNZ_OK;
    return is_intact ? StoredFile{StoredFile::Found, std::move(bytes)} : StoredFile{StoredFile::Corrupt};
}

bool declares_multi_release(unzFile zip) {
    constexpr int ignore_case = 2;
    if (unzLocateFile(zip, "META-INF/MANIFEST.MF", ignore_case) != UNZ_OK) return false;
    std::string manifest(as_text(read_current_entry(zip).bytes));
    absl::AsciiStrToLower(&manifest);
    return manifest.find("multi-release: true") != std::string::npos;
}

/// Keeps the file closed between reads: a class path can have more jars than a process has descriptors.
class Jar : public ClassRoot {
public:
    explicit Jar(std::string path) : path_(std::move(path)) {}

    bool read_directory(int release) {
        OpenZip zip = open_zip(path_);
        unz_global_info64 archive;
        if (!zip || unzGetGlobalInfo64(zip.get(), &archive) != UNZ_OK) return false;
        std::vector<std::pair<std::string, Entry>> versioned;
        std::string name(UINT16_MAX, '\0');
        for (uint64_t i = 0; i < archive.number_entry; ++i) {
            unz_file_info64 info;
            Entry entry;
            if ((i > 0 && unzGoToNextFile(zip.get()) != UNZ_OK) ||
                unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size(), nullptr, 0, nullptr, 0) != UNZ_OK ||
                unzGetFilePos64(zip.get(), &entry.position) != UNZ_OK) {
                return false;
            }
            std::optional<std::string_view> class_name = parse_entry_name({name.data(), info.size_filename}, entry);
            if (!class_name || entry.release > release) continue;
            if (entry.release == 0) {
                add(*class_name, entry);
            } else {
                versioned.emplace_back(*class_name, entry);
            }
        }
        if (!versioned.empty() && declares_multi_release(zip.get())) {
            for (const auto& [class_name, entry] : versioned) add(class_name, entry);
        }
        return true;
    }

    StoredFile read_class(std::string_view name) const override {
        auto found = classes_.find(std::string(name));
        if (found == classes_.end()) return {};
        OpenZip zip = open_zip(path_);
        if (!zip || unzGoToFilePos64(zip.get(), &found->second.position) != UNZ_OK) return {StoredFile::Corrupt};
        return read_current_entry(zip.get());
    }

    bool has_package(std::string_view package) const override { return packages_.contains(std::string(package)); }

private:
    struct Entry {
        unz64_file_pos position{};
        /// N under `META-INF/versions/N/`, else 0.
        int release = 0;
    };

    /// The class that a file of the archive holds, if any. Sets the entry's release.
    static std::optional<std::string_view> parse_entry_name(std::string_view name, Entry& entry) {
        constexpr std::string_view extension = ".class";
        constexpr std::string_view versions = "META-INF/versions/";
        if (!name.ends_with(extension)) return std::nullopt;
        name.remove_suffix(extension.size());
        if (!name.starts_with(versions)) return name;
        const char* end = name.data() + name.size();
        auto [slash, error] = std::from_chars(name.data() + versions.size(), end, entry.release);
        if (error != std::errc() || entry.release <= 0 || slash == end || *slash != '/') return std::nullopt;
        return std::string_view(slash + 1, end);
    }

    void add(std::string_view name, const Entry& entry) {
        Entry& kept = classes_.try_emplace(std::string(name), entry).first->second;
        if (entry.release > kept.release) kept = entry;
        if (name != "module-info") packages_.emplace(package_of_internal_name(name));
    }

    std::string path_;
    absl::flat_hash_map<std::string, Entry> classes_;
    absl::flat_hash_set<std::string> packages_;
};

}  // namespace

std::unique_ptr<ClassRoot> open_jar(const std::string& path, int release) {
    auto jar = std::make_unique<Jar>(path);
    return jar->read_directory(release) ? std::move(jar) : nullptr;
}

}  // namespace flowlens
