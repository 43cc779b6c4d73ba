#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/rdna.py LEAPFROG [AB_OPTION...]

Compares `dispatch` with `levels` on the RDNA2 programs of the tests: in RADV, or with --run on a
device. Those that need subgroups are left out.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
GROUPS = 4096
RAW = 0x31016FAC


def main() -> int:
    if len(sys.argv) < 2:
        print(__doc__, end="", file=sys.stderr)
        return 2

    user_data = f"0x10000,0,{256 * GROUPS},{RAW},0x20000,0,{1024 * GROUPS},{RAW}"
    with tempfile.TemporaryDirectory() as folder:
        for code in sorted(TESTS.glob("rdna/compiled/*")):
            module = Path(folder, code.name)
            options = ["--from", "rdna2", "--wave", code.suffix[-2:], "--user-data", user_data]
            command = [sys.argv[1], "compile", str(code), *options, "--emit", "unstructured"]
            result = subprocess.run([*command, "-o", module], capture_output=True, check=True)
            if b"must run as one subgroup" in result.stderr:
                module.unlink()

        data = Path(folder, "input")
        data.write_bytes((TESTS / "cases/input.bin").read_bytes() * (GROUPS // 4))
        workload = [f"--groups={GROUPS}", f"--buffer={data}", f"--buffer=zeros:{1024 * GROUPS}"]
        command = [sys.argv[1], "ab", folder, "-s", "dispatch,levels", *sys.argv[2:]]
        return subprocess.run(command + workload * ("--run" in sys.argv), check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
