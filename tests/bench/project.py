#!/usr/bin/env python3
"""The CPU that finding class paths takes, beside that of parsing the sources: project.py

The Maven project has 100 modules, and the JDK's java.xml stands for its sources. They use each other and 500
libraries, whose versions come from a BOM of 1,500 entries. It fails unless the class paths are the cheaper of the two.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "accept"))

from common import FLOWLENS, corpus, records, require_flowlens, verdict  # noqa: E402
from maven import coordinates, managed, pom, xml  # noqa: E402

MODULES, LIBRARIES, MANAGED = 100, 500, 1500


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def uses(names, version):
    return "".join(xml(dependency=coordinates("g", name, version)) for name in names)


def make_repository(repository, random):
    def install(artifact, *parts):
        write(repository / f"g/{artifact}/1/{artifact}-1.pom", pom(coordinates("g", artifact, "1"), *parts))
        write(repository / f"g/{artifact}/1/{artifact}-1.jar", "")

    def management(count):
        entries = [xml(dependency=coordinates("g", f"lib{n}", f"${{v{n}}}")) for n in range(count)]
        return xml(properties=xml(**{f"v{n}": "1" for n in range(count)})), managed(entries)

    install("bom", *management(MANAGED))
    for number in range(LIBRARIES):
        if number % 10 == 0:
            install(f"parent{number // 10}", *management(100))
        needed = [f"lib{n}" for n in random.sample(range(number), min(number, 4))]
        parent = xml(parent=coordinates("g", f"parent{number // 10}", "1"))
        install(f"lib{number}", parent, xml(dependencies=uses(needed, "1")))


def make_project(project, random):
    modules = xml(modules="".join(xml(module=f"m{n}") for n in range(MODULES)))
    bom = xml(dependency=coordinates("g", "bom", "1") + xml(type="pom", scope="import"))
    write(project / "pom.xml", pom(coordinates("g", "root", "1"), xml(packaging="pom"), modules, managed([bom])))
    for number in range(MODULES):
        libraries = uses([f"lib{n}" for n in range(number, LIBRARIES, MODULES)], None)
        siblings = uses([f"m{n}" for n in random.sample(range(number), min(number, 3))], "1")
        head = xml(parent=coordinates("g", "root", "1"), artifactId=f"m{number}")
        write(project / f"m{number}/pom.xml", pom(head, xml(dependencies=libraries + siblings)))


def cpu_seconds(*arguments):
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([FLOWLENS, *arguments], capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(3))


def main():
    require_flowlens()
    sources = corpus("java.xml")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = folder
        home, random = Path(folder), Random(1)
        shutil.copytree(sources, home / "sources")
        make_repository(home / ".m2/repository", random)
        make_project(home / "project", random)
        sets = records("dump", "project", home / "project")
        jars = {jar for one in sets for jar in one["classpath"]}
        assert len(sets) == 2 * MODULES and len(jars) == LIBRARIES
        finding = cpu_seconds("dump", "project", home / "project")
        parsing = cpu_seconds("check", "--rules", "syntax-error", home / "sources")
    verdict(finding < parsing, f"class paths {finding:.2f} s, parsing {parsing:.2f} s")


if __name__ == "__main__":
    main()
