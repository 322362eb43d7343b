"""Shows how the findings on some folders differ between two versions of flowlens.

OLD and NEW are each a flowlens binary or a Git revision of this repository. A revision is built once, and its binary is
kept in ~/.cache/flowlens/revisions. A finding that stays in its place but has another severity or message is "changed".
The exit status is 0 if nothing differs, 1 if something does, and 2 if a build or a check fails.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Failure(Exception):
    pass


class Finding(NamedTuple):
    file: str
    line: int
    column: int
    rule: str
    severity: str
    message: str

    @property
    def place(self) -> tuple[str, int, int]:
        return self.file, self.line, self.column

    def __str__(self) -> str:
        text = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"
        # Paths and messages quote the checked code, which may hold a terminal's control characters.
        return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


@dataclass
class Difference:
    """Of one rule."""

    before: int = 0
    after: int = 0
    added: list[Finding] = field(default_factory=list)
    removed: list[Finding] = field(default_factory=list)
    changed: list[tuple[Finding, Finding]] = field(default_factory=list)

    def counts(self) -> tuple[int, ...]:
        return self.before, self.after, len(self.added), len(self.removed), len(self.changed)

    def listing(self, most: int) -> list[str]:
        """At most that many of each kind."""
        lines = []
        for entries in (
            [f"+ {finding}" for finding in self.added],
            [f"- {finding}" for finding in self.removed],
            [f"< {old}\n> {new}" for old, new in self.changed],
        ):
            lines += entries[:most]
            if len(entries) > most:
                lines.append(f"{entries[0][0]} and {len(entries) - most} more")
        return lines


def output_of(command: list[str | Path], good_statuses: tuple[int, ...] = (0,)) -> bytes:
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode not in good_statuses:
        raise Failure(f"{' '.join(map(str, command))} ended with status {done.returncode}")
    return done.stdout


def binary_of(version: str) -> Path:
    if Path(version).is_file():
        return Path(version).resolve()
    git: list[str | Path] = ["git", "-C", ROOT]
    commit = output_of([*git, "rev-parse", "--quiet", "--verify", version + "^{commit}"], (0, 1)).decode().strip()
    if not commit:
        raise Failure(f"{version} is neither a file nor a revision")
    kept = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "flowlens/revisions" / commit
    if not kept.exists():
        print(f"Building {version}", file=sys.stderr)
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            output_of([*git, "archive", "--output", f"{folder}/sources.tar", commit])
            shutil.unpack_archive(f"{folder}/sources.tar", folder)
            output_of([f"{folder}/scripts/build"])
            Path(folder, "build/flowlens").replace(kept)
    return kept


def rules_of(binary: Path) -> set[str]:
    table = output_of([binary, "explain"]).decode().split("\n\n")[0]
    return {line.split()[0] for line in table.splitlines()}


def findings_of(binary: Path, folders: list[str], rules: set[str] | None) -> Counter[Finding]:
    """Each folder is a project of its own. With `rules` None, those run that the project's settings name."""
    found: Counter[Finding] = Counter()
    if rules is not None and not rules:
        return found
    options = ["--rules", ",".join(sorted(rules))] if rules else []
    for folder in folders:
        for line in output_of([binary, "check", folder, "--format", "jsonl", *options], (0, 1)).splitlines():
            record = json.loads(line)
            found[Finding(*(record[name] for name in Finding._fields))] += 1
    return found


def differences(old: Counter[Finding], new: Counter[Finding]) -> dict[str, Difference]:
    by_rule: dict[str, Difference] = defaultdict(Difference)
    for finding in old.elements():
        by_rule[finding.rule].before += 1
    for finding in new.elements():
        by_rule[finding.rule].after += 1
    gone = defaultdict(list)
    for finding in sorted((old - new).elements()):
        gone[finding.rule, finding.place].append(finding)
    for finding in sorted((new - old).elements()):
        if earlier := gone.get((finding.rule, finding.place)):
            by_rule[finding.rule].changed.append((earlier.pop(0), finding))
        else:
            by_rule[finding.rule].added.append(finding)
    for (rule, _), findings in gone.items():
        by_rule[rule].removed += findings
    return dict(sorted(by_rule.items()))


def print_report(by_rule: dict[str, Difference], most: int) -> None:
    for rule, difference in by_rule.items():
        if most > 0 and (lines := difference.listing(most)):
            print(rule, *lines, "", sep="\n")
    rows = [(rule, *difference.counts()) for rule, difference in by_rule.items()]
    total = ("total", *(sum(row[column] for row in rows) for column in range(1, 6)))
    rows = [("rule", "old", "new", "added", "removed", "changed"), *rows, total]
    width = max(len(row[0]) for row in rows)
    for name, *counts in rows:
        print(name.ljust(width), *(f"{count:>8}" for count in counts))


def chosen_rules(choice: str | None, binaries: list[Path]) -> list[set[str] | None]:
    """For each binary. One of the two may lack a rule, since the change may be what adds it."""
    if choice is None:
        return [None for _ in binaries]
    known = [rules_of(binary) for binary in binaries]
    wanted = set().union(*known) if choice == "all" else set(choice.split(","))
    if unknown := wanted.difference(*known):
        raise Failure(f"neither version has the rule '{min(unknown)}'")
    return [wanted & rules for rules in known]


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/compare-findings", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("folders", metavar="FOLDER", nargs="+", help="each is checked as a project of its own")
    parser.add_argument("--rules", metavar="LIST", help="rules with commas between, or 'all'; this shows hints too")
    parser.add_argument("--show", metavar="N", type=int, default=20, help="how many to list of each kind (default 20)")
    arguments = parser.parse_intermixed_args()
    try:
        binaries = [binary_of(arguments.old), binary_of(arguments.new)]
        rules = chosen_rules(arguments.rules, binaries)
        old, new = (findings_of(binary, arguments.folders, own) for binary, own in zip(binaries, rules))
    except (Failure, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print_report(differences(old, new), arguments.show)
    return 0 if old == new else 1


if __name__ == "__main__":
    sys.exit(main())
