#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Sweeps large switches and chains over their sizes, and compares `levels` with its peers.

Each line gives the instructions and VGPRs of `levels`, in the driver and through SPIR-V, as
ratios to the better of `mesa` and `source`. It needs glslangValidator and spirv-opt.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIMIT = 1.05
STATISTICS = ("Instrs", "VGPRs")

HEAD = """#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer A { uint I[]; };
layout(binding = 1) buffer B { uint O[]; };
layout(binding = 2) readonly buffer C { uint U[]; };
void main() {
uint id = gl_GlobalInvocationID.x;
"""


def with_values(count: int, body: str) -> str:
    """All the values are live from before the body to after it."""
    loads = "".join(f"uint v{i} = I[id + {64 * i}u];\n" for i in range(count))
    stores = "".join(f"O[id + {64 * i}u] = v{i};\n" for i in range(count))
    return f"{HEAD}{loads}{body}\n{stores}}}\n"


def update(i: int, count: int = 16) -> str:
    return f"v{i % count} = v{(i + 1) % count} * {2 * i + 3}u + I[v{(i + 5) % count}];"


def else_if(size: int) -> str:
    arms = (f"if (I[id + {i}u] == {i}u) {{ {update(i)} }} else " for i in range(size))
    return with_values(16, "".join(arms) + "{ v0 = 0u; }")


def fall_through(size: int, count: int) -> str:
    cases = (f"case {i}u: {update(i, count)} {'break;' * (i % 4 == 3)}\n" for i in range(size))
    return with_values(count, f"switch (I[id]) {{\n{''.join(cases)}}}")


def interpreter(size: int) -> str:
    cases = "".join(
        f"case {i}u: {update(i)} {f'if (v{i % 16} == 7u) continue;' * (i % 3 == 0)} break;\n"
        for i in range(size)
    )
    loop = f"for (uint pc = 0u; pc < U[0]; pc++) {{ switch (U[pc]) {{\n{cases}}} v0 += v1; }}"
    return with_values(16, loop)


def uniform_switch(size: int) -> str:
    cases = (f"case {i}u: {update(i)} v{(i + 7) % 16} ^= v{i % 16}; break;\n" for i in range(size))
    return with_values(16, f"switch (U[0]) {{\n{''.join(cases)}}}")


def wide_phis(size: int) -> str:
    """Each case unpacks four words into 16 floats, in a format of its own."""
    cases = ""
    for i in range(size):
        shifts = f"uvec4(0, {4 + i % 7}, {11 + i // 7 % 8}, {20 + i // 56 % 11})"
        mask = f"{(1 << 4 + i % 7) - 1}u"
        cases += f"case {i}u:\n"
        for k in range(4):
            cases += f"o{k} = vec4(uvec4(x[{k}]) >> {shifts} & {mask}) / float({mask});\n"
        cases += "break;\n"
    plain = "".join(f"o{k} = vec4(uintBitsToFloat(x[{k}]), 0, 0, 0);\n" for k in range(4))
    stores = "".join(
        f"O[16u * id + {i}u] = floatBitsToUint(o{i // 4}[{i % 4}]);\n" for i in range(16)
    )
    return (
        f"{HEAD}uvec4 x = uvec4({', '.join(f'I[4u * id + {k}u]' for k in range(4))});\n"
        f"vec4 o0, o1, o2, o3;\nswitch (U[0]) {{\ndefault:\n{plain}break;\n{cases}}}\n{stores}}}\n"
    )


FAMILIES: dict[str, Callable[[int], str]] = {
    "else-if": else_if,
    "fall-through-4": lambda size: fall_through(size, 4),
    "fall-through-16": lambda size: fall_through(size, 16),
    "interpreter": interpreter,
    "uniform-switch": uniform_switch,
    "wide-phis": wide_phis,
}


def write_shape(options: argparse.Namespace, folder: Path, family: str, size: int) -> None:
    name = f"{family}-{size:03}"
    source, plain = folder / f"{name}.comp", folder / "plain" / f"{name}.spv"
    source.write_text(FAMILIES[family](size))
    commands: list[list[str | Path]] = [
        [options.glslang, "--quiet", "-V", "--target-env", "vulkan1.3", source, "-o", plain],
        [options.spirv_opt, "-O", plain, "-o", plain],
        [options.leapfrog, "compile", plain, "-o", folder / "structurized" / plain.name],
    ]
    for command in commands:
        subprocess.run(command, check=True)


def compare(options: argparse.Namespace, folder: Path) -> bool:
    """Returns whether every ratio is within the limit."""
    command: list[str | Path] = [options.leapfrog, "ab", "--gpu", options.gpu, "--json", "-"]
    for label, structurizer, inputs in (
        ("source", "source", "plain"),
        ("mesa", "mesa", "plain"),
        ("driver", "levels", "plain"),
        ("spirv", "source", "structurized"),
    ):
        command += ["--side", label, "-s", structurizer, "--input", folder / inputs]
    env = {"LEAPFROG_MESA_ASSERTS": "0", **os.environ}
    run = json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)

    is_within = True
    print(f"{'':20}{'Better peer':>16}{'In the driver':>16}{'Through SPIR-V':>16}")
    for item in sorted(run["items"], key=lambda item: str(item["file"])):
        source, mesa, *ours = (result["executables"][0] for result in item["results"])
        best = [min(source[name], mesa[name]) for name in STATISTICS]
        ratios = [side[name] / peer for side in ours for name, peer in zip(STATISTICS, best)]
        is_within &= max(ratios) <= LIMIT
        print(
            f"{Path(item['file']).stem:20}"
            + "".join(f"{value:8}" for value in best)
            + "".join(f"{ratio:8.3f}" for ratio in ratios)
            + "  worse" * (max(ratios) > LIMIT)
        )
    return is_within


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help=f"some of {', '.join(FAMILIES)}")
    parser.add_argument("--sizes", default="8,16,17,32,64,127,130,200,400")
    parser.add_argument("--gpu", default="navi21", metavar="CHIP")
    parser.add_argument("--leapfrog", default=str(ROOT / "leapfrog"), metavar="PROGRAM")
    parser.add_argument("--glslang", default="glslangValidator", metavar="PROGRAM")
    parser.add_argument("--spirv-opt", default="spirv-opt", metavar="PROGRAM")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the shaders there")
    options = parser.parse_args()
    if unknown := set(options.families) - set(FAMILIES):
        parser.error(f"there is no family {min(unknown)}")

    with tempfile.TemporaryDirectory() as name:
        folder = options.keep or Path(name)
        for part in ("plain", "structurized"):
            (folder / part).mkdir(parents=True)
        for family in options.families or FAMILIES:
            for size in options.sizes.split(","):
                write_shape(options, folder, family, int(size))
        sys.exit(0 if compare(options, folder) else 1)


if __name__ == "__main__":
    main()
