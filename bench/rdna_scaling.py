#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/rdna_scaling.py LEAPFROG

Times a whole `compile --from rdna2` for three kinds of code at two lengths. Linear growth is a
ratio of 10. It needs GNU time, and LLVM's assembler.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from scaling import print_row

PIECES = 300
USER_DATA = "0x10000,0,1024,0x31016fac,0x20000,0,4096,0x31016fac"

START = "v_lshlrev_b32 v9, 2, v0; buffer_load_dword v1, v9, s[0:3], 0 offen; s_waitcnt 0"
END = "buffer_store_dword v1, v9, s[4:7], 0 offen; s_endpgm"

# A loop that lanes leave one by one, with a branch in it. Each piece has its own labels.
LOOP = """s_mov_b32 s20, exec_lo; v_and_b32 v2, 7, v1
    again#: v_cmp_gt_i32 vcc_lo, 0, v1; s_and_saveexec_b32 s21, vcc_lo; s_cbranch_execz skip#
    v_and_b32 v3, 1020, v1; buffer_load_dword v3, v3, s[0:3], 0 offen; s_waitcnt 0
    v_xor_b32 v1, v1, v3; skip#: s_mov_b32 exec_lo, s21; v_mul_lo_u32 v1, 0x9e3779b1, v1
    v_add_nc_u32 v2, -1, v2; v_cmpx_le_i32 0, v2; s_cbranch_execnz again#; s_mov_b32 exec_lo, s20"""

FAMILIES = {
    "Loops, with lanes apart": LOOP,
    "Loops, as an emulated wave": f"{LOOP}; v_readlane_b32 s22, v1, 5; v_add_nc_u32 v1, s22, v1",
    "Calls": f"s_call_b64 s[30:31], f#; s_branch on#; f#: {LOOP}; s_setpc_b64 s[30:31]; on#:",
}


def write_code(piece: str, count: int, path: Path) -> None:
    source = ";".join([START, *(piece.replace("#", str(i)) for i in range(count)), END])
    assemble = ["llvm-mc-19", "-triple=amdgcn", "-mcpu=gfx1030", "-filetype=obj", "-o", str(path)]
    subprocess.run(assemble, input=source.replace(";", "\n"), text=True, check=True)
    subprocess.run(["llvm-objcopy-19", f"--dump-section=.text={path}.raw", path], check=True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)

    print("| Code | KiB | CPU ms | Ratio | Peak MiB | Ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, piece in FAMILIES.items():
            commands, sizes = [], []
            for count in (PIECES, 10 * PIECES):
                write_code(piece, count, Path(folder, str(count)))
                code = Path(folder, f"{count}.raw")
                options = ["--from", "rdna2", "--user-data", USER_DATA, "-o", os.devnull]
                commands.append([sys.argv[1], "compile", str(code), *options])
                sizes.append(code.stat().st_size >> 10)

            print_row(f"| {name} | {sizes[0]} → {sizes[1]} |", commands)


if __name__ == "__main__":
    main()
