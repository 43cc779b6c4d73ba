# SPDX-License-Identifier: MIT
"""RDNA2 programs: calls, fetch shaders, and what is refused."""

import re
import subprocess

from harness import (
    CASES,
    PIXELS,
    ROUTES,
    TESTS,
    UNDRAWN,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    disassemble,
    execute,
    leapfrog,
    pack,
    prepare,
    run,
    structurize,
    target,
    thinned,
    tool,
)
from rdna.llvm import assemble
from rdna.running import (
    INPUT,
    OUTPUT,
    STORE,
    describe,
    options,
    run_code,
    run_in_subgroups,
    save,
)

from rdna import llvm, probe

COMPILED = sorted(TESTS.glob("rdna/compiled/*"))


@cases(probe.DISPATCHES, ["levels", "mesa", "dispatch"])
def test_probe(folder, layout, wave, size, is_odd, structurizer):
    fetch = save(folder, assemble(probe.FETCH_SHADER, wave), "fetch")
    words = [*options(wave, size, probe.USER_DATA), "--fetch", f"{probe.FETCH_ADDRESS}={fetch}"]
    code = assemble(probe.source(layout, wave, is_odd), wave)
    memory = {OUTPUT: pack("I", [probe.FILL] * probe.WORDS)}
    found = run_code(folder, code, words, 1, memory, structurizer, ROUTES[is_odd])
    assert_rows(found[OUTPUT].read("I"), probe.expected(size, is_odd))


@cases(thinned(COMPILED))
def test_what_llvm_compiled(folder, path):
    data, wave = (CASES / "input.bin").read_bytes(), int(path.suffix[-2:])
    answer = CASES / f"programs/{path.stem}.expected"
    if answer.exists():
        expected = answer.read_bytes()
    else:
        expected = subprocess.check_output([tool("programs"), path.stem], input=data)

    # lavapipe takes up to a minute to compile the barriers of a long program that is emulated.
    code, facts = path.read_bytes(), describe(path, *options(wave))
    if "runs_as_waves" in facts and len(code) > 7000:
        found = run_in_subgroups(folder, code, options(wave), 4, data, 4096)
    else:
        memory, route = {INPUT: data, OUTPUT: 4096}, ROUTES[COMPILED.index(path) // 2 % 2]
        found = run_code(folder, code, options(wave), 4, memory, route=route)[OUTPUT].data
    assert found == expected and facts["calls"]


def test_most_of_those_run_with_lanes_apart(folder):
    facts = [describe(path, *options(path.suffix[-2:])) for path in COMPILED]
    assert sum("runs_as_waves" not in each for each in facts) >= 54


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


BASE = 0x7_0000_1000

# A lane's input is the address to call. The callees are 64 bytes apart, from byte 256.
WATERFALL = """v_lshlrev_b32 v9, 3, v0; buffer_load_dwordx2 v[2:3], v9, s[0:3], 0 offen; s_waitcnt 0
    v_mov_b32 v1, v0; s_mov_{b} {all}, {exec}
    again: v_readfirstlane_b32 s10, v2; v_readfirstlane_b32 s11, v3
    v_cmp_eq_u64 {vcc}, s[10:11], v[2:3]; s_and_saveexec_{b} {left}, {vcc}
    s_swappc_b64 s[30:31], s[10:11]
    s_andn2_{b} {exec}, {left}, {vcc}; s_cbranch_execnz again; s_mov_{b} {exec}, {all}"""
UNIFORM_CALL = """s_buffer_load_dwordx2 s[10:11], s[0:3], 0; s_waitcnt 0; v_mov_b32 v1, v0
    s_swappc_b64 s[30:31], s[10:11]"""
CALLEES = [BASE + 256 + 64 * i for i in range(3)]


def call_each(folder, source, wave, targets, *how):
    """Returns each lane's result, which is 1,000 for each step of its callee, and the stop flag."""
    masks = ["exec_lo", "vcc_lo", "s20", "s22"]
    masks = masks if wave == 32 else ["exec", "vcc", "s[20:21]", "s[22:23]"]
    source = source.format(b=f"b{wave}", **dict(zip(["exec", "vcc", "all", "left"], masks)))
    source += f"; {STORE}; .org 256;" + "".join(
        f".balign 64; v_add_nc_u32 v1, {1000 * i}, v1; s_setpc_b64 s[30:31];" for i in (1, 2, 3)
    )
    memory = {INPUT: pack("Q", targets), OUTPUT: b"\xff" * 256, "stop flag": 16}
    found = run_code(
        folder, assemble(source, wave), [*options(wave), "--address", BASE, *how], 1, memory
    )
    return found[OUTPUT].read("i"), found["stop flag"].read("I")


def listed(targets):
    return "--targets", ",".join(map(hex, targets))


@cases([32, 64], ["list", "table"])
def test_lanes_that_call_different_targets(folder, wave, source):
    table = save(folder, pack("Q", [5, *CALLEES, 0]), "table")
    how = listed(CALLEES) if source == "list" else ["--memory", f"{TABLE}={table}"]
    targets = [CALLEES[lane * lane % 7 % 3] for lane in range(64)]
    results, flag = call_each(folder, WATERFALL, wave, targets, *how)
    assert results == [lane + 1000 * (1 + CALLEES.index(t)) for lane, t in enumerate(targets)]
    assert flag == [0] * 4


@cases([32, 64], [CALLEES[2], CALLEES[0] + 4, CALLEES[0] + (1 << 32), 0])
def test_a_target_that_is_not_listed_stops_its_lanes(folder, wave, stray):
    targets = [stray if lane % 5 == 0 else CALLEES[lane % 2] for lane in range(64)]
    results, flag = call_each(folder, WATERFALL, wave, targets, *listed(CALLEES[:2]))
    assert results == [lane + 1000 * (1 + lane % 2) if lane % 5 else -1 for lane in range(64)]
    assert [flag[0], *flag[2:]] == [1, stray & 0xFFFFFFFF, stray >> 32]
    assert llvm.disassemble((folder / "program").read_bytes(), wave)[flag[1]][0].startswith(
        "s_swappc"
    )


@cases([0, 1, 2])
def test_a_wave_that_calls_one_target(folder, index):
    results, flag = call_each(folder, UNIFORM_CALL, 32, [CALLEES[index]], *listed(CALLEES[:2]))
    assert results == [lane + 1000 * (1 + index) if index < 2 else -1 for lane in range(64)]
    assert flag[0] == (index == 2)


@cases(
    [
        (["--targets", "0x5000"], "the target 0x5000 is not a word of the code"),
        (["--register", "SPI_PS_INPUT=1"], '"SPI_PS_INPUT" is not among the registers'),
        (["--register", "SPI_BARYC_CNTL"], "--register takes NAME=VALUE"),
        (["--register", "SPI_BARYC_CNTL=1"] * 2, "given twice"),
        (["--register", "COMPUTE_PGM_RSRC2=0x84"], "has 2 words of user data, but 8 are given"),
        (["--register", "COMPUTE_PGM_RSRC2=0xff8000"], "LDS has at most 65536 bytes"),
        (["--local-size", "16,16,16"], "not 4096"),
        (["--local-size", "1,1,1,1"], "up to three numbers"),
        (["--subgroup-sizes", "32,48"], "48"),
    ]
)
def test_an_option_that_is_wrong(folder, words, cause):
    command = ["compile", save(folder, assemble("s_endpgm")), *options(), *words, "-o", "-"]
    result = leapfrog(*command, status=None)
    assert result.returncode in (1, 2) and cause in result.stderr and not result.stdout


INTERPOLATE = "v_interp_p1_f32 v2, v0, attr0.x; v_interp_p2_f32 v2, v1, attr0.x"
COLOR = "exp mrt0 v2, v2, v2, v2 done vm; s_endpgm"


@cases(
    [
        ("s_mov_b32 exec_lo, -1; buffer_load_dword v1, v0, s[0:3], 0 offen", 32, True),
        ("s_mov_b32 s10, exec_hi; v_cmpx_lt_u32 2, v0; s_mov_b32 exec_hi, s10", 64, True),
        ("s_mov_b32 exec_lo, -1; v_mov_b32 v1, v0 row_mirror", 32, False),
    ]
)
def test_a_vertex_shader_may_turn_lanes_on(folder, source, wave, is_apart):
    code = save(folder, assemble(f"{source}; exp pos0 v1, v1, v1, v1 done; s_endpgm", wave))
    structurize(folder, code, "levels", *options(wave))
    assert ("runs_as_waves" not in describe(code, *options(wave))) == is_apart


@cases(
    [
        ("CB_SHADER_MASK=0xf0f00", r"OpDecorate \S+ Location 2\n"),
        ("PA_SC_MODE_CNTL_1=0x10000", "BuiltIn SampleId"),
    ]
)
def test_a_register_of_a_pixel_shader(folder, register, pattern):
    code = save(folder, assemble(f"{INTERPOLATE}; {COLOR}"))
    for more in [], ["--register", register]:
        text = disassemble(structurize(folder, code, "levels", *options(), *more))
        assert bool(re.search(pattern, text)) == bool(more)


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
        ("s_lshl_b32 s10, s8, 3; s_mov_b32 s11, 0; s_setpc_b64 s[10:11]", "list the targets"),
        (
            "s_getpc_b64 s[10:11]; s_load_dwordx2 s[10:11], s[10:11], s8; s_setpc_b64 s[10:11]",
            "list the targets",
        ),
        ("flat_load_dword v0, v[0:1]", "flat_load_dword 0xdc300000 at 0x0"),
        (f"v_cndmask_b32 v2, v0, v3; {COLOR}", "v_cndmask_b32 at 0x0"),
        (f"v_mov_b32 v1, 1.0; {INTERPOLATE}; {COLOR}", "barycentrics that are not the hardware's"),
        (f"v_swap_b32 v0, v1; {INTERPOLATE}; {COLOR}", "barycentrics that are not the hardware's"),
        ("s_nop 0", "runs off its end at 0x4"),
        (".long 0xbe8903ff", "runs off its end at 0x4"),
        ("s_call_b64 s[10:11], -9", "off the end of the code"),
        (
            "s_nop 0; global_load_dword v0, v[0:1], off; s_endpgm",
            "global_load_dword at 0x4 has its whole address in VGPRs",
        ),
        ("s_nop 0; v_movrels_b32 v0, v1", "v_movrels_b32 0x7e008701 at 0x4 is not translated"),
        ("s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)", "s_sendmsg 0xbf900009 at 0x0 is not translated"),
        ("buffer_atomic_add_x2 v[0:1], off, s[0:3], 0", "buffer_atomic_add_x2 0xe1480000 at 0x0"),
        ("s_round_mode 3; v_add_f32 v0, v0, v0; s_endpgm", "v_add_f32 at 0x4"),
        ("v_add_f32 v2, v0, v1; exp mrt0 v2, v2, v2, v2 done vm; s_endpgm", "SPI_PS_INPUT_ADDR"),
        ("exp pos1 v0, v0, v0, v0 done; s_endpgm", "give the register PA_CL_VS_OUT_CNTL"),
        (
            "s_mov_b32 s0, s8; buffer_load_dword v0, off, s[0:3], 0; s_endpgm",
            "does not follow from the user data",
        ),
        ("exp prim v0, off, off, off; s_endpgm", "has the target 20"),
        (f"{DOUBLING} f30: s_setpc_b64 s[68:69]", "a copy of each callee"),
    ]
)
def test_refusal(folder, source, cause):
    result = leapfrog(
        "compile", save(folder, assemble(source)), *options(), "-o", folder / "out", status=1
    )
    assert_refused(result, cause)
    assert not (folder / "out").exists()
