# SPDX-License-Identifier: MIT
"""What a layer says of its pipeline and its device, mostly by way of dxil-spirv's C interface."""

import re
import struct

from converter import (
    ADDRESSES,
    NONE,
    STORAGE,
    at_address,
    bound,
    convert,
    find_shader,
    in_table,
    option,
    perform,
    try_to_convert,
)
from harness import (
    PIXELS,
    ROUTES,
    TESTS,
    UNDRAWN,
    Resource,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    disassemble,
    execute,
    leapfrog,
    pack,
    run,
    setting,
    structurize,
    target,
    tool,
    validate,
)

DEMOTE = option("SHADER_DEMOTE_TO_HELPER")


def draw(folder, pixel_words, settings=(), vertex_words=(), layers=1):
    canvas = target(layers)
    stages = [convert(folder, "graphics-vertex", *vertex_words), convert(folder, *pixel_words)]
    buffers = [resource for resource in settings if "=" not in resource.description]
    others = [resource for resource in settings if resource not in buffers]
    perform(folder, "draw", stages, 3, [canvas, *others, *buffers])
    return canvas.read("f")


@cases([(0xE4, [1, 2, 3, 4]), (0x93, [4, 1, 2, 3]), (0x27, [4, 2, 3, 1])])
def test_a_swizzle(folder, swizzle, colour):
    assert draw(folder, ["graphics-colour", f"swizzles={swizzle},228"]) == colour * 16


def test_a_swizzle_of_a_narrow_output(folder):
    assert draw(folder, ["graphics-red", "swizzles=0x27"])[3::4] == [7] * 16


def test_two_sources(folder):
    colours = draw(folder, ["graphics-sources", option("DUAL_SOURCE_BLENDING")])
    assert colours == [0.5, 0.5, 3, 3] * 16


@cases([(False, 8, 8), (True, 1, 2), (True, 0, 1)])
def test_the_sample_count(folder, is_constant, number, count):
    word = option("RASTERIZER_SAMPLE_COUNT", "I?", number, is_constant)
    assert draw(folder, ["graphics-facts", word], [Resource("constant=2")]) == [0, 0, count, 0] * 16


def views(is_last, ids, viewports=NONE):
    return option("VIEW_INSTANCING", "??II", True, is_last, ids, viewports)


def test_views_by_multiview(folder):
    settings = [Resource("views=3"), Resource(f"constant={3 | 2 << 2}")]
    colours = draw(folder, ["graphics-facts", views(False, 1)], settings, [views(True, 1)], 2)
    assert colours == [3, 3, 1, 0] * 16 + [2, 2, 1, 0] * 16
    assert "multiview 1" in convert(folder, "graphics-vertex", views(True, 1)).lines


def test_a_view_by_a_draw_of_its_own(folder):
    meta, view = "meta=2,3,0,0", buffer(pack("I", [3 | 1 << 16, 0, 0, 0]))
    pixel, vertex = ["graphics-facts", views(False, NONE), meta], [views(True, NONE), meta]
    assert draw(folder, pixel, [view], vertex, 2) == UNDRAWN * 16 + [3, 3, 1, 0] * 16


@cases(["graphics-vertex", "tessellation-domain", "geometry-streams", "mesh-mesh"])
def test_each_stage_before_the_rasterizer_gives_a_view_its_viewport(folder, name):
    text = disassemble(convert(folder, name, views(True, 1, 2)).module)
    variable = re.search(r"OpDecorate (%\w+) BuiltIn ViewportIndex", text)[1]
    assert "SpecId 2" in text and re.search(rf"Op(Store|AccessChain \S+) {variable} ", text)


def test_a_shader_that_writes_its_layer_does_not_suit_multiview(folder):
    assert "multiview 0" in convert(folder, "geometry-layers", views(True, 1), "meta=2,3,0,0").lines


@cases(ROUTES)
def test_stream_output(folder, route):
    offsets = {"PAIR0": 0, "ROW1": 8, "SV_Position0": 20, "SV_ClipDistance0": 36, "ROW0": 40}
    words = [f"stream.{name}=0,{offset},52" for name, offset in offsets.items()]
    shader, stream = convert(folder, "graphics-stream", *words, route=route), buffer(3 * 52)
    perform(folder, "draw", [shader], 3, [setting("stream", stream)], route)

    for i, row in enumerate(struct.iter_unpack("<2I11f", stream.data)):
        rows = [[5 + i, 6 + i, 7 + i] if i % 2 == k else [0, 0, 0] for k in range(2)]
        assert list(row) == [10 + i, 20, *rows[1], i, 2, 3, 4, i / 2, *rows[0]]


def test_the_library_s_own_interface_and_parts_of_rows(folder):
    module, stream = folder / "parts.spv", buffer(36)
    run(tool("layer"), module, cwd=TESTS)
    validate(module)
    execute(folder, ["draw", module, 3], [setting("stream", stream)], "levels", "spirv")
    assert stream.read("f") == [2, 3, 0, 2, 3, 8, 2, 3, 0]


def locations(result):
    return dict(re.findall(r"OpDecorate %(\w+) Location (\d+)", disassemble(result.module)))


@cases(["domain", "bare"], ROUTES)
def test_tessellation(folder, domain, route):
    hull = convert(folder, "tessellation-hull", route=route)
    assert {"points 4", "patch=1"} <= set(hull.lines)
    names = "vertex", domain, "pixel"
    vertex, *rest = (convert(folder, f"tessellation-{n}", "patch=1", route=route) for n in names)
    canvas = target()
    perform(folder, "draw", [vertex, hull, *rest], 8, [canvas], route)

    # Here the domain shader reads the factors that the tessellator gets.
    squares = [1 / 16, 3 / 16, 7 / 16, 13 / 16]
    assert_rows(canvas.read("f"), [[squares[x], 66, 20, -4] for x, _ in PIXELS], tolerance=1e-5)


def test_patches_have_dxil_spirv_s_locations(folder):
    hull = locations(convert(folder, "tessellation-hull"))
    domain = locations(convert(folder, "tessellation-domain", "patch=5"))
    assert int(domain["SUMS0"]) - 5 == int(hull["SUMS0"]) - 1
    assert not [name for name in [*hull, *domain] if "Factor" in name]


def test_a_limit_on_tessellation(folder):
    hull = convert(folder, "tessellation-hull", option("MAX_TESS_FACTOR", "I", 1))
    vertex, *rest = (convert(folder, f"tessellation-{n}") for n in ("vertex", "domain", "pixel"))
    canvas = target()
    perform(folder, "draw", [vertex, hull, *rest], 8, [canvas])
    assert_rows(canvas.read("f"), [[(x + 0.5) / 4, 66, 20, -2] for x, _ in PIXELS], tolerance=1e-5)


def test_a_pixel_shader_finds_what_a_mesh_shader_has_told(folder):
    mesh = convert(folder, "mesh-mesh")
    pixel = convert(folder, "mesh-pixel", *(line for line in mesh.lines if line.startswith("in.")))
    canvas = target()
    perform(folder, "draw", [convert(folder, "mesh-shared"), mesh, pixel], 1, [canvas])
    assert [colour[1:] for colour in struct.iter_unpack("4f", canvas.data)][:12] == [
        (3 * y, 65, 20) for _, y in PIXELS[:12]
    ]


def test_a_vertex_input_moves(folder):
    usual = convert(folder, "draw-vertex")
    name = re.search(r"%([A-Z]+0) = OpVariable %_ptr_Input", disassemble(usual.module))[1]
    moved = convert(folder, "draw-vertex", f"attribute.{name}=17")
    assert locations(moved) == {**locations(usual), name: "17"} != locations(usual)


@cases(
    [
        ([], [2049, 90001]),
        ([option("ARITHMETIC_RELAXED_PRECISION")], None),
        ([option("MIN_PRECISION_NATIVE_16BIT")], [2048, float("inf")]),
    ]
)
def test_minimum_precision(folder, words, squares):
    shader = convert(
        folder, "compute-minimum", bound("t1", 0, STORAGE), bound("u0", 1, STORAGE), *words
    )
    assert ("RelaxedPrecision" in disassemble(shader.module)) == (squares is None)
    results = buffer(32)
    perform(folder, "dispatch", [shader], 1, [buffer(pack("f", [0.5, 2, 2048**0.5, 300])), results])

    found = results.read("f")
    assert found[1::2] == list(struct.unpack("4e", pack("e", [0.5, -1024, 0.00001, 3])))
    assert found[0:4:2] == [1.25, 5]
    if squares:
        assert abs(found[4] - squares[0]) < 0.01 and found[6] == squares[1]


def test_halves_are_rounded_as_in_d3d(folder):
    shader = convert(folder, "halves", *BUFFERS)
    values, results = [2048.625, -2051.5, 1e-5, -3e-7], buffer(32)
    perform(folder, "dispatch", [shader], 1, [buffer(pack("f", [*values, 1, 2**24])), results])
    assert results.read("f")[::2] == list(struct.unpack("4e", pack("e", values)))
    assert results.read("f")[1::2] == [2**24 + 2] * 4


def test_mistakes_of_games_are_forgiven(folder):
    shader = convert(folder, "forgiven", *BUFFERS, bound("b0", 2))
    text = disassemble(shader.module)
    assert text.count("OpControlBarrier") == 2 and " FMax " in text and "Exp2" not in text
    assert "%v4uint %uint_4096" in text

    values, results = [-2, -3.3, -0.7, -41], buffer(64)
    rows = buffer(pack("f", range(16)))
    perform(folder, "dispatch", [shader], 1, [buffer(pack("f", [*values, 0])), results, rows])
    found, given = results.read("f"), list(struct.unpack("4f", pack("f", values)))
    assert found[0::4] == given and all(0 <= root < 0.01 for root in found[1::4])
    assert found[2::4] == [0, 4, 8, 12] and found[3::4] == [given[i ^ 1] for i in range(4)]

    plain = disassemble(structurize(folder, find_shader("forgiven")))
    assert "Exp2" in plain and not re.search("OpControlBarrier| FMax |uint_4096", plain)


def test_a_constant_buffer_that_an_input_picks_is_non_uniform(folder):
    words = ["root=0,1", bound("b0", 0), in_table("b1", 1, 0, 0)]
    text = disassemble(convert(folder, "forgiven-index", *words).module)
    marked = set(re.findall(r"OpDecorate (%\w+) NonUniform", text))
    pointers = re.findall(r"OpLoad %v4uint (%\w+)", text)
    assert [pointer in marked for pointer in pointers] == [True, False, False]


def test_a_position_in_a_later_stream_is_not_guessed_at(folder):
    assert_refused(try_to_convert(folder, "forgiven-streams"), "only stream 0 can have a position")


def test_dot_products_without_the_extension(folder):
    def results(*words):
        shader = convert(folder, "packed", bound("t0", 0, STORAGE), bound("u0", 1, STORAGE), *words)
        output = buffer(4096)
        numbers = buffer(pack("I", [(i * 0x9E3779B9 + 0x80FF017F) % 2**32 for i in range(256)]))
        perform(folder, "dispatch", [shader], 1, [numbers, output])
        return "DotProduct" in disassemble(shader.module), output.data

    (has_first, first), (has_second, second) = results(option("SHADER_I8_DOT")), results()
    assert has_first and not has_second and first == second != bytes(4096)


BUFFERS = [
    bound(f"{letter}{i}", 4 * i + k, STORAGE) for k, letter in enumerate("tu") for i in range(3)
]
QUERY = [bound("t0", 0), bound("u0", 1, STORAGE)]
QUADS = option("COMPUTE_SHADER_DERIVATIVES_QUAD")


@cases(
    [
        ("graphics-vertex", [option("INVARIANT_POSITION")], "Invariant"),
        ("compute-minimum", [option("PRECISE_CONTROL", "??", True, False)], "NoContraction"),
        ("halves", [option("DENORM_PRESERVE_SUPPORT", "??", True, False)], "DenormPreserve 16"),
        ("graphics-votes", [option("QUAD_CONTROL_RECONVERGENCE", "???", 1, 1, 0)], "FullQuads"),
        ("waves", [option("QUAD_CONTROL_RECONVERGENCE", "???", 0, 1, 1)], "MaximallyReconverges"),
        ("waterfalls-break", [option("BRANCH_CONTROL", "5?", 0, 1, 0, 0, 0)], " Unroll"),
        ("graphics-red", ["source:0123.dxil"], 'OpString "0123.dxil"'),
    ]
)
def test_what_an_option_declares(folder, name, words, declaration):
    assert declaration not in disassemble(convert(folder, name, *BUFFERS).module)
    assert declaration in disassemble(convert(folder, name, *BUFFERS, *words).module)


def test_hints_are_left_out_on_request(folder):
    without = option("BRANCH_CONTROL", "5?", *[False] * 5)
    assert "DontUnroll" in disassemble(convert(folder, "hints", *BUFFERS).module)
    assert "DontUnroll" not in disassemble(convert(folder, "hints", *BUFFERS, without).module)


@cases([(False, "SPV_NV_compute"), (True, "SPV_KHR_compute")])
def test_derivatives_take_the_device_s_extension(folder, has_khr, extension):
    word = option("COMPUTE_SHADER_DERIVATIVES", "??", not has_khr, has_khr)
    shader = convert(
        folder, "quads-square", *BUFFERS[3:], bound("t0", 0), bound("s0", 2), word, QUADS
    )
    assert re.findall(r"SPV_\w+_compute", disassemble(shader.module)) == [extension]


@cases(
    [
        ("draw-helpers", [], DEMOTE, "shaderDemoteToHelperInvocation"),
        ("compute-ballot", ["root=1,0", at_address("u0", 0)], ADDRESSES, "bufferDeviceAddress"),
        ("samples-barycentric", [], option("BARYCENTRIC_KHR"), "fragmentShaderBarycentric"),
        ("quads-square", [bound("t0", 0), bound("s0", 2)], QUADS, "computeDerivativeGroupQuads"),
    ]
)
def test_what_the_device_lacks_is_not_emitted(folder, name, words, feature, cause):
    convert(folder, name, *words, *BUFFERS, feature)
    assert_refused(
        try_to_convert(folder, name, *words, *BUFFERS), f"{cause}, which the device lacks"
    )


def test_micromaps(folder):
    allowed = convert(folder, "micromaps", *QUERY, option("OPACITY_MICROMAP"))
    assert "OpacityMicromap" in disassemble(allowed.module)

    shader, results = convert(folder, "micromaps", *QUERY), buffer(4)
    assert "OpacityMicromap" not in disassemble(shader.module)
    perform(folder, "dispatch", [shader], 1, [Resource("scene"), results])
    assert results.read("f") == [3]


def test_hit_objects_are_valid(folder):
    text = disassemble(structurize(folder, find_shader("hit-objects")))
    for name in "TraceRay", "RecordMiss", "RecordEmpty", "ExecuteShader", "GetAttributes":
        assert f"OpHitObject{name}EXT" in text
    assert text.count("OpReorderThreadWithHitObjectEXT") == 1


@cases([("loop", "from one round of a loop"), ("query", "HitObject_FromRayQuery is not")])
def test_hit_objects_that_vulkan_cannot_have(folder, name, cause):
    shader = find_shader(f"hit-objects-{name}")
    assert_refused(leapfrog("compile", shader, "-o", "-", status=1), cause)


def test_a_driver_without_hit_objects_is_not_given_them(folder):
    result = leapfrog("ab", find_shader("hit-objects"), "-s", "levels", status=None)
    assert "VK_EXT_ray_tracing_invocation_reorder" in result.stdout + result.stderr
