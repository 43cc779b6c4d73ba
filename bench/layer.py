#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Measures what the layer adds to creating pipelines in RADV, and to recording a command.

Each time is the shortest of several runs, with and without the layer in turn.
"""

from __future__ import annotations

import argparse
import os
import subprocess
from pathlib import Path

CASES = Path(__file__).resolve().parent.parent / "tests/cases"
SIDES = [["-s", "source"], ["--layer", "--all"]]
COMMANDS = 200_000
RECORDING_RUNS = 15


def run_in_turn(build: Path, command: list[object], runs: int) -> list[list[str]]:
    """Returns the lines that each run prints. Those without the layer are the even ones."""
    env = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}
    start = [build / "leapfrog", "exec", "--gpu", "navi21"]
    return [
        subprocess.check_output(
            list(map(str, [*start, *side, "--", *command])), env=env, text=True
        ).splitlines()
        for side in SIDES * runs
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="an optimized build, with -Dtests=true")
    parser.add_argument("corpus", type=Path, help="a folder of *.spv")
    parser.add_argument("--runs", type=int, default=3, help="of the corpus on each side")
    options = parser.parse_args()

    files = sorted(options.corpus.rglob("*.spv"))
    runs = run_in_turn(options.build, [options.build / "bench/pipelines", *files], options.runs)
    rows = [
        [list(map(int, line.split())) for line in row] for row in zip(*runs) if "failed" not in row
    ]
    (modules, pipelines), (taken, compiled) = (
        [sum(min(times[part] for times in row[side::2]) for row in rows) / 1e6 for part in (0, 1)]
        for side in (0, 1)
    )
    print(f"{len(rows)} of {len(files)} shaders, in ms of CPU without and with the layer")
    print(f"modules: {modules:.0f} -> {taken:.0f}; pipelines: {pipelines:.0f} -> {compiled:.0f}")
    print(f"both: {(taken + compiled) / (modules + pipelines):.3f}")

    shader = [CASES / "input.bin", CASES / "programs/p0000.spv"]
    command = [options.build / "bench/frames", "record", COMMANDS, 1, *shader]
    runs = run_in_turn(options.build, command, RECORDING_RUNS)
    before, after = (min(float(lines[0]) for lines in runs[side::2]) for side in (0, 1))
    print(f"a dispatch, in ns: {before:.1f} -> {after:.1f}, {after / before:.3f}")


if __name__ == "__main__":
    main()
