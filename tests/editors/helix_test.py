"""Drives flowlens from a real Helix in tmux, with the shipped configuration. Run: scripts/test helix"""

import os
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

WORKSPACE = Path(os.environ["WORKSPACE"])
CONFIG = Path(os.environ["XDG_CONFIG_HOME"], "helix")


class Helix(unittest.TestCase):
    def setUp(self):
        shutil.copytree(Path(__file__).parents[2] / "editors/helix", CONFIG, dirs_exist_ok=True)
        self.socket = Path(self.enterContext(tempfile.TemporaryDirectory()), "tmux")

    def tmux(self, *arguments):
        return subprocess.check_output(["tmux", "-u", "-S", self.socket, *arguments], text=True)

    def start(self, place):
        self.tmux("new-session", "-d", "-x", "160", "-y", "40", "-c", WORKSPACE, "hx", f"src/post/{place}")
        self.addCleanup(self.tmux, "kill-server")

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, pattern, shown=True):
        """The screen may be read half drawn, so each thing on it gets a wait of its own."""
        deadline = time.monotonic() + 120
        while bool(re.search(pattern, screen := self.tmux("capture-pane", "-p"))) != shown:
            self.assertLess(time.monotonic(), deadline, f"{pattern} is {'not' if shown else 'still'} on:\n{screen}")
            time.sleep(0.1)

    def keys_until(self, pattern, *keys):
        """Helix drops a request that is made before the server has started."""
        deadline = time.monotonic() + 120
        while not re.search(pattern, screen := self.tmux("capture-pane", "-p")):
            self.assertLess(time.monotonic(), deadline, f"{pattern} is not on:\n{screen}")
            self.keys(*keys)
            time.sleep(1)

    def test_a_dead_store_shows_and_typing_makes_it_go(self):
        self.start("Mistakes.java:5:13")
        self.wait_for("\n● +5 ")
        self.wait_for("dead-store")
        self.keys("j", "f", "k", r"\;", "i", "price + ")
        self.wait_for(r"price = price \+ kilos")
        self.wait_for("\n● +5 ", shown=False)
        self.wait_for("\n● +11 ")

    def test_a_constant_shows_as_a_hint_and_in_a_hover(self):
        self.start("Prices.java:9:22")
        self.wait_for("area: 42")
        self.keys("Space", "k")
        self.wait_for("int area = 42")

    def test_goto_implementation_lists_the_callees(self):
        self.start("Main.java:12:35")
        self.wait_for("4 callees")
        self.keys("g", "i")
        self.wait_for("4/4")
        for carrier in ("Bike", "Plane", "Train", "Van"):
            self.wait_for(rf"{carrier}\.java:5")

    def test_goto_implementation_enters_a_library_and_definition_leads_on(self):
        source = WORKSPACE / "src/post/Stops.java"
        source.write_text('package post;\nclass Stops { int n = Integer.parseInt(""); }\n')
        self.addCleanup(source.unlink)
        self.start("Stops.java:2:31")
        self.wait_for("parseInt")
        self.keys_until(r"Integer\.java", "g", "i")
        self.wait_for(r"int parseInt\(String")
        # Helix marks no file as read-only for root.
        (copy,) = Path(os.environ["XDG_CACHE_HOME"]).glob("flowlens/.libraries/**/Integer.java")
        self.assertEqual(copy.stat().st_mode & 0o222, 0)
        self.keys("f", "S", r"\;", "g", "d")
        self.wait_for(r"String\.java")

    def test_the_companion_setting_reaches_the_server(self):
        languages = CONFIG / "languages.toml"
        languages.write_text(languages.read_text().replace("# Beside jdtls: config", "config"))
        self.start("Mistakes.java")
        self.wait_for("\n● +24 ")
        self.wait_for("\n● +11 ", shown=False)


if __name__ == "__main__":
    unittest.main()
