# SPDX-License-Identifier: MIT
"""Draws with each graphics stage. The stages are translated one by one."""

import re

from harness import (
    D32_SFLOAT,
    HLSL,
    PIXELS,
    ROUTES,
    UNDRAWN,
    VIEW_2D,
    Resource,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    disassemble,
    draw,
    image,
    leapfrog,
    pack,
    setting,
    structurize,
    target,
)

# D3D's standard pattern, in sixteenths of a pixel from its centre.
SAMPLES = [(-2, -6), (6, -2), (-6, 2), (2, 6)]


@cases(ROUTES)
def test_geometry_instances_and_layers(folder, route):
    """The runner's draws of lines have the vertices 0 and 1, and 2 and 3."""

    def expected(layer, x, y):
        instance, side = layer ^ 1, x // 2
        primitive = y - instance
        if primitive not in (0, 1):
            return UNDRAWN
        vertex = 2 * primitive + side
        return [(-10 * vertex if side else 5) + 200, 2 * vertex + 0.5, primitive + 7, layer]

    canvas = target(layers=2)
    draw(folder, ["geometry-vertex", "geometry-layers", "geometry-pixel"], 4, [canvas], route)
    assert_rows(canvas.read("f"), [expected(layer, x, y) for layer in (0, 1) for x, y in PIXELS])


@cases(ROUTES)
def test_geometry_streams_and_views(folder, route):
    canvas = target(layers=2)
    stages = ["geometry-vertex", "geometry-streams", "geometry-dots"]
    draw(folder, stages, 3, [Resource("views=3"), canvas], route)
    rows = [
        [x + 0.5, view, 0, 0] if x < 3 and y == 0 else UNDRAWN for view in (0, 1) for x, y in PIXELS
    ]
    assert_rows(canvas.read("f"), rows)


def test_emit_then_cut(folder):
    canvas = target()
    draw(folder, ["geometry-vertex", "converted-strip", "geometry-dots"], 1, [canvas])
    rows = [[7, 0, 0, 0] if x + 2 * y < 3 else UNDRAWN for x, y in PIXELS]
    assert_rows(canvas.read("f"), rows, tolerance=1e-5)


@cases(["domain", "bare"], ROUTES)
def test_tessellation(folder, domain, route):
    canvas = target()
    draw(
        folder,
        [f"tessellation-{stage}" for stage in ("vertex", "hull", domain, "pixel")],
        8,
        [canvas],
        route,
    )

    # The square of u is exact at 0, 1/2 and 1. The domain shader sees the factors
    # unclamped, and triangles that D3D calls clockwise face away from Vulkan's default.
    squares = [1 / 16, 3 / 16, 7 / 16, 13 / 16]
    assert_rows(canvas.read("f"), [[squares[x], 66, 20, -32] for x, _ in PIXELS], tolerance=1e-5)


@cases([("domain", [-102, 122104, 124, -125]), ("few", [100, 101, 102, -1])], ROUTES)
def test_every_row_of_a_patch_in_order(folder, domain, colour, route):
    canvas = target()
    stages = ["tessellation-vertex", "patches-hull", f"patches-{domain}", "tessellation-pixel"]
    draw(folder, stages, 4, [canvas], route)
    assert_rows(canvas.read("f"), [colour] * 16, tolerance=1e-6)


def test_an_array_of_patch_constants_that_is_read_row_by_row(folder):
    def locations(name):
        text = disassemble(structurize(folder, HLSL / f"patch-order-{name}.dxil"))
        return dict(re.findall(r"OpDecorate %(K\d) Location (\d+)", text))

    written, read = locations("hs"), locations("ds")
    text = disassemble(folder / "patch-order-hs.structured.spv")
    pointer = re.search(r"OpStore (%\w+) %float_10\n", text)[1]
    index = re.search(pointer + r" = OpAccessChain \S+ %K0 %uint_(\d)", text)[1]
    assert int(read["K0"]) == int(written["K0"]) + int(index) != int(read["K1"])


@cases(["shared", "local"], ROUTES)
def test_amplification_and_mesh(folder, payload, route):
    canvas = target()
    pixel = ("mesh-pixel", "--previous", HLSL / "mesh-mesh.dxil")
    draw(folder, [f"mesh-{payload}", "mesh-mesh", pixel], 1, [canvas], route)
    rows = [[x + 100.5, 3 * y, 65, 20] if y < 3 else UNDRAWN for x, y in PIXELS]
    assert_rows(canvas.read("f"), rows, tolerance=1e-5)


def test_an_input_that_the_previous_stage_lacks(folder):
    result = leapfrog(
        "compile",
        HLSL / "draw-inputs.dxil",
        "--previous",
        HLSL / "mesh-mesh.dxil",
        "-o",
        "-",
        status=1,
    )
    assert_refused(result, "does not write TEXCOORD0")


def is_inside(x, y, dx=0, dy=0):
    return 3.25 * (1 - (y + 0.5 + dy / 16) / 4) < x + 0.5 + dx / 16 < 3.25


def covered(x, y):
    return [i for i, offset in enumerate(SAMPLES) if is_inside(x, y, *offset)]


@cases(ROUTES)
def test_shading_each_sample(folder, route):
    results = buffer(pack("f", UNDRAWN * 64))
    draw(folder, ["samples-vertex", "samples-each"], 3, [Resource("samples=4"), results], route)
    rows = [
        [x + 0.5 + dx / 16, y + 0.5 + dy / 16, dx / 16, dy / 16] if i in covered(x, y) else UNDRAWN
        for x, y in PIXELS
        for i, (dx, dy) in enumerate(SAMPLES)
    ]
    assert_rows(results.read("f"), rows, tolerance=1e-4)


@cases(ROUTES)
def test_evaluation_and_coverage(folder, route):
    def expected(x, y):
        if not covered(x, y):
            return UNDRAWN * 2
        centroid = x + 0.5 + (0 if len(covered(x, y)) == 4 else SAMPLES[covered(x, y)[0]][0] / 16)
        row = [x + 0.5 - 3 / 16, y + 0.5 + 5 / 16, x + 0.5 + 6 / 16, y + 0.5 - 2 / 16]
        return [*row, centroid, centroid, sum(1 << i for i in covered(x, y)), 4]

    results = buffer(pack("f", UNDRAWN * 32))
    draw(folder, ["samples-vertex", "samples-edge"], 3, [Resource("samples=4"), results], route)
    assert_rows(results.read("f"), [expected(x, y) for x, y in PIXELS], tolerance=1e-4)


def test_depth(folder):
    depths = setting("target", image(D32_SFLOAT, VIEW_2D, (4, 4, 1), pack("f", [1] * 16)))
    draw(folder, ["samples-vertex", "samples-depth"], 3, [depths])
    assert_rows(
        depths.read("f"), [[(y + 0.5) / 8 if is_inside(x, y) else 1] for x, y in PIXELS], 1e-5
    )


@cases(ROUTES)
def test_ordered_views(folder, route):
    history = buffer(64)
    draw(folder, ["samples-vertex", "samples-ordered"], 12, [history], route)
    assert history.read("I") == [1234 if is_inside(x, y) else 0 for x, y in PIXELS]
    assert "PixelInterlockOrderedEXT" in disassemble(
        structurize(folder, HLSL / "samples-ordered.dxil")
    )


def test_what_lavapipe_lacks_is_declared(folder):
    text = disassemble(structurize(folder, HLSL / "samples-barycentric.dxil"))
    for builtin in (
        "BaryCoordKHR",
        "BaryCoordNoPerspKHR",
        "ShadingRateKHR",
        "FullyCoveredEXT",
        "FragStencilRefEXT",
    ):
        assert f"BuiltIn {builtin}\n" in text
    assert "%ID0 PerVertexKHR" in text
