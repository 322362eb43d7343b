#include "tests/support/marked_source.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

bool take_mark(std::string_view& text, std::string_view mark) {
    if (!text.starts_with(mark)) return false;
    text.remove_prefix(mark.size());
    return true;
}

}  // namespace

MarkedSource::MarkedSource(std::string_view text, Settings settings) {
    std::vector<std::pair<std::string, std::string>> files;
    if (text.find("//- ") == std::string_view::npos) files.emplace_back("Test.java", "");
    while (!text.empty()) {
        if (take_mark(text, "//- ")) {
            files.emplace_back(text.substr(0, text.find('\n')), "");
            text.remove_prefix(text.find('\n') + 1);
            continue;
        }
        FileId current(files.size() - 1);
        auto here = static_cast<uint32_t>(files.empty() ? 0 : files.back().second.size());
        if (take_mark(text, "‸")) {
            file = current;
            offset = here;
        } else if (take_mark(text, "«")) {
            marked.push_back({current, {here, here}});
        } else if (take_mark(text, "»")) {
            marked.back().range.end = here;
        } else {
            if (!files.empty()) files.back().second += text.front();
            text.remove_prefix(1);
        }
    }
    snapshot = snapshot_of(files, std::move(settings));
}

NameCursor MarkedSource::name() const {
    std::optional<NameCursor> cursor = name_at(*snapshot, file, offset);
    REQUIRE(cursor.has_value());
    return *cursor;
}

std::string MarkedSource::describe(Place place) const {
    const SourceText& text = snapshot->text(place.file);
    Position at = text.position(place.range.begin, ColumnUnit::CodePoint);
    return fmt::format("{}:{}:{} {}", snapshot->path(place.file), at.line + 1, at.column + 1, text.slice(place.range));
}

Settings with_precision(Precision precision) {
    Settings settings;
    settings.program.precision = precision;
    return settings;
}

void check_places(std::string_view source, absl::FunctionRef<std::vector<Place>(const NameCursor&)> query,
                  const Settings& settings) {
    MarkedSource marked(source, settings);
    auto describe_all = [&](const std::vector<Place>& places) {
        std::string text;
        for (Place place : places) text += marked.describe(place) + "\n";
        return text;
    };
    INFO(std::string(source));
    CHECK(describe_all(query(marked.name())) == describe_all(marked.marked));
}

}  // namespace flowlens::testing
