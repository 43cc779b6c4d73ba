# SPDX-License-Identifier: MIT
"""Heaps, root signatures, and what `info` says of them."""

import struct

from harness import (
    CASES,
    HLSL,
    R32_SINT,
    R32_UINT,
    ROUTES,
    VIEW_2D,
    Resource,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    describe,
    dispatch,
    glsl,
    image,
    leapfrog,
    pack,
    plane,
    plane_texel,
    run,
    sampler,
    setting,
)


def heap(**resources):
    """One binding's four descriptors, by index: at1=..."""
    return [resources.get(f"at{i}", Resource("none")) for i in range(4)]


@cases(ROUTES)
def test_heaps(folder, route):
    results, counter = buffer(64), buffer(pack("I", [10]))
    counts = image(R32_UINT, VIEW_2D, (1, 1, 1), bytes(4))
    resources = [
        *heap(at1=buffer(pack("I", [3, 5, 7, 9]))),
        *heap(at2=plane()),
        *heap(at1=counts),
        *heap(at3=sampler()),
        *heap(at3=counter),
        *heap(
            at1=buffer(pack("I", range(10, 14))), at2=buffer(pack("I", range(20, 24))), at3=results
        ),
        *heap(at0=Resource("texels", R32_SINT, data=pack("i", range(0, -4, -1)))),
    ]
    dispatch(folder, HLSL / "heap.dxil", 1, resources, route=route)

    rows = [[3 + 2 * i, plane_texel(1, 1, 1), 10 + 10 * (i % 2) + i, -i] for i in range(4)]
    assert_rows(results.read("i"), rows)
    assert counter.read("I") == [14] and counts.read("I") == [6]


def test_registers_too_high_for_five_times_their_number(folder):
    shader = HLSL / "registers-high.dxil"
    places = {place["register"]: place["binding"] for place in describe(shader)["bindings"]}
    assert places == {"t2": 11, "t4000002050": 16, "t4294967294": 20471, "u858993459": 4097}

    low, folded, highest, results = (buffer(pack("I", [n])) for n in (1, 2, 3, 0))
    dispatch(folder, shader, 1, [low, folded, results, highest])
    assert results.read("I") == [321]


def test_an_unbounded_array_on_a_static_sampler(folder):
    shader, results = HLSL / "registers-static.dxil", buffer(8)
    resources = [setting("push", buffer(4)), sampler(), *heap(at0=plane()), *heap(at1=results)]
    dispatch(folder, shader, 1, resources, options=["--root-signature", shader])
    assert results.read("f") == [plane_texel(1, 1, 0)] * 2


def root_signature_file(folder, form):
    if form != "bare":
        return HLSL / f"{form}.dxil"
    data = (HLSL / "root.dxil").read_bytes()
    start = data.index(b"RTS0") + 8
    (folder / "bare").write_bytes(
        data[start : start + struct.unpack_from("<I", data, start - 4)[0]]
    )
    return folder / "bare"


@cases(["root", "root-1.0", "bare"], ROUTES)
def test_root_signature(folder, form, route):
    results, marks = buffer(68), buffer(16)
    # Four addresses, six constants, and two tables.
    arguments = pack("I", [*[0] * 8, 1, 2, 3, 4, 5, 6, 2, 1])
    page = buffer(pack("I", range(50, 54)))
    resources = [
        setting("push", buffer(arguments)),
        setting("address", buffer(pack("I", range(16))), 0),
        setting("address", buffer(pack("I", range(30, 38))), 8),
        setting("address", results, 16),
        sampler(),
        *heap(at1=plane()),
        *heap(at2=marks, at3=page),
    ]
    options = ["--root-signature", root_signature_file(folder, form)]
    dispatch(folder, HLSL / "root.dxil", 1, resources, route=route, options=options)

    rows = [[10, 4 * i + 2, 31 + 2 * i, 50 + i] for i in range(4)]
    assert_rows(results.read("I"), [*rows, [4 * plane_texel(1, 1, 1)]])
    assert marks.read("I") == [1, 2, 3, 4]


@cases(
    [
        ("root-short.dxil", "does not give the compute shader all of"),
        ("heap.dxil", "heap.dxil: the file holds no"),
        ("root.hlsl", "root.hlsl: the file holds no"),
    ]
)
def test_a_root_signature_that_does_not_fit(folder, name, cause):
    result = leapfrog(
        "compile", HLSL / "root.dxil", "--root-signature", HLSL / name, "-o", "-", status=1
    )
    assert_refused(result, cause)


def test_info_on_bindings(folder):
    def places(*options):
        return {b["register"]: b for b in describe(HLSL / "root.dxil", *options)["bindings"]}

    assert [places()["t3"][key] for key in ("kind", "set", "binding")] == ["sampled image", 0, 16]
    rooted = places("--root-signature", HLSL / "root.dxil", "--heap-set", "2")
    assert [rooted["t3"][key] for key in ("set", "binding", "count", "push_offset")] == [
        2,
        1,
        0,
        60,
    ]
    assert [rooted["b0"][key] for key in ("kind", "push_offset")] == ["root constants", 32]


def test_info_on_stages_features_and_graphs(folder):
    sets = describe(HLSL / "sets.dxil")
    assert sets["model"] == "cs_6_7" and "WaveMatch" in sets["operations"]
    assert sets["entry_points"] == [
        {"name": "main", "stage": "compute", "group_size": [32, 1, 1], "wave_size": [8, 8]}
    ]
    assert {"subgroupSizeControl", "VK_SUBGROUP_FEATURE_QUAD_BIT"} <= set(sets["features"])
    assert len(describe(HLSL / "rays.dxil")["entry_points"]) == 8

    graph = describe(HLSL / "hints.dxil")["graph"]
    assert [graph[key] for key in ("blocks", "loops", "loop_depth", "irreducible_loops")] == [
        7,
        1,
        1,
        0,
    ]
    assert describe(min((CASES / "irreducible").glob("*.spv")))["graph"]["irreducible_loops"]


def test_info_as_text_goes_on_after_a_refusal(folder):
    result = leapfrog("info", HLSL / "refused-node.dxil", HLSL / "mesh-mesh.dxil", status=1)
    assert "work graphs" in result.stderr
    for phrase in ("DXIL ms_6_5", "main: mesh, 3x1x1 threads", "meshShader", "EmitIndices"):
        assert phrase in result.stdout


@cases([("readonly uint n; uint o;", True), ("readonly uint n; readonly uint o;", False)])
def test_a_buffer_is_writable_if_any_member_is(folder, members, writes):
    use = "o = n;" if writes else "gl_FragDepth = o + n;"
    module = glsl(
        folder, "frag", f"layout(binding = 0) buffer B {{ {members} }}; void main() {{ {use} }}"
    )
    assert ("fragmentStoresAndAtomics" in describe(module)["features"]) == writes


def test_a_group_size_that_is_given_by_ids(folder):
    text = """OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionModeId %main LocalSizeId %8 %4 %4
        %uint = OpTypeInt 32 0
        %8 = OpConstant %uint 8
        %4 = OpSpecConstant %uint 4
        %void = OpTypeVoid
        %type = OpTypeFunction %void
        %main = OpFunction %void None %type
        %start = OpLabel
        OpReturn
        OpFunctionEnd"""
    run("spirv-as", "-", "-o", folder / "module", input=text)
    assert describe(folder / "module")["entry_points"][0]["group_size"] == [8, 4, 4]


@cases(
    [("layout(binding = 0) buffer B { uint64_t x; };", "Buffer"), ("shared uint64_t x;", "Shared")]
)
def test_wide_atomics_need_the_feature_of_their_memory(folder, declaration, memory):
    names = ["GL_EXT_shader_atomic_int64", "GL_ARB_gpu_shader_int64"]
    text = "".join(f"#extension {name} : require\n" for name in names) + declaration
    features = describe(glsl(folder, "comp", text + "void main() { atomicAdd(x, 1ul); }"))[
        "features"
    ]
    assert [name for name in features if "Int64Atomics" in name] == [f"shader{memory}Int64Atomics"]
