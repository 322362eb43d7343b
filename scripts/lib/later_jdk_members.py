"""Writes analysis/typing/later_jdk_members.cpp from the record of past releases that a JDK carries.

Usage: python3 scripts/lib/later_jdk_members.py JDK/lib/ct.sym > analysis/typing/later_jdk_members.cpp
"""

import struct
import sys
import textwrap
import zipfile
from collections import defaultdict

PUBLIC_OR_PROTECTED = 0x5
# The sizes of the constant pool's entries by tag, but for text.
ENTRY_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
TEMPLATE = """// Written by scripts/lib/later_jdk_members.py.

#include "analysis/typing/later_jdk_members.h"

#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowlens {

bool is_later_jdk_member(std::string_view name) {
    constexpr const char* names = R"(
%s)";
    auto words = absl::StrSplit(names, absl::ByAnyChar(" \\n"));
    return std::any_of(words.begin(), words.end(),
                       [&](auto word) { return std::string_view(word.data(), word.size()) == name; });
}

}  // namespace flowlens"""

Classes = dict[str, tuple[list[str], set[str]]]


def read_class(data: bytes) -> tuple[str, list[str], set[str]]:
    """A class file's name, direct supertypes, and the names of its visible fields and methods."""
    at = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal at
        at += struct.calcsize(">" + layout)
        return struct.unpack_from(">" + layout, data, at - struct.calcsize(">" + layout))

    texts: dict[int, str] = {}
    classes: dict[int, int] = {}
    index, (count,) = 1, take("H")
    while index < count:
        (tag,) = take("B")
        if tag == 7:
            (classes[index],) = take("H")
        else:
            size = take("H")[0] if tag == 1 else ENTRY_SIZES[tag]
            texts[index] = data[at : at + size].decode(errors="replace")
            at += size
        index += 2 if tag in (5, 6) else 1
    _, this, parent, interfaces = take("4H")
    parents = [texts[classes[each]] for each in (parent, *take(f"{interfaces}H")) if each]
    members = set()
    for _ in ("fields", "methods"):
        for _ in range(take("H")[0]):
            flags, name, _, attributes = take("4H")
            for _ in range(attributes):
                size = take("HI")[1]
                at += size
            if flags & PUBLIC_OR_PROTECTED:
                members.add(texts[name])
    return texts[classes[this]], parents, members - {"<init>"}


def members_of(name: str, classes: Classes) -> set[str]:
    parents, own = classes.get(name, ([], set()))
    return own.union(*(members_of(parent, classes) for parent in parents))


def main() -> None:
    releases: dict[str, Classes] = defaultdict(dict)
    with zipfile.ZipFile(sys.argv[1]) as archive:
        for path in archive.namelist():
            if path.endswith(".sig") and not path.endswith("module-info.sig"):
                name, parents, members = read_class(archive.read(path))
                # The first folder's name has a base-36 digit for each release that shares the file.
                for release in path.partition("/")[0]:
                    releases[release][name] = (parents, set(members))
    for classes in releases.values():
        for name in classes:
            outer, _, nested = name.rpartition("$")
            if outer in classes:
                classes[outer][1].add(nested)
    later: set[str] = set()
    ordered = [releases[release] for release in sorted(releases)]
    for old, new in zip(ordered, ordered[1:]):
        for name in old.keys() & new.keys():
            later |= members_of(name, new) - members_of(name, old)
    print(TEMPLATE % textwrap.fill(" ".join(sorted(later)), 118))


if __name__ == "__main__":
    main()
