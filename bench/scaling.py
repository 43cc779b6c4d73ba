#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/scaling.py LEAPFROG [STRUCTURIZER]

Times a whole `compile` of unstructured SPIR-V, on a 256 KiB stack, for six families
of graph at two sizes. Linear growth is a ratio of 10.
"""

from __future__ import annotations

import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Graph = list[list[int]]

RUNS = 7
STACK = 256 << 10


def diamonds(size: int) -> Graph:
    graph: Graph = []
    for top in range(0, size - 3, 3):
        graph += [[top + 1, top + 2], [top + 3], [top + 3]]
    return [*graph, []]


def ladder(size: int) -> Graph:
    """if, else if, else if, ..."""
    graph: Graph = []
    for test in range(0, size - 2, 2):
        graph += [[test + 1, test + 2], [size - 1]]
    return [*graph, [size - 1], []]


def fall_through(size: int) -> Graph:
    """A switch in a loop. Each case breaks, or falls into the next."""
    latch = size - 2
    return [list(range(1, size - 1)), *([i + 1, latch] for i in range(1, latch)), [0, size - 1], []]


def nest(size: int) -> Graph:
    """A third of the blocks are headers. Another third each leave for some latch."""
    depth, generator = size // 3, random.Random(1)
    headers = [[i + 1] for i in range(depth)]
    body = [[depth + i + 1, 2 * depth + generator.randrange(depth)] for i in range(depth)]
    latches = [[depth - 1 - i, 2 * depth + i + 1] for i in range(depth)]
    return [*headers, *body, *latches, []]


def with_short_branches(size: int, back_target: Callable[[int, list[int]], int]) -> Graph:
    """Each block has a branch of up to six blocks, and a fifth of them a back edge."""
    generator = random.Random(1)
    graph: Graph = [[] for _ in range(size)]
    dominator = list(range(size))
    for block in range(size - 1):
        for target in (block + 1, min(block + generator.randint(1, 6), size - 1)):
            graph[block].append(target)
            a, b = block, block if dominator[target] == target else dominator[target]
            while a != b:
                a, b = (dominator[a], b) if a > b else (a, dominator[b])
            dominator[target] = a
        if generator.random() < 0.2:
            graph[block].append(back_target(block, dominator))
    return graph


def tangle(size: int) -> Graph:
    return with_short_branches(size, lambda block, dominator: dominator[block])


def irreducible(size: int) -> Graph:
    return with_short_branches(size, lambda block, _: max(block - 1 - block % 5, 0))


# SPIR-V allows a switch 16,383 cases, and control flow 1,023 levels.
FAMILIES: list[tuple[Callable[[int], Graph], int]] = [
    (diamonds, 100_000),
    (ladder, 60_000),
    (tangle, 100_000),
    (irreducible, 100_000),
    (fall_through, 16_000),
    (nest, 3000),
]


def limit_stack() -> None:
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, STACK))


def measure(command: list[str]) -> tuple[float, float]:
    """Returns the CPU milliseconds and peak MiB of one run."""
    # A process inherits its parent's peak, so GNU time, which is small, stands between.
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = subprocess.run(
        ["time", "-f", "%M", *command], preexec_fn=limit_stack, capture_output=True, check=True
    ).stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return 1000 * seconds, int(peak) / 1024


def print_row(row: str, commands: list[list[str]]) -> None:
    """Adds the least time and memory of the small command and of the large one."""
    runs = [[measure(command) for command in commands] for _ in range(RUNS)]
    for column in range(2):
        small, large = (min(run[side][column] for run in runs) for side in range(2))
        row += f" {small:.0f} → {large:.0f} | {large / small:.1f} |"
    print(row, flush=True)


def write_shader(leapfrog: str, graph: Graph, path: Path) -> None:
    lines = (f"{i} convergent -> {' '.join(map(str, row))}\n" for i, row in enumerate(graph))
    command = [leapfrog, "compile", "-", "--emit", "unstructured", "-o", str(path)]
    subprocess.run(command, input="leapfrog-graph 1\n" + "".join(lines), text=True, check=True)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    leapfrog, structurizer = [*sys.argv[1:], "levels"][:2]

    print("| Family | Blocks | CPU ms | Ratio | Peak MiB | Ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for family, size in FAMILIES:
            commands = []
            for blocks in (size // 10, size):
                shader = Path(folder, f"{blocks}.spv")
                write_shader(leapfrog, family(blocks), shader)
                commands.append(
                    [leapfrog, "compile", str(shader), "-s", structurizer, "-o", os.devnull]
                )

            print_row(f"| {family.__name__} | {size // 10:,} → {size:,} |", commands)


if __name__ == "__main__":
    main()
