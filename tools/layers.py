#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: tools/layers.py [SRC]

Checks that the includes under src/ follow the arrows of docs/architecture.md, and that no
folders include one another in a circle. Prints each include that does not.
"""

import graphlib
import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# What each top folder may include besides itself and the public headers. A name covers all that
# is under it. The commands and the lab reach the front ends through the public headers alone.
MAY_USE: dict[str, list[str]] = {
    "cli": ["lab", "base"],
    "lab": [
        "spirv",
        "structurize",
        "base",
        "nir_bridge/figures.h",
        "nir_bridge/opencl/compiler.h",
        "layer/core/variables.h",
    ],
    "layer": ["base"],
    "dxil_spv": ["base"],
    "api": ["dxil", "rdna", "spirv", "structurize", "base"],
    "dxil": ["spirv", "structurize/graph", "base"],
    "rdna": ["spirv", "base"],
    "nir_bridge": ["structurize", "base"],
    "spirv": ["structurize", "base"],
    "structurize": ["base"],
    "base": [],
}

# The one exception. The simulator shares the decoder, and nothing else, with the RDNA2 front end.
MAY_ALSO_USE: dict[str, list[str]] = {"lab/simulator": ["rdna/decode"]}


class Include(NamedTuple):
    file: Path
    line: int
    header: Path

    def __str__(self) -> str:
        return f"src/{self.file}:{self.line}: {self.header}"


def read_includes(src: Path) -> Iterator[Include]:
    """Those of the project's own private headers, with paths from `src`."""
    for file in sorted(src.rglob("*.[ch]")):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if match := re.match(r'\s*#\s*include\s*["<](.*?)[">]', line):
                for base in file.parent, src:
                    if (header := (base / match[1]).resolve()).is_file():
                        if header.is_relative_to(src):
                            yield Include(file.relative_to(src), number, header.relative_to(src))
                        break


def may_use(file: Path) -> list[str]:
    more = [MAY_ALSO_USE[folder] for folder in MAY_ALSO_USE if file.is_relative_to(folder)]
    return [*MAY_USE[file.parts[0]], *itertools.chain(*more)]


def find_wrong_arrows(includes: list[Include]) -> Iterator[str]:
    for include in includes:
        top = include.file.parts[0]
        if top not in MAY_USE:
            yield f"{include}: tools/layers.py does not say what src/{top} may use"
        elif include.header.parts[0] != top and not any(
            map(include.header.is_relative_to, may_use(include.file))
        ):
            yield f"{include}: src/{top} may not use this"


def find_circle(includes: list[Include]) -> Iterator[str]:
    arrows = {(include.file.parent, include.header.parent): include for include in includes}
    uses: dict[Path, list[Path]] = {}
    for user, used in arrows:
        if user != used:
            uses.setdefault(user, []).append(used)
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        circle: list[Path] = list(error.args[1])
        for used, user in itertools.pairwise(circle):
            yield f"{arrows[user, used]}: this is part of a circle of folders"


def main() -> int:
    src = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "src"
    includes = list(read_includes(src.resolve()))
    faults = [*find_wrong_arrows(includes), *find_circle(includes)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
