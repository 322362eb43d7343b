#!/usr/bin/env python3
"""What each precision costs and finds, as a Markdown table: precision.py [CORPUS] [--world W] [--contexts]

Each row is one run of `dump calls`. The edges and the calls with a single target are those of virtual and interface
calls. It fails if points-to is past its budget, takes more than 10 times the CPU of CHA, or takes 1 GB.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "accept"))

from call_edges import CONTEXTS, RUNGS, flags  # noqa: E402
from common import FLOWLENS, corpus, require_flowlens  # noqa: E402


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    edges: int = 0
    single: int = 0
    solved: bool = False


def measure(folder, world, rung):
    command = [FLOWLENS, "dump", "calls", folder, "--format", "jsonl", "--world", world, *flags(rung)]
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"{rung}: flowlens exited with {process.returncode}")
        run = Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
        output.seek(0)
        for call in map(json.loads, output):
            run.solved |= rung == "cha" or call["precision"] != "cha"
            if call["kind"] in ("virtual", "interface"):
                run.edges += len(call["targets"])
                run.single += len(call["targets"]) == 1
    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", default="jdk.compiler", help="a folder or the name of a JDK module")
    parser.add_argument("--world", choices=["open", "closed"], default="open")
    parser.add_argument("--contexts", action="store_true", help="add a row for each context of points-to")
    options = parser.parse_args()
    require_flowlens()
    print("| precision | time | CPU | peak memory | edges | calls with a single target |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    runs = {}
    for rung in RUNGS:
        if rung in CONTEXTS and not options.contexts:
            continue
        run = runs[rung] = measure(corpus(options.corpus), options.world, rung)
        name = f"`points-to`, `{rung}`" if rung in CONTEXTS else f"`{rung}`"
        found = f"{run.edges:,} | {run.single:,}" if run.solved else "past its budget | CHA's"
        cost = f"{run.seconds:.1f} s | {run.cpu_seconds:.1f} s | {run.megabytes:.0f} MB"
        print(f"| {name} | {cost} | {found} |", flush=True)
    finest = runs["points-to"]
    ratio = finest.cpu_seconds / runs["cha"].cpu_seconds
    print(f"\nPoints-to takes {ratio:.1f} times the CPU of CHA.")
    sys.exit(0 if finest.solved and ratio <= 10 and finest.megabytes < 1000 else 1)


if __name__ == "__main__":
    main()
