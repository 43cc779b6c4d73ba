#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/results.py LEAPFROG [RESULTS]

Times how `ab` merges and reports made-up results: RESULTS of them (500,000), and a tenth as
many. They are four shards, with six sides. Linear growth is a ratio of 10.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).resolve().parent.parent / "examples/blur.dxil"
SIDES = ["-s", "mesa,levels,dispatch", "--gpu", "navi21,gfx1201"]
SHARDS = ["1", "2", "3", "4"]
RUNS = 3

STEPS = {
    "Merge saved runs": [f"{k}.json" for k in SHARDS],
    "Merge stores": [f"{k}.db" for k in SHARDS],
    "Merge stores into one": [*(f"{k}.db" for k in SHARDS), "--db", "new.db"],
    "Write JSON and CSV": [*(f"{k}.db" for k in SHARDS), "--json", "new.json", "--csv", "csv"],
}


def make_item(model: dict[str, Any], number: int, chance: random.Random) -> dict[str, Any]:
    """A third of the shaders differ between the sides."""
    scale, spread = chance.lognormvariate(1, 1), chance.choice([0, 0, 0.2])
    results = []
    for result in model["results"]:
        factor = scale * (1 + spread * chance.random())
        row = {
            name: round(value * factor) if isinstance(value, int) and name[0].isupper() else value
            for name, value in model["results"][0]["executables"][0].items()
        }
        time = round(result["CompileTime"] * factor)
        results.append(result | {"CompileTime": time, "executables": [row]})

    name = f"{chance.getrandbits(64):016x}"
    return model | {
        "file": f"dumps/game{number % 100}/{name}.dxil",
        "hash": name,
        "results": results,
    }


def make_shards(leapfrog: Path, folder: Path, results: int) -> None:
    run = json.loads(subprocess.check_output([leapfrog, "ab", EXAMPLE, *SIDES, "--json", "-"]))
    model, chance = run.pop("items")[0], random.Random(1)

    for k in SHARDS:
        with (folder / f"{k}.json").open("w") as file:
            header = json.dumps(run | {"shard_count": len(SHARDS), "shards": [int(k)]})
            file.write(header[:-1] + ', "items": [')
            for number in range(-(-results // (len(model["results"]) * len(SHARDS)))):
                file.write("," * bool(number) + json.dumps(make_item(model, number, chance)))
            file.write("]}")
        command = [str(leapfrog), "ab", f"{k}.json", "--db", f"{k}.db"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def measure(leapfrog: Path, folder: Path, words: list[str]) -> resource.struct_rusage:
    (folder / "new.db").unlink(missing_ok=True)
    child = subprocess.Popen([leapfrog, "ab", *words], cwd=folder, stdout=subprocess.DEVNULL)
    usage: resource.struct_rusage
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"ab {' '.join(words)} failed")
    return usage


def main() -> None:
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    leapfrog, results = Path(sys.argv[1]).resolve(), int((sys.argv[2:] or ["500000"])[0])

    with tempfile.TemporaryDirectory() as name:
        folders = [Path(name, "few"), Path(name, "many")]
        for folder, count in zip(folders, [results // 10, results]):
            folder.mkdir()
            make_shards(leapfrog, folder, count)

        print(f"| Work | CPU s for {results // 10:,} | For {results:,} | Ratio | Peak MB |")
        print("|---|---|---|---|---|")
        for step, words in STEPS.items():
            rounds = [[measure(leapfrog, folder, words) for folder in folders] for _ in range(RUNS)]
            few, many = (min(u.ru_utime + u.ru_stime for u in usages) for usages in zip(*rounds))
            peak = max(usages[1].ru_maxrss for usages in rounds) * 1024 / 1e6
            print(
                f"| {step} | {few:.2f} | {many:.2f} | {many / few:.1f} | {peak:.0f} |", flush=True
            )


if __name__ == "__main__":
    main()
