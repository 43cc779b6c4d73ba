# SPDX-License-Identifier: MIT
"""Samples textures and draws on lavapipe, against pixels worked out here."""

import struct

from harness import (
    D32_SFLOAT,
    R32_SFLOAT,
    R32_SINT,
    R32_UINT,
    RGBA32_SFLOAT,
    ROUTES,
    TESTS,
    VIEW_1D,
    VIEW_2D,
    VIEW_2D_ARRAY,
    VIEW_3D,
    VIEW_CUBE,
    Resource,
    assert_rows,
    buffer,
    cases,
    dispatch,
    execute,
    image,
    pack,
    prepare,
)

HLSL = TESTS / "hlsl"
PIXELS = [(x, y) for y in range(4) for x in range(4)]
UNDRAWN = [-1] * 4


def plane_texel(x, y, channel, level=0):
    return 64 * level + (y * (4 >> level) + x) * 4 + channel


def plane():
    return image(RGBA32_SFLOAT, VIEW_2D, (4, 4, 1), pack("f", range(80)), levels=2)


def sampler(linear=0, compares=0):
    """It repeats."""
    return Resource("sampler", linear, compares)


def texture_row(x, y):
    lane, left, top = 4 * y + x, x % 2 * 2, y % 2 * 2
    row = [10 + x, plane_texel(x, y, 3), plane_texel(x // 2, y // 2, 1, level=1)]
    row += [plane_texel(x // 2 + 2, y // 2 + 1, 0), -(lane % 3 * 16 + lane), 16 + lane]
    row += [plane_texel((x - 1) % 4, (y + 1) % 4, 2), plane_texel(1.5, y, 0)]
    row += [plane_texel(x // 2, y // 2, 0, level=1), 50 + lane % 6, lane / 16 > 0.47, lane < 9]
    row += [plane_texel(left + dx, top + dy, 1) for dx, dy in [(0, 1), (1, 1), (1, 0), (0, 0)]]
    return [*row, plane_texel(x % 3, y % 3, 0), 222, 3]


@cases(ROUTES)
def test_textures(folder, route):
    results = buffer(16 * 19 * 4)
    counts = image(R32_UINT, VIEW_2D, (2, 2, 1), bytes(16))
    canvas = image(R32_SFLOAT, VIEW_3D, (4, 4, 2), pack("f", range(32)))
    resources = [
        results,
        sampler(),
        image(R32_SFLOAT, VIEW_1D, (4, 1, 1), pack("f", range(10, 14))),
        sampler(linear=1),
        plane(),
        sampler(compares=1),
        image(R32_SINT, VIEW_2D_ARRAY, (4, 4, 1), pack("i", range(0, -48, -1)), layers=3),
        image(R32_SFLOAT, VIEW_3D, (4, 4, 2), pack("f", range(32))),
        image(R32_SFLOAT, VIEW_CUBE, (1, 1, 1), pack("f", range(50, 56)), layers=6),
        image(D32_SFLOAT, VIEW_2D, (4, 4, 1), pack("f", (i / 16 for i in range(16)))),
        counts,
        canvas,
    ]
    dispatch(folder, HLSL / "textures.dxil", 1, resources, route=route)

    assert_rows(results.read("f"), [texture_row(x, y) for x, y in PIXELS], tolerance=1e-4)
    assert counts.read("I") == [10, 18, 42, 50]
    assert canvas.read("f")[16:] == [4 * x + y + 0.5 for x, y in PIXELS]


def draw(folder, name, route, expected, resources=(), ws=(2, 2, 2)):
    """Draws a triangle whose corners have the given w. `expected` gives each pixel."""
    corners = zip([(-1, -1), (3, -1), (-1, 3)], ws)
    vertices = bytes(64) + b"".join(struct.pack("<4fi12x", x, y, 0, w, -3) for (x, y), w in corners)
    target = image(RGBA32_SFLOAT, VIEW_2D, (4, 4, 1), pack("f", UNDRAWN * 16))
    stages = [prepare(folder, HLSL / f"draw-{s}.dxil", "levels", route) for s in (name, "vertex")]

    execute(folder, ["draw", *stages], [buffer(vertices), target, *resources], "levels", route)
    rows = [expected(x, y) if y < 3 else UNDRAWN for x, y in PIXELS]
    assert_rows(target.read("f"), rows, tolerance=2e-5)


@cases(ROUTES)
def test_inputs_and_interpolation(folder, route):
    def expected(x, y):
        right = (x + 0.5) / 8
        w = 1 / (1 - right + right / 2)
        # Both ids are 0, and the triangle faces away.
        return [w, w * right, 2 * right, x + 0.5 - 3000 + 0.25]

    # The left edge has one w. With two, lavapipe clips noperspective values to NaN.
    draw(folder, "inputs", route, expected, ws=(1, 2, 1))


@cases(ROUTES)
def test_sampling_with_derivatives(folder, route):
    def expected(x, y):
        return [plane_texel(x, y, 0), plane_texel(x // 2, y // 2, 0, level=1), 1, 2.75]

    draw(folder, "sampling", route, expected, [plane(), sampler()])


@cases(ROUTES)
def test_discarded_lanes_are_helpers(folder, route):
    draw(folder, "helpers", route, lambda x, y: UNDRAWN if x % 2 else [2 * x + 2, 0, 1, 0])
