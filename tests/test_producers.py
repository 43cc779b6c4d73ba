# SPDX-License-Identifier: MIT
"""DXIL that today's DXC does not write: that of older versions, of spirv2dxil, and of
Microsoft's converter from shader model 5.
"""

from harness import (
    HLSL,
    PIXELS,
    ROUTES,
    SIXTEEN,
    TESTS,
    assert_rows,
    bits_of,
    buffer,
    cases,
    dispatch,
    draw,
    run_on_sixteen,
    signed,
    target,
)

PRODUCERS = TESTS / "producers"


@cases(ROUTES)
def test_compare_exchange_in_the_old_record(folder, route):
    results = buffer(32)
    dispatch(folder, PRODUCERS / "cas.dxil", 1, [results], route=route)
    assert results.read("I") == [7] * 8


@cases(ROUTES)
def test_a_series_that_is_summed_in_33_bits(folder, route):
    found = run_on_sixteen(folder, PRODUCERS / "loop-sum-33-bits.dxil", route=route)
    assert found == [sum(range(1000 * x)) % 2**32 for x in SIXTEEN]


@cases(ROUTES)
def test_a_switch_as_a_table_of_20_bits(folder, route):
    found = run_on_sixteen(folder, PRODUCERS / "switch-bitmap-20-bits.dxil", route=route)
    assert found == [4, 4, 30, 4, 4, 30, 30, 4, 4, 4, 4, 30, 30, 4, 4, 4]


def width_row(lane, bits):
    mask = (1 << bits) - 1
    a = (lane + 1) * -7046029254386353131 & mask
    b = (lane + 1) * 2685821657736338717 & mask | 2
    sa, sb = signed(a, bits), signed(b, bits)
    quotient = abs(sa) // abs(sb) * (1 if (sa < 0) == (sb < 0) else -1)

    row = [a + b & mask, signed(a - b, bits), a * b & mask, a // b, quotient]
    row += [sa - quotient * sb & mask, a << 3 & mask, sa >> 3 & mask]
    folded = [(value ^ value >> 32) & 0xFFFFFFFF for value in row]
    return [*folded, sa < sb, min(sa, sb) < -1, sa < 0]


def test_integers_of_odd_widths(folder):
    results = buffer(8 * 176)
    dispatch(folder, HLSL / "widths.dxil", 1, [results])
    rows = [width_row(lane, bits) for lane in range(8) for bits in (5, 20, 33, 63)]
    assert_rows(results.read("I"), rows)


@cases(ROUTES)
def test_the_converter_s_tables_group_memory_and_registers(folder, route):
    results = buffer(8 * 20)
    dispatch(folder, HLSL / "converted-memory.dxil", 1, [results], route=route)

    table, four_bytes = [1.5, 2.5, -3, 4], int.from_bytes(bytes(range(68, 72)), "little")
    rows = [[bits_of(table[(7 - i) % 4]), 28, four_bytes, 68 + i % 4, 1] for i in range(8)]
    assert_rows(results.read("I"), rows)


@cases(ROUTES)
def test_a_hull_shader_without_a_control_point_function(folder, route):
    canvas = target()
    stages = ["tessellation-vertex", "converted-hull", "tessellation-domain", "tessellation-pixel"]
    draw(folder, stages, 4, [canvas], route)
    squares = [1 / 16, 3 / 16, 7 / 16, 13 / 16]
    assert_rows(canvas.read("f"), [[squares[x], 13, 1, -4] for x, _ in PIXELS], tolerance=1e-5)
