# SPDX-License-Identifier: MIT
"""The generators give the files that are committed in cases/."""

import sys

from generators import programs
from harness import CASES, ROOT, buffer, dispatch, run

GENERATED = ["input.bin", "programs/*", "waves/*", "graphs/*", "irreducible/*"]

# Their bytes depend on the version of DXC or glslang. The suite `cases` runs them.
COMPILED = ["*/*.dxil", "programs/*.spv"]


def files(folder, patterns):
    return {path.relative_to(folder) for pattern in patterns for path in folder.glob(pattern)}


def test_the_cases_can_be_made_again(folder):
    run(sys.executable, "-m", "tests.generators", folder, cwd=ROOT)
    made = files(folder, GENERATED)
    assert made == files(CASES, GENERATED) - files(CASES, COMPILED)
    assert [
        name for name in made if (folder / name).read_bytes() != (CASES / name).read_bytes()
    ] == []


def test_the_glsl_of_a_new_program_gives_its_answer(folder):
    program, module = programs.generate(seed=1000, size=50), folder / "program.spv"
    run("glslangValidator", "--stdin", "-V", "-S", "comp", "-o", module, input=program.glsl)

    resources = [buffer((CASES / "input.bin").read_bytes()), buffer(len(program.expected))]
    dispatch(folder, module, 4, resources, "source")
    assert resources[1].data == program.expected
