#!/usr/bin/env python3
"""Type a whole new method, key by key, into a file of 10,000 lines: keystrokes.py [FILE] [--slowest N]

A keystroke is timed from sending it to receiving the diagnostics of its version. Without FILE the text is generated.
"""

import argparse
from pathlib import Path
from statistics import median, quantiles

from harness import Typist, generated_source, typist_in

NEW_METHOD = """
    private static String describeAll(int[] values, String separator) {
        StringBuilder text = new StringBuilder("values: ");
        int largest = 0;
        for (int value : values) {
            if (value > largest) {
                largest = value;
            }
            text.append(value).append(separator);
        }
        /* The largest comes last. */
        return text + "max " + largest;
    }
"""
ROUNDS = 3


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--slowest", type=int, default=0, help="also list the N slowest keys of plain typing")
    options = parser.parse_args()
    text = options.file.read_text() if options.file else generated_source(10_000)
    print(text.count("\n"), "lines")
    with typist_in(text, options.file.name if options.file else "Large.java") as typist:
        for title, way in (("plain typing", Typist.type), ("with closing brackets", Typist.type_with_closers)):
            times = []
            for _ in range(ROUNDS):
                times += way(typist, NEW_METHOD)
                typist.erase_all()
            p99 = quantiles(times, n=100, method="inclusive")[98]
            print(f"{title}: {len(times)} keys; ms: median {median(times):.1f}, p99 {p99:.1f}, max {max(times):.1f}")
            if way is Typist.type:
                for took, key in sorted(zip(times, range(len(times))), reverse=True)[: options.slowest]:
                    print(f"  {took:6.1f} ms after {NEW_METHOD[: key % len(NEW_METHOD) + 1][-40:]!r}")


if __name__ == "__main__":
    main()
