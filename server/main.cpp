#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "analysis/workspace/parallel.h"
#include "server/cli/run.h"

int main(int argc, char** argv) {
    using flowlens::cli::Output;
    flowlens::cli::Console console{Output(std::cout, isatty(STDOUT_FILENO) != 0),
                                   Output(std::cerr, isatty(STDERR_FILENO) != 0)};
    int status = 0;
    {
        // The first thread's stack is the shell's to size, so the work runs on another.
        flowlens::WorkerThread work([&] { status = flowlens::cli::run({argv + 1, argv + argc}, console); });
    }
    // Freeing a large workspace would take a tenth as long as checking it.
    std::cout.flush();
    std::_Exit(status);
}
