#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Compares RADV's instructions for whole corpora, shader by shader.

DXIL is compared with what another translator makes of it, and with `mesa`. SPIR-V is compared
with `source`.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HINTS = b"NonSemantic.FROG.ControlFlowHints"

# A shader of more than so many instructions should not be worse than this.
LARGE, LIMIT = 200, 1.05

Executables = list[dict[str, Any]]


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder

    def compile(self, files: dict[Path, Path], structurizer: str, gpu: str) -> dict[Path, Any]:
        """`files` has the module for each shader. One that fails is left out."""
        if not files:
            return {}
        command = [self.options.leapfrog, "ab", *files.values(), "-s", structurizer, "--gpu", gpu]
        env = {"LEAPFROG_MESA_ASSERTS": "0", **os.environ}
        output = subprocess.run([*command, "--json=-"], env=env, capture_output=True, check=False)
        results = {
            name: item["results"][0].get("executables")
            for item in json.loads(output.stdout)["items"]
            for name in (item["file"], *item["copies"])
        }
        return {
            shader: found for shader, file in files.items() if (found := results.get(str(file)))
        }

    def translate_by_peer(self, shaders: list[Path]) -> dict[Path, Path]:
        """Libraries are left out, because a peer may take only one of their entry points."""
        command = [self.options.leapfrog, "info", "--json", *shaders]
        described = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        files = {
            Path(shader["file"]): self.folder / f"peer-{i}.spv"
            for i, shader in enumerate(described["shaders"])
            if len(shader.get("entry_points", [])) == 1
        }
        return {
            shader: file
            for shader, file in files.items()
            if not subprocess.run(
                [self.options.peer, shader, file], capture_output=True, check=False
            ).returncode
        }

    def without_hints(self, shaders: list[Path]) -> dict[Path, Path]:
        """Of those that have any. A driver ignores a non-semantic set that it does not know."""
        files = {}
        for i, shader in enumerate(shaders):
            command = [
                self.options.leapfrog,
                "compile",
                shader,
                "--emit",
                "unstructured",
                "-o",
                "-",
            ]
            module = subprocess.run(command, capture_output=True, check=False).stdout
            if HINTS in module:
                files[shader] = self.folder / f"plain-{i}.spv"
                files[shader].write_bytes(module.replace(HINTS, HINTS.replace(b"FROG", b"none")))
        return files

    def compare(self, corpus: Path, pattern: str, peers: list[str]) -> None:
        shaders = sorted(corpus.rglob(pattern))
        same = {shader: shader for shader in shaders}
        has_peer = pattern == "*.dxil" and shaders and self.options.peer
        theirs = self.translate_by_peer(shaders) if has_peer else {}
        plain = self.without_hints(shaders) if has_peer else {}

        for gpu in self.options.gpu.split(",") if shaders else []:
            title = f"{corpus.name} {pattern} on {gpu}, of {len(shaders)}:"
            ours = self.compile(same, "levels", gpu)
            if has_peer:
                peer = self.compile(theirs, "source", gpu)
                report(f"{title} over the peer", ours, peer)
                if plain:
                    unhinted = ours | self.compile(plain, "levels", gpu)
                    report(f"{title} without hints, over the peer", unhinted, peer)
            for name in peers:
                report(f"{title} over {name}", ours, self.compile(same, name, gpu))


def form(executables: Executables) -> list[tuple[str, int]]:
    return [(one["name"], one["subgroup_size"]) for one in executables]


def report(title: str, ours: dict[Path, Executables], theirs: dict[Path, Executables]) -> None:
    """A pair counts only if both sides have the same stages and wave sizes."""
    pairs = {
        shader: [sum(one["Instrs"] for one in side[shader]) for side in (ours, theirs)]
        for shader in ours
        if shader in theirs and form(ours[shader]) == form(theirs[shader])
    }
    before, after = (sum(pair[i] for pair in pairs.values()) for i in (1, 0))
    over = sorted(
        (a / b, shader.name) for shader, (a, b) in pairs.items() if a > max(LARGE, LIMIT * b)
    )
    print(
        f"{title}: {len(pairs)} pairs, {after} / {before} = {after / max(before, 1):.4f};",
        f"better {sum(a < b for a, b in pairs.values())},",
        f"worse {sum(a > b for a, b in pairs.values())},",
        f"large and over {LIMIT} {len(over)}",
        *(f"(worst {ratio:.3f}, {name})" for ratio, name in over[-1:]),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+", type=Path, help="folders of *.dxil and *.spv")
    parser.add_argument("--peer", metavar="PROGRAM", help="a translator: PROGRAM IN.dxil OUT.spv")
    parser.add_argument("--gpu", default="navi21,gfx1201", metavar="CHIP,...")
    parser.add_argument("--leapfrog", default=str(ROOT / "leapfrog"), metavar="PROGRAM")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        bench = Bench(options, Path(name))
        for corpus in options.corpus:
            bench.compare(corpus, "*.dxil", ["mesa"])
            bench.compare(corpus, "*.spv", ["source"])


if __name__ == "__main__":
    main()
