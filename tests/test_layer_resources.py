# SPDX-License-Identifier: MIT
"""Resources where a layer puts them, by way of dxil-spirv's C interface."""

import struct

from converter import (
    ADDRESSES,
    CBV,
    SRV,
    STORAGE,
    TEXELS,
    USUAL,
    at_address,
    bound,
    convert,
    in_heap,
    in_table,
    option,
    perform,
)
from harness import (
    R32_SINT,
    R32_UINT,
    RG32_UINT,
    RGBA32_SFLOAT,
    ROUTES,
    VIEW_2D,
    Resource,
    assert_rows,
    buffer,
    cases,
    disassemble,
    image,
    pack,
    plane,
    plane_texel,
    run,
    sampler,
    setting,
)
from test_rays import pages, traced_rows

NOTHING = Resource("none")


def heap(**entries):
    return [entries.get(f"at{i}", NOTHING) for i in range(4)]


def texels(values):
    return Resource("texels", R32_UINT, data=pack("I", values))


@cases(["pushed", "in a buffer"], ROUTES)
def test_root_arguments(folder, where, route):
    words = [ADDRESSES, "root=3,9", "b0.push=3", at_address("b1", 2), at_address("t0", 0)]
    words += [at_address("u0", 1), bound("s0", 1), in_table("t3", 2, USUAL, 0)]
    words += [in_table("t2", 3, STORAGE, 2, 1), in_table("u1", 3, STORAGE, 2)]
    words += [option("SSBO_ALIGNMENT", "I", 4)]
    if where == "in a buffer":
        words.append(option("ROOT_CONSTANT_INLINE_UNIFORM_BLOCK", "II?", 0, 0, True))
    shader = convert(folder, "root", *words, route=route)

    results, marks = buffer(68), buffer(16)
    arguments = buffer(pack("I", [*[0] * 6, 1, 99, 2, 1, 2, 3, 4, 5, 6, 0]))
    resources = [
        setting("push" if where == "pushed" else "table", arguments),
        setting("address", buffer(pack("I", range(30, 38))), 0),
        setting("address", results, 8),
        setting("address", buffer(pack("I", range(16))), 16),
        *([] if where == "pushed" else [Resource("table")]),
        sampler(),
        *heap(at1=plane()),
        *heap(at2=marks, at3=buffer(pack("I", range(50, 54)))),
    ]
    perform(folder, "dispatch", [shader], 1, resources, route)

    rows = [[10, 4 * i + 2, 31 + 2 * i, 50 + i] for i in range(4)]
    assert_rows(results.read("I"), [*rows, [4 * plane_texel(1, 1, 1)]])
    assert marks.read("I") == [1, 2, 3, 4]


def test_heaps_with_constants_in_storage_and_a_counter_in_texels(folder):
    words = [option("BINDLESS_CBV_SSBO_EMULATION"), in_heap("b*", 0), in_heap("t*2", 1)]
    words += [in_heap("u*2", 2), in_heap("s*", 3), in_heap("u*.counter", 4, TEXELS)]
    words += [in_heap("t*11", 0, STORAGE), in_heap("u*12", 0, STORAGE), in_heap("t*10", 5)]
    shader = convert(folder, "heap", *words)
    assert " Uniform\n" not in disassemble(shader.module)

    results, counter = buffer(64), texels([10])
    counts = image(R32_UINT, VIEW_2D, (1, 1, 1), bytes(4))
    resources = [
        *heap(at1=buffer(pack("I", [3, 5, 7, 9])), at2=buffer(pack("I", range(4))), at3=results),
        *heap(at2=plane()),
        *heap(at1=counts),
        *heap(at3=sampler()),
        *heap(at3=counter),
        *heap(at0=Resource("texels", R32_SINT, data=pack("i", range(0, -4, -1)))),
    ]
    perform(folder, "dispatch", [shader], 1, resources)

    rows = [[3 + 2 * i, plane_texel(1, 1, 1), [3, 1, 7, 3][i], -i] for i in range(4)]
    assert_rows(results.read("i"), rows)
    assert counter.read("I") == [14] and counts.read("I") == [6]


@cases([STORAGE, TEXELS], [False, True])
def test_views_that_are_parts_of_their_descriptors(folder, kind, reads_without_format):
    words = [option("BINDLESS_TYPED_BUFFER_OFFSETS"), option("SSBO_ALIGNMENT", "I", 64)]
    words += [option("BINDLESS_OFFSET_BUFFER_LAYOUT", "III", 0, 1, 2), "ranges=0,5", "root=0,1"]
    words += [option("TYPED_UAV_READ_WITHOUT_FORMAT", "?", reads_without_format)]
    words += [bound("u0", 0, STORAGE), in_table("t0", 1, USUAL, 0), in_table("t1", 2, kind, 0, 1)]
    words += [in_table("u1", 3, kind, 0, 2), in_table("u2", 4, USUAL, 0, 3)]
    shader = convert(folder, "compute-views", *words)
    assert ("ReadWithoutFormat" in disassemble(shader.module)) == reads_without_format

    def plain(first):
        values = range(first, first + 8)
        return texels(values) if kind == TEXELS else buffer(pack("I", values))

    # Each descriptor has a range in bytes, and then one in texels.
    spans = [(1, 2), (2, 3), (3, 1), (4, 3)]
    ranges = [n for start, size in spans for n in (4 * start, 4 * size, start, size)]
    results, written, counted = buffer(128), plain(30), texels(range(40, 48))
    resources = [setting("push", buffer(4)), results, *heap(at0=texels(range(10, 18)))]
    resources += [*heap(at1=plain(20)), *heap(at2=written), *heap(at3=counted)]
    perform(folder, "dispatch", [shader], 1, [*resources, buffer(pack("I", ranges))])

    rows = [
        [11, 22, 23, 33, 2, 44, 144, 0],
        [12, 23, 24, 0, 12, 45, 145, 0],
        [0, 24, 0, 0, 1, 46, 146, 0],
        [0, 0, 0, 0, 3, 0, 0, 0],
    ]
    assert_rows(results.read("I"), rows)
    assert written.read("I") == [30, 31, 32, 60, 34, 35, 36, 37]
    assert counted.read("I") == [40, 41, 42, 43, 144, 145, 146, 47]


@cases(ROUTES)
def test_counters_by_address_in_a_table_of_their_own(folder, route):
    words = [ADDRESSES, option("PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING", "II", 2, 1), "root=0,2"]
    words += [bound("u0", 0, STORAGE), in_table("u3", 1, STORAGE, 0, 7)]
    words += [in_table("u3.counter", 2, USUAL, 1, 1)]
    shader = convert(folder, "compute-counters", *words, route=route)

    # The first has none. The second is number 1 + 1 + 1.
    results, counter = buffer(pack("I", [9] * 4)), buffer(pack("I", [41]))
    resources = [setting("push", buffer(pack("I", [100, 1]))), setting("table", buffer(64))]
    resources += [setting("address", counter, 8 * (2 * 3 + 1)), results, Resource("table")]
    perform(folder, "dispatch", [shader], 1, resources, route)
    assert results.read("I") == [0, 9, 41, 9] and counter.read("I") == [42]


RAY_SHADERS = "Start TriangleAny TriangleClosest BoxIntersection BoxClosest Scale MissA MissB"
RAY_WORDS = [
    *(ADDRESSES, option("SBT_DESCRIPTOR_SIZE_LOG2", "II", 5, 4), "root=1,1"),
    *(at_address("u0", 0), in_table("t0", 0, STORAGE, 0, 1), in_table("t2", 1, STORAGE, 0)),
    *("constants=0,0,1", f"descriptor={SRV},0,1", "constants=9,0,1", "begin"),
    *(f"range={CBV},0,2,1,0", f"range={SRV},0,2,2,1", "end"),
]


def with_own_name(result, name):
    """The runner finds a shader's group by its entry point's name."""
    text = disassemble(result.module).replace('"main"', f'"{name}"')
    run("spirv-as", "--target-env", "spv1.5", "-", "-o", result.module, input=text)
    return result


def test_rays_with_local_root_arguments_and_a_scene_by_address(folder):
    shaders = [
        with_own_name(convert(folder, "rays", f"entry:{name}", *RAY_WORDS), name)
        for name in RAY_SHADERS.split()
    ]
    results = buffer(30 * 16)
    resources = [
        setting("push", buffer(pack("I", [0, 0, 2]))),
        setting("address", results, 0),
        setting("record", buffer(pack("I", [42, 0, 0, 0, 0, 0, 1 << 5, 0]))),
        setting("address", buffer(pack("f", [0, 2])), 8),
        setting("table", buffer(32)),
        setting("address", Resource("scene"), 24),
        Resource("table"),
        *[NOTHING] * 2,
        *pages(),
    ]
    perform(folder, "trace", shaders, 5, resources)
    assert_rows(results.read("f"), traced_rows(), tolerance=1e-5)


def test_an_unbounded_array_at_a_static_sampler(folder):
    words = [bound("s0", 0), bound("t0", 1), bound("u0", 2, STORAGE)]
    assert "RuntimeArray %" not in "".join(
        line
        for line in disassemble(convert(folder, "registers-static", *words).module).splitlines()
        if "%uint" not in line
    )


def feedback_map():
    """Regions of 4x2 texels: the low bits of the map's size have their logarithms."""
    return image(RG32_UINT, VIEW_2D, (18, 17, 1), bytes(18 * 17 * 8))


def paired_texture():
    return image(RGBA32_SFLOAT, VIEW_2D, (16, 16, 1), bytes(16 * (256 + 64 + 16)), levels=3)


def used_regions(feedback):
    """Decodes the map into triples of a level, a column and a row."""
    return {
        (bit // 4, i % 18 + bit % 2, i // 18 + bit // 2 % 2)
        for i, (word,) in enumerate(struct.iter_unpack("<Q", feedback.data))
        for bit in range(64)
        if word >> bit & 1
    }


@cases(
    [
        ((6 / 16, 5 / 16, 0, 0), [(0, 1, 2)]),
        ((8 / 16, 5 / 16, 0, 0), [(0, 1, 2), (0, 2, 2)]),
        ((1 + 8 / 16, 4 / 16, 0, 0), [(0, 1, 1), (0, 2, 1), (0, 1, 2), (0, 2, 2)]),
        ((14 / 16, 2.75 / 16, 0.5, 0), [(0, 3, 1), (1, 1, 0)]),
        ((0.25, 0.25, 9, 0), [(2, 0, 0)]),
        ((14 / 16, 2 / 16, 0, 2 / 16), [(1, 1, 0)]),
    ]
)
def test_sampler_feedback(folder, given, regions):
    words = [bound("t1", 0, STORAGE), bound("t2", 1), bound("u5", 2), bound("s0", 3)]
    feedback = feedback_map()
    resources = [buffer(pack("f", given)), paired_texture(), feedback]
    perform(folder, "dispatch", [convert(folder, "compute-feedback", *words)], 1, resources)
    assert used_regions(feedback) == set(regions)


def test_sampler_feedback_from_derivatives(folder):
    pixel = convert(folder, "graphics-feedback", bound("t0", 0), bound("u0", 1), bound("s0", 2))
    feedback = feedback_map()
    resources = [paired_texture(), feedback, sampler(linear=1)]
    perform(folder, "draw", [convert(folder, "graphics-vertex"), pixel], 3, resources)

    # The filter reaches from 1 to 5 texels in the finest level, and from 0.25 to 2.75 in the next.
    finest = {(0, x, y) for x in range(2) for y in range(3)}
    assert used_regions(feedback) == finest | {(1, 0, 0), (1, 0, 1)}
