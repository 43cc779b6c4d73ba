# SPDX-License-Identifier: MIT
"""Samples textures and draws on lavapipe, against pixels worked out here."""

import struct

from harness import (
    D32_SFLOAT,
    HLSL,
    PIXELS,
    R32_SFLOAT,
    R32_SINT,
    R32_UINT,
    RG32_UINT,
    ROUTES,
    UNDRAWN,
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
    draw,
    image,
    pack,
    plane,
    plane_texel,
    sampler,
    setting,
    target,
)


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


def image_row(lane):
    pattern = [(6, -2), (-6, 2), (2, 6), (0, 0)]
    gathered = [2, 3, 1, 0][lane]
    passes = [lane * 0.1 - 0.05 < depth / 16 for depth in (4, 5, 1, 0)]
    row = [1, lane >= 2, 1, lane % 2, sum(passed << i for i, passed in enumerate(passes))]
    row += [10 + gathered, (2 * gathered + 1) * 100 + 2 * gathered, 3.5 - lane]
    row += [*(sixteenths / 16 for sixteenths in pattern[lane]), 3, lane]
    return [*row, 0]


@cases(ROUTES)
def test_comparisons_samples_atomics_and_tiles(folder, route):
    results = buffer(4 * 13 * 4)
    wide = image(RG32_UINT, VIEW_2D, (1, 1, 1), pack("Q", [5]))
    reals = image(R32_SFLOAT, VIEW_2D, (4, 1, 1), pack("f", range(4)))
    depths = pack("f", [*(i / 16 for i in range(16)), 1, 1, 1, 1])
    resources = [
        results,
        image(D32_SFLOAT, VIEW_2D, (4, 4, 1), depths, levels=2),
        sampler(compares=1),
        sampler(),
        image(R32_UINT, VIEW_2D, (2, 2, 1), pack("I", range(10, 14))),
        image(RG32_UINT, VIEW_2D, (2, 2, 1), pack("I", range(8))),
        image(R32_SFLOAT, VIEW_2D, (4, 4, 1), bytes(4), levels=0),
        image(R32_SFLOAT, VIEW_2D, (4, 4, 1), bytes(4), levels=0),
        wide,
        reals,
        image(R32_SFLOAT, VIEW_2D, (256, 256, 1), bytes(4), layers=0),
    ]
    dispatch(folder, HLSL / "images.dxil", 1, resources, route=route)

    assert_rows(results.read("f"), [image_row(lane) for lane in range(4)])
    assert wide.read("Q") == [3 << 40 | 4]
    assert reals.read("f") == [2.5] * 4


def test_resources_that_are_not_sparse_are_fully_mapped(folder):
    results, tiled = buffer(32), Resource("texels", R32_UINT, data=pack("I", range(8)))
    dispatch(folder, HLSL / "tiles.dxil", 1, [results, plane(), tiled])
    assert results.read("I") == [
        100 + value for lane in range(4) for value in (plane_texel(lane, 1, 0), lane + 1)
    ]


def test_offsets_that_are_not_constant(folder):
    results = buffer(16)
    dispatch(folder, HLSL / "offsets.dxil", 1, [plane(), results, sampler()])
    assert results.read("f") == [plane_texel(lane, (2 - lane) % 4, 0) for lane in range(4)]


@cases([("square", 16, 4), ("row", 16, 2), ("odd", 12, 2)], ROUTES)
def test_derivatives_in_compute(folder, name, count, down, route):
    """`down` is how far apart a quad's rows are, by SV_GroupIndex."""
    results = buffer(count * 32)
    dispatch(folder, HLSL / f"quads-{name}.dxil", 1, [plane(), results, sampler()], route=route)
    rows = [
        [(i | 1) ** 2 - (i & ~1) ** 2, (i | down) ** 2 - (i & ~down) ** 2, (i ^ down) ** 2]
        + [plane_texel(i % 2, i // down % 2, 0, level=1), 0.5, 0.5, 0, 0]
        for i in range(count)
    ]
    assert_rows(results.read("f"), rows)


def draw_triangle(folder, name, route, expected, resources=(), ws=(2, 2, 2)):
    """Draws a triangle whose corners have the given w. `expected` gives each pixel."""
    corners = zip([(-1, -1), (3, -1), (-1, 3)], ws)
    vertices = bytes(64) + b"".join(struct.pack("<4fi12x", x, y, 0, w, -3) for (x, y), w in corners)
    canvas = target()
    resources = [setting("vertices", buffer(vertices)), canvas, *resources]
    draw(folder, ["draw-vertex", f"draw-{name}"], 3, resources, route)
    rows = [expected(x, y) if y < 3 else UNDRAWN for x, y in PIXELS]
    assert_rows(canvas.read("f"), rows, tolerance=2e-5)


@cases(ROUTES)
def test_inputs_and_interpolation(folder, route):
    def expected(x, y):
        right = (x + 0.5) / 8
        w = 1 / (1 - right + right / 2)
        # Both ids are 0, and the triangle faces away.
        return [w, w * right, 2 * right, x + 0.5 - 3000 + 0.25]

    # The left edge has one w. With two, lavapipe clips noperspective values to NaN.
    draw_triangle(folder, "inputs", route, expected, ws=(1, 2, 1))


@cases(ROUTES)
def test_sampling_with_derivatives(folder, route):
    def expected(x, y):
        return [plane_texel(x, y, 0), plane_texel(x // 2, y // 2, 0, level=1), 1, 2.75]

    draw_triangle(folder, "sampling", route, expected, [plane(), sampler()])


@cases(ROUTES)
def test_discarded_lanes_are_helpers(folder, route):
    draw_triangle(
        folder, "helpers", route, lambda x, y: UNDRAWN if x % 2 else [2 * x + 102, 0, 1, 0]
    )
