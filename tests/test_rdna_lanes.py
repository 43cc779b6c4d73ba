# SPDX-License-Identifier: MIT
"""RDNA2's lanes: when they run apart, and that they are right either way."""

import random
import re

from harness import assert_refused, cases, describe, disassemble, leapfrog, structurize, thinned
from rdna.llvm import assemble
from rdna.running import LOAD, OUTPUT, STORE, check_against_simulator, options, run_code, save

from rdna import generator, sequences

DATA = random.Random(0).randbytes(2048)


@cases(thinned(range(60)))
def test_random_program(folder, seed):
    wave, looks_at_lanes = 32 << seed % 2, seed % 3 == 0
    code = assemble(generator.generate(seed, wave, looks_at_lanes), wave)
    how = {"structurizer": ["levels", "levels", "levels", "mesa", "dispatch"][seed % 5]}
    cause = check_against_simulator(folder, code, wave, DATA, 2048, groups=2, **how)
    assert looks_at_lanes or not cause, cause


LOOKS = [
    ("v_readfirstlane_b32 s9, v1; v_mov_b32 v1, s9", "reads another lane"),
    ("v_cmp_gt_i32 vcc_lo, 0, v1; v_mov_b32 v1, vcc_lo", "takes a number"),
    ("v_cmp_eq_u32 vcc_lo, 3, v0; s_cbranch_vccz x; v_not_b32 v1, v1; x:", "is a vote"),
    (
        "v_cmpx_eq_u32 3, v0; s_cbranch_execz x; s_mov_b32 exec_lo, 255; v_not_b32 v1, v1; x:",
        "is taken or not",
    ),
    (
        "v_mov_b32 v2, v0; s_mov_b32 s10, exec_lo; v_cmpx_eq_u32 3, v0; v_mov_b32 v2, 9;"
        " v_readfirstlane_b32 s9, v2;"
        "s_mov_b32 exec_lo, s10; v_add_nc_u32 v1, s9, v1",
        "reads another lane",
    ),
    (
        "v_writelane_b32 v1, 7, 0; s_cmp_eq_u32 s8, 0; s_cbranch_scc1 x; v_writelane_b32 v1, 7, 3;"
        "x: v_readlane_b32 s9, v1, 3; v_add_nc_u32 v1, s9, v1",
        "reads another lane",
    ),
    (
        "v_cmpx_gt_u32 40, v0; s_cbranch_execz x; ds_write_b32 v9, v1; v_xor_b32 v8, 4, v9;"
        "ds_read_b32 v1, v8; s_waitcnt 0; x:",
        "without a barrier",
    ),
    (
        "s_mov_b32 s9, 0; s_mov_b32 s10, exec_lo; v_cmpx_eq_u32 3, v0; "
        "s_cbranch_execz x; s_mov_b32 s9, -1;"
        "x: s_mov_b32 exec_lo, s10; v_cndmask_b32 v1, 5, v1, s9",
        "is taken or not",
    ),
    (
        "v_mov_b32 v2, 1; s_mov_b32 s10, exec_lo; v_cmpx_eq_u32 0, v0; v_mov_b32 v2, 7;"
        "s_mov_b32 exec_lo, s10; v_readfirstlane_b32 s9, v2; v_add_nc_u32 v1, s9, v1",
        "reads another lane",
    ),
]


@cases(LOOKS)
def test_lanes_that_look_at_others_run_as_a_wave(folder, source, cause):
    code = assemble(f"{LOAD}; {source}; {STORE}")
    assert cause in check_against_simulator(folder, code, 32, DATA, 256)


@cases(
    [
        ([], False),
        (["--subgroup-sizes", "8,64"], False),
        (["--subgroup-sizes", "32"], True),
        (["--subgroups"], True),
    ]
)
def test_a_wave_is_a_subgroup_only_if_one_fits(folder, how, is_subgroup):
    words = [save(folder, assemble(f"{LOAD}; {LOOKS[0][0]}; {STORE}")), *options(), *how]
    note = leapfrog("compile", *words, "-o", "-").stderr
    assert ("note: each wave of 32 lanes must run as one subgroup" in note) == is_subgroup
    assert ("needs_subgroups" in describe(*words)) == is_subgroup
    assert ("emulated in shared memory" in leapfrog("info", *words).stdout) != is_subgroup

    result = leapfrog(
        "run", *words, "--cpu", *["--buffer", "zeros:1024"] * 2, status=int(is_subgroup)
    )
    if is_subgroup:
        assert_refused(result, "has no waves of 32 lanes")


@cases(
    [
        (
            "v_mov_b32 v1, 10; v_mov_b32 v2, 20; v_cmp_gt_u32 vcc_lo, 4, v0;"
            "s_and_saveexec_b32 s10, vcc_lo; v_mov_b32 v1, v2; s_mov_b32 exec_lo, s10;"
            "v_readfirstlane_b32 s9, v1; v_mov_b32 v1, s9",
            [20] * 8,
        ),
        (
            "v_mov_b32 v2, 0; v_cmp_gt_u32 vcc_lo, 4, v0; v_writelane_b32 v2, vcc_lo, 0;"
            "v_mov_b32 v1, v2",
            [15] + [0] * 7,
        ),
    ]
)
def test_what_only_looks_like_a_spill(folder, source, expected):
    found = run_code(folder, assemble(f"{source}; {STORE}"), options(32, 8), 1, {OUTPUT: 32})
    assert found[OUTPUT].read("I") == expected


@cases([[], ["--subgroups"]], ["", LOOKS[0][0]])
def test_a_lane_s_bit_is_not_taken_as_a_bit_field(folder, how, look):
    """NVIDIA's driver miscompiles that."""
    code = assemble(f"{LOAD}; v_cndmask_b32 v1, 5, v1, s8; {look}; {STORE}")
    module = structurize(folder, save(folder, code), "levels", *options(), *how)
    assert not re.search(r"OpBitFieldUExtract .* %uint_1$", disassemble(module), re.MULTILINE)


@cases([32, 64])
def test_lanes_that_count_in_lds(folder, wave):
    """Each wave has a counter of its own, and each lane a word."""
    exec_ = "exec_lo" if wave == 32 else "exec"
    source = f"""{LOAD}; v_readfirstlane_b32 s9, v9; s_mov_b32 m0, s9; s_nop 0
        ds_write_addtid_b32 v1; s_waitcnt 0
        v_cmpx_gt_i32 0, v1; ds_append v2; ds_consume v3 offset:4; ds_append v4
        s_mov_b{wave} {exec_}, -1; ds_read_addtid_b32 v5; s_waitcnt 0
        v_cmp_gt_i32 vcc{exec_[4:]}, 0, v1; v_add3_u32 v2, v2, v3, v4
        v_cndmask_b32 v1, 0, v2; v_xor_b32 v1, v1, v5; {STORE}"""
    assert check_against_simulator(folder, assemble(source, wave), wave, DATA, 256)


@cases([([], 1), (["COMPUTE_PGM_RSRC1=0xc0002", "COMPUTE_PGM_RSRC3=1"], 0)])
def test_only_the_registers_say_that_a_vgpr_is_shared(folder, registers, status):
    move = "v_mov_b32 {}, {} quad_perm:[0,1,2,3] row_mask:{};"
    source = move.format("v12", "v0", 12) + "v_mov_b32 v1, 0;" + move.format("v1", "v12", 3)
    code = assemble(source + STORE, 64)
    words = [*options(64), *(f"--register={register}" for register in registers)]
    result = leapfrog("compile", save(folder, code), *words, "-o", "-", status=status)
    if status:
        assert_refused(result, "v_mov_b32 at 0xc may read a shared VGPR", "COMPUTE_PGM_RSRC3")
    else:
        found = run_code(folder, code, words, 1, {OUTPUT: 256})[OUTPUT].read("I")
        assert found == [*range(32, 64)] + [0] * 32


def test_waves_may_wait_at_different_barriers(folder):
    source = f"""s_bitcmp0_b32 s8, 6; v_lshlrev_b32 v9, 2, v0; s_cbranch_scc1 first
        s_barrier; ds_read_b32 v1, v9; s_waitcnt 0; {STORE}
        first: ds_write_b32 v9, v0 offset:128; s_waitcnt 0; s_barrier; s_endpgm"""
    words = [*options(), "--register", "COMPUTE_PGM_RSRC2=0x400"]
    found = run_code(folder, assemble(source), words, 1, {OUTPUT: 256})[OUTPUT].read("I")
    assert found == [0] * 32 + [*range(32)]
    assert "different barriers" in describe(folder / "program", *words)["runs_as_waves"]


@cases(thinned(range(6)))
def test_random_sequences(folder, seed):
    counts = sequences.check_batch(folder, seed)
    assert counts["apart"] > 20 and counts.total() == sequences.BATCH_SIZE


@cases(
    [
        "v_mbcnt_lo_u32_b32 v2, -1, 0; v_mbcnt_hi_u32_b32 v1, -1, v2",
        "v_mov_b32 v2, s8; v_readfirstlane_b32 s9, v2; v_add_nc_u32 v1, s9, v1",
        "v_writelane_b32 v1, 77, 35; v_writelane_b32 v1, s2, s8",
        "v_cmp_eq_u32 vcc, 1, s8; s_cbranch_vccz x; v_not_b32 v1, v1; x:",
        # A table of jumps.
        "s_and_b32 s9, s8, 3; s_getpc_b64 s[10:11]; s_lshl2_add_u32 s9, s9, 16; "
        "s_add_u32 s10, s10, s9;"
        "s_addc_u32 s11, s11, 0; s_setpc_b64 s[10:11];" + "v_add_nc_u32 v1, 1, v1;" * 3,
    ],
)
def test_what_each_lane_can_do_alone(folder, source):
    store = STORE.replace("v_lshlrev_b32 v9, 2, v0", "v_lshl_add_u32 v9, s8, 8, v9")
    code = assemble(f"{LOAD}; {source}; {store}", 64)
    assert not check_against_simulator(folder, code, 64, DATA, 1024, groups=4)
