# SPDX-License-Identifier: MIT
"""Every RDNA2 opcode: decoded as LLVM does, and run against the simulator."""

import collections
import functools
import math
import random
import re
import struct
import subprocess

from harness import bits_of, cases, float_of, pack, thinned, tool
from rdna.llvm import name_of, registers, with_waits
from rdna.running import check_against_simulator, run_both

from rdna import llvm, simulator

NOP = 0xBF800000
GFX1013 = r"v_ma(c|d|dak|dmk)_f32"

# By encoding: how many opcodes it has, and its words for an opcode, a result and sources.
ENCODINGS = {
    "SOP1": (256, lambda op, d, a, b, c: [0xBE800000 | d << 16 | op << 8 | a]),
    "SOP2": (96, lambda op, d, a, b, c: [0x80000000 | op << 23 | d << 16 | b << 8 | a]),
    "SOPK": (29, lambda op, d, a, b, c: [0xB0000000 | op << 23 | d << 16 | a * 0x1F3 & 0xFFFF]),
    "SOPC": (128, lambda op, d, a, b, c: [0xBF000000 | op << 16 | b << 8 | a]),
    "SOPP": (128, lambda op, d, a, b, c: [0xBF800000 | op << 16]),
    "SMEM": (256, lambda op, d, a, b, c: [0xF4000000 | op << 18 | d << 6 | a // 2, b << 25]),
    "VOP1": (256, lambda op, d, a, b, c: [0x7E000000 | d << 17 | op << 9 | a]),
    "VOP2": (62, lambda op, d, a, b, c: [op << 25 | d << 17 | b % 256 << 9 | a]),
    "VOPC": (256, lambda op, d, a, b, c: [0x7C000000 | op << 17 | b % 256 << 9 | a]),
    "VOP3": (1024, lambda op, d, a, b, c: [0xD4000000 | op << 16 | d, c << 18 | b << 9 | a]),
    "MUBUF": (256, lambda op, d, a, b, c: [0xE0000000 | op << 18 | a << 10, b << 24 | d << 8 | a]),
    "MTBUF": (8, lambda op, d, a, b, c: [0xE8B01000 | op << 16, b << 24 | 2 << 16 | d << 8 | a]),
    "DS": (256, lambda op, d, a, b, c: [0xD8000000 | op << 18, d << 24 | c << 16 | b << 8 | a]),
    "EXP": (1, lambda op, d, a, b, c: [0xF80000CF, d << 24 | c << 16 | b << 8 | a]),
    "VOP3P": (
        128,
        lambda op, d, a, b, c: [0xCC004000 | op << 16 | d, 3 << 27 | c << 18 | b << 9 | a],
    ),
    "GLOBAL": (128, lambda op, d, a, b, c: [0xDC018000 | op << 18, d << 24 | c << 16 | b << 8 | a]),
    "SCRATCH": (
        128,
        lambda op, d, a, b, c: [0xDC004000 | op << 18, d << 24 | 125 << 16 | b << 8 | a],
    ),
    "VINTRP": (3, lambda op, d, a, b, c: [0xC8000002 | op << 16 | d << 18]),
    "MIMG": (256, lambda op, d, a, b, c: image_words(op, d, a, b)),
}


def image_words(op, data, address, has_sampler):
    mask = 3 if op in (0x10, 0x1D) else 1
    first = 0xF0000000 | op % 128 << 18 | mask << 8 | (1, 2, 5)[op % 3] << 3 | op // 128
    return [first, bool(has_sampler) << 21 | 2 << 16 | data << 8 | address]


def decode(instructions, wave, *more):
    """For each list of words that we take: its index, our line, LLVM's text and LLVM's length."""
    slots = [pack("I", [*words, NOP, NOP][:3]) for words in instructions]
    ours = subprocess.run(
        [tool("decode"), str(wave), *more], input=b"".join(slots), capture_output=True, check=True
    )
    taken = [
        (i, line) for i, line in enumerate(ours.stdout.decode().splitlines()) if line[0] != "-"
    ]
    found = []
    for chip in "gfx1030", "gfx1013":
        own = [
            (i, line) for i, line in taken if bool(re.match(GFX1013, line)) == (chip == "gfx1013")
        ]
        code = b"".join(slots[i] + pack("I", [NOP]) for i, _ in own)
        theirs = llvm.disassemble(code, wave, chip) if own else {}
        found += [(i, line, *theirs.get(16 * k, (None, 0))) for k, (i, line) in enumerate(own)]
    return sorted(found, key=lambda row: row[0])


@functools.cache
def accepted(wave, *more):
    """By encoding and opcode: the name, how many fields it has sources in, and its words.

    LLVM takes an instruction only if the fields that it does not use are 0.
    """
    trials = [
        (encoding, op, count, words(op, d, *[*fields[:count], 0, 0, 0][:3]))
        for encoding, (size, words) in ENCODINGS.items()
        for op in range(size)
        for fields in [[260, 8, 12], [4, 8, 12], [260, 8, 268]][
            slice(3) if "V" in encoding else slice(1, 2)
        ]
        for count in (3, 2, 1, 0)
        for d in ((126,) if encoding == "VOP3" and op < 256 else (16, 0))
    ]
    found, wanted = {}, set()
    for i, line, text, length in decode([trial[3] for trial in trials], wave, *more):
        wanted.add(line.split()[0])
        if text and "/*" not in text:
            assert_agrees(line, text, length)
            found.setdefault(
                trials[i][:2], (line.split()[0], trials[i][2], [*trials[i][3], NOP][: length // 4])
            )
    assert wanted == {name for name, *_ in found.values()}
    return found


def assert_agrees(line, text, length):
    name, our_length, *operands = line.split()
    assert (name, int(our_length)) == (name_of(text), length), text

    places = filter(None, map(registers, re.findall(r"\b[svem]\w*(?:\[\d+:\d+\])?", text)))
    named = {f"{first + 256 * (file == 'v')}:{count}" for file, first, count in places}
    implied = {f"{first}:{count}" for first in (106, 124, 126, 128) for count in (1, 2)}
    assert named - implied == set(operands) - implied or re.search("waitcnt|version", name), (
        line,
        text,
    )


@cases([32, 64])
def test_the_decoder_agrees_with_llvm(folder, wave):
    assert len({name for name, *_ in accepted(wave).values()}) > 750
    assert len({name for name, *_ in accepted(wave, "any").values()}) > 800


def unnamed_refusals():
    """By name: the encoding and the opcode of each instruction that only LLVM knows."""
    trials = [
        (encoding, op, pack("I", [*words(op, d, *[*fields[:count], 0, 0, 0][:3]), NOP, NOP][:3]))
        for encoding, (size, words) in ENCODINGS.items()
        for op in range(size)
        for fields in [[4, 8, 12], [260, 8, 12]][: 1 + encoding.startswith("VOP")]
        for count in (3, 2, 1, 0)
        for d in (16, 0, 125)
    ]
    slots = [slot for *_, slot in trials]
    ours = subprocess.check_output([tool("decode"), "32"], input=b"".join(slots)).decode()
    theirs = llvm.disassemble(pack("I", [NOP]).join(slots))

    found = {}
    for i, line in enumerate(ours.splitlines()):
        text = theirs.get(16 * i, [None])[0]
        if text and name_of(text) not in line.split() and "its opcode" in line:
            found.setdefault(name_of(text), trials[i][:2])
    return found


def test_a_refusal_has_the_name(folder):
    assert not unnamed_refusals()


def test_the_simulator_has_all_that_is_decoded_for_it(folder):
    """No lane is active, and so no address matters."""
    skipped = r"branch|pc_|call|end|exp$|setreg|interp|resinfo|^s_.*load"
    rows = [
        words for name, _, words in accepted(32, "any").values() if not re.search(skipped, name)
    ]
    between, end = llvm.assemble("s_waitcnt 0; s_mov_b32 exec_lo, 0"), llvm.assemble("s_endpgm")
    code = b"".join(between + pack("I", words) for words in rows) + end
    result = simulator.launch(folder, code, 32, [0], {}, local_size=1)
    assert simulator.counts_of(result)["reached"] == 3 * len(rows) + 1


# v2 to v7 and s12 to s15 have integers, and v8 to v11 and s16 to s19 floats.
INTEGERS = [0, 1, 2, 7, 12, 31, 32, 33, 0x7F, 0x80, 0xFFFF, 0x8000, 0x0B090C0D, 0x00080004]
INTEGERS += [0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFF800001, 0x12345678, 0xDEADBEEF]
FLOATS = [0, 1, -1, 0.25, 2.5, -3.5, 7.75, 100.125, -0.375, 3e9, -5e9, math.inf, math.nan]

# v30 to v33 and s26 and s27 have pairs of halves, and v34 to v37 and s[28:29] doubles.
HALVES = [0, 0x8000, 1, 0x83FF, 0x400, 0x3C00, 0xBC00, 0x3555, 0x4248, 0xC7C0, 0x5640, 0x7BFF]
HALVES += [0x3C01, 0x1001, 0x7C00, 0x7E00]
MORE = """v_lshlrev_b32 v30, 5, v0; buffer_load_dwordx4 v[34:37], v30, s[0:3], 0 offen offset:3088
buffer_load_dwordx4 v[30:33], v30, s[0:3], 0 offen offset:3072
s_buffer_load_dwordx2 s[26:27], s[0:3], 3072; s_buffer_load_dwordx2 s[28:29], s[0:3], 3088
s_waitcnt 0"""

PROLOGUE = """v_mul_u32_u24 v1, 48, v0; buffer_load_dwordx4 v[2:5], v1, s[0:3], 0 offen
buffer_load_dwordx4 v[6:9], v1, s[0:3], 0 offen offset:16
buffer_load_dwordx2 v[10:11], v1, s[0:3], 0 offen offset:32
s_buffer_load_dwordx8 s[12:19], s[0:3], 8; v_lshlrev_b32 v1, 4, v0; s_mov_b32 s9, 0
s_waitcnt 0; v_mov_b32 v20, 0; v_mov_b32 v21, 0; v_mov_b32 v22, 0; v_mov_b32 v23, 0"""

# Before and after each instruction, which writes v[20:21], s[20:21], VCC, EXEC or SCC.
BEFORE = """s_round_mode {mode}; v_mov_b32 v20, {old}; v_mov_b32 v21, v3;
 s_mov_b64 s[20:21], s[14:15]
s_bitcmp1_b32 s12, {bit}; v_cmp_lt_u32 {vcc}, v4, v5; s_mov_b{wave} {saved}, {exec}"""
AFTER = """s_cselect_b32 s22, 1, 0; v_mov_b32 v23, s22; {keep}
s_mov_b{wave} {exec}, {saved}; v_cndmask_b32 v22, 0, 1, {mask}
buffer_store_dwordx4 v[20:23], v1, s[4:7], s9 offen; s_addk_i32 s9, 1024"""


def takes(name):
    """The type of its first source, if that is a float."""
    found = re.search(r"(f16|f32|f64)$", name)
    return "f16" if "mix" in name else found and found[1]


def gives(name):
    """The type of its result, if that is a float."""
    if re.match("v_cmp|v_cvt_(pknorm|pk_|flr|rpi|[iu])|v_frexp_exp", name):
        return None
    found = re.search(r"f16|f32|f64", name)
    return found and found[0]


def random_words(generator, encoding, op, name, count):
    """Registers are even, so that they serve as pairs too."""
    is_vector = encoding.startswith("V")
    vectors, others = {
        "f16": ([286, 287, 288, 289], [26, 27, 240, 245]),
        "f32": ([264, 266, 265, 267], [16, 18, 240, 245, 128]),
        "f64": ([290, 292], [28, 240, 245, 128]),
        None: ([258, 260, 262], [12, 14, 129, 145, 193, 200]),
    }[takes(name)]
    has_literal = encoding != "SOPK" and not re.search("ma.?[am]k|64|dot", name)
    sources = [
        generator.choice(vectors * 3 * is_vector + others + [255] * has_literal) for _ in range(3)
    ]
    literal = {"f16": 0xC1003E00, "f32": bits_of(1.5)}.get(takes(name), generator.choice(INTEGERS))

    if encoding in ("VOP2", "VOPC"):
        sources[1] = generator.choice(vectors)
    if re.search("cndmask|_ci_", name):
        sources[2] = 106
    if re.search("ldexp|class|pk_u8", name):
        sources[1] = generator.choice([258, 260] + [131, 196] * (encoding == "VOP3"))
    if "dot2_f" in name:
        sources[2] = 264
    if "div_scale" in name:
        sources[0] = generator.choice(sources[1:])
    result = 126 if name.startswith("v_cmpx") else 0 if "s_cmp_" in name else 20
    words = ENCODINGS[encoding][1](op, result, *[*sources[:count], 0, 0][:3])

    if encoding == "VOP3":
        words = with_modifiers(generator, words, name, count)
    elif encoding == "VOP3P":
        words = with_selections(generator, words, name, count)
    elif is_vector and sources[0] >= 256 and generator.random() < 0.5:
        return [*as_sdwa(generator, words[0], encoding, sources, name), literal]
    return [*words, literal]


def with_modifiers(generator, words, name, count):
    if re.search("_co_|mad_.64|div_scale", name):
        words[0] |= 106 << 8
    elif takes(name) or "cndmask" in name:
        mask = 3 if re.search("cndmask|mac", name) else (1 << count) - 1
        mask = 1 if re.search("ldexp|class|pk_u8", name) else mask
        words[0] |= (generator.getrandbits(3) & mask) << 8
        words[1] |= (generator.getrandbits(3) & mask) << 29
    if re.search(r"(3|fma|mad|nc)_.16$", name):
        words[0] |= (generator.getrandbits(4) & (8 | (1 << count) - 1)) << 11
    if gives(name) and "pk" not in name and "pack" not in name:
        words[1] |= generator.choice([0, 0, 0, 1, 2, 3]) << 27
    if gives(name) or re.search(r"_nc_|_co_u|mad_.16", name):
        words[0] |= (generator.random() < 0.3) << 15
    return words


def with_selections(generator, words, name, count):
    """A mixed instruction here takes only halves."""
    mask = 0 if "dot4" in name else 3 if "dot2" in name else (1 << count) - 1
    words[0] |= (generator.getrandbits(3) & mask) << 11
    if "_pk_" in name:
        words[1] ^= generator.getrandbits(2) << 27
    if takes(name):
        words[0] |= (generator.getrandbits(3) & mask) << 8
        words[1] |= (generator.getrandbits(3) & mask) << 29
    if takes(name) or re.search("add|sub|mad", name):
        words[0] |= (generator.random() < 0.3) << 15
    return words


def as_sdwa(generator, word, encoding, sources, name):
    """A float's source is a whole one, or for halves a word."""
    parts = {None: range(7), "f16": [4, 5]}.get(takes(name), [6])
    extends = 0 if takes(name) else 1
    more = sources[0] - 256 | generator.choice(parts) << 16 | generator.getrandbits(extends) << 19
    if encoding != "VOP1":
        more |= generator.choice(parts) << 24 | generator.getrandbits(extends) << 27
    if encoding != "VOPC":
        parts = {None: range(7), "f16": [4, 5]}.get(gives(name), [6])
        more |= (
            generator.choice(parts) << 8 | generator.choice([0, 2, 2 if gives(name) else 1]) << 11
        )
    return word & ~0x1FF | 0xF9, more


def random_instructions(generator, wave, rows):
    """Up to three of each, where both LLVM and we take them."""
    trials = [random_words(generator, *row) for row in rows for _ in range(12)]
    valid, counts = [], collections.Counter()
    for i, _, text, length in decode(trials, wave):
        if text and "/*" not in text and counts[i // 12] < 3:
            counts[i // 12] += 1
            valid.append((trials[i][: length // 4], text))
    missing = {row[2] for row in rows} - {name_of(text) for _, text in valid}
    assert not missing, missing
    return valid


def wrapped(generator, wave, words, text):
    suffix, pair = ("_lo", "s{0}") if wave == 32 else ("", "s[{0}:{1}]")
    vcc, exec_, name = "vcc" + suffix, "exec" + suffix, text.split()[0]
    mask = pair.format(20, 21) if re.match(r"v_cmp_.*_e64", name) else vcc
    keep = "v_mov_b32 v20, s20; v_mov_b32 v21, s21" if name.startswith("s_") else ""
    if "cmpx" in name:
        keep, mask = f"s_mov_b{wave} {vcc}, {exec_}", vcc

    names = {"wave": wave, "vcc": vcc, "exec": exec_, "saved": pair.format(24, 25)}
    before = BEFORE.format(
        old="v2" if not re.search("mac|2c_f", name) else "v30" if gives(name) == "f16" else "v8",
        mode=generator.choice([0, 12]) if gives(name) == "f16" else 0,
        bit=generator.randrange(4),
        **names,
    )
    return (
        f"{before}; .long {', '.join(map(str, words))}; "
        f"{AFTER.format(keep=keep, mask=mask, **names)}"
    )


def is_close(text, found, expected):
    """Of two words. Any NaN will do, and so will either zero where the host picks or clamps."""
    name, kind = name_of(text), gives(name_of(text))
    if found == expected or not kind:
        return found == expected

    letter, rough = {"f16": ("4e", 2e-3), "f32": ("2f", 1e-5), "f64": ("d", 1e-12)}[kind]
    tolerance = rough if re.search("rcp|rsq|sqrt|exp_|log|sin|cos|dot|mix|fma.*f[36]", name) else 0
    return all(
        math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance) or math.isnan(a) and math.isnan(b)
        for a, b in zip(*(struct.unpack(letter, pack("I", pair)) for pair in (found, expected)))
    )


@cases(thinned(range(32)))
def test_arithmetic(folder, seed, parts=32):
    generator, wave = random.Random(seed), 32 << seed % 2
    rows = [
        (encoding, op, name, count)
        for (encoding, op), (name, count, _) in accepted(wave).items()
        if re.match("SOP[12KC]|VOP", encoding)
        and not re.search("pc_|call|lane|exec|nop|wait|version|mode|setreg|swap", name)
    ]
    instructions = random_instructions(generator, wave, rows[seed % parts :: parts])
    source = ";".join(
        [PROLOGUE, MORE, *(wrapped(generator, wave, *each) for each in instructions), "s_endpgm"]
    )
    lanes = [
        generator.choices(INTEGERS, k=6) + [bits_of(x) for x in generator.choices(FLOATS, k=6)]
        for _ in range(64)
    ]
    data = pack("I", [word for lane in lanes for word in lane])
    data += b"".join(
        pack("H", generator.choices(HALVES, k=8)) + pack("d", generator.choices(FLOATS, k=2))
        for _ in range(64)
    )

    more = ["--subgroups"] * (seed // 2 % 3 == 2)
    code = llvm.assemble(source, wave)
    found, expected, cause = run_both(folder, code, wave, data, 1024 * len(instructions), more=more)
    assert bool(cause) == bool(more), cause
    faults = {}
    for i in range(0, len(found), 4):
        text, a, b = instructions[i // 256][1], found[i : i + 4], expected[i : i + 4]
        if not is_close(text, a[:2], b[:2]) or a[2:] != b[2:]:
            faults.setdefault(text, (f"lane {i // 4 % 64}", *map(hex, a), "not", *map(hex, b)))
    assert not faults, "; ".join(f"{text}: {' '.join(faults[text])}" for text in faults)


def names_in(encodings, pattern=""):
    rows = accepted(32).items()
    return [
        name
        for (encoding, _), (name, *_) in rows
        if encoding in encodings and re.search(pattern, name)
    ]


def vgprs(first, count):
    return f"v[{first}:{first + count - 1}]" if count > 1 else f"v{first}"


def size_of(name):
    if found := re.search(r"x(\d+)$|format_(\w+)|b(64|96|128)", name):
        return int(found[1]) if found[1] else len(found[2]) if found[2] else int(found[3]) // 32
    return 2 if "cmpswap" in name else 1


def check_memory(folder, lines, seed=0, **how):
    """A lane has 48 bytes of input at v12, and 16 of output at v1 + s9 for each line."""
    dump = "buffer_store_dwordx4 v[20:23], v1, s[4:7], s9 offen; s_addk_i32 s9, 1024"
    source = [
        PROLOGUE,
        "v_mul_u32_u24 v12, 48, v0",
        *(f"{with_waits(line)}; {dump}" for line in lines),
        "s_endpgm",
    ]
    code, data = llvm.assemble(";".join(source)), random.Random(seed).randbytes(64 * 48)
    return (how.pop("check", check_against_simulator))(
        folder, code, 32, data, 1024 * len(lines), **how
    )


def test_buffer_access(folder):
    """A store or an atomic goes to the input, from which the lane then loads."""
    lines = []
    for name in names_in(["MUBUF"], "^(?!.*(format|inv))"):
        offset = 5 if "byte" in name else 6 if "short" in name else 4
        place = f"v12, s[0:3], 8 offen offset:{offset}"
        if "load" in name:
            lines.append(f"{name} {vgprs(20, size_of(name))}, {place}")
            continue
        lines.append(
            f"v_mov_b32 v20, v3; buffer_load_dword v21, {place}".replace(
                f"offset:{offset}", "offset:4"
            )
        )
        lines.append(
            f"{name} {vgprs(20 if 'atomic' in name else 2, size_of(name))}, "
            f"{place} glc; v_not_b32 v2, v2; v_add_nc_u32 v3, v3, v3"
        )
        lines.append("buffer_load_dwordx4 v[20:23], v12, s[0:3], 12 offen")
    assert not check_memory(folder, lines)


@cases(range(4))
def test_buffer_bounds(folder, check):
    """There are 40 records of 12 bytes."""
    descriptor = (
        f"s_mov_b32 s1, 12 << 16; s_mov_b32 s2, 40; s_mov_b32 s3, {check << 28 | 0x1016FAC}"
    )
    address = "v_mov_b32 v14, v0; v_and_b32 v15, 12, v0"
    load = "buffer_load_dwordx4 v[20:23], v[14:15], s[0:3], 0 idxen offen offset:4"
    store = "v_and_b32 v15, 4, v0; buffer_store_dword v0, v[14:15], s[0:3], 0 idxen offen"
    check_memory(
        folder, [f"{descriptor}; {address}; {load}", f"s_barrier; {store}; s_barrier; {load}"]
    )


def test_the_scalar_offset_counts_in_a_check_of_bytes(folder):
    load = "buffer_load_dwordx4 v[20:23], v12, s[0:3], s10 offen"
    check_memory(folder, [f"s_movk_i32 s2, 1000; s_movk_i32 s10, {n}; {load}" for n in (32, 2000)])


def test_scalar_loads(folder):
    lines = []
    for name in names_in(["SMEM"], "load"):
        count = size_of(name)
        target = f"s[32:{31 + count}]" if count > 1 else "s32"
        base = "s[0:3]" if "buffer" in name else "s[0:1]"
        lines.append(f"{name} {target}, {base}, s8 offset:{8 * count}; s_add_u32 s8, s8, 5")
        lines[-1] += f"; v_mov_b32 v20, s32; v_mov_b32 v21, s{31 + count}"
    lines.append(
        "s_buffer_load_dwordx2 s[32:33], s[0:3], 3068; v_mov_b32 v20, s32; v_mov_b32 v21, s33"
    )
    assert not check_memory(folder, lines)


def test_lds(folder):
    """After each access, a lane loads what its neighbour has."""
    fill = (
        "ds_write_b128 v12, v[2:5]; ds_write_b128 v12, v[6:9] offset:16; "
        "ds_write_b128 v12, v[4:7] offset:32"
    )
    lines = [
        f"{fill}; v_xor_b32 v13, 33, v0; v_mul_u32_u24 v13, 48, v13; "
        "ds_write_b64 v12, v[2:3] offset:3072"
    ]
    for name in names_in(["DS"], "^(?!.*(addtid|append|consume|swizzle|permute))"):
        count, is_pair = size_of(name), re.search("(read|write)2", name)
        offsets = f"offset0:0 offset1:{12 // count}" if "st64" in name else "offset0:3 offset1:1"
        offsets = (
            offsets
            if is_pair
            else f"offset:{3 if name[-2:] in ('b8', 'u8', 'i8') else 2 if '16' in name else 16}"
        )
        result = [vgprs(20, count << bool(is_pair))] * bool(re.search("read|rtn", name))
        data = (
            []
            if "read" in name
            else [vgprs(2, count), vgprs(6, count)][: 1 + bool(is_pair or "cmpst" in name)]
        )
        lines.append(
            f"s_barrier; {name} {', '.join([*result, 'v12', *data])} {offsets}; "
            "v_mul_lo_u32 v2, v2, v3"
        )
        lines.append("s_barrier; ds_read2_b64 v[20:23], v13 offset1:2")
    assert not check_memory(folder, lines)


@cases([range(1, 30), range(44, 62), range(62, 78)])
def test_formats(folder, formats):
    lines = [
        f"tbuffer_load_format_{'xyzw'[:count]} {vgprs(20, count)}, v12, s[0:3], 0 "
        f"format:{form} offen offset:4"
        for form in formats
        for count in (4, form % 3 + 1)
    ]
    found, expected, _ = check_memory(folder, lines, check=run_both)
    for i, (a, b) in enumerate(zip(found, expected)):
        are_close = math.isclose(float_of(a), float_of(b), rel_tol=1e-6) and a >> 23 & 255
        assert a == b or are_close or math.isnan(float_of(a)) and math.isnan(float_of(b)), lines[
            i // 256
        ]


def test_stores_with_a_format(folder):
    lines = []
    for i, form in enumerate([22, 63, 72, 77]):
        name, data = f"store_format_{'xyzw'[: i + 1]}", vgprs(2 + i, i + 1)
        lines.append(f"tbuffer_{name} {data}, v12, s[0:3], 0 format:{form} offen offset:16")
        lines.append(
            f"s_mov_b32 s3, {0x31000FAC | form << 12}; buffer_{name} {data}, v12, s[0:3], 0 offen"
        )
        lines.append(
            f"buffer_load_format_{'xyzw'[: i + 1]} {vgprs(20, i + 1)}, v12, s[0:3], 16 offen"
        )
        lines.append("buffer_load_dwordx4 v[20:23], v12, s[0:3], 0 offen")
    check_memory(folder, lines)


@cases([32, 64])
def test_saving_exec(folder, wave):
    exec_, saved, mask = (
        ("exec_lo", "s20", "s12") if wave == 32 else ("exec", "s[20:21]", "s[12:13]")
    )
    lines = [
        f"s_mov_b{wave} {exec_}, {mask.replace('12', '14').replace('13', '15')}; "
        f"{name} {saved}, {mask}; "
        f"v_cndmask_b32 v20, 1, 2, {saved}; "
        f"buffer_store_dword v20, v1, s[4:7], 0 offen offset:{i % 4 * 4 + i // 4 * 1024}"
        for i, name in enumerate(names_in(["SOP1"], f"exec_b{wave}"))
    ]
    code = llvm.assemble(";".join([PROLOGUE, *lines, "s_endpgm"]), wave)
    assert not check_against_simulator(
        folder, code, wave, random.Random(1).randbytes(64 * 48), 3072
    )
