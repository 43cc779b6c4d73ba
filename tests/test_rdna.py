# SPDX-License-Identifier: MIT
"""RDNA2 programs: calls, fetch shaders, resources, lanes, and what is refused."""

import random
import subprocess

from harness import (
    CASES,
    PIXELS,
    ROUTES,
    TESTS,
    UNDRAWN,
    Skipped,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    execute,
    leapfrog,
    pack,
    prepare,
    run,
    target,
    tool,
)
from rdna.llvm import assemble
from rdna.running import (
    INPUT,
    OUTPUT,
    RAW,
    SUBGROUP_SIZE,
    check_against_simulator,
    describe,
    options,
    run_code,
    save,
)

from rdna import generator, probe

COMPILED = sorted(TESTS.glob("rdna/compiled/*"))
DATA = random.Random(0).randbytes(2048)
STORE = "v_lshlrev_b32 v9, 2, v0; buffer_store_dword v1, v9, s[4:7], 0 offen; s_endpgm"


@cases(probe.DISPATCHES, ["levels", "mesa", "dispatch"])
def test_probe(folder, layout, wave, size, is_odd, structurizer):
    fetch = save(folder, assemble(probe.FETCH_SHADER, wave), "fetch")
    words = [*options(wave, size, probe.USER_DATA), "--fetch", f"{probe.FETCH_ADDRESS}={fetch}"]
    code = assemble(probe.source(layout, wave, is_odd), wave)
    memory = {OUTPUT: pack("I", [probe.FILL] * probe.WORDS)}
    found = run_code(folder, code, words, 1, memory, structurizer, ROUTES[is_odd])
    assert_rows(found[OUTPUT].read("I"), probe.expected(size, is_odd))


# Those that look at other lanes. A group of 8 fits lavapipe's subgroups.
NEEDS_SUBGROUPS = {"p0014.wave32", "p0015.wave64", "p0039.wave64"}

# This one reads a lane by its number, which is beyond those 8.
NEEDS_A_WHOLE_WAVE = {"p0015.wave64"}


@cases(COMPILED)
def test_what_llvm_compiled(folder, path):
    if path.name in NEEDS_A_WHOLE_WAVE:
        raise Skipped("lavapipe has no subgroups of 64")

    data, wave = (CASES / "input.bin").read_bytes(), int(path.suffix[-2:])
    answer = CASES / f"programs/{path.stem}.expected"
    if answer.exists():
        expected = answer.read_bytes()
    else:
        expected = subprocess.check_output([tool("programs"), path.stem], input=data)

    facts = describe(path, *options(wave))
    size = SUBGROUP_SIZE if path.name in NEEDS_SUBGROUPS else 64
    memory, route = {INPUT: data, OUTPUT: 4096}, ROUTES[COMPILED.index(path) // 2 % 2]
    found = run_code(folder, path.read_bytes(), options(wave, size), 4, memory, route=route)[
        OUTPUT
    ].data
    assert facts["calls"]
    for start in range(0, 4096, 1024):
        assert found[start : start + 16 * size] == expected[start : start + 16 * size]


def test_few_of_those_need_subgroups(folder):
    facts = {path.name: describe(path, *options(path.suffix[-2:])) for path in COMPILED}
    assert {name for name in facts if "needs_subgroups" in facts[name]} == NEEDS_SUBGROUPS


@cases(range(60))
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
        "is run or not",
    ),
    (
        "s_mov_b32 s10, exec_lo; v_cmpx_eq_u32 3, v0; v_mov_b32 v2, 9; v_readfirstlane_b32 s9, v2;"
        "s_mov_b32 exec_lo, s10; v_add_nc_u32 v1, s9, v1",
        "takes a number",
    ),
    (
        "v_writelane_b32 v1, 7, 0; s_cmp_eq_u32 s8, 0; s_cbranch_scc1 x; v_writelane_b32 v1, 7, 3;"
        "x: v_readlane_b32 s9, v1, 3; v_add_nc_u32 v1, s9, v1",
        "reads another lane",
    ),
    (
        "ds_write_b32 v9, v1; v_xor_b32 v8, 4, v9; ds_read_b32 v1, v8; s_waitcnt 0",
        "without a barrier",
    ),
    (
        "s_mov_b32 s9, 0; s_mov_b32 s10, exec_lo; v_cmpx_eq_u32 3, v0; "
        "s_cbranch_execz x; s_mov_b32 s9, -1;"
        "x: s_mov_b32 exec_lo, s10; v_cndmask_b32 v1, 5, v1, s9",
        "takes a mask",
    ),
    (
        "v_mov_b32 v2, 1; s_mov_b32 s10, exec_lo; v_cmpx_eq_u32 0, v0; v_mov_b32 v2, 7;"
        "s_mov_b32 exec_lo, s10; v_readfirstlane_b32 s9, v2; v_add_nc_u32 v1, s9, v1",
        "reads another lane",
    ),
]
LOAD = "v_lshlrev_b32 v9, 2, v0; buffer_load_dword v1, v9, s[0:3], 0 offen; s_waitcnt 0"


@cases(LOOKS)
def test_looking_at_other_lanes_needs_subgroups(folder, source, cause):
    code = assemble(f"{LOAD}; {source}; {STORE}")
    assert cause in check_against_simulator(folder, code, 32, DATA, 256)

    words = [save(folder, code), *options()]
    assert (
        "note: each wave of 32 lanes must run as one subgroup"
        in leapfrog("compile", *words, "-o", "-").stderr
    )
    buffers = ["--buffer", "zeros:1024"] * 2
    assert_refused(leapfrog("run", *words, "--cpu", *buffers, status=1), "has no waves of 32 lanes")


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


def test_a_link_has_the_whole_address(folder):
    code = assemble(
        "s_call_b64 s[10:11], f; v_mov_b32 v1, s10; v_mov_b32 v2, s11; "
        "buffer_store_dwordx2 v[1:2], off, s[4:7], 0;"
        "s_setpc_b64 s[0:1]; f: s_swappc_b64 null, s[10:11]"
    )
    found = run_code(folder, code, [*options(), "--address", "0x1234fffffffc"], 1, {OUTPUT: 8})
    assert found[OUTPUT].read("Q") == [0x1235_0000_0000]


TABLE = 0x5_0000_1000
VERTEX = """s_swappc_b64 s[6:7], s[0:1]; exp pos0 v4, v5, v6, v7 done
    exp param0 v8, v9, v10, v11; s_endpgm"""
FETCH = """s_load_dwordx8 s[8:15], s[2:3], 0; s_call_b64 s[16:17], colour
    buffer_load_format_xyzw v[4:7], v0, s[8:11], 0 idxen; s_setpc_b64 s[6:7]
    colour: buffer_load_format_xyzw v[8:11], v3, s[12:15], 0 idxen; s_setpc_b64 s[16:17]"""
PIXEL = (
    "#version 450\nlayout(location = 0) in vec4 c; layout(location = 0) out vec4 o; "
    "void main() { o = c; }"
)


def vertex_options(folder, fetch=FETCH, address=probe.FETCH_ADDRESS):
    """Positions are two floats. Colours are four bytes, in the order BGRA, by instance."""
    descriptors = [
        INPUT,
        8 << 16,
        5,
        0x11000FAC | 64 << 12,
        OUTPUT,
        4 << 16,
        6,
        0x11000F2E | 56 << 12,
    ]
    return [
        *options(words=[*probe.USER_DATA, TABLE & 0xFFFFFFFF, TABLE >> 32]),
        *("--fetch", f"{address:#x}={save(folder, assemble(fetch), 'fetch')}"),
        *("--memory", f"{TABLE:#x}={save(folder, pack('I', descriptors), 'table')}"),
    ]


@cases(["levels", "mesa", "dispatch"], ROUTES)
def test_a_vertex_shader_with_a_fetch_shader(folder, structurizer, route):
    """The runner draws from vertex 2, as instance 5."""
    module = prepare(
        folder, save(folder, assemble(VERTEX)), structurizer, route, *vertex_options(folder)
    )
    run("glslangValidator", "--stdin", "-V", "-S", "frag", input=PIXEL, cwd=folder)
    colours = buffer(bytes(20) + bytes([51, 102, 255, 204]))
    corners = buffer(pack("f", [9, 9, 9, 9, -1, -1, 0.8, -1, -1, 0.8]))

    canvas = target()
    execute(
        folder,
        ["draw", f"{module},{folder}/frag.spv", 3],
        [canvas, colours, corners],
        structurizer,
        route,
    )
    rows = [[1, 0.4, 0.2, 0.8] if x + y < 3 else UNDRAWN for x, y in PIXELS]
    assert_rows(canvas.read("f"), rows, tolerance=1e-6)


@cases(
    [
        ("", FETCH, 0x7000, "no fetch shader is given for the address 0x1234567800"),
        ("s_add_u32 s0, s0, 0;", FETCH, probe.FETCH_ADDRESS, "nor unmodified user data"),
        (
            "",
            "s_mov_b64 s[8:9], s[6:7]; s_setpc_b64 s[8:9]",
            probe.FETCH_ADDRESS,
            "another pair than its link",
        ),
        ("", "s_setpc_b64 s[2:3]", probe.FETCH_ADDRESS, "a pair that does not hold the link"),
        ("", "s_endpgm", probe.FETCH_ADDRESS, "must return"),
        ("s_mov_b32 s2, 64;", FETCH, probe.FETCH_ADDRESS, "give the memory that holds it"),
    ]
)
def test_a_fetch_shader_that_is_not_linked(folder, before, fetch, address, cause):
    words = [save(folder, assemble(before + VERTEX)), *vertex_options(folder, fetch, address)]
    assert_refused(leapfrog("compile", *words, "-o", folder / "out", status=1), cause)


def test_a_jump_to_a_plain_address(folder):
    code = assemble(
        f"s_mov_b64 s[10:11], 0x1010; s_setpc_b64 s[10:11]; s_endpgm; v_mov_b32 v1, 7; {STORE}"
    )
    found = run_code(folder, code, [*options(), "--address", "0x1000"], 1, {OUTPUT: 256})
    assert found[OUTPUT].read("I") == [7] * 64


def test_descriptors_in_memory(folder):
    code = assemble(
        f"s_load_dwordx2 s[10:11], s[0:1], 8; s_call_b64 s[20:21], f; v_mov_b32 v1, 5; {STORE};"
        "f: s_load_dwordx4 s[4:7], s[10:11], 16; s_setpc_b64 s[20:21]"
    )
    memory = {
        INPUT: 16,
        "by byte 8 of binding 0": pack("I", [0] * 4 + [OUTPUT, 0, 8, RAW]),
        "by byte 16 of binding 1": 12,
    }
    assert run_code(folder, code, options(), 1, memory)["by byte 16 of binding 1"].read("I") == [
        5,
        5,
        0,
    ]

    text = leapfrog("info", folder / "program", *options()).stdout
    assert (
        "0x8 calls 0x20, at depth 1" in text and "0x10000: storage buffer, set 0, binding 0" in text
    )


DOUBLING = "".join(
    f"f{i}: s_call_b64 s[{2 * i + 10}:{2 * i + 11}], f{i + 1}; "
    f"s_call_b64 s[{2 * i + 10}:{2 * i + 11}], f{i + 1};"
    f"s_setpc_b64 s[{2 * i + 8}:{2 * i + 9}];"
    for i in range(30)
)


@cases(
    [
        (
            "f: s_cbranch_scc0 x; s_call_b64 s[10:11], f; x: s_endpgm",
            "s_call_b64 at 0x4 is reached again before it returns: recursion",
        ),
        (
            "s_load_dwordx2 s[10:11], s[0:1], 0; s_swappc_b64 s[30:31], s[10:11]",
            "s_swappc_b64 at 0x8 has an unknown target",
        ),
        (
            "s_getpc_b64 s[10:11]; s_add_u32 s10, s10, s8; s_setpc_b64 s[10:11]",
            "s_setpc_b64 at 0x8 has an unknown target",
        ),
        (
            "s_call_b64 s[10:11], f; s_endpgm; f: s_mov_b64 s[10:11], 64; s_setpc_b64 s[10:11]",
            "does not hold the link",
        ),
        (".long 0xbb0b0000; s_endpgm", "s_call_b64 at 0x0 has an odd link pair, s[11:12]"),
        ("s_cbranch_scc0 1; s_mov_b32 s9, 0xbf810000; s_endpgm", "0x8, which is a literal"),
        ("s_mov_b32 s9, 0xbf810000; s_branch -2", "0x4, which is a literal"),
        ("s_mov_b64 s[10:11], 8; s_setpc_b64 s[10:11]; s_endpgm", "address is not given"),
        ("v_readfirstlane_b32 s10, v1; s_setpc_b64 s[10:11]", "unknown target"),
        ("s_nop 0", "runs off its end at 0x4"),
        (".long 0xbe8903ff", "runs off its end at 0x4"),
        ("s_call_b64 s[10:11], -9", "off the end of the code"),
        (
            "s_nop 0; global_load_dword v0, v[0:1], off",
            "0xdc308000 at 0x4 is not translated: its encoding is FLAT",
        ),
        ("v_add_f64 v[0:1], v[0:1], v[0:1]", "its encoding is VOP3, and its opcode 0x164"),
        ("v_mov_b32 v0, v1 row_shl:1", "uses DPP"),
        (
            "s_mov_b32 s0, s8; buffer_load_dword v0, off, s[0:3], 0; s_endpgm",
            "does not follow from the user data",
        ),
        ("exp mrt0 v0, v0, v0, v0; s_endpgm", "has the target 0"),
        (f"{DOUBLING} f30: s_setpc_b64 s[68:69]", "a copy of each callee"),
    ]
)
def test_refusal(folder, source, cause):
    result = leapfrog(
        "compile", save(folder, assemble(source)), *options(), "-o", folder / "out", status=1
    )
    assert_refused(result, cause)
    assert not (folder / "out").exists()
