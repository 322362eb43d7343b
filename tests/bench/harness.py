"""What the benchmarks share: a large file, and an editor that types into it."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "accept"))

from common import FLOWLENS  # noqa: E402
from lsp import Client, position  # noqa: E402

METHOD = """    /** Step NUMBER of the pipeline. */
    int stepNUMBER(List<String> words, int limit) {
        int total = 0;
        for (String word : words) {
            if (word.length() > limit) {
                counts.merge(word, 1, Integer::sum);
            } else {
                total += word.indexOf('a') * NUMBER;
            }
        }
        try {
            total += Integer.parseInt(words.get(0));
        } catch (NumberFormatException e) {
            total -= stepBEFORE(words, limit - 1);
        }
        return total + counts.size();
    }

"""


def generated_source(lines):
    """One class, nearly all code."""
    count = lines // METHOD.count("\n") + 1
    methods = (METHOD.replace("NUMBER", str(n)).replace("BEFORE", str(max(n - 1, 0))) for n in range(count))
    head = "import java.util.*;\n\nclass Large {\n    private final Map<String, Integer> counts = new HashMap<>();\n\n"
    return head + "".join(methods) + "}\n"


class Typist:
    """A cursor in an open file. Each edit returns the milliseconds until the diagnostics of its version came."""

    def __init__(self, client, path, text):
        self.client, self.path = client, path
        # Between two methods, in the middle of the file.
        start = text.index("\n    }\n", len(text) // 2) + len("\n    }\n")
        self.first_line = text.count("\n", 0, start)
        # What has been typed before the cursor.
        self.before = ""

    def place_after(self, typed):
        line, column = position(typed)
        return self.first_line + line, column

    def replace(self, erased, typed):
        kept = self.before[: len(self.before) - erased]
        span = self.place_after(kept), self.place_after(self.before)
        self.before = kept + typed
        began = time.perf_counter()
        self.client.edit(self.path, *span, typed)
        self.client.diagnostics(self.path)
        return 1000 * (time.perf_counter() - began)

    def type(self, text):
        return [self.replace(0, key) for key in text]

    def type_with_closers(self, text):
        """As in an editor that adds the closing bracket or quote, which is then stepped over."""
        pairs, waiting, times = {"(": ")", "{": "}", '"': '"'}, [], []
        for key in text:
            if waiting and key == waiting[-1]:
                self.before += waiting.pop()
                continue
            closer = pairs.get(key, "")
            times.append(self.replace(0, key + closer))
            self.before = self.before.removesuffix(closer)
            waiting += closer
        return times

    def erase_all(self):
        return self.replace(len(self.before), "")

    def hover(self, back):
        return self.client.at("textDocument/hover", self.path, *self.place_after(self.before[:-back]))


@contextmanager
def typist_in(text, name="Large.java"):
    with tempfile.TemporaryDirectory() as root:
        path = Path(root, name)
        path.write_text(text)
        with Client([FLOWLENS, "serve"], root) as client:
            client.open(path, text)
            client.pulled(path)
            client.wait_until_idle()
            yield Typist(client, path, text)
