#include "tests/support/test_workspace.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "analysis/syntax/parser.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {

std::shared_ptr<const Snapshot> snapshot_of(const std::vector<std::pair<std::string, std::string>>& sources,
                                            Settings settings) {
    Workspace workspace(std::move(settings), test_library());
    for (const auto& [path, text] : sources) {
        workspace.set_saved(path, parse_file(std::make_shared<const SourceText>(text), workspace.names()));
    }
    return workspace.snapshot();
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "flowlens-test-XXXXXX";
    if (!mkdtemp(pattern.data())) throw std::system_error(errno, std::generic_category(), pattern);
    path_ = std::filesystem::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view bytes) const {
    std::filesystem::path file = path_ / relative;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

}  // namespace flowlens::testing
