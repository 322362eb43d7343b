#!/usr/bin/env python3
"""Compare `flowlens dump project` with Gradle itself: gradle.py [--seed N] [--keep FOLDER]

It makes a file repository of libraries, and builds in many styles on them, in Groovy and Kotlin (gradle_styles.py). One
offline run of Gradle then says what each source set is compiled from and with. The bar: every source set is exact, and
has the same folders, jars, modules, release and encoding. It must hold again with the libraries in the layout of
Gradle's cache and no repository. The order of the jars is counted, but not judged.

--keep works in FOLDER, and uses Gradle's answers from an earlier run there. It needs `gradle` on PATH.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import records, require_flowlens, verdict
from gradle_styles import install_libraries, styles

REPORT = """
allprojects { project ->
    if (gradle.parent == null || project.rootDir.name == 'buildSrc') return
    project.tasks.register('report') {
        doLast {
            project.extensions.findByName('sourceSets')?.each { set ->
                def task = project.tasks[set.compileJavaTaskName]
                def source = JavaVersion.toVersion(task.sourceCompatibility).ordinal() + 1
                println 'SET ' + groovy.json.JsonOutput.toJson(
                    module: project.projectDir.path, set: set.name, roots: set.java.srcDirs*.path,
                    classpath: set.compileClasspath.files*.path, encoding: task.options.encoding,
                    release: task.options.release.getOrElse(source), running: JavaVersion.current().ordinal() + 1)
            }
        }
    }
    if (project.parent) project.rootProject.tasks.named('report') { dependsOn project.path + ':report' }
}
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def ask_gradle(folder, names):
    """All styles are parts of one composite build, so that Gradle starts once. Its daemon ends with the run."""
    if not shutil.which("gradle"):
        sys.exit("gradle is not on PATH")
    write(folder / "all/settings.gradle", "".join(f"includeBuild '../styles/{name}'\n" for name in names))
    write(folder / "all/build.gradle", "tasks.register('all') { dependsOn gradle.includedBuilds*.task(':report') }")
    write(folder / "report.gradle", REPORT)
    options = ["--offline", "--no-daemon", "--quiet", "--continue", "--no-watch-fs", "--max-workers=1"]
    memory = "-Dorg.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    command = ["gradle", *options, memory, "-g", folder / "gradle-home", "-I", folder / "report.gradle", "all"]
    done = subprocess.run(command, cwd=folder / "all", capture_output=True, text=True, timeout=850)
    if done.returncode != 0:
        sys.exit(f"Gradle failed: {done.stderr[-3000:]}")
    return [json.loads(line[4:]) for line in done.stdout.splitlines() if line.startswith("SET ")]


def make_cache(repository, home):
    for path in repository.rglob("*"):
        if path.is_file() and path.name != "maven-metadata.xml":
            *group, name, version, file = path.relative_to(repository).parts
            checksum = hashlib.sha1(path.read_bytes() + file.encode()).hexdigest()
            target = home / "caches/modules-2/files-2.1" / ".".join(group) / name / version / checksum / file
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, target)


def expected(answer):
    """Gradle names another project by a file under its `build` folder."""
    outputs = {path: re.fullmatch("(.*/styles/.*)/build/.*", path) for path in answer["classpath"]}
    built = [output[1] for output in outputs.values() if output]
    return {
        "roots": sorted(answer["roots"]),
        "jars": [Path(path).name for path, output in outputs.items() if not output],
        "modules": sorted(set(built) - {answer["module"]}),
        "release": answer["release"],
        "encoding": answer["encoding"],
        "missing": [],
        "exact": True,
    }


def found(record, running):
    return {
        "roots": sorted(record["roots"]),
        "jars": [Path(path).name for path in record["classpath"]],
        "modules": sorted(record["modules"]),
        "release": record["release"] or running,
        "encoding": record["encoding"],
        "missing": record["missing"],
        "exact": record["exact"],
    }


def compare(folder, names, answers):
    """Returns how many source sets differ, and how many have their jars in Gradle's order."""
    sets = {}
    for name in names:
        sets |= {(each["module"], each["set"]): each for each in records("dump", "project", folder / "styles" / name)}
    wrong = ordered = 0
    for answer in answers:
        record = sets.pop((answer["module"], answer["set"]), None)
        want, got = expected(answer), found(record, answer["running"]) if record else {"jars": []}
        ordered += want["jars"] == got["jars"]
        want["jars"].sort()
        got["jars"].sort()
        wrong += want != got
        for key in (key for key in want if want[key] != got.get(key)):
            print(f"{answer['module']} {answer['set']} {key}:\n  Gradle   {want[key]}\n  flowlens {got.get(key)}")
    # Gradle is not asked about a build that only another includes.
    extra = [key for key in sets if "/included" not in key[0]]
    for module, name in extra:
        print(f"{module} {name}: Gradle has no such source set")
    return wrong + len(extra), ordered


def run(folder, seed):
    repository = folder / "repository"
    builds = styles(seed)
    install_libraries(repository, seed)
    for name, files in builds.items():
        for path, text in files.items():
            write(folder / "styles" / name / path, text.replace("REPOSITORY", repository.as_uri()))
    saved = folder / "answers.json"
    if not saved.exists():
        saved.write_text(json.dumps(ask_gradle(folder, builds)))
    answers = json.loads(saved.read_text())
    silent = [name for name in builds if not any(f"/styles/{name}/" in each["module"] + "/" for each in answers)]
    if silent:
        sys.exit(f"Gradle said nothing of {silent}")

    os.environ["GRADLE_USER_HOME"] = str(folder / "empty-home")
    wrong, ordered = compare(folder, builds, answers)
    make_cache(repository, folder / "cache-home")
    shutil.rmtree(repository)
    os.environ["GRADLE_USER_HOME"] = str(folder / "cache-home")
    wrong_from_cache, _ = compare(folder, builds, answers)
    verdict(
        wrong == wrong_from_cache == 0,
        f"{len(builds)} builds, {len(answers)} source sets: {wrong} differ from Gradle, and {wrong_from_cache} with "
        f"the libraries in its cache; {ordered} have its order of jars",
    )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    require_flowlens()
    with tempfile.TemporaryDirectory() as scratch:
        run((options.keep or Path(scratch)).resolve(), options.seed)


if __name__ == "__main__":
    main()
