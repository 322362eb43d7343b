"""What follows from a project's builds, in `check` and in the editor. It needs a JDK. FLOWLENS names the binary."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "accept"))
from common import FLOWLENS  # noqa: E402
from lsp import Client  # noqa: E402

LIBRARIES = {
    "1": "public static final int SIZE = 0; public String first() { return null; }",
    "2": "public static final int SIZE = 2; public String first(int count) { return null; }",
}
DIVIDES = "int f() { return 1 / lib.Box.SIZE; }"
DEAD_STORE = "int f(int p) { int x = p; x = 2; return x; }"
FIXABLE = "void f() {\n  int spare = 1;\n}"


def pom(name, body="", needs=()):
    dependencies = "".join(
        "<dependency><groupId>g</groupId><artifactId>{}</artifactId><version>{}</version></dependency>".format(*each)
        for each in needs
    )
    return (
        f"<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>{name}</artifactId>"
        f"<version>1</version>{body}<dependencies>{dependencies}</dependencies></project>"
    )


def properties(**values):
    return "<properties>" + "".join(f"<{k}>{v}</{k}>" for k, v in values.items()) + "</properties>"


class Modules(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        javac = Path(os.environ["JAVA_HOME"], "bin/javac")
        for version, members in LIBRARIES.items():
            source = cls.built / version / "lib/Box.java"
            source.parent.mkdir(parents=True)
            source.write_text(f"package lib; public class Box {{ {members} }}")
            subprocess.run([javac, source], check=True)
            shutil.make_archive(cls.built / version, "zip", cls.built / version)

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.home / "project"
        self.enterContext(mock.patch.dict(os.environ, HOME=str(self.home)))

    def write(self, path, text, encoding="utf-8"):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding=encoding)
        return self.root / path

    def java(self, module, name, members, kind="main"):
        return self.write(f"{module}/src/{kind}/java/p/{name}.java", f"package p; public class {name} {{ {members} }}")

    def reactor(self, **needs):
        modules = "".join(f"<module>{name}</module>" for name in needs)
        self.write("pom.xml", pom("all", f"<packaging>pom</packaging><modules>{modules}</modules>"))
        for name, needed in needs.items():
            self.write(f"{name}/pom.xml", pom(name, needs=needed))

    def install(self, version, content=None):
        folder = self.home / ".m2/repository/g/lib" / version
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"lib-{version}.pom").write_text(pom("lib").replace(">1<", f">{version}<"))
        shutil.copy(self.built / f"{content or version}.zip", folder / f"lib-{version}.jar")

    def check(self, *arguments):
        """The file's name and the rule of each finding, and standard error."""
        done = subprocess.run(
            [FLOWLENS, "check", "--format", "jsonl", *(arguments or ["."])],
            cwd=self.root,
            capture_output=True,
            text=True,
        )
        self.assertLess(done.returncode, 2, done.stderr)
        found = [json.loads(line) for line in done.stdout.splitlines()]
        return sorted(f"{Path(each['file']).stem} {each['rule']}" for each in found), done.stderr

    def editor(self, path, folder=""):
        client = self.enterContext(Client([FLOWLENS, "serve"], self.root / folder))
        client.open(path, path.read_text())
        return client

    def await_rules(self, client, path, *rules):
        client.diagnostics(path, lambda found: [each["code"] for each in found] == list(rules))
        self.assertEqual([each["code"] for each in client.pulled(path)], list(rules))

    def test_each_module_has_its_own_version_of_a_library(self):
        self.install("1")
        self.install("2")
        self.reactor(old=[("lib", 1)], new=[("lib", 2)], bare=[])
        for module in ("old", "new", "bare"):
            self.java(module, module.title(), DIVIDES + " String g(lib.Box box) { return box.first(3); }")
        self.assertEqual(self.check()[0], ["Old division-by-zero", "Old type-mismatch"])
        self.assertEqual(self.check("old/src/main/java/p/Old.java")[0], self.check()[0])

    def test_two_versions_are_one_class_where_modules_meet(self):
        self.install("1")
        self.install("2")
        self.reactor(core=[("lib", 1)], app=[("lib", 2), ("core", 1)])
        self.java("core", "Core", "public static lib.Box same(java.util.List<lib.Box> all) { return all.get(0); }")
        app = self.java(
            "app",
            "App",
            "String f(java.util.List<lib.Box> all) { lib.Box box = Core.same(all); return Core.same(all).first(3); }",
        )
        self.assertEqual(self.check("--rules", "type-mismatch,unresolved-name")[0], [])
        found = self.editor(app).at("textDocument/definition", app, 0, app.read_text().index("same"))
        self.assertIn("Core.java", json.dumps(found))

    def test_main_code_does_not_see_tests_or_unrelated_modules(self):
        self.reactor(one=[], two=[])
        self.java("one", "Record", "static final int ZERO = 0;", "test")
        self.java("two", "Limits", "static final int ZERO = 0;")
        self.java("one", "Main", "int f() { return 1 / Limits.ZERO; } Object g(Record r) { return r.toString(); }")
        self.java("one", "Uses", "int f() { return 1 / Record.ZERO; }", "test")
        self.java("one", "Hidden", "int f() { return 1 / Uses.NONE; }")
        self.assertEqual(self.check()[0], ["Uses division-by-zero"])

    def test_an_editor_on_one_module_reads_those_that_it_needs(self):
        self.reactor(core=[], app=[("core", 1)])
        self.java("core", "Limits", "public static final int ZERO = 0;")
        app = self.java("app", "App", "int f() { return 1 / Limits.ZERO; }")
        self.await_rules(self.editor(app, "app"), app, "division-by-zero")

    def test_generated_and_uncompiled_files(self):
        self.write("pom.xml", pom("one"))
        text = f"package p; class Made {{ static final int ZERO = 0; {FIXABLE} }}"
        made = self.write("target/generated-sources/tool/p/Made.java", text)
        self.java(".", "Main", "int f(Made made) { made.addedByTheNextBuild(); return 1 / Made.ZERO; }")
        self.write("docs/Sample.java", f"class Sample {{ {DEAD_STORE} }}")
        found, told = self.check(".", "--fix")
        self.assertEqual(found, ["Main division-by-zero"])
        self.assertIn("left out 1 file", told)
        self.assertEqual(made.read_text(), text)
        for path in ("docs", "docs/Sample.java"):
            self.assertEqual(self.check(path)[0], ["Sample dead-store"])
        self.write("flowlens.json", '{"exclude": ["target"]}')
        self.assertEqual(self.check()[0], [])

    def test_resources_are_data_even_where_they_are_compiled(self):
        build = "<build><testSourceDirectory>src/test/resources</testSourceDirectory></build>"
        self.write("pom.xml", pom("one", build))
        self.write("src/test/resources/Sample.java", f"class Sample {{ {DEAD_STORE} }}")
        self.assertEqual(self.check()[0], [])
        self.assertEqual(self.check("src/test/resources")[0], ["Sample dead-store"])

    def test_fix_stays_inside_the_paths(self):
        self.write("in/pom.xml", pom("one", "<build><sourceDirectory>../out</sourceDirectory></build>"))
        text = f"class Far {{ {FIXABLE} }}"
        far = self.write("out/Far.java", text)
        self.write("in/src/test/java/Near.java", "class Near {}")
        self.check("in", "--fix")
        self.assertEqual(far.read_text(), text)
        self.check("out", "--fix")
        self.assertNotEqual(far.read_text(), text)

    def test_sources_are_read_and_fixed_in_their_encoding(self):
        # The second byte of each of the first two letters is that of a backslash.
        for encoding, letter in (("GBK", "乗"), ("Shift_JIS", "表"), ("Cp1252", "ü")):
            with self.subTest(encoding):
                self.write("pom.xml", pom("one", properties(**{"project.build.sourceEncoding": encoding})))
                text = f"class A {{ int g() {{ return 1 / ('{letter}' - {ord(letter)} + '\\0'); }} {FIXABLE} }}"
                path = self.write("src/main/java/A.java", text, encoding)
                self.assertEqual(self.check(".", "--fix")[0], ["A division-by-zero"])
                self.assertEqual(path.read_text(encoding), text.replace("  int spare = 1;\n", ""))

    def test_the_encoding_setting_holds_where_no_build_names_one(self):
        self.write("A.java", "class A { int f() { return 1 / ('ü' - 252); } }", "latin-1")
        self.write("B.java", "class B { int f() { return 1 / ('ü' - 252); } }", "utf-8-sig")
        self.assertEqual(self.check()[0], ["B division-by-zero"])
        self.write("flowlens.json", '{"encoding": "ISO-8859-1"}')
        self.assertEqual(self.check()[0], ["A division-by-zero", "B division-by-zero"])
        self.write("pom.xml", pom("one", properties(**{"project.build.sourceEncoding": "Klingon"})))
        self.assertIn("pom.xml: the encoding Klingon is unknown", self.check()[1])

    def test_missing_jars_and_broken_poms_are_told_once(self):
        self.reactor(one=[("lib", 1)], two=[("lib", 1)], broken=[])
        self.write("broken/pom.xml", "<project>\n<groupId>\n</project>")
        self.java("one", "One", DEAD_STORE)
        found, told = self.check()
        self.assertEqual(found, ["One dead-store"])
        self.assertEqual(told.count("g:lib:1"), 1)
        self.assertIn("mvn ", told)
        self.assertEqual(told.count("broken/pom.xml:3"), 1)

    def test_a_build_file_cannot_print_the_environment(self):
        self.write("pom.xml", pom("one", needs=[("lib", "${env.TOKEN}")]))
        self.java(".", "Main", "")
        with mock.patch.dict(os.environ, TOKEN="a-secret-of-the-ci"):
            self.assertIn("g:lib:${env.TOKEN}", self.check()[1])

    def test_changes_apply_without_a_restart(self):
        self.write("pom.xml", pom("one", needs=[("lib", 1)]))
        path = self.java(".", "Main", DIVIDES)
        client = self.editor(path)
        self.await_rules(client, path)
        self.install("1")
        self.await_rules(client, path, "division-by-zero")
        self.install("1", content="2")
        self.await_rules(client, path)
        self.install("2", content="1")
        self.write("pom.xml", pom("one", needs=[("lib", 2)]))
        self.await_rules(client, path, "division-by-zero")

    def test_a_new_release_applies_to_open_and_closed_files(self):
        self.write("pom.xml", pom("one", properties(**{"maven.compiler.release": 17})))
        self.java(".", "Closed", "static final int _ = 0, ZERO = _;")
        path = self.java(".", "Main", "int f(int _) { return _; } int g() { return 1 / Closed.ZERO; }")
        client = self.editor(path)
        client.diagnostics(path, lambda found: any(each["code"] == "syntax-error" for each in found))
        self.write("pom.xml", pom("one", properties(**{"maven.compiler.release": 8})))
        self.await_rules(client, path, "division-by-zero")


if __name__ == "__main__":
    unittest.main(warnings="ignore")
