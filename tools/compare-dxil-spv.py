#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: tools/compare-dxil-spv.py HEADER

Checks our declaration of dxil-spirv's C interface against that project's dxil_spirv_c.h: each of
our constants, each struct's size and members, and each function's and callback's type. Prints what
differs. It needs a C compiler, which is `cc` unless CC names another.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

OURS = Path(__file__).resolve().parent.parent / "include/leapfrog/dxil_spv/dxil_spirv_c.h"
COMPILER = shlex.split(os.environ.get("CC", "cc"))
SWITCHES = ["-DDXIL_SPV_ENABLE_EXPERIMENTAL_WORKGRAPHS", "-DDXIL_SPV_ENABLE_EXPERIMENTAL_MULTIVIEW"]


def members_of(body: str) -> Iterator[str]:
    """Those of an inner struct or union are named by their path."""
    for inner, name in re.findall(r"{(.*?)} ?(\w*);", body):
        yield from (f"{name}.{member}".lstrip(".") for member in members_of(inner))
    yield from re.findall(r"(\w+)(?:\[\d+\])? ?[,;]", re.sub(r"\w+ {.*?}", "", body))


def quantities(text: str) -> Iterator[str]:
    yield from re.findall(
        r"#define (DXIL_SPV_\w*(?:MAJOR|INTERFACE_VERSION|TRUE|FALSE)) ", OURS.read_text()
    )
    yield from re.findall(r"(DXIL_SPV_\w+) = ", text)
    yield from (f"sizeof({name})" for name in re.findall(r"typedef enum (\w+)", text))
    for name, body in re.findall(r"typedef struct (dxil_spv_\w+) {(.*?)} \1\b", text):
        yield f"sizeof({name})"
        for member in members_of(body):
            yield f"offsetof({name}, {member})"
            yield f"sizeof((({name} *)0)->{member})"


def evaluate(header: Path, declarations: list[str], expressions: list[str]) -> list[str]:
    """A declaration that conflicts with the header's does not compile."""
    prints = [f'printf("%lld\\n", (long long)({text}));' for text in expressions]
    source = "\n".join(["#include <stdio.h>", *declarations, "int main(void) {", *prints, "}"])
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program"
        command = [
            *COMPILER,
            *SWITCHES,
            "-include",
            str(header),
            "-x",
            "c",
            "-",
            "-o",
            str(program),
        ]
        if subprocess.run(command, input=source, text=True, check=False).returncode:
            sys.exit(f"{header} lacks something of ours, or declares it otherwise")
        return subprocess.check_output([program], text=True).split()


def main() -> int:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)

    text = " ".join(subprocess.check_output([*COMPILER, "-E", "-P", OURS], text=True).split())
    declarations = re.findall(
        r"(?:typedef \w+ \(\*dxil_spv_\w+\)|\w+ dxil_spv_\w+)\([^;]*\);", text
    )
    expressions = list(quantities(text))
    ours, theirs = (evaluate(path, declarations, expressions) for path in (OURS, Path(sys.argv[1])))

    differences = [row for row in zip(expressions, ours, theirs) if row[1] != row[2]]
    for expression, own, other in differences:
        print(f"{expression} is {own} in ours, and {other} in theirs")
    print(
        f"{len(differences)} of {len(expressions)} numbers differ,",
        f"and {len(declarations)} functions and callbacks agree",
    )
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
