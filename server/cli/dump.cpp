#include "server/cli/dump.h"

#include <algorithm>

#include "analysis/workspace/parallel.h"

namespace flowlens::cli {
namespace {

/// Nested classes may be written with a dot, and parameters with spaces between them.
std::string plain_spelling(std::string_view name) {
    std::string plain(name);
    std::ranges::replace(plain, '$', '.');
    std::erase(plain, ' ');
    return plain;
}

}  // namespace

bool Dump::selects(std::string_view signature) const {
    if (options.method.empty()) return true;
    std::string wanted = "." + plain_spelling(options.method);
    if (!wanted.ends_with(')')) signature = signature.substr(0, signature.find('('));
    return ("." + plain_spelling(signature)).ends_with(wanted);
}

CommandError Dump::no_such_method() const {
    return CommandError{"no method with code is named '" + options.method + "'"};
}

void Dump::write_each_file(absl::FunctionRef<std::string(FileId)> text_of) const {
    std::span<const FileId> files = source.files();
    parallel_for_in_order(
        files.size(), jobs, [&](size_t index) { return printable(text_of(files[index])); },
        [&](std::string_view text) { out.write_raw(text); });
}

void run_dump(const Dump& dump) {
    if (dump.options.kind <= DumpKind::Values) {
        dump_flow(dump);
    } else if (dump.options.kind == DumpKind::PointsTo) {
        dump_points_to(dump);
    } else {
        dump_program(dump);
    }
}

}  // namespace flowlens::cli
