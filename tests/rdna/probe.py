# SPDX-License-Identifier: MIT
"""The probe: 42 dispatches of 512 words. Each lane stores four, and the rest keep their fill."""

import itertools

FILL, WORDS = 0xA5A5A5A5, 512
FETCH_ADDRESS = 0x12_3456_7800

# The callee builds the descriptor in s[4:7], and works on the caller's registers.
CALLEE = """s_mov_b32 s4, 0x20000; s_mov_b32 s5, 0; s_movk_i32 s6, 2048; s_mov_b32 s7, 0x31016fac
    v_mad_u32_u24 v2, v0, 3, s12; s_add_u32 s12, s12, 100; s_cmp_eq_u32 s12, 107"""

SWAP = """s_getpc_b64 s[20:21]; here: s_add_u32 s20, s20, callee - here; s_addc_u32 s21, s21, 0
    s_swappc_b64 s[20:21], s[20:21]"""
RETURN = "s_setpc_b64 s[20:21]"
OVER = f"s_branch rest; callee: {CALLEE}; {RETURN}; rest:"

# What comes before the caller's stores, and what after its end.
LAYOUTS = {
    "forward-swappc": (f"{SWAP}; {OVER}", ""),
    "forward-call": (f"s_call_b64 s[20:21], callee; {OVER}", ""),
    "backward-call": (f"{OVER} s_call_b64 s[20:21], callee", ""),
    "after-endpgm": (SWAP, f"callee: {CALLEE}; {RETURN}"),
    "nested": (
        SWAP,
        f"callee: s_call_b64 s[104:105], inner; {RETURN}; inner: {CALLEE}; s_setpc_b64 s[104:105]",
    ),
    "fetch": ("s_swappc_b64 s[20:21], s[0:1]", ""),
}
FETCH_SHADER = f"{CALLEE}; {RETURN}"
USER_DATA = [FETCH_ADDRESS & 0xFFFFFFFF, FETCH_ADDRESS >> 32]

DISPATCHES = [
    (layout, wave, size, is_odd)
    for layout, size, is_odd in itertools.product(LAYOUTS, (32, 64, 128), (False, True))
    for wave in ((32, 64) if layout == "fetch" else (32,))
]


def source(layout, wave, is_odd):
    before, after = LAYOUTS[layout]
    halves = ["exec_lo", "exec_hi"][: wave // 32 * is_odd]
    return f"""{";".join(f"s_and_b32 {half}, {half}, 0xaaaaaaaa" for half in halves)}
        s_mov_b32 s12, 7; v_add_nc_u32 v1, 1000, v0; {before}
        s_cselect_b32 s13, 11, 22; v_mov_b32 v3, s12; v_mov_b32 v4, s13; v_lshlrev_b32 v5, 4, v0
        buffer_store_dwordx4 v[1:4], v5, s[4:7], 0 offen; s_endpgm; {after}; .long 0xffffffff"""


def expected(size, is_odd):
    return [
        [1000 + lane, 3 * lane + 7, 107, 11] if lane < size and lane % 2 >= is_odd else [FILL] * 4
        for lane in range(WORDS // 4)
    ]
