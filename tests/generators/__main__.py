# SPDX-License-Identifier: MIT
"""Writes the cases of tests/cases into a folder. It needs spirv-as on PATH."""

import argparse
import subprocess
from pathlib import Path

from . import catalog, waves

# This pass of DXC 1.9 changes the result of these programs.
WITHOUT_FAULTY_PASS = ["-opt-disable", "structurize-loop-exits-for-unroll"]
MISCOMPILED = {"p0027", "p0039"}


def compile_hlsl(dxc: str, stem: Path) -> None:
    options = ["-T", "cs_6_0", "-O3", "-no-warnings"]
    if stem.name in MISCOMPILED:
        options += WITHOUT_FAULTY_PASS
    subprocess.run([dxc, *options, f"{stem}.hlsl", "-Fo", f"{stem}.dxil"], check=True)


def compile_glsl(glslang: str, stem: Path, text: str) -> None:
    options = ["--stdin", "-S", "comp", "-V", "--quiet", "-g0", "--target-env", "vulkan1.1"]
    subprocess.run([glslang, *options, "-o", f"{stem}.spv"], input=text.encode(), check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tests.generators", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dxc", help="also make the DXIL, with this program")
    parser.add_argument("--glslang", help="also make the programs' SPIR-V, with this program")
    arguments = parser.parse_args()
    root = arguments.folder.resolve()

    try:
        for folder, files in catalog.FOLDERS.items():
            (root / folder).mkdir(parents=True, exist_ok=True)
            for name, content in files().items():
                (root / folder / name).write_bytes(content)

        if arguments.dxc:
            for name in catalog.random_programs():
                compile_hlsl(arguments.dxc, root / "programs" / name)
            for name in waves.CASES:
                compile_hlsl(arguments.dxc, root / "waves" / name)
        if arguments.glslang:
            for name, program in catalog.random_programs().items():
                compile_glsl(arguments.glslang, root / "programs" / name, program.glsl)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
