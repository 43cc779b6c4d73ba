# SPDX-License-Identifier: MIT
"""The simulator on its own, without a driver: what it counts, and what it is strict about."""

from harness import assert_refused, buffer, cases, pack
from rdna.llvm import assemble
from rdna.simulator import RAW, counts_of, launch

DATA, RESULTS = 0x10000, 0x20000
USER_DATA = [DATA, 0, 1024, RAW, RESULTS, 0, 1024, RAW]
STORE = "v_lshlrev_b32 v9, 2, v0; buffer_store_dword v1, v9, s[4:7], 0 offen"


def run_source(folder, source, wave=32, **options):
    memory = {DATA: pack("I", range(256)), RESULTS: bytes(1024)}
    code = assemble(f"{source}; s_endpgm", wave)
    return launch(folder, code, wave, USER_DATA, memory, **options), buffer(memory[RESULTS]).read(
        "I"
    )


def test_counts(folder):
    """Two waves in each of three groups. Lane N is in the loop N % 4 + 1 times."""
    source = """s_buffer_load_dword s9, s[0:3], 0; v_and_b32 v1, 3, v0; s_mov_b32 s10, 0
        loop: s_add_u32 s10, s10, 1; v_cmpx_le_u32 s10, v1; s_cbranch_execnz loop
        ds_write_b32 v0, v0; buffer_store_dword v0, off, s[4:7], 0; s_branch end; s_nop 0; end:"""
    counts = counts_of(run_source(folder, source, groups=3)[0])
    each = dict(VALU=5, SALU=5, VMEM=1, SMEM=1, LDS=1, branches=5, others=1, lanes=32 + 80)
    assert counts == {**{k: 6 * n for k, n in each.items()}, "reached": 10, "ns": counts["ns"]}


LOAD = "buffer_load_dword v{}, off, s[0:3], 0"
SAMPLE = "image_sample_lz v1, v[2:3], s[8:15], s[16:19] dmask:1 dim:2D"
NULL = "s_mov_b32 s11, 0"


@cases(
    [
        (
            f"{LOAD.format(1)}; v_not_b32 v2, v1",
            "v_not_b32 at 0x8 reads v1 before an s_waitcnt for buffer_load_dword at 0x0",
        ),
        (f"{LOAD.format(1)}; v_mov_b32 v1, 0", "writes v1 before"),
        (f"{LOAD.format(1)}; {LOAD.format(2)}; s_waitcnt vmcnt(1); v_not_b32 v3, v2", "reads v2"),
        (f"{LOAD.format(1)}; s_waitcnt lgkmcnt(0); {STORE}", "reads v1"),
        (f"{LOAD.format(1)}; s_mov_b32 exec_lo, 1; v_readlane_b32 s9, v1, 7", "reads v1"),
        (f"{NULL}; {LOAD.format(1)}; {SAMPLE}", "image_sample_lz at 0xc writes v1"),
        ("ds_read_b32 v1, v0; s_waitcnt vmcnt(0); v_not_b32 v1, v1", "for ds_read_b32"),
        (
            "s_load_dword s9, s[0:1]; s_load_dword s10, s[0:1]; s_waitcnt lgkmcnt(1);"
            "s_not_b32 s11, s9",
            "reads s9",
        ),
        (
            "s_load_dwordx2 s[10:11], s[0:1], 1020",
            "accesses 4 bytes at 0x10400, outside mapped memory",
        ),
        (
            "v_lshlrev_b32 v1, 5, v0; global_load_dword v1, v1, s[0:1]",
            "at 0x10400, outside mapped memory, in wave 1 of group 0,0,0",
        ),
        ("s_movk_i32 s2, 2000; buffer_store_byte v0, off, s[0:3], 0 offset:1024", "outside mapped"),
        ("s_getpc_b64 s[0:1]; buffer_store_byte v0, off, s[0:3], 0", "outside writable memory"),
        ("ds_write_b32 v0, v0 offset:32768", "at 0x8000, outside the 32768 bytes of LDS"),
        ("scratch_load_dword v1, off, off offset:8", "outside the 0 bytes"),
        ("v_mov_b32 v200, 0", "names v200, but a wave is given 128 VGPRs"),
        ("s_setpc_b64 s[0:1]", "goes to 0x10000, outside the code"),
        ("s_code_end", "past the code's end"),
        ("s_nop 0; x: s_branch x", "s_branch at 0x4 is where the bound of 1000 steps is met"),
        ("s_nop 0; s_memtime s[10:11]", "s_memtime 0xf4900280 at 0x4 is not simulated"),
        ("exp mrt0 v0, v0, v0, v0", "exp at 0x0 is not simulated"),
        ("v_mullit_f32 v0, v0, v0, v0", "at 0x0 is not simulated: its encoding is VOP3"),
    ]
)
def test_fault(folder, source, cause):
    assert_refused(run_source(folder, source, status=1, steps=1000)[0], cause)


@cases(
    [
        (f"{LOAD.format(1)} offset:20; {LOAD.format(2)}; s_waitcnt vmcnt(1)", lambda lane: 5),
        (f"{LOAD.format(1)}; {LOAD.format(1)} offset:8; s_waitcnt vmcnt(0)", lambda lane: 2),
        (f"{LOAD.format(1)} offset:4; {(LOAD.format(2) + ';') * 63}", lambda lane: 1),
        (
            f"s_mov_b32 exec_lo, 1; {LOAD.format(1)}; s_not_b32 exec_lo, exec_lo; v_mov_b32 v1, 7;"
            "s_mov_b32 exec_lo, -1; s_waitcnt vmcnt(0)",
            lambda lane: 7 * (lane % 32 != 0),
        ),
        ("ds_read_b32 v1, v0 offset:40000; s_waitcnt lgkmcnt(0)", lambda lane: 0),
        (
            "v_lshlrev_b32 v1, 2, v0; global_load_dword v1, v1, s[0:1] offset:8; s_waitcnt 0",
            lambda lane: lane + 2,
        ),
        (
            "v_mov_b32 v2, s0; v_mov_b32 v3, s1;"
            "global_atomic_add v1, v[2:3], v0, off glc; s_waitcnt 0",
            lambda lane: sum(range(lane)),
        ),
        (  # The first wave waits for the second.
            "v_cmp_gt_u32 vcc_lo, 32, v0; s_cbranch_vccnz x; buffer_store_dword v0, off, s[0:3], 0;"
            f"x: {LOAD.format(1)}; s_waitcnt 0; v_cmp_eq_u32 vcc_lo, 0, v1; s_cbranch_vccnz x",
            lambda lane: 63,
        ),
    ]
)
def test_what_is_no_fault(folder, source, expected):
    assert run_source(folder, f"{source}; {STORE}")[1][:64] == list(map(expected, range(64)))


@cases(["", "v_mov_b32 v1, s20", "v_lshlrev_b32 v1, 2, v0; ds_read_b32 v1, v1; s_waitcnt 0"])
def test_what_is_not_set_is_garbage(folder, source):
    words = run_source(folder, f"{source}; {STORE}")[1][:64]
    assert min(words) > 0xFFFF and words[0] != words[32]
