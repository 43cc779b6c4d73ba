#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Has RADV compile a corpus, and translates its machine code back.

A compute shader is then run on lavapipe, and compared with the simulator on the same random
resources. With --simulate, RADV compiles the translation, and the simulator runs that too. This
uses the programs that ci/test builds. Shaders with ray queries are left out.
"""

from __future__ import annotations

import argparse
import math
import os
import re
import struct
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(os.environ.get("LEAPFROG_TEST_BUILD", Path(__file__).parent.parent / "build/test"))
LEAPFROG = BUILD / "leapfrog"
ON_NAVI21 = [LEAPFROG, "exec", "--gpu", "navi21", "-s", "levels", "--"]
SETTINGS = {
    "RADV_DEBUG": "nongg",
    "LEAPFROG_MESA_ASSERTS": "1",
    # Each shader runs once, so lavapipe's time goes into compiling it.
    "GALLIVM_PERF": "nopt",
    "NIR_DEBUG": "novalidate",
}

# Floats may differ by this much of the larger of 1 and their size.
TOLERANCE = 1e-2


def run(*command: object, timeout: float = 300) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    env = {**SETTINGS, **os.environ}
    try:
        return subprocess.run(
            words, env=env, capture_output=True, text=True, timeout=timeout, check=False
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(words, 1, "", "out of time")


def cause_of(result: subprocess.CompletedProcess[str]) -> str:
    line = (result.stderr.strip().splitlines() or [f"status {result.returncode}"])[-1]
    return re.sub(r"^\S+: | at 0x\w+", "", line)


def are_close(a: float, b: float) -> bool:
    if math.isnan(a) or math.isnan(b):
        return math.isnan(a) and math.isnan(b)
    return math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def compare(folder: Path, first: str, second: str) -> str:
    """A word is taken for a float unless both forms of it are denormal, and so look like counts."""
    outcome = "the same"
    for file in folder.glob(f"*.{first}"):
        a, b = file.read_bytes(), file.with_suffix("." + second).read_bytes()
        for (x,), (y,) in zip(
            *(struct.iter_unpack("<f", d[: len(d) & ~3] * (a != b)) for d in (a, b))
        ):
            if not are_close(x, y) or (x != y and 0 < max(abs(x), abs(y)) < 2**-126):
                return "different"
            outcome = "close"
    return outcome


def translate(shader: Path, stage: str, folder: Path, options: argparse.Namespace) -> str:
    """Returns why it failed, or nothing."""
    name = "code" if stage == "compute" else stage
    if stage == "compute":
        host = ["--simulate"] if options.simulate else []
        command = [BUILD / "tests/round_trip", *host, shader, 0, 1 if options.run else 0, folder]
    else:
        modules = [folder / "vertex.spv", folder / "pixel.spv"]
        run(LEAPFROG, "compile", shader, "-o", folder / f"{stage}.spv", "--emit", "unstructured")
        other = "pixel" if stage == "vertex" else "vertex"
        empty = folder / ("empty.frag" if other == "pixel" else "empty.vert")
        empty.write_text("#version 450\nvoid main() {}\n")
        run("glslangValidator", "-V", empty, "-o", folder / f"{other}.spv")
        command = [BUILD / "tests/capture", *modules, folder]

    result = run(*ON_NAVI21, *command, timeout=options.timeout)
    (folder / "cause").write_text(cause_of(result))
    if not (folder / name).exists():
        return f"RADV gave no code: {cause_of(result)}"

    words = (folder / ("options" if stage == "compute" else f"{stage}.options")).read_text().split()
    output = folder / "translated.spv"
    result = run(LEAPFROG, "compile", folder / name, "--from", "rdna2", *words, "-o", output)
    if not result.returncode:
        result = run(
            "spirv-val", "--target-env", "vulkan1.3", "--allow-offset-texture-operand", output
        )
    return cause_of(result) if result.returncode else ""


def judge(shader: Path, folder: Path, options: argparse.Namespace) -> tuple[str, str]:
    facts = run(LEAPFROG, "info", shader).stdout
    stage = re.search(r"entry +\S+: (compute|vertex|pixel)", facts)
    if not stage or "rayQuery" in facts:
        return "", ""

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "stage").write_text(stage[1])
    if cause := translate(shader, stage[1], folder, options):
        return stage[1], f"not translated: {cause}"
    if stage[1] != "compute" or not options.run:
        return stage[1], "translated"
    if (
        not any(folder.glob("*.translated"))
        and (cause := (folder / "cause").read_text()) != "status 0"
    ):
        return stage[1], f"translated, but not run: {cause}"

    outcome = compare(folder, "translated", "simulated")
    if outcome == "different" and any(folder.glob("*.direct")):
        if compare(folder, "direct", "translated") != "different":
            outcome = "different, but as the shader itself is on lavapipe"
        elif compare(folder, "direct", "simulated") == "different":
            outcome = "different, and so is the shader itself on lavapipe"
    return stage[1], f"translated, and {outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", type=Path, nargs="+", help="files of DXIL or SPIR-V")
    parser.add_argument("--run", action="store_true", help="also run the compute shaders")
    parser.add_argument("--simulate", action="store_true", help="--run, but not on lavapipe")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for each shader's files")
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS", help="of a run")
    options = parser.parse_args()
    options.run |= options.simulate

    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        root = options.keep or Path(name)
        results = pool.map(lambda file: judge(file, root / file.name, options), options.shaders)
        for shader, (stage, outcome) in zip(options.shaders, results):
            counts[stage, outcome] += bool(stage)
            if re.search("not |different", outcome):
                print(f"{shader.name}: {outcome}", flush=True)

    for (stage, outcome), count in sorted((+counts).items()):
        print(f"{count:6} {stage}: {outcome}")


if __name__ == "__main__":
    main()
