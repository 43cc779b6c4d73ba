#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/root_offsets.py LEAPFROG FOLDER

Counts which of bgfx's vertex and pixel shaders, the DXIL under FOLDER, can take the offset path.
A vertex shader is a pipeline of its own. A pixel shader follows one that can take that path.
Then it prints RADV's statistics for those that can, on the bound path and on that one.
"""

import json
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

TABLE, CBV = 0, 2
ANY_STAGE, VERTEX, PIXEL = 0, 1, 5
SRV, UAV, SAMPLER = 0, 1, 3

PATHS: dict[str, list[str]] = {
    "bound": ["--emulated-rasterizer"],
    "offset": [],
    "uniform": ["--one-draw-per-wave"],
}

# bgfx gives its instance data the semantics TEXCOORD31 and down.
INSTANCE_TEXCOORDS = range(16, 32)


def root_signature() -> bytes:
    """That of bgfx's D3D12 renderer: three tables of 16 registers, and b0 for each stage."""
    parameters = [
        (TABLE, ANY_STAGE, SAMPLER),
        (TABLE, ANY_STAGE, SRV),
        (CBV, VERTEX, 0),
        (CBV, PIXEL, 0),
        (TABLE, ANY_STAGE, UAV),
    ]
    words = [1, len(parameters), 24, 0, 0, 1]
    payloads: list[int] = []
    for kind, visibility, registers in parameters:
        at = 4 * (6 + 3 * len(parameters) + len(payloads))
        words += [kind, visibility, at]
        payloads += [1, at + 8, registers, 16, 0, 0, 0] if kind == TABLE else [0, 0]
    return struct.pack(f"<{len(words + payloads)}I", *words, *payloads)


def has_instance_data(shader: Path) -> bool:
    data = shader.read_bytes()
    part = data[data.index(b"ISG1") + 8 :]
    count, start = struct.unpack_from("<2I", part)
    inputs = [struct.unpack_from("<2I", part, start + 32 * i + 4) for i in range(count)]
    return any(
        part[name:].startswith(b"TEXCOORD\0") and index in INSTANCE_TEXCOORDS
        for name, index in inputs
    )


def ask(*command: object) -> dict[str, Any]:
    words = [str(word) for word in (sys.argv[1], *command)] + ["--json"] * (command[0] != "ab")
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    return dict(json.loads(result.stdout or "{}"), error=result.stderr.strip())


def verdict(*arguments: object) -> str:
    report = ask("pipeline", *arguments)
    if report["error"]:
        return f"refused: {report['error']}"
    return f"bound: {report['reason']}" if "reason" in report else "offset"


def print_statistics(stage: str, pipelines: list[list[object]]) -> None:
    totals = []
    with tempfile.TemporaryDirectory() as folder:
        for path, options in PATHS.items():
            modules = [Path(folder, f"{path}-{i}", f"{stage}.spv") for i in range(len(pipelines))]
            for arguments, module in zip(pipelines, modules):
                ask("pipeline", *arguments, *options, "-o", module.parent)
            totals.append(ask("ab", *modules, "-s", "source", "--json=-")["comparisons"][0])

    for path, side in zip(list(PATHS)[1:], totals[1:]):
        print(f"{stage}, {totals[0]['items']} and {side['items']} distinct: bound -> {path}")
        for name in "Instrs", "VGPRs", "MaxWaves", "SMEM", "VMEM":
            before, after = (one["totals"][name]["after"] for one in (totals[0], side))
            print(f"   {name}: {before} -> {after} ({after / before - 1:+.1%})")


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, end="", file=sys.stderr)
        return 2

    stages: dict[str, list[Path]] = {"vertex": [], "pixel": []}
    for shader in ask("info", sys.argv[2])["shaders"]:
        if shader.get("language") == "DXIL":
            stages.get(shader["entry_points"][0]["stage"], []).append(Path(shader["file"]))

    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(root_signature())
        option = f"--root-signature={file.name}"
        vertex = [
            verdict(path, option, *["--instance-data"] * has_instance_data(path))
            for path in stages["vertex"]
        ]
        partner = stages["vertex"][vertex.index("offset")]
        pixel = [verdict(partner, path, option) for path in stages["pixel"]]

        for stage, verdicts in ("vertex", vertex), ("pixel", pixel):
            print(f"{len(verdicts)} {stage} shaders")
            for text, count in Counter(verdicts).most_common():
                print(f"{count:6} {count / len(verdicts):6.1%}  {text}")
            fit = [path for path, text in zip(stages[stage], verdicts) if text == "offset"]
            others = [partner] if stage == "pixel" else []
            print_statistics(stage, [[*others, path, option] for path in fit])
    return 0


if __name__ == "__main__":
    sys.exit(main())
