#!/usr/bin/env python3
"""Compare the members that flowlens sees with those that real Lombok generates: lombok.py [FOLDER]

The sources in FOLDER (lombok-samples by default) are compiled with Debian's liblombok-java, which needs JDK 17. Every
class, field, method and constructor must be in `flowlens dump members` with the same modifiers and generic types, and
nothing else may be. `flowlens check` must find no error in them. flowlens is not given Lombok's jar.

Three differences are meant, and allowed:
  - Lombok's helpers, which have a `$` in their names, are not listed.
  - A generated method is never abstract, since a call of it always runs some generated method.
  - A field whose initializer Lombok moves is not final. The samples name those `defaulted...` and `lazy...`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import HERE, records, verdict

LOMBOK = "/usr/share/java/lombok.jar"
JAVAC_PACKAGES = ("code", "comp", "file", "main", "model", "parser", "processing", "tree", "util", "jvm")


def jdk_17():
    homes = sorted(Path("/usr/lib/jvm").glob("java-17-openjdk-*/bin/javac"))
    if not homes or not os.path.exists(LOMBOK):
        sys.exit("this needs Debian's liblombok-java and openjdk-17-jdk-headless")
    return homes[0].parent


def name_in(declaration):
    return re.search(r"([\w$]+)(\(|$)", declaration)[1] if not declaration.startswith("class ") else ""


def normalized(owner, modifiers, declaration):
    ignored = set()
    if "(" in declaration:
        ignored.add("abstract")
    elif name_in(declaration).startswith(("defaulted", "lazy")):
        ignored.add("final")
    return owner, " ".join([*(word for word in modifiers if word not in ignored), declaration])


def real_members(folder, classes):
    tools = jdk_17()
    opens = [f"-J--add-opens=jdk.compiler/com.sun.tools.javac.{name}=ALL-UNNAMED" for name in JAVAC_PACKAGES]
    sources = sorted(folder.rglob("*.java"))
    command = [tools / "javac", *opens, "-nowarn", "-parameters", "-cp", LOMBOK, "-d", classes, *sources]
    subprocess.run(command, check=True)
    listing = subprocess.check_output([tools / "java", HERE / "ClassMembers.java", classes], text=True)
    rows = (line.split("\t") for line in listing.splitlines())
    return {normalized(owner, modifiers.split(), declaration) for owner, modifiers, declaration in rows}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(sys.argv[1] if sys.argv[1:] else HERE / "lombok-samples", f"{scratch}/src"))
        real = real_members(folder, f"{scratch}/classes")
        dumped = records("dump", "members", folder)
        errors = [found for found in records("check", folder) if found["severity"] == "error"]
    seen = {normalized(member["class"], member["modifiers"], member["declaration"]) for member in dumped}
    faults = [f"lacks {owner}: {text}" for owner, text in real - seen if "$" not in name_in(text)]
    faults += [f"invents {owner}: {text}" for owner, text in seen - real]
    faults += [f"error at {error['file']}:{error['line']}: {error['message']}" for error in errors]
    for fault in sorted(faults, key=lambda text: text.split(" ", 1)[1]):
        print(fault)
    generated = sum(member["from"] == "lombok" for member in dumped)
    verdict(generated > 0 and not faults, f"{len(dumped)} members, {generated} from Lombok, {len(faults)} differences")


if __name__ == "__main__":
    main()
