#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/rdna.py LEAPFROG [--kept FOLDER] [AB_OPTION...]

Compares `dispatch` with `levels` on RDNA2 programs: in RADV, or with --run on a device. They are
those of the tests that run with lanes apart, or else all that bench/round_trip.py --keep has left
in FOLDER.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
GROUPS = 4096
RAW = 0x31016FAC

# Of a translation. With `dispatch`, RADV takes minutes and gigabytes for the largest.
MAX_SIZE = 256 << 10

Program = tuple[str, Path, list[str]]


def own_programs(leapfrog: str) -> list[Program]:
    user_data = f"0x10000,0,{256 * GROUPS},{RAW},0x20000,0,{1024 * GROUPS},{RAW}"
    programs = []
    for code in sorted(TESTS.glob("rdna/compiled/*")):
        options = ["--from", "rdna2", "--wave", code.suffix[-2:], "--user-data", user_data]
        if b"each runs on its own" in subprocess.check_output([leapfrog, "info", code, *options]):
            programs.append((code.name, code, options))
    return programs


def kept_programs(root: Path) -> list[Program]:
    """RADV has subgroups of either size."""
    programs = []
    for module in sorted(root.glob("*/translated.spv")):
        if module.stat().st_size > MAX_SIZE:
            continue
        folder = module.parent
        stage = (folder / "stage").read_text()
        name, file = ("code", "options") if stage == "compute" else (stage, f"{stage}.options")
        options = ["--from", "rdna2", "--subgroup-sizes", "32,64"]
        programs.append((folder.name, folder / name, options + (folder / file).read_text().split()))
    return programs


def main() -> int:
    if len(sys.argv) < 2:
        print(__doc__, end="", file=sys.stderr)
        return 2

    leapfrog, *words = sys.argv[1:]
    if words[:1] == ["--kept"]:
        programs, words = kept_programs(Path(words[1])), words[2:]
    else:
        programs = own_programs(leapfrog)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "modules")
        folder.mkdir()
        for module, code, options in programs:
            command = [leapfrog, "compile", str(code), *options, "--emit", "unstructured"]
            subprocess.run([*command, "-o", folder / module], capture_output=True, check=True)

        data = Path(name, "input")
        data.write_bytes((TESTS / "cases/input.bin").read_bytes() * (GROUPS // 4))
        workload = [f"--groups={GROUPS}", f"--buffer={data}", f"--buffer=zeros:{1024 * GROUPS}"]
        command = [leapfrog, "ab", str(folder), "-s", "dispatch,levels", *words]
        return subprocess.run(command + workload * ("--run" in words), check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
