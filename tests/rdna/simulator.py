# SPDX-License-Identifier: MIT
"""Runs machine code in the simulator, through tools/simulate.c."""

import re

from harness import pack, run, tool

COUNTS = ["VALU", "SALU", "VMEM", "SMEM", "LDS", "branches", "others", "lanes", "reached", "ns"]

# To nearest, and with the denormals of halves and doubles, as RADV has it by default.
USUAL_MODE = 0xC0

RAW = 0x31016FAC  # a descriptor's last word, with bounds in bytes


def launch(folder, code, wave, user_data, memory, local_size=64, groups=1, **options):
    """`memory` has bytes by address, which are replaced by what the code leaves there."""
    mode, steps = options.pop("mode", USUAL_MODE), options.pop("steps", 10**7)
    files = {address: folder / f"memory-{address:x}" for address in memory}
    (folder / "code").write_bytes(code)
    for address, file in files.items():
        file.write_bytes(memory[address])

    words = [wave, local_size, groups, ",".join(map(str, user_data)), mode, steps]
    mappings = [f"{address}={file}" for address, file in files.items()]
    result = run(tool("simulate"), folder / "code", *words, *mappings, **options)
    memory.update({address: file.read_bytes() for address, file in files.items()})
    return result


def counts_of(result):
    return dict(zip(COUNTS, map(int, result.stdout.split())))


def read_listing(listing):
    """Each instruction of `--emit isa`, as its text and its words."""
    rows = []
    for line in listing.splitlines():
        if repeats := re.match(r"\t\(then repeated (\d+) times", line):
            rows += rows[-1:] * int(repeats[1])
        elif found := re.fullmatch(r"\t(.*?) *;((?: [0-9a-f]{8})+)", line):
            rows.append((found[1], [int(word, 16) for word in found[2].split()]))
    return rows


def launch_case(folder, rows, wave, data, output_size, groups=4, **options):
    """Runs RADV's code for a shader of cases/, if it needs no scratch memory.

    Its set's address is in s2, and the group's number in s3. Returns the result and the output.
    """
    descriptors, source, target = 0x8000_0000_1000, 0x10000, 0x20000
    memory = {
        descriptors: pack("I", [source, 0, len(data), RAW, target, 0, output_size, RAW]),
        source: data,
        target: bytes(output_size),
    }
    code = pack("I", [word for _, words in rows for word in words])
    user_data = [0, 0, descriptors & 0xFFFFFFFF]
    return launch(folder, code, wave, user_data, memory, groups=groups, **options), memory[target]
