// The text format of `flowlens check`.

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>

#include "server/cli/output.h"
#include "server/cli/report.h"

namespace flowlens::cli {
namespace {

// Select Graphic Rendition parameters.
constexpr std::string_view bold_style = "1";
constexpr std::string_view faint_style = "2";
constexpr std::string_view note_style = "1;36";
/// Of a long line, about this many bytes are shown on either side of a finding's start.
constexpr uint32_t shown_bytes = 120;

std::string_view severity_style(Severity severity) {
    return severity == Severity::Error ? "1;31" : severity == Severity::Warning ? "1;35" : "1;34";
}

std::string shown_code(std::string_view code) { return absl::StrReplaceAll(printable(code), {{"\t", "    "}}); }

/// The width in a terminal's cells, of which a Chinese character takes two. It is worked out from fmt's padding.
size_t cell_width(std::string_view text) { return 2 * text.size() - fmt::formatted_size("{:{}}", text, text.size()); }

class TextReport {
public:
    TextReport(const CheckedFile& file, bool colour) : snapshot_(file.snapshot), file_(file.id), colour_(colour) {}

    std::string of(const Finding& finding) const {
        std::string_view style = severity_style(finding.severity);
        std::string message = painted(printable_line(finding.message), bold_style) + " " +
                              painted(fmt::format("[{}]", finding.rule->name), faint_style);
        std::string report = entry(file_, finding.range, severity_name(finding.severity), style, message);
        for (const RelatedPlace& related : finding.related) {
            report += entry(related.file, related.range, "note", note_style, printable_line(related.message));
        }
        return report;
    }

private:
    std::string painted(std::string_view text, std::string_view style) const {
        return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
    }

    std::string entry(FileId file, TextRange range, std::string_view label, std::string_view style,
                      std::string_view message) const {
        const SourceText& text = snapshot_.text(file);
        Position start = text.position(range.begin, ColumnUnit::CodePoint);
        std::string place =
            fmt::format("{}:{}:{}:", printable_line(snapshot_.path(file)), start.line + 1, start.column + 1);
        return fmt::format("{} {} {}\n", painted(place, bold_style), painted(fmt::format("{}:", label), style),
                           message) +
               snippet(text, range, start.line, style);
    }

    static uint32_t character_start(const SourceText& text, uint32_t offset) {
        while (offset > 0 && offset < text.size() && (text.text()[offset] & 0xC0) == 0x80) --offset;
        return offset;
    }

    std::string snippet(const SourceText& text, TextRange range, uint32_t line, std::string_view style) const {
        TextRange whole = text.line_range(line);
        if (whole.empty()) return "";
        uint32_t begin = std::min(range.begin, whole.end);
        TextRange shown{character_start(text, begin - std::min(begin - whole.begin, shown_bytes)),
                        character_start(text, std::min(whole.end, begin + shown_bytes))};
        uint32_t end = std::clamp(range.end, begin, shown.end);
        std::string before = (shown.begin > whole.begin ? "..." : "") + shown_code(text.slice({shown.begin, begin}));
        std::string marked = shown_code(text.slice({begin, end}));
        std::string after = shown_code(text.slice({end, shown.end})) + (shown.end < whole.end ? "..." : "");
        std::string caret = "^" + std::string(std::max<size_t>(cell_width(marked), 1) - 1, '~');
        std::string gutter = fmt::format("{:5} |", line + 1);
        return fmt::format("{} {}{}{}\n{} {}{}\n", painted(gutter, faint_style), before, marked, after,
                           painted(fmt::format("{:>{}}", "|", gutter.size()), faint_style),
                           std::string(cell_width(before), ' '), painted(caret, style));
    }

    const Snapshot& snapshot_;
    FileId file_;
    bool colour_;
};

}  // namespace

std::string text_report(const CheckedFile& file, bool colour) {
    TextReport report(file, colour);
    std::string text;
    for (const Finding& finding : file.findings) text += report.of(finding);
    return text;
}

}  // namespace flowlens::cli
