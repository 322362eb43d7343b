#include "analysis/workspace/model_sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include "analysis/models/model_file.h"
#include "analysis/models/models.h"
#include "analysis/workspace/settings.h"
#include "analysis/workspace/source_file.h"

namespace flowlens {

ModelSource read_model_source(std::string path, std::vector<SettingsProblem>& problems) {
    constexpr size_t most_problems_shown = 20;
    ModelSource source{std::move(path)};
    auto refuse = [&](const std::string& reason) {
        problems.push_back({.message = fmt::format("cannot read {}: {}", source.path, reason), .loses_findings = true});
    };
    try {
        source.text = read_file_bytes(source.path);
    } catch (const std::system_error& error) {
        refuse(error.code() == std::errc::file_too_large ? model_file_size_problem() : error.code().message());
        return source;
    }
    ModelFile file = read_model_file(source.text);
    if (file.is_refused) source.text.clear();
    file.problems.resize(std::min(file.problems.size(), most_problems_shown));
    for (const auto& [line, message] : file.problems) {
        problems.push_back(
            {.message = fmt::format("{}:{}: {}", source.path, line, message), .loses_findings = file.is_refused});
    }
    return source;
}

std::shared_ptr<const Models> models_from(std::span<const ModelSource> sources) {
    if (sources.empty()) return nullptr;
    std::vector<ClassModel> tables;
    for (const ModelSource& source : sources) {
        ModelFile file = read_model_file(source.text);
        std::ranges::move(file.classes, std::back_inserter(tables));
    }
    return std::make_shared<const Models>(std::move(tables));
}

}  // namespace flowlens
