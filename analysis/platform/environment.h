// What the process is told by its environment variables, and where the system keeps things.
#pragma once

#include <string>
#include <vector>

namespace flowlens {

/// Empty if it is not set.
std::string environment_variable(const char* name);

/// The user's home folder; empty if there is none.
std::string home_folder();

/// The folders of `PATH`, in order.
std::vector<std::string> program_folders();

/// The folders in which the system's packages and installers put JDKs, one in each subfolder.
std::vector<std::string> system_jdk_folders();

}  // namespace flowlens
