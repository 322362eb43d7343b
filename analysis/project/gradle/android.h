// What Android's plugin adds to a project. One variant is read: `debug`, of the first flavor.
#pragma once

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/model.h"
#include "analysis/project/project.h"

namespace flowlens::gradle {

/// Leaves the source sets `main`, `test` and `androidTest`, with the variant's folders and dependencies in them.
void merge_android_variant(Model& model, Project& project);

/// Adds the SDK's android.jar, and the classes that a build has made of the project's resources.
void add_android_jars(const Project& project, const BuildEnvironment& environment, BuildFiles& files, SourceSet& set);

}  // namespace flowlens::gradle
