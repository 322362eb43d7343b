// How Maven names libraries, and where their files are. The texts live as long as the PomLoader that read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flowlens::maven {

struct Coordinates {
    std::string_view group;
    std::string_view artifact;
    std::string_view version;

    /// `group:artifact:version`.
    std::string text() const;
    bool operator==(const Coordinates&) const = default;
};

/// Either part may be `*`.
struct Exclusion {
    std::string_view group;
    std::string_view artifact;

    bool matches(const Coordinates& other) const {
        return (artifact == other.artifact || artifact == "*") && (group == other.group || group == "*");
    }
};

/// A `<dependency>`. What it does not say is empty: no scope means `compile`, and no type means `jar`.
struct Dependency {
    /// The version may be a range, or empty if the POM that manages it is not on disk.
    Coordinates coordinates;
    std::string_view type;
    std::string_view classifier;
    std::string_view scope;
    std::string_view optional;
    std::string_view system_path;
    std::vector<Exclusion> exclusions;
    /// The result of `make_key`.
    std::string_view key;

    bool is_optional() const { return optional == "true"; }
    /// Those of its file, which follow from the type: a `test-jar` is a `jar` with the classifier `tests`.
    std::string_view file_extension() const;
    std::string_view file_classifier() const;
    /// `group:artifact:extension:classifier`, which is the same for all versions of a file.
    std::string make_key() const;
};

/// A folder of downloads, in any layout.
class ArtifactStore {
public:
    virtual ~ArtifactStore() = default;

    /// The path of a file, such as the `pom` or the `jar`; empty if it is not on disk.
    virtual std::string find(const Coordinates& coordinates, std::string_view classifier,
                             std::string_view extension) = 0;
    /// The versions on disk, in any order.
    virtual std::vector<std::string> versions(std::string_view group, std::string_view artifact) = 0;
};

/// Whether the text is safe as the name of one folder, and has no `${property}` left in it.
bool is_plain_name(std::string_view text);

}  // namespace flowlens::maven
