#include "analysis/workspace/project_watch.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <set>
#include <utility>

#include "analysis/workspace/project_search.h"

namespace flowlens {
namespace {

/// A little before now, since the clock of a file system lags.
int64_t recent_nanoseconds() {
    auto moment = std::chrono::system_clock::now() - std::chrono::milliseconds(20);
    return std::chrono::duration_cast<std::chrono::nanoseconds>(moment.time_since_epoch()).count();
}

}  // namespace

bool ProjectWatch::update(ProjectScope scope, ClassPathWatch watch) {
    if (scope == scope_ && take_stamps(watch) == stamps_) return false;
    scope_ = std::move(scope);
    std::shared_ptr<const ProjectMap> before = project_;
    ClassPathStamps jars_before = std::move(stamps_.jars);
    // An input is only watched once the read has named it, so one that changed during the read may have been missed.
    // A POM that has just been downloaded may name further inputs, so one more read may not be enough.
    constexpr int most_reads = 4;
    for (int reads = 0; reads < most_reads; ++reads) {
        int64_t started = recent_nanoseconds();
        project_ = find_project(scope_.folders, scope_.build_files, scope_.jdk, scope_.companion_class_paths);
        ClassPathStamps earlier = std::exchange(stamps_, take_stamps(watch)).inputs;
        auto may_be_missed = [&](const auto& input) {
            auto known = earlier.find(input.first);
            return input.second.file.changed_nanoseconds >= started &&
                   (known == earlier.end() || known->second != input.second);
        };
        if (std::ranges::none_of(stamps_.inputs, may_be_missed)) break;
    }
    auto have_same_sets = [](const Build& left, const Build& right) {
        return left.folder == right.folder && left.sets == right.sets && left.problems == right.problems &&
               left.is_fully_understood == right.is_fully_understood;
    };
    return stamps_.jars != jars_before || !std::ranges::equal(project_->builds(), before->builds(), have_same_sets);
}

ProjectWatch::Stamps ProjectWatch::take_stamps(ClassPathWatch watch) const {
    std::set<std::string> inputs;
    std::set<std::string> jars;
    for (const Build& build : project_->builds()) {
        inputs.insert(build.inputs.begin(), build.inputs.end());
        for (const SourceSet& set : build.sets) jars.insert(set.classpath.begin(), set.classpath.end());
    }
    return {stamp_paths(inputs, watch, false), stamp_paths(jars, watch, true)};
}

}  // namespace flowlens
