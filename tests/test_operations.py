# SPDX-License-Identifier: MIT
"""Packed numbers, sets of lanes, calls, hints, and the list of what is run."""

import functools
import json
import math
import operator
import re
import struct

from harness import (
    HLSL,
    ROOT,
    ROUTES,
    TESTS,
    assert_rows,
    bits_of,
    buffer,
    cases,
    disassemble,
    dispatch,
    float_of,
    lanes_with,
    leapfrog,
    pack,
    signed,
    structurize,
    wave_size,
    words,
)


def half_towards_zero(value):
    finite = struct.unpack("<31744e", pack("H", range(0x7C00)))
    size = 0x7C00 if math.isinf(value) else sum(half <= abs(value) for half in finite) - 1
    return size | (0x8000 if value < 0 else 0)


def packed(values, least=None):
    if least is not None:
        values = [min(max(value, least), least + 255) for value in values]
    return sum((value & 255) << 8 * i for i, value in enumerate(values))


def packed_row(lane, v):
    x, y, z, w = v
    first, second, source = struct.unpack("4b", pack("I", [x])), pack("I", [y]), pack("I", [y, z])
    row = []
    for i in range(4):
        pairs = zip(pack("I", [x]), source[i:])
        row += [first[i], second[i], i + 1 + sum(abs(a - b) for a, b in pairs if a)]

    numbers = [signed(word) for word in v]
    row += [packed(v), packed(numbers, 0), packed(numbers, -128)]
    row += [packed([signed(word & 0xFFFF, 16) for word in v], -128)]
    row += [sum(a * signed(b, 8) for a, b in zip(first, second)) - 5]
    row += [sum((a & 255) * b for a, b in zip(first, second)) + 5]
    row += [100000 + first[0] * second[0] + first[1] * second[1]]
    total = (y << 32 | x) + (w << 32 | z)
    row += [total, total >> 32, half_towards_zero(float_of(w))]
    row += [bits_of(struct.unpack("<e", pack("H", [z & 0xBFFF | 0x400]))[0])]
    double = struct.unpack("<d", pack("I", [x, 0x40000000]))[0] * 2 + lane
    return words([*row, *struct.unpack("<2I", pack("d", [double])), 0 < z >> 23 & 255 < 255])


def test_packed_numbers(folder):
    reals = [1.0009, -1.0009, 70000, math.inf, 1e-7, 0, 65519, -0.33333]
    integers = [0x80FF7F01, 0, 0xFFFFFFFF, 200, 0x12003400, 0xFFFFFF80, 0x7F800000, 0x8000, 5, 300]
    inputs = [[*integers[i : i + 3], bits_of(real)] for i, real in enumerate(reals)]
    results = buffer(8 * 26 * 4)
    dispatch(
        folder, HLSL / "packed.dxil", 1, [buffer(b"".join(pack("I", v) for v in inputs)), results]
    )
    assert_rows(results.read("I"), [packed_row(lane, v) for lane, v in enumerate(inputs)])


def converted_row(a, b, c):
    product, width, offset = signed(a) * signed(b), a % 32, b % 32
    row = [product >> 32, product, a * b >> 32, a * b, a // b if b else -1, a % b if b else -1]
    row += [a + b, a + b >> 32, a - b, a < b]
    width = min(width, 32 - offset)
    mask = (1 << width) - 1
    field = c >> offset & mask
    row += [
        signed(field, width) if width else 0,
        field,
        0x55555555 & ~(mask << offset) | (c & mask) << offset,
    ]
    real = -1.5 * signed(a) if a else -0.0
    row += [1078530011 + (1 << 23), 15872 + (1 << 10), bits_of(real)]
    return words([*row, min(max(real, -(2**31)), 2**31 - 1), max(real, 0)])


def test_bit_fields_and_other_converted_operations(folder):
    pairs = [
        (0, 5),
        (8, 0),
        (8, 28),
        (31, 1),
        (32, 3),
        (36, 68),
        (2**31, 2**32 - 1),
        (2**32 - 7, 9),
    ]
    inputs = [(a, b, 0x9ABCDEF1) for a, b in pairs]
    results = buffer(8 * 18 * 4)
    dispatch(
        folder,
        HLSL / "converted.dxil",
        1,
        [buffer(b"".join(pack("I", v) for v in inputs)), results],
    )
    assert_rows(results.read("I"), [converted_row(*v) for v in inputs])


def set_row(numbers, lane):
    quad = numbers[lane & ~3 : (lane | 3) + 1]
    row = [any(x > 5 for x in quad), all(x > 1 for x in quad)]
    if lane % 5 == 0:
        return row + [0] * 9

    def lanes(key):
        return [i for i in lanes_with(lane, 32) if i % 5 and key(i) == key(lane)]

    alike = lanes(lambda i: numbers[i] % 3)
    before = [numbers[i] for i in alike if i < lane]
    row += [sum(1 << i % wave_size() for i in alike)]
    row += [
        sum(1 << i % wave_size() for i in lanes(lambda i: 2 if numbers[i] > 4 else numbers[i] % 2))
    ]
    row += [sum(before), math.prod(before), functools.reduce(operator.and_, before, -1)]
    row += [functools.reduce(op, before, 0) for op in (operator.or_, operator.xor)]
    return [
        *row,
        sum(x > 2 for x in before),
        sum(numbers[i] for i in lanes(lambda i: i % 2) if i < lane),
    ]


@cases(ROUTES)
def test_sets_of_lanes(folder, route):
    numbers, results = (
        [i * i * 5 % 11 % (5 + i // 8) + i // 16 for i in range(32)],
        buffer(32 * 11 * 4),
    )
    nan = 0x7FC00000
    dispatch(
        folder, HLSL / "sets.dxil", 1, [buffer(pack("i", [*numbers, nan])), results], route=route
    )
    assert_rows(results.read("I"), [words(set_row(numbers, lane)) for lane in range(32)])


def collatz(n):
    path = [n]
    while path[-1] != 1:
        path.append(3 * path[-1] + 1 if path[-1] % 2 else path[-1] // 2)
    return path


def call_row(lane):
    v, others, path = [1, 2, 3], [1, 2, 3], collatz(lane + 1)
    for _ in range(lane):
        v = [v[1] + 1, v[2], v[0]]
    others[lane % 3] = 9
    row = [
        len(path) - 1 + 16,
        max(path),
        100 * v[0] + 10 * v[1] + v[2],
        (lane - 3) * 5,
        2**lane // 2,
    ]
    return [*row, 100 * others[0] + 10 * others[1] + others[2], 4 if lane % 2 else (7 - lane) ** 2]


@cases(["calls", "calls-library"], ROUTES)
def test_calls_vectors_and_structs(folder, name, route):
    results = buffer(8 * 7 * 4)
    dispatch(folder, HLSL / f"{name}.dxil", 1, [results], route=route)
    assert_rows(results.read("i"), [call_row(lane) for lane in range(8)])


@cases(["hints", "hints-plain"], ROUTES)
def test_hints_change_no_result(folder, name, route):
    values = buffer(pack("f", [*range(6, 14), *[0] * 8]))
    dispatch(folder, HLSL / f"{name}.dxil", 1, [buffer(pack("f", [1] * 12)), values], route=route)
    sums = [x * 2 if x > 20 else x for x in range(18, 26)]
    assert values.read("f") == sums + [x * (i % 2) for i, x in enumerate(sums)]


def controls(text):
    return sorted(re.findall(r"Merge .* (Unroll|DontUnroll|Flatten|DontFlatten)\b", text))


@cases(["levels", "mesa"])
def test_hints_reach_structured_spirv(folder, structurizer):
    module = structurize(folder, HLSL / "hints.dxil", structurizer)
    assert controls(disassemble(module)) == ["DontFlatten", "DontUnroll", "Flatten"]
    assert "NonSemantic" not in disassemble(module)

    leapfrog("compile", module, "--emit", "unstructured", "-o", folder / "again.spv")
    again = structurize(folder, folder / "again.spv", structurizer)
    assert controls(disassemble(again)) == ["DontFlatten", "DontUnroll", "Flatten"]


@cases(["levels", "mesa"])
def test_hints_reach_radv(folder, structurizer):
    def nir(name):
        return leapfrog(
            "compile", HLSL / name, "-s", structurizer, "--emit", "nir", "-o", "-"
        ).stdout

    assert "// don't unroll" in nir("hints.dxil") and "// don't flatten" in nir("hints.dxil")
    assert "loop" not in nir("hints-plain.dxil") and "flatten" not in nir("hints-plain.dxil")


@cases(ROUTES)
def test_long_vectors(folder, route):
    numbers = [1, 5, 0, 6, 2, 4, 9, 16, 3, 25, 7, 100, 2, 49, 8]
    layout = struct.Struct("<I6H5Q")
    rows = buffer(b"".join(layout.pack(7, *range(i, i + 6), *range(5)) for i in range(4)))
    results = buffer(1024)
    resources = [buffer(pack("I", numbers)), results, rows]
    dispatch(folder, HLSL / "vectors.dxil", 1, resources, route=route)

    def pairs(lane):
        return list(zip(numbers[lane:], numbers[lane + 5 :][:7]))

    for lane in range(4):
        a = [x for x, _ in pairs(lane)]
        row = [(4 - lane) * (x * y if x > 3 else y // 2) for x, y in pairs(3 - lane)]
        row += [max(x, 5) + y.bit_count() for x, y in pairs(lane)]
        row += [int(math.sqrt(y) * 10) for _, y in pairs(lane)]
        row += [sum(numbers[i : i + 4]) for i in range(7)] + [x < 2 for x in a]
        row += [sum(x * y for x, y in pairs(lane)), all(a), max(a) > 8, a[numbers[lane + 2]]]
        assert results.read("I")[64 * lane :][:40] == [*row, 1 << lane]

        halves, wide = [3 * (lane + i) + lane for i in range(6)], range(2**33 - 1, 2**33 + 4)
        assert list(layout.iter_unpack(rows.data))[lane] == (7, *halves, *wide)


def test_denormals_are_kept_on_request(folder):
    assert "DenormPreserve 32" in disassemble(structurize(folder, HLSL / "hints-denormals.dxil"))
    assert "Denorm" not in disassemble(structurize(folder, HLSL / "hints.dxil"))


NOT_SHADERS = ("refused-", "root-", "rays-local", "rays-global")
SHADERS = [file for file in sorted(HLSL.glob("*.dxil")) if not file.name.startswith(NOT_SHADERS)]


def test_every_shader_is_valid_and_compiles_in_radv(folder):
    for shader in SHADERS:
        structurize(folder, shader)
    report = leapfrog("ab", *SHADERS, "-s", "levels").stdout
    assert f"{len(SHADERS)} of {len(SHADERS)} shaders compiled" in report


def operations_of(files):
    shaders = json.loads(leapfrog("info", "--json", *files).stdout)["shaders"]
    return {name for shader in shaders for name in shader["operations"]}


def test_every_operation_is_run_or_listed(folder):
    sources = "".join(file.read_text() for file in (ROOT / "src/dxil").glob("ops/**/*.c"))
    accepted = set(re.findall(r'\[\d+\] =\s+{"(\w+)",\s+"', sources))
    compiled = [HLSL / "samples-barycentric.dxil"]
    run = operations_of({*SHADERS, TESTS / "layer/micromaps.dxil"} - {*compiled})
    validated = operations_of([TESTS / "layer/hit-objects.dxil"]) - run
    assert all(re.match("HitObject_|MaybeReorderThread", name) for name in validated)
    apart = ("WriteSamplerFeedback", "HitObject_FromRayQuery")
    accepted -= validated | {name for name in accepted if name.startswith(apart)}
    assert len(accepted) > 200 and run <= accepted

    manual = (ROOT / "docs/dxil.md").read_text()
    listed = re.search(r"^\| Only compiled \|(.*?)\|", manual, re.MULTILINE)[1]
    assert accepted - run == set(re.findall(r"`(\w+)`", listed)), accepted - run
    assert accepted - run <= operations_of(compiled)
    assert f"| Run | The other {len(run)} " in manual, len(run)
