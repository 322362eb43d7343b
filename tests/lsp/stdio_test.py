"""The real process and its pipes, with clients that flood it, stop reading or die. FLOWLENS names the binary."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "accept"))
from common import FLOWLENS  # noqa: E402

# Only a server that hangs takes this long.
PATIENCE = 60
DOCUMENT = {"textDocument": {"uri": "untitled:1"}}
SOURCE = "class A { int f(int p) { int x = p; x = 2; return x; } }"


def frame(method, params=None, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def opening(**params):
    document = {"uri": "untitled:1", "languageId": "java", "version": 1, "text": SOURCE}
    return (
        frame("initialize", {"capabilities": {}, **params}, id="first")
        + frame("initialized", {})
        + frame("textDocument/didOpen", {"textDocument": document})
    )


PULL_AND_LEAVE = frame("textDocument/diagnostic", DOCUMENT, id="pull") + frame("shutdown", id="last") + frame("exit")


def messages(output):
    """Fails on any byte that is not part of a message."""
    found, at = [], 0
    while at < len(output):
        start = output.index(b"\r\n\r\n", at) + 4
        at = start + int(output[at:start].removeprefix(b"Content-Length:"))
        found.append(json.loads(output[start:at]))
    return found


def next_message(stream):
    size = int(stream.readline().removeprefix(b"Content-Length:"))
    stream.readline()
    return json.loads(b"".join(stream.read(1) for _ in range(size)))


class StdioTest(unittest.TestCase):
    def start(self, *options, **popen_options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [FLOWLENS, "serve", *options]
        server = self.enterContext(subprocess.Popen(command, bufsize=0, **(pipes | popen_options)))
        self.addCleanup(server.kill)
        return server

    def finish(self, server, last_input):
        output, log = server.communicate(last_input, PATIENCE)
        found = messages(output)
        (report,) = (message["result"] for message in found if message.get("id") == "pull")
        self.assertEqual([item["code"] for item in report["items"]], ["dead-store"])
        self.assertEqual(server.returncode, 0)
        return found, log

    def test_input_may_be_a_file(self):
        with tempfile.TemporaryFile() as script:
            script.write(opening() + PULL_AND_LEAVE)
            script.seek(0)
            self.finish(self.start(stdin=script), None)

    def test_an_oversized_message_is_refused_and_the_next_is_read(self):
        size = (64 << 20) + 1
        oversized = b"Content-Length: %d\r\n\r\n%s" % (size, b" " * size)
        found, _ = self.finish(self.start(), opening() + oversized + PULL_AND_LEAVE)
        self.assertEqual([message["error"]["code"] for message in found if "error" in message], [-32600])

    def test_the_log_goes_to_stderr_without_escape_codes(self):
        with tempfile.TemporaryDirectory() as root:
            Path(root, "\x1b[2JGone.java").symlink_to("nowhere")
            _, log = self.finish(self.start(), opening(rootUri=Path(root).as_uri()) + PULL_AND_LEAVE)
        self.assertIn(b"?[2JGone.java", log)

    def test_it_says_once_that_there_is_no_jdk(self):
        with tempfile.TemporaryDirectory() as empty:
            server = self.start(env={"JAVA_HOME": empty})
            server.stdin.write(opening())
            status, told = None, []
            # Each change of precision makes the server go over the workspace again.
            for precision in ("rta", "cha"):
                server.stdin.write(frame("workspace/didChangeConfiguration", {"settings": {"precision": precision}}))
                while status != (precision, "ready"):
                    message = next_message(server.stdout)
                    params = message.get("params", {})
                    if message.get("method") == "flowlens/status":
                        status = params["precision"], params["state"]
                    elif message.get("method") == "window/showMessage":
                        told.append(params["message"])
        (remedy,) = (text for text in told if "no JDK was found" in text)
        self.assertIn("JAVA_HOME", remedy)

    def test_a_client_that_reads_late_gets_every_answer(self):
        server = self.start()
        count = 3000
        wrong = frame("textDocument/didChange", {})
        server.stdin.write(opening() + b"".join(frame("no/such", id=n) + wrong for n in range(count)))
        found, _ = self.finish(server, PULL_AND_LEAVE)
        self.assertEqual([message["id"] for message in found if "error" in message], list(range(count)))

    def test_it_ends_though_nobody_reads_its_last_answers(self):
        server = self.start()
        server.stdin.write(opening() + frame("no/such", id=1) * 3000 + PULL_AND_LEAVE)
        self.assertEqual(server.wait(PATIENCE), 0)

    def test_it_ends_when_its_output_is_closed(self):
        server = self.start()
        server.stdout.close()
        server.stdin.write(opening())
        self.assertEqual(server.wait(PATIENCE), 1)

    def test_it_ends_with_the_editor_though_the_pipes_stay_open(self):
        editor = self.enterContext(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        server = self.start()
        server.stdin.write(opening(processId=editor.pid))
        server.stdout.readline()
        editor.stdin.close()
        self.assertEqual(server.wait(PATIENCE), 1)

    def test_it_ends_with_the_process_that_the_command_line_names(self):
        for option in ("--clientProcessId={}", "--clientProcessId {}"):
            editor = self.enterContext(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
            server = self.start(*option.format(editor.pid).split())
            server.stdin.write(opening(processId=os.getpid()))
            self.assertTrue(server.stdout.readline().startswith(b"Content-Length"))
            editor.stdin.close()
            self.assertEqual(server.wait(PATIENCE), 1)

    def test_it_leaves_a_shared_stream_blocking(self):
        with tempfile.TemporaryFile() as output:
            self.start(stdout=output).communicate(opening() + PULL_AND_LEAVE, PATIENCE)
            self.assertTrue(os.get_blocking(output.fileno()))


if __name__ == "__main__":
    unittest.main()
