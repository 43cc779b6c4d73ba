#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/translation.py LEAPFROG PEER FOLDER

Turns each *.dxil under FOLDER into structured SPIR-V with both programs, one process
a file, and compares their CPU time and peak memory on the files that both take.
The peer is run as PEER IN.dxil OUT.spv.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 5


def cpu_seconds(command: list[str]) -> float | None:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    return None if status else usage.ru_utime + usage.ru_stime


def peak_kib(command: list[str]) -> int:
    """A child of Python starts with Python's own peak, and a child of GNU time does not."""
    result = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    return int(result.stderr.split()[-1])


def main() -> int:
    if len(sys.argv) != 4:
        print(__doc__, end="", file=sys.stderr)
        return 2

    files = sorted(Path(sys.argv[3]).rglob("*.dxil"))
    times: list[list[float]] = []
    peaks: list[list[int]] = []
    with tempfile.TemporaryDirectory() as folder:
        output = f"{folder}/out.spv"
        for file in files:
            commands = [
                [sys.argv[1], "compile", str(file), "-o", output],
                [sys.argv[2], str(file), output],
            ]
            runs = [[cpu_seconds(command) for command in commands] for _ in range(RUNS)]
            if all(None not in run for run in runs):
                times.append([min(run[side] or 0 for run in runs) for side in (0, 1)])
                peaks.append([peak_kib(command) for command in commands])

    print(f"Both take {len(times)} of {len(files)} files.")
    if not times:
        return 1

    ours, theirs = (sum(side) for side in zip(*times))
    print(f"CPU seconds: {ours:.2f} against {theirs:.2f}, a ratio of {ours / theirs:.2f}")
    ours, theirs = (max(side) / 1024 for side in zip(*peaks))
    print(f"Peak MiB: {ours:.1f} against {theirs:.1f}, a ratio of {ours / theirs:.2f}")
    print(f"Files on which Leapfrog has the higher peak: {sum(a > b for a, b in peaks)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
