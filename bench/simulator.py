#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/simulator.py PROTOTYPE

Runs RADV's code for the shaders of tests/cases in the simulator, and in an interpreter of listings
that is written in Python. Checks that both give the known answers and the same counts, and compares
their speeds. PROTOTYPE is the path of that interpreter, wavesim.py.
"""

import runpy
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

harness: Any = __import__("harness")
simulator: Any = __import__("rdna.simulator").simulator

# With 4 groups, much of the simulator's time goes to decoding.
SETS = [
    ("programs/*.spv", 64, 1),
    ("programs/*.spv", 32, 1),
    ("irreducible/*.spv", 64, 1),
    ("programs/*.spv", 64, 8),
]

# The prototype's kinds, by ours that they sum.
KINDS = {
    ("valu",): ["VALU"],
    ("salu",): ["SALU"],
    ("vmem",): ["VMEM", "LDS"],
    ("smem",): ["SMEM"],
    ("branch",): ["branches"],
    ("wait", "end"): ["others"],
    ("reached",): ["reached"],
}


def measure(
    prototype: Any, folder: Path, shader: Path, wave: int, times: int
) -> tuple[int, float, float]:
    """The instructions that are executed, and the CPU seconds of the prototype and the simulator.

    The input and the number of groups are so many times those of the known answer.
    """
    answer = shader.with_suffix(".expected32")
    expected = (answer if answer.exists() else shader.with_suffix(".expected")).read_bytes()
    data = (harness.CASES / "input.bin").read_bytes() * times
    listing = harness.leapfrog("compile", shader, "--emit", "isa", "--wave", wave, "-o", "-").stdout

    size = len(expected) * times

    start = time.process_time()
    their_output, theirs = prototype["simulate"](listing, data, size, wave, 4 * times)
    seconds = time.process_time() - start

    rows = simulator.read_listing(listing)
    result, output = simulator.launch_case(folder, rows, wave, data, size, 4 * times)
    ours = simulator.counts_of(result)

    assert output == their_output and output.startswith(expected), f"{shader}: an output is wrong"
    for their_kinds, kinds in KINDS.items():
        assert sum(theirs[k] for k in their_kinds) == sum(ours[k] for k in kinds), (shader, kinds)
    return theirs["all"], seconds, ours["ns"] / 1e9


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    prototype = runpy.run_path(sys.argv[1])

    print(
        f"{'Shaders':<20}{'Wave':>5}{'Groups':>7}{'Executed':>11}{'Prototype/s':>13}{'Simulator/s':>13}{'Ratio':>7}"
    )
    with tempfile.TemporaryDirectory() as folder:
        for pattern, wave, times in SETS:
            rows = [
                measure(prototype, Path(folder), shader, wave, times)
                for shader in sorted(harness.CASES.glob(pattern))
            ]
            count, theirs, ours = map(sum, zip(*rows))
            print(
                f"{pattern:<20}{wave:>5}{4 * times:>7}{count:>11,}"
                f"{count / theirs:>13,.0f}{count / ours:>13,.0f}{theirs / ours:>7.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
