#!/usr/bin/env python3
"""Fixes leave code that compiles: quick_fixes.py CORPUS [--keep FOLDER]

CORPUS is a folder that compiles with the JDK alone, or a JDK module such as java.xml. In a copy of it, `check --fix`
applies the safe fixes of dead-store, unused-variable and redundant-initializer. Then the language server's removals for
what is left, those that need a person, are applied one by one. javac must accept the copy after each stage, and
a second `check --fix` must change nothing. --keep makes the copy in a new FOLDER and leaves it there to look at.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from common import FLOWLENS, corpus, jdk, records, require_flowlens, verdict
from lsp import Client, uri

RULES = ("dead-store", "unused-variable", "redundant-initializer")
ONLY_THESE = ("--rules", ",".join(RULES))


def compiles(folder):
    with tempfile.TemporaryDirectory() as scratch:
        listing = Path(scratch, "sources")
        listing.write_text("".join(f'"{path}"\n' for path in folder.rglob("*.java") if path.stem != "module-info"))
        descriptor = folder / "module-info.java"
        module = descriptor.exists() and re.search(r"^(?:open )?module ([\w.]+)", descriptor.read_text(), re.M)[1]
        patch = ["--patch-module", f"{module}={folder}"] if module else []
        quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"]
        done = subprocess.run([jdk() / "bin/javac", *quick, *patch, "-d", scratch, f"@{listing}"], capture_output=True)
    if done.returncode:
        print(done.stderr.decode()[:4000])
    return done.returncode == 0


def apply_safe_fixes(folder):
    done = subprocess.run([FLOWLENS, "check", folder, "--fix", *ONLY_THESE], capture_output=True, text=True)
    return int(re.search(r"applied (\d+) fix", done.stderr)[1])


def next_removal(client, path):
    document = {"uri": uri(path)}
    for finding in client.pulled(path):
        if finding["code"] in RULES:
            question = {"textDocument": document, "range": finding["range"], "context": {"diagnostics": [finding]}}
            for action in client.request("textDocument/codeAction", question):
                if action["title"].startswith("Remove"):
                    edit = action["edit"]
                    return edit["changes"][uri(path)] if "changes" in edit else edit["documentChanges"][0]["edits"]
    return None


def apply_edit(client, path, text, edit):
    start, end = ((edit["range"][side]["line"], edit["range"][side]["character"]) for side in ("start", "end"))
    client.edit(path, start, end, edit["newText"])
    lines = [line.encode("utf-16-le") for line in re.split(r"(?<=\n)", text)]
    before = b"".join(lines[: start[0]]) + lines[start[0]][: 2 * start[1]]
    after = lines[end[0]][2 * end[1] :] + b"".join(lines[end[0] + 1 :])
    return before.decode("utf-16-le") + edit["newText"] + after.decode("utf-16-le")


def apply_offered_fixes(folder):
    count = 0
    offers = sorted({Path(finding["file"]) for finding in records("check", folder, *ONLY_THESE)})
    with Client([FLOWLENS, "serve"], folder) as client:
        for path in offers:
            text = path.read_bytes().decode()
            client.open(path, text)
            while edits := next_removal(client, path):
                for edit in reversed(edits):
                    text = apply_edit(client, path, text, edit)
                count += 1
            path.write_bytes(text.encode())
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    require_flowlens()
    with tempfile.TemporaryDirectory() as temporary:
        copy = (options.keep or Path(temporary, "fixed")).resolve()
        shutil.copytree(corpus(options.corpus), copy)
        found = len(records("check", copy, *ONLY_THESE))
        safe, again = apply_safe_fixes(copy), apply_safe_fixes(copy)
        holds = compiles(copy)
        offered = apply_offered_fixes(copy)
        holds = holds and compiles(copy)
        left = len(records("check", copy, *ONLY_THESE))
    verdict(
        holds and safe and not again,
        f"{found} findings: {safe} safe fixes ({again} on a second run), {offered} more in the editor, "
        f"{left} left with no fix; javac {'accepts' if holds else 'rejects'} the result",
    )


if __name__ == "__main__":
    main()
