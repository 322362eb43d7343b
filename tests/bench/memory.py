#!/usr/bin/env python3
"""The server's resident memory over many edits: memory.py [--edits N]

Methods with ever new names are typed key by key into a file of 1,000 lines, hovered on, and erased. Every edit waits
for its diagnostics. It fails if memory grows by more than a tenth after the first tenth of the edits.
"""

import argparse
import itertools
import sys
from pathlib import Path

from harness import generated_source, typist_in


def resident_megabytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--edits", type=int, default=100_000)
    total = parser.parse_args().edits
    edits, sizes = 0, []
    with typist_in(generated_source(1_000)) as typist:
        for n in itertools.count():
            method = f"    int added{n}() {{ int v{n} = step1(null, {n}); v{n} = {n}; return v{n}; }}\n"
            edits += len(typist.type(method))
            assert f"= {n}" in str(typist.hover(back=len("0; }\n"))), "the hover has no value"
            typist.erase_all()
            edits += 1
            if edits >= total * (len(sizes) + 1) // 10:
                sizes.append(resident_megabytes(typist.client.process))
                print(f"{edits:7} edits {sizes[-1]:7.1f} MB", flush=True)
            if edits >= total:
                break
    sys.exit(0 if sizes[-1] <= 1.1 * sizes[0] else 1)


if __name__ == "__main__":
    main()
