# SPDX-License-Identifier: MIT
"""Which cases there are, and the files of each that need no shader compiler."""

from . import graphs, programs, walks, waves
from .lanes import INPUT, pack

Files = dict[str, bytes]

# By the suffix of the answer.
SUBGROUP_SIZES = {"expected": 8, "expected32": 32}

# Shapes behind public bug reports, and some that Mesa 26.1.6 miscompiles or asserts on.
SHAPES = {
    "two-level-break": "1 2 3,5 2,4 1,5 -",
    "latch-leaves-two-loops": "1 2 3,4 2,5 1,5 -",
    "crossing-edges-at-latch": "1 2,3 4,6 4,5 5,6 6,7 1 -",
    "jump-to-outer-merge": "1 2,6 3,4 6,5 5 6 -",
    "continue-in-switch": "1 2,7 6,3,4 5 5 6 1 -",
    "two-cases-fall-into-one": "1 2,3,4,5 4 4 5 -",
    "switch-leaves-loop": "1 2,3,4 1 5 5 -",
    "loop-left-by-returns": "1 4,2 5,3 1 - -",
    "block-closes-two-loops": "1 2,4 3 2,1 -",
    "two-back-edges": "1 2,3 1 1,4 -",
    "mesa-lost-continue": "1 2 3 4,5 5,2,6 1,6 -",
    "mesa-empty-continue": "1 3,2 6 1,4 6,3,5 6 1,7 -",
}

IRREDUCIBLE = {
    "mesa-triangle": "1 3,2 3 2,4 -",
    "mesa-two-entry-pair": "1 2,3 4 5,4 5,8,6 7,3 7,8 5 -",
    "mesa-side-entry": "1 2 5,3 7 5,6 6 7 8 9,4 11,10 13 12 13 -",
}


def random_programs() -> dict[str, programs.Program]:
    return {f"p{i:04}": programs.generate(i, [12, 25, 50, 100][i % 4]) for i in range(40)}


def program_files() -> Files:
    files = {}
    for name, program in random_programs().items():
        files[f"{name}.hlsl"] = program.hlsl.encode()
        files[f"{name}.expected"] = program.expected
    return files


def wave_files() -> Files:
    files = {}
    for name in waves.CASES:
        files[f"{name}.hlsl"] = waves.hlsl(name).encode()
        for suffix, size in SUBGROUP_SIZES.items():
            files[f"{name}.{suffix}"] = waves.expected(name, size)
    return files


def graph_files() -> Files:
    chosen = {name: graphs.parse(text) for name, text in SHAPES.items()}
    chosen |= {f"tangle{i:02}": graphs.tangle(12 + 6 * i, i) for i in range(16)}
    chosen["nest"] = graphs.nest(6, 1)

    files = {}
    for name, graph in chosen.items():
        files[f"{name}.spv"] = walks.module(graph, is_reducible=True)
        for suffix, size in SUBGROUP_SIZES.items():
            files[f"{name}.{suffix}"] = walks.expected(graph, size)
    return files


def irreducible_files() -> Files:
    chosen = {name: graphs.parse(text) for name, text in IRREDUCIBLE.items()}
    chosen |= {f"tangle{i:02}": graphs.tangle(12 + 6 * i, i, is_irreducible=True) for i in range(8)}

    files = {}
    for name, graph in chosen.items():
        files[f"{name}.spv"] = walks.module(graph, is_reducible=False)
        files[f"{name}.expected"] = walks.expected(graph, None)
    return files


def input_files() -> Files:
    return {"input.bin": pack(INPUT)}


FOLDERS = {
    ".": input_files,
    "programs": program_files,
    "waves": wave_files,
    "graphs": graph_files,
    "irreducible": irreducible_files,
}
