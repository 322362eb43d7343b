#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "server/cli/run.h"

namespace {

/// The analyses recurse as deep as code may nest. Untouched stack costs nothing.
void give_threads_large_stacks() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{64} << 20);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

}  // namespace

int main(int argc, char** argv) {
    using flowlens::cli::Output;
    give_threads_large_stacks();
    flowlens::cli::Console console{Output(std::cout, isatty(STDOUT_FILENO) != 0),
                                   Output(std::cerr, isatty(STDERR_FILENO) != 0)};
    int status = 0;
    // The first thread's stack is the shell's to size, so the work runs on another.
    std::thread([&] { status = flowlens::cli::run({argv + 1, argv + argc}, console); }).join();
    // Freeing a large workspace would take a tenth as long as checking it.
    std::cout.flush();
    std::_Exit(status);
}
