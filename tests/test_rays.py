# SPDX-License-Identifier: MIT
"""Traces rays in the scene of tools/scene.c."""

from harness import (
    HLSL,
    ROUTES,
    SIXTEEN,
    Resource,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    disassemble,
    dispatch,
    execute,
    leapfrog,
    pack,
    prepare,
    setting,
    structurize,
)

FORCE_OPAQUE, SKIP_CLOSEST_HIT, CULL_OPAQUE = 0x1, 0x8, 0x40
NOTHING = [0] * 4

# Seen along z from below, the corners go anticlockwise, which is D3D's back.
BACK_FACE = 0xFF


def triangle_hit(geometry, flags):
    return [
        [0.25, 3 + geometry, 0.25, 0.5],
        [7, 0, geometry, geometry],
        [1, 1, 1, -2],
        [0, 1, 1, 1],
        [BACK_FACE, flags, 0, 0],
    ]


def traced_rows():
    box = [[0.25, 1.5, 3, 154], [9, 1, 0, 0], [11, 1, 0.5, -1], [10, 0, 0.5, 1], [4, 0, 0, 0]]
    missed = [[42, 50, 0, 0], *[NOTHING] * 4]
    hits = [triangle_hit(1, 0), triangle_hit(0, 0), triangle_hit(0, FORCE_OPAQUE), box, missed]
    return [
        row
        for lane, hit in enumerate(hits)
        for row in [*hit, [lane < 2, lane * (2 if hit is missed else 1), 5, 100 + lane % 2]]
    ]


def trace(folder, name, route, resources, *options):
    module = prepare(folder, HLSL / f"{name}.dxil", "levels", route, *options)
    execute(folder, ["trace", module, 5], resources, "levels", route)


def pages():
    return [buffer(pack("I", [100])), buffer(pack("I", [101]))]


@cases(["rays", "rays-6.6"], ROUTES)
def test_all_six_stages(folder, name, route):
    results, record = buffer(30 * 16), buffer(pack("I", [42, 0, 0, 0]))
    trace(
        folder,
        name,
        route,
        [record, Resource("scene"), results, buffer(pack("f", [0, 2])), *pages()],
    )
    assert_rows(results.read("f"), traced_rows(), tolerance=1e-5)


def test_local_and_global_root_signatures(folder):
    results = buffer(30 * 16)
    resources = [
        setting("push", buffer(pack("I", [0, 0, 0, 0, 2]))),
        setting("address", Resource("scene"), 0),
        setting("address", results, 8),
        setting("record", buffer(pack("I", [42, 0, 0, 0]))),
        setting("address", buffer(pack("f", [0, 2])), 8),
        *[Resource("none")] * 2,
        *pages(),
    ]
    options = [
        "--root-signature",
        HLSL / "rays-local.dxil",
        "--root-signature",
        HLSL / "rays-global.dxil",
    ]
    trace(folder, "rays", "spirv", resources, *options)
    assert_rows(results.read("f"), traced_rows(), tolerance=1e-5)


def test_one_entry_point(folder):
    text = disassemble(structurize(folder, HLSL / "rays.dxil", "levels", "--entry", "MissB"))
    assert text.count("OpEntryPoint") == 1 and '"MissB"' in text
    result = leapfrog("compile", HLSL / "rays.dxil", "--entry", "main", "-o", "-", status=1)
    assert_refused(result, "no entry point main", "MissA")


@cases(["queries", "queries-array"], ROUTES)
def test_ray_queries(folder, name, route):
    results, flags = buffer(30 * 16), SKIP_CLOSEST_HIT | CULL_OPAQUE
    dispatch(folder, HLSL / f"{name}.dxil", 1, [Resource("scene"), results], route=route)

    triangle = [[7, 0, 1, 1], [1, -2, 1, 0], [0, 1, 1, 0]]
    box = [[9, 1, 0, 0], [0.5, -1, 1, 1], [10, 0, 0.5, 0]]
    rows = [
        *triangle,
        [4, 0.25, 0.5, 0],
        [1, flags, 0.25, 2],
        *triangle,
        [4] * 4,
        [0.25, 0.5, 0, 0],
    ]
    rows += [*box, [1] * 4, [2, flags, 0.25, 12], *box, [1.5] * 4, NOTHING]
    rows += [*box, [1] * 4, [0, flags, 0.25, 12], *[NOTHING] * 5]
    assert_rows(results.read("f"), rows, tolerance=1e-5)


@cases(["library-static-array", "constructors"], ROUTES)
def test_static_variables_that_are_set_at_run_time(folder, name, route):
    results = buffer(20)
    trace(folder, name, route, [buffer(pack("I", SIXTEEN)), results])
    assert results.read("I") == [2 * SIXTEEN[11 + x % 3] + x for x in range(5)]
