"""Compile each C++ file of a build without unity alone, for its errors only: separate.py BUILD CACHE

Most of that time would go into parsing the same headers again. So each file starts from the largest header that it
includes anyway, precompiled, which hides no missing include. A file that passed is remembered in CACHE.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A header with fewer users is not worth precompiling.
FEWEST_USERS = 4
# What a library's header costs to parse, as bytes of the project's own.
LIBRARY_HEADER_BYTES = 4000


@functools.cache
def text_of(path: Path) -> str:
    return path.read_text()


@functools.cache
def files_read_by(path: Path) -> frozenset[Path]:
    """The file and the project's headers that it includes, directly or not."""
    included = [ROOT / name for name in re.findall(r'^#include "(.+)"', text_of(path), re.MULTILINE)]
    return frozenset([path]).union(*(files_read_by(each) for each in included if each.exists()))


@functools.cache
def weight_of(header: Path) -> int:
    text = "".join(map(text_of, files_read_by(header)))
    return len(text) + LIBRARY_HEADER_BYTES * len(set(re.findall(r"^#include <.+>", text, re.MULTILINE)))


def choose_headers(sources: list[Path]) -> dict[Path, Path]:
    """The header that each source starts from, if any. The heaviest header with enough users takes them all."""
    chosen: dict[Path, Path] = {}
    while True:
        left = [source for source in sources if source not in chosen]
        users = Counter(header for source in left for header in files_read_by(source) if header.suffix == ".h")
        worthwhile = [header for header, count in users.items() if count >= FEWEST_USERS]
        if not worthwhile:
            return chosen
        heaviest = max(worthwhile, key=lambda header: (weight_of(header), header))
        chosen.update((source, heaviest) for source in left if heaviest in files_read_by(source))


def compiles(flags: list[str], *arguments: str | Path) -> bool:
    done = subprocess.run([*flags, *arguments], capture_output=True, text=True)
    print(done.stderr, end="", flush=True)
    return done.returncode == 0


def check_group(flags: list[str], header: Path | None, stamps: dict[Path, Path], output: Path) -> bool:
    start: list[str | Path] = []
    if header and len(stamps) > 1:
        if not compiles(flags, "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", output):
            return False
        start = ["-include-pch", output]
    for source, stamp in stamps.items():
        if compiles(flags, *start, "-fsyntax-only", source):
            stamp.touch()
    output.unlink(missing_ok=True)
    return all(stamp.exists() for stamp in stamps.values())


def main() -> None:
    build, cache = map(Path, sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    stamps_by_flags: dict[tuple[str, ...], dict[Path, Path]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, command = Path(entry["file"]), shlex.split(entry["command"])
        if source.suffix != ".cpp" or source.is_relative_to(build.resolve()):
            continue
        flags = tuple(command[: command.index("-o")])
        read = "\n".join([*flags, *map(text_of, sorted(files_read_by(source)))]).replace(str(ROOT), "")
        if not (stamp := cache / hashlib.sha256(read.encode()).hexdigest()).exists():
            stamps_by_flags.setdefault(flags, {})[source] = stamp
    groups: dict[tuple[tuple[str, ...], Path | None], dict[Path, Path]] = {}
    for flags, stamps in stamps_by_flags.items():
        headers = choose_headers(list(stamps))
        for source, stamp in stamps.items():
            groups.setdefault((flags, headers.get(source)), {})[source] = stamp
    print(f"{sum(map(len, groups.values()))} files to compile", flush=True)
    largest_first = sorted(groups.items(), key=lambda group: -len(group[1]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = [
            pool.submit(check_group, list(flags), header, stamps, build / f"{number}.pch")
            for number, ((flags, header), stamps) in enumerate(largest_first)
        ]
    sys.exit(0 if all(result.result() for result in results) else 1)


if __name__ == "__main__":
    main()
