#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Compares the code of `levels` with its peers', and the time that it takes to make."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from scaling import ladder

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests/cases"
INPUT = ["--buffer", str(CASES / "input.bin")]

Json = dict[str, Any]


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options

    def leapfrog(self, *words: object) -> subprocess.CompletedProcess[bytes]:
        env = {**os.environ, "LEAPFROG_MESA_ASSERTS": "0", "LP_NATIVE_VECTOR_WIDTH": "256"}
        command = [self.options.leapfrog, *map(str, words)]
        return subprocess.run(command, env=env, stdout=subprocess.PIPE, check=False)

    def ab(self, files: list[Path], structurizers: str, *words: object) -> Json:
        result = self.leapfrog("ab", *files, "-s", structurizers, *words, "--json", "-")
        if not result.stdout:
            sys.exit(result.returncode)
        run: Json = json.loads(result.stdout)
        return run

    def compare(self, title: str, files: list[Path], peers: str, gpus: str) -> None:
        run = self.ab(files, f"levels,{peers}", "--gpu", gpus)
        for comparison in run["comparisons"]:
            side, totals = run["sides"][comparison["after"]], comparison["totals"]
            ratios = [
                f"{name} {totals[name]['before'] / totals[name]['after']:.4f}"
                for name in ("Instrs", "SALU", "StructurizeTime", "CompileTime")
                if totals[name]["after"]
            ]
            print(
                f"{title}, {comparison['items']} of {len(files)} on {side['gpu']}:",
                f"{totals['Instrs']['before']} instructions. Over {side['structurizer']}:",
                ", ".join(ratios),
            )
            if side["structurizer"] == "mesa":
                list_losses(run, comparison)

    def compare_with_peer(self, files: list[Path], folder: Path) -> None:
        right = [file for file in files if self.peer_is_right(file, folder)]
        theirs = [folder / f"{file.stem}.spv" for file in right]
        for gpu in self.options.gpu.split(","):
            ours, peer = (
                self.ab(paths, name, "--gpu", gpu)["comparisons"][0]
                for paths, name in ((right, "levels"), (theirs, "source"))
            )
            if not ours["items"] == peer["items"] == len(right):
                sys.exit("some of those did not compile")
            ours, peer = (side["totals"]["Instrs"]["after"] for side in (ours, peer))
            print(
                f"programs DXIL, the {len(right)} that the peer gets right, on {gpu}:",
                f"{ours} instructions. Over the peer: {ours / peer:.4f}",
            )

    def peer_is_right(self, file: Path, folder: Path) -> bool:
        module = folder / f"{file.stem}.spv"
        for command in [self.options.peer, file, module], ["spirv-val", module]:
            if subprocess.run(command, capture_output=True, check=False).returncode:
                return False
        words = ["--cpu", "--groups", 4, *INPUT, "--buffer", "zeros:4096", "-o", "-"]
        output = self.leapfrog("run", module, "-s", "source", *words).stdout
        return output == file.with_suffix(".expected").read_bytes()

    def time_on_device(self, title: str, files: list[Path], peers: str) -> None:
        """Each of a group's 64 lanes writes four words."""
        groups = self.options.device_groups
        words = [
            "--run",
            "--timeout=20",
            "--groups",
            groups,
            *INPUT,
            "--buffer",
            f"zeros:{1024 * groups}",
        ]
        run = self.ab(files, f"levels,{peers}", *words)
        for comparison in run["comparisons"]:
            side, total = run["sides"][comparison["after"]], comparison["totals"]["GPUTime"]
            print(
                f"{title}, {comparison['items']} of {len(files)} on {side['gpu']}:",
                f"{total['before'] / 1e6:.2f} ms against {total['after'] / 1e6:.2f} ms.",
                f"Over {side['structurizer']}: {1 / total['ratio']:.3f}",
                f"({1 / total['high']:.3f} to {1 / total['low']:.3f})",
            )


def list_losses(run: Json, comparison: Json) -> None:
    for item in run["items"]:
        sides = [item["results"][comparison[key]] for key in ("before", "after")]
        for ours, theirs in zip(*(side.get("executables", []) for side in sides)):
            is_worse = {
                "Instrs": ours["Instrs"] > max(1.05 * theirs["Instrs"], theirs["Instrs"] + 10),
                "MaxWaves": ours["MaxWaves"] < theirs["MaxWaves"],
                "SpillSGPRs": ours["SpillSGPRs"] > theirs["SpillSGPRs"],
                "SpillVGPRs": ours["SpillVGPRs"] > theirs["SpillVGPRs"],
            }
            for name in filter(is_worse.get, is_worse):
                print(f"   worse: {Path(item['file']).name}, {name} {theirs[name]} -> {ours[name]}")


def write_ladder(folder: Path) -> Path:
    rows = (" ".join(map(str, [i, "->", *targets])) for i, targets in enumerate(ladder(3000)))
    (folder / "ladder").write_text("leapfrog-graph 1\n" + "\n".join(rows))
    return folder / "ladder"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", type=Path, help="folders of *.dxil and *.spv")
    parser.add_argument("--leapfrog", default=str(ROOT / "leapfrog"), metavar="PROGRAM")
    parser.add_argument("--peer", metavar="PROGRAM", help="a translator: PROGRAM IN.dxil OUT.spv")
    parser.add_argument("--gpu", default="navi21,gfx1201", help="the chips to simulate, or none")
    parser.add_argument("--device-groups", type=int, metavar="N", help="also time N on a device")
    parser.add_argument("--ladder", type=Path, metavar="FILE", help="instead of a plain one")
    options = parser.parse_args()

    for folder in options.corpus:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")

    bench = Bench(options)
    kinds = [("DXIL", "*.dxil", "mesa"), ("SPIR-V", "*.spv", "source,mesa")]
    with tempfile.TemporaryDirectory() as name:
        for kind, pattern, peers in kinds if options.device_groups else []:
            files = sorted(CASES.glob(f"programs/{pattern}"))
            bench.time_on_device(f"programs {kind}", files, f"{peers},dispatch")
        if options.gpu == "none":
            return

        for folder in [CASES / "programs", *options.corpus]:
            for kind, pattern, peers in kinds:
                if files := sorted(folder.rglob(pattern)):
                    bench.compare(f"{folder.name} {kind}", files, peers, options.gpu)
        bench.compare(
            "ladder",
            [options.ladder or write_ladder(Path(name))],
            "mesa",
            options.gpu.split(",")[0],
        )
        if options.peer:
            bench.compare_with_peer(sorted(CASES.glob("programs/*.dxil")), Path(name))


if __name__ == "__main__":
    main()
