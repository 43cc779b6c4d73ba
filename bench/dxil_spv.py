#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Compares us with dxil-spirv through its own interface, with bindings like vkd3d-proton's.

A shader counts if both translate it without help, and RADV compiles both results. Its time is
the shortest of five alternating runs.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = 5


def translate(program: Path, files: list[Path], folder: Path, real: Path | None) -> list[str]:
    env = {key: text for key, text in os.environ.items() if "LEAPFROG_DXIL_SPV" not in key}
    if real:
        env.update(LEAPFROG_DXIL_SPV="real", LEAPFROG_DXIL_SPV_REAL=str(real.resolve()))
    folder.mkdir(exist_ok=True)
    result = subprocess.run([program, folder, *files], env=env, capture_output=True, check=False)
    times = result.stdout.decode().split()
    if result.returncode or set(times) == {"failed"}:
        sys.exit(f"{folder.name} did not translate them: {result.stderr.decode()[-500:]}")
    return times


def compare_code(options: argparse.Namespace, files: list[Path], folder: Path, gpu: str) -> None:
    command = [options.leapfrog, "ab", "--gpu", gpu, "-s", "source", "--json", "-"]
    for side in "theirs", "ours":
        command += ["--side", side, "--input", str(folder / side)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    if not output:
        sys.exit("ab gave no report")

    rows: list[tuple[int, int, str]] = []
    for item in json.loads(output)["items"]:
        if all(result.get("executables") for result in item["results"]):
            counts = [sum(e["Instrs"] for e in r["executables"]) for r in item["results"]]
            rows.append((counts[0], counts[1], files[int(Path(item["file"]).stem)].name))
    theirs, ours = sum(row[0] for row in rows), sum(row[1] for row in rows)
    print(
        f"   {gpu}, {len(rows)} shaders:",
        f"{ours} instructions against {theirs}, {ours / theirs:.3f};",
        f"{sum(b < a for a, b, _ in rows)} better, {sum(b > a for a, b, _ in rows)} worse",
    )
    for before, after, name in sorted(rows, key=lambda row: row[0] - row[1])[: options.worst]:
        print(f"      {name}: {before} -> {after}")


def compare(options: argparse.Namespace, corpus: Path, folder: Path) -> None:
    files = sorted(corpus.rglob("*.dxil"))
    sides = [("theirs", options.real), ("ours", None)] * RUNS
    runs = [translate(options.program, files, folder / name, real) for name, real in sides]
    both = [
        (min(map(int, times[0::2])), min(map(int, times[1::2])))
        for times in zip(*runs)
        if "failed" not in times
    ]
    before, after = (sum(times) / 1e6 for times in zip(*both))
    print(
        f"{corpus.name}, {len(both)} of {len(files)}:",
        f"{after:.0f} ms against {before:.0f} ms, {after / before:.3f}",
        flush=True,
    )
    for gpu in filter(lambda name: name != "none", options.gpu.split(",")):
        compare_code(options, files, folder, gpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="bench/convert, of an optimized build")
    parser.add_argument("real", type=Path, help="the real dxil-spirv, as a shared library")
    parser.add_argument("corpus", nargs="+", type=Path, help="folders of *.dxil")
    parser.add_argument("--gpu", default="navi21", help="the chips to simulate, or none")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="list the worst losses")
    parser.add_argument("--leapfrog", default=str(ROOT / "leapfrog"), metavar="PROGRAM")
    options = parser.parse_args()

    for corpus in options.corpus:
        if not any(corpus.rglob("*.dxil")):
            parser.error(f"{corpus} has no DXIL")
        with tempfile.TemporaryDirectory() as folder:
            compare(options, corpus, Path(folder))


if __name__ == "__main__":
    main()
