# SPDX-License-Identifier: MIT
"""Runs the compute shaders of hlsl/ on lavapipe, against D3D's meaning written out here."""

import functools
import itertools
import math
import operator
import struct

from harness import (
    HLSL,
    R32_SINT,
    RGBA32_SFLOAT,
    ROUTES,
    Resource,
    assert_rows,
    bits_of,
    buffer,
    cases,
    disassemble,
    dispatch,
    pack,
    signed,
    structurize,
    words,
)

ALL_ONES = 0xFFFFFFFF


def lowest_bit(value):
    return (value & -value).bit_length() - 1


def highest_bit(value):
    return (~value if value < 0 else value).bit_length() - 1


def reverse(value, bits):
    return int(f"{value:0{bits}b}"[::-1], 2)


def integer_row(a, b):
    sa, sb, wide = signed(a), signed(b), a << 32 | b
    divisor = 3 if sb in (0, -1) else sb
    quotient = abs(sa) // abs(divisor) * (1 if (sa < 0) == (divisor < 0) else -1)
    row = [a + b, a - b, a * b, a // b if b else -1, a % b if b else -1]
    row += [quotient, sa - quotient * divisor, a << b % 32, a >> b % 32, sa >> b % 32]
    row += [a & b, a | b, a ^ b, a < b, a >= b, sa < sb, sa >= sb, (a == b) != (a > 5)]
    row += [min(a, b), max(a, b), min(sa, sb), max(sa, sb), a * b + a, a * b + b]
    row += [bin(a).count("1"), reverse(a, 32), lowest_bit(a), highest_bit(a), highest_bit(sa)]
    row += [
        bin(wide).count("1"),
        lowest_bit(wide),
        highest_bit(wide),
        highest_bit(signed(wide, 64)),
    ]
    row += [wide * (wide + 1) >> 32, reverse(wide, 64) >> 32, reverse(wide, 64), sa * 3 >> 32]
    return words(row)


def test_integers(folder):
    values = [0, 1, 7, 33, 0x12345678, 0x80000000, 0xFFFFFFF3, ALL_ONES]
    pairs = list(itertools.product(values, values))
    results = buffer(64 * 37 * 4)
    inputs = buffer(pack("I", itertools.chain(*pairs)))
    dispatch(folder, HLSL / "integers.dxil", 1, [inputs, results])
    assert_rows(results.read("I"), [integer_row(a, b) for a, b in pairs])


def float_row(lane, a, b):
    row = [a + b, a - b, a * b, a / b, math.fmod(a, b), a * b + a, abs(a), a % 1, min(max(a, 0), 1)]
    row += [math.sin(a), math.cos(a), math.tan(a / 4), math.asin(a / 4), math.acos(a / 4)]
    row += [math.atan(a), math.sinh(a), math.cosh(a), math.tanh(a)]
    row += [2**a, math.log2(b), b**0.5, b**-0.5, round(a), math.floor(a), math.ceil(a), int(a)]
    row += [a * b + 2 * b, a * b + 2 * b + a, a * b + 2 * b + a + a * a]
    return [*row, a, a * b + 0.125, lane - 8, lane]


def test_floats(folder):
    pairs = list(itertools.product([-3.5, -2.5, -0.75, 0.125, 0.5, 1.5, 2.25, 3.75], [0.6875, 11]))
    results = buffer(16 * 33 * 4)
    inputs = buffer(pack("f", itertools.chain(*pairs)))
    dispatch(folder, HLSL / "floats.dxil", 1, [inputs, results])
    rows = [float_row(lane, a, b) for lane, (a, b) in enumerate(pairs)]
    assert_rows(results.read("f"), rows, tolerance=1e-3)


def edge_row(a):
    if math.isnan(a):
        return [0, 0, bits_of(2), bits_of(2), 0, 1, 0, 0, 0, 1, 0]
    row = [min(max(a, 0), ALL_ONES), min(max(a, -(2**31)), 2**31 - 1)]
    row += [bits_of(min(a, 2)), bits_of(max(a, 2)), bits_of(min(max(a, 0), 1))]
    return words([*row, 0, math.isinf(a), math.isfinite(a), a < 2, a != 2, 0])


def test_float_edges(folder):
    values = [math.nan, math.inf, -math.inf, 0, 0.75, -0.75, 2, -5.5, 2**31 - 128, 2**31]
    values += [-(2**31), -(2**32), 2**32 - 256, 2**32, 2**100, -(2**100)]
    # Fused, the square of the second would exceed the third by 2^-24.
    inputs = buffer(pack("f", [*values, 2, 1 + 2**-12, 1 + 2**-11]))
    results = buffer(16 * 11 * 4)
    dispatch(folder, HLSL / "float-edges.dxil", 1, [inputs, results])
    assert_rows(results.read("I"), [edge_row(a) for a in values])


@cases([("narrow", "e", "h"), ("narrow-minimum", "f", "i")])
def test_16_bits(folder, name, real, whole):
    reals = [-7.5, -2, -0.25, 0, 0.5, 3, 10.25, 100]
    constants = buffer(struct.pack(f"<2{real}{whole}", 0.75, -2, -3).ljust(16, b"\0"))
    products = buffer(8 * struct.calcsize(real))
    sums = Resource("texels", R32_SINT, data=bytes(32))
    dispatch(
        folder, HLSL / f"{name}.dxil", 1, [constants, buffer(pack(real, reals)), products, sums]
    )
    assert products.read(real) == [x * -2 + 0.75 for x in reals]
    assert sums.read("i") == [int(x) * -3 - lane for lane, x in enumerate(reals)]


@cases(["buffers", "buffers-6.6", "buffers-debug", "buffers-unoptimized"], ROUTES)
def test_buffers(folder, name, route):
    lanes = range(16)
    constants = buffer(pack("I", range(100, 116)) + struct.pack("<f4xd", 4, 2.5))
    items = buffer(b"".join(struct.pack("<I2f", 7 * i, 0, i + 0.25) for i in range(20)))
    atomics = [5, 0x10000, 1, ALL_ONES, 9, 100, *[0] * 16, *range(16)]
    output = buffer(bytes(512) + pack("I", atomics))
    raw = buffer(pack("I", (i * i for i in range(18))))
    queue, counter = buffer(40), buffer(pack("I", [2]))
    texels = Resource("texels", RGBA32_SFLOAT, data=pack("f", range(68)))
    totals = Resource("texels", R32_SINT, data=pack("i", [0, -100, *[0] * 16]))
    pages = [buffer(pack("I", (1000 * page + i for i in lanes))) for page in range(3)]

    resources = [constants, items, output, raw, queue, counter, texels, totals, *pages]
    dispatch(folder, HLSL / f"{name}.dxil", 1, resources, route=route)

    rows = [
        [100 + i, 7 * i, 4 * i + 1, i * i + (i + 1) ** 2]
        + [4 * i + 2, 1000 * (i % 3) + i, int(2.5 * i), 20_072_017]
        for i in lanes
    ]
    xor = functools.reduce(operator.xor, (3 * i for i in lanes), 1)
    rows += [[5 + sum(lanes), 0x1FFFF, xor, 0xFFFE0001, 0xF0000000, 7], [77, 0] * 8, [5] * 16]
    assert_rows(output.read("I"), rows)
    assert totals.read("i") == [-12, -5, *(-i for i in lanes)]
    assert counter.read("I") == [10]
    assert sorted(queue.read("I")[2:]) == list(range(1, 16, 2))


@cases(["memory", "memory-6.6"], ROUTES)
def test_variables_and_group_memory(folder, name, route):
    results = buffer(64 * 6 * 4)
    dispatch(folder, HLSL / f"{name}.dxil", 2, [results], route=route)

    histogram = [*(sum(range(first, 32, 3)) for first in range(3)), 9]
    primes = [[2, 3, 5, 7], [11, 13, 17, 19]]
    rows = [
        [31 - lane, 8 * group + 7 - lane % 8, histogram[lane % 4], -26]
        + [primes[lane % 2][lane // 8], (lane % 6 + lane) ** 2]
        for group in range(2)
        for lane in range(32)
    ]
    assert_rows(results.read("i"), rows)


def wave_row(numbers, lane, size):
    row = [size, numbers[lane ^ 1] + 10 * numbers[lane ^ 2] + 100 * numbers[lane ^ 3]]
    row += [numbers[lane & ~3 | 2] + 10 * numbers[lane & ~3 | (lane + 1) % 4], numbers[lane ^ 3]]
    if lane % 3 == 0:
        return words(row + [0] * 21)

    active = [i for i in range(64) if i // size == lane // size and i % 3]
    xs = [numbers[i] for i in active]
    before = xs[: active.index(lane)]
    row += [lane % size, lane == active[0], any(x > 3 for x in xs), all(x > -4 for x in xs)]
    row += [
        len({int(x / 5) for x in xs}) == 1,
        sum(1 << i % size for i in active if numbers[i] > 0),
    ]
    row += [xs[0], sum(xs), math.prod(x | 1 for x in xs), min(xs), max(xs)]
    row += [min(words(xs)), max(words(xs)), max(xs)]
    row += [functools.reduce(op, xs) for op in (operator.and_, operator.or_, operator.xor)]
    row += [sum(before), math.prod(x | 1 for x in before)]
    return words([*row, sum(x < 0 for x in xs), sum(x < 0 for x in before)])


def test_waves(folder):
    numbers = [i * i * 7 % (3 + i // 4) - i // 10 for i in range(64)]
    results = buffer(64 * 25 * 4)
    size = dispatch(folder, HLSL / "waves.dxil", 1, [buffer(pack("i", numbers)), results])
    assert_rows(results.read("I"), [wave_row(numbers, lane, size) for lane in range(64)])


def test_precise_keeps_nan_and_the_sign_of_zero(folder):
    numbers, results = [math.nan, math.inf, -1.0, -0.0], buffer(4 * 12)
    dispatch(folder, HLSL / "precise.dxil", 1, [buffer(pack("f", numbers)), results])
    assert str(results.read("f")) == str([y for x in numbers for y in (x * 0, x - x, x + 0)])


def test_a_precise_position_is_invariant(folder):
    assert "gl_Position Invariant" in disassemble(structurize(folder, HLSL / "precise-vertex.dxil"))


def test_structured_indices_do_not_wrap(folder):
    indices = buffer(pack("I", [3, 4, 0x40000000, 0x80000001, 0x10000002, ALL_ONES]))
    items = buffer(64)
    dispatch(folder, HLSL / "bounds.dxil", 1, [indices, items])
    assert items.read("I") == [0] * 12 + [7] * 4
