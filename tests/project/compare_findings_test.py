"""scripts/compare-findings, on the real binary and on stand-ins for other versions of it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FLOWLENS = Path(os.environ.get("FLOWLENS", ROOT / "build/flowlens")).resolve()
SOURCE = "class A {\n  int f(int p) {\n    int spare;\n    int n = 0;\n    n = p;\n    return n / 0;\n  }\n}\n"


def finding(line, column, rule, message):
    place = {"file": "src/A.java", "line": line, "column": column}
    return place | {"rule": rule, "severity": "warning", "message": message}


def stand_in(findings, status=1):
    """The text of a flowlens that knows the rules of these findings, and reports them."""
    rules = "\n".join(each["rule"] for each in findings)
    records = "\n".join(map(json.dumps, findings))
    return f"#!/bin/sh\nif [ $1 = explain ]; then echo '{rules}'; exit; fi\necho '{records}'\nexit {status}\n"


class CompareFindings(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("src/A.java", SOURCE)
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)

    def run_here(self, *command):
        environment = os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")}
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)

    def compare(self, *arguments):
        return self.run_here("scripts/compare-findings", *arguments)

    def test_one_version_does_not_differ_from_itself(self):
        done = self.compare(FLOWLENS, FLOWLENS, "src", "--rules", "all")
        self.assertEqual(0, done.returncode, done.stderr)
        self.assertRegex(done.stdout, r"\nredundant-initializer +1 +1 +0 +0 +0\n")

    def test_findings_are_added_removed_and_changed(self):
        self.write("old", stand_in([finding(6, 16, "division-by-zero", "oops"), finding(2, 1, "retired", "a\x9b")]))
        done = self.compare("old", FLOWLENS, "src")
        self.assertEqual(1, done.returncode, done.stderr)
        self.assertIn("unused-variable\n+ src/A.java:3:9: warning: 'spare' is never used\n", done.stdout)
        self.assertIn("retired\n- src/A.java:2:1: warning: a\\x9b\n", done.stdout)
        self.assertIn("< src/A.java:6:16: warning: oops\n> src/A.java:6:16: warning: division by zero\n", done.stdout)
        self.assertRegex(done.stdout, r"\ntotal +2 +2 +1 +1 +1\n")

    def test_a_rule_may_be_new_but_not_unknown(self):
        self.write("old", stand_in([finding(2, 1, "retired", "a")]))
        self.assertRegex(self.compare("old", FLOWLENS, "src", "--rules", "unused-variable").stdout, r"total +0 +1 +1 ")
        self.assertEqual(2, self.compare("old", FLOWLENS, "src", "--rules", "unused-variabel").returncode)

    def test_a_check_that_fails_is_not_taken_for_removed_findings(self):
        self.write("broken", stand_in([finding(2, 1, "retired", "a")], status=134))
        done = self.compare(FLOWLENS, "broken", "src")
        self.assertEqual((2, ""), (done.returncode, done.stdout))

    def test_a_revision_is_built_once(self):
        self.write("version", stand_in([finding(2, 1, "retired", "a")]))
        self.write("scripts/build", '#!/bin/sh\ncd "$(dirname "$0")/.." && mkdir build && cp version build/flowlens\n')
        for command in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m first"):
            self.assertEqual(0, self.run_here("git", *command.split()).returncode)
        first, second = (self.compare("HEAD", FLOWLENS, "src") for _ in range(2))
        self.assertIn("Building HEAD", first.stderr)
        self.assertIn("\n- src/A.java:2:1: warning: a\n", first.stdout)
        self.assertNotIn("Building", second.stderr)
        self.assertEqual(first.stdout, second.stdout)
        self.assertIn("neither a file nor a revision", self.compare("HEAD~5", FLOWLENS, "src").stderr)


if __name__ == "__main__":
    unittest.main()
