#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/index/program_source.h"
#include "server/cli/output.h"

namespace flowlens {
class Program;
}

namespace flowlens::cli {

enum class DumpKind : uint8_t {
    Ir,
    Ssa,
    Cfg,
    Reaching,
    Live,
    Available,
    Values,
    Constants,
    Calls,
    CallGraph,
    Icfg,
    PointsTo,
    Project,
};

enum class DumpFormat : uint8_t { Text, Jsonl, Dot };

struct DumpOptions {
    DumpKind kind = DumpKind::Ir;
    DumpFormat format = DumpFormat::Text;
    /// `--method`, or empty.
    std::string method;
    bool trace = false;
};

/// One run of `flowlens dump`, with the workspace loaded. The format and `--trace` are known to suit the kind.
struct Dump {
    DumpOptions options;
    /// Its paths are spelled from the PATHs given, ready to print.
    const ProgramSource& source;
    /// Its options hold `--precision`, `--world` and `--context`.
    const Program& program;
    Output& out;
    unsigned jobs = 1;

    /// Whether `--method` is absent or names the method with that signature: by `f`, `A.f`, `p.A.f` or the whole
    /// signature. A dump in which it selects nothing throws `no_such_method()`.
    bool selects(std::string_view signature) const;
    CommandError no_such_method() const;

    /// Makes each file's text on all jobs, and writes the texts in the order of the files.
    void write_each_file(absl::FunctionRef<std::string(FileId)> text_of) const;
};

void run_dump(const Dump& dump);

/// ir, ssa, cfg, reaching, live, available and values.
void dump_flow(const Dump& dump);
/// constants, calls, callgraph and icfg.
void dump_program(const Dump& dump);
void dump_points_to(const Dump& dump);

}  // namespace flowlens::cli
