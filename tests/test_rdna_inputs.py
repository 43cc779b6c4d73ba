# SPDX-License-Identifier: MIT
"""What an RDNA2 program is given: its ids, its descriptors, and what other chips' code has."""

import re

from harness import assert_rows, bits_of, buffer, cases, leapfrog, pack
from rdna.llvm import assemble, pipe, text_of
from rdna.running import INPUT, LOAD, OUTPUT, RAW, STORE, options, run_code, save, user_data

COUNTING = [1000 + i for i in range(256)]


def run_on_counting(folder, source, *words, chip="gfx1030"):
    memory = {INPUT: pack("I", COUNTING), OUTPUT: 128}
    found = run_code(folder, assemble(source, 32, chip), words or options(32, 32), 1, memory)
    return {name: found[name].read("I") for name in found}


@cases(
    [
        (
            "s_mov_b32 s1, 4 << 16; s_mov_b32 s3, 0x11816fac; buffer_load_dword v1, off, s[0:3], 0",
            COUNTING[:32],
        ),
        (f"s_brev_b32 s0, 0x8000; {LOAD}", COUNTING[:32]),
        (LOAD.replace("offen", "offen offset:2"), [word << 16 for word in COUNTING[1:33]]),
        (
            "v_lshlrev_b32 v2, 2, v0; s_movk_i32 s6, 64; s_movk_i32 s9, 32; v_mov_b32 v1, 7;"
            "buffer_store_dword v1, v2, s[4:7], s9 offen; s_endpgm",
            [0] * 8 + [7] * 8 + [0] * 16,
        ),
    ]
)
def test_a_buffer(folder, source, expected):
    assert run_on_counting(folder, f"{source}; {STORE}")[OUTPUT] == expected


@cases([1002, 5])
def test_a_branch_picks_the_descriptor(folder, number):
    source = f"""{LOAD}; s_buffer_load_dword s21, s[0:3], 8; s_waitcnt 0; s_cmp_eq_u32 s21, {number}
        s_mov_b64 s[12:13], s[0:1]; s_mov_b64 s[14:15], s[2:3]; s_cbranch_scc0 join
        s_mov_b64 s[12:13], s[4:5]; join: v_add_nc_u32 v1, 20, v1
        buffer_store_dword v1, v9, s[12:15], 0 offen; s_endpgm"""
    found = run_on_counting(folder, source, *options(32, 16, user_data(64, 64)))
    added = [word + 20 for word in COUNTING[:16]]
    expected = [COUNTING[:16], added] if number == 1002 else [added, [0] * 16]
    assert [found[INPUT][:16], found[OUTPUT][:16]] == expected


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


@cases([([], "s9", "s10"), (["--register", "COMPUTE_PGM_RSRC2=0x310"], "s8", "s9")])
def test_the_ids_of_a_group(folder, registers, y, z):
    source = (
        f"s_lshl1_add_u32 s20, {z}, {y}; v_add_nc_u32 v1, 1, s20; v_lshl_add_u32 v0, s20, 5, v0"
    )
    words = [save(folder, assemble(f"{source}; {STORE}")), *options(32, 32), *registers]
    workload = ["--groups", "1,2,3", "--buffer", f"{OUTPUT:#x}=zeros:768", "-o", folder / "out"]
    leapfrog("run", "--cpu", *words, *workload)
    assert buffer((folder / "out").read_bytes()).read("I") == [1 + i // 32 for i in range(192)]


def test_a_pointer_whose_high_word_is_that_of_the_code(folder):
    source = f"""s_getpc_b64 s[10:11]; v_add_nc_u32 v1, 5, v0; v_readfirstlane_b32 s9, v1
        s_lshl2_add_u32 s10, s9, s0; s_load_dword s9, s[10:11], 0; s_waitcnt 0
        v_mov_b32 v1, s9; {STORE}"""
    assert run_on_counting(folder, source)[OUTPUT] == [COUNTING[5]] * 32


def test_mac_of_gfx1013(folder):
    source = f"v_cvt_f32_u32 v2, v0; v_mov_b32 v1, 1.0; v_mac_f32 v1, 2.0, v2; {STORE}"
    found = run_on_counting(folder, source, chip="gfx1013")[OUTPUT]
    assert found == [bits_of(1 + 2 * lane) for lane in range(32)]


BASE = 0x7_0000_0000

# With a word x, it stores x / 7 * x + 3 for odd lanes, and 1000 / x for even ones.
MODULE = """
declare i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)

define amdgpu_cs void @entry(<4 x i32> inreg %in, <4 x i32> inreg %out, i32 inreg %g, i32 %id) #0 {
  %at = shl i32 %id, 2
  %word = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %in, i32 %at, i32 0, i32 0)
  %x = uitofp i32 %word to float
  %is_odd = trunc i32 %id to i1
  CALL
  call void @llvm.amdgcn.raw.buffer.store.f32(float %y, <4 x i32> %out, i32 %at, i32 0, i32 0)
  ret void
}

define internal amdgpu_gfx float @odd(float %x) noinline #0 {
  %part = call amdgpu_gfx float @divide(float %x, float 7.0)
  %product = fmul float %part, %x
  %sum = fadd float %product, 3.0
  ret float %sum
}

define internal amdgpu_gfx float @even(float %x) noinline #0 {
  %part = call amdgpu_gfx float @divide(float 1000.0, float %x)
  ret float %part
}

define internal amdgpu_gfx float @divide(float %a, float %b) noinline #0 {
  %quotient = fdiv float %a, %b
  ret float %quotient
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
"""
DIRECT = """%a = call amdgpu_gfx float @odd(float %x)
  %b = call amdgpu_gfx float @even(float %x)
  %y = select i1 %is_odd, float %a, float %b"""
INDIRECT = """%f = select i1 %is_odd, ptr @odd, ptr @even
  %y = call amdgpu_gfx float %f(float %x)"""


@cases(["gfx1013", "gfx1030"], ["amdgcn", "amdgcn--amdpal"], [DIRECT, INDIRECT])
def test_what_llvm_makes_for_other_targets(folder, chip, triple, call):
    words = [f"-mtriple={triple}", f"-mcpu={chip}", "-mattr=+wavefrontsize32", "-filetype=obj"]
    elf = pipe("llc", *words, data=MODULE.replace("CALL", call).encode())
    symbols = pipe("llvm-nm", "-", data=elf).decode()
    callees = [hex(BASE + int(at, 16)) for at in re.findall(r"(\w+) t (?:odd|even)", symbols)]

    words = [*options(32, 32), "--address", BASE, "--targets", ",".join(callees)]
    memory = {INPUT: pack("I", COUNTING), OUTPUT: 128, "stop flag": 16}
    memory[BASE + INPUT] = 32  # where PAL has its table
    found = run_code(folder, text_of(elf, BASE), words, 1, memory)[OUTPUT].read("f")
    assert_rows(found, [[x / 7 * x + 3 if x % 2 else 1000 / x for x in COUNTING[:32]]], 3e-7)
