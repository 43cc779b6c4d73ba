# SPDX-License-Identifier: MIT
"""Fossilize archives, most of which the tests write themselves."""

import base64
import json
import shutil
import struct
import zlib

from harness import CASES, ab, assert_refused, cases, glsl, leapfrog, pack

HEADER = b"\x81FOSSILIZEDB\0\0\0\6"
APPLICATION, SAMPLER, SET_LAYOUT, LAYOUT, SHADER, RENDER_PASS, GRAPHICS, COMPUTE = range(8)
ARCHIVES = CASES / "archives"
PROGRAM = CASES / "programs/p0003.spv"

COUNTED = """layout(constant_id = 3) const int count = 1;
layout(binding = 0) buffer B { float x[]; };
void main() { for (int i = 0; i < count; i++) x[i] = sin(x[i + 9]); }"""
VERTEX = """layout(location = 0) in vec4 p; layout(location = 0) out vec4 c;
void main() { gl_Position = p; c = sin(p); }"""
PIXEL = "layout(location = 0) in vec4 c; layout(location = 0) out vec4 o; void main() { o = c; }"


def name(number):
    return f"{number:016x}"


def raw_entry(tag, number, payload, deflates=True):
    stored = zlib.compress(payload) if deflates else payload
    fields = pack("I", [len(stored), 1 + deflates, zlib.crc32(stored), len(payload)])
    return f"{tag:024x}{name(number)}".encode() + fields + stored


def entry(tag, key, number, description, tail=b"", **options):
    text = json.dumps({"version": 6, key: {name(number): description}})
    return raw_entry(tag, number, text.encode() + tail, **options)


def shader(number, module):
    code = bytearray()
    for (word,) in struct.iter_unpack("<I", module.read_bytes()):
        while word > 127:
            code.append(word & 127 | 128)
            word >>= 7
        code.append(word)
    sizes = {"varintOffset": 0, "varintSize": len(code), "codeSize": module.stat().st_size}
    return entry(SHADER, "shaderModules", number, sizes, b"\0" + code, deflates=False)


def layout():
    storage = {"descriptorType": 7, "descriptorCount": 1, "stageFlags": 32}
    bindings = [{"binding": i, **storage} for i in (0, 1)]
    return entry(SET_LAYOUT, "setLayouts", 1, {"bindings": bindings}) + entry(
        LAYOUT, "pipelineLayouts", 2, {"setLayouts": [name(1)]}
    )


def compute(number, module=3, **more):
    stage = {"stage": 32, "module": name(module), "name": "main", **more}
    return entry(COMPUTE, "computePipelines", number, {"layout": name(2), "stage": stage})


def render_pass():
    subpass = {"colorAttachments": [{"attachment": 0, "layout": 2}]}
    target = {"format": 109, "samples": 1, "finalLayout": 2}
    return entry(RENDER_PASS, "renderPasses", 5, {"attachments": [target], "subpasses": [subpass]})


def graphics(number, mask=15, **more):
    state = {
        "layout": name(2),
        "renderPass": name(5),
        "stages": [{"stage": s, "module": name(m), "name": "main"} for s, m in ((1, 3), (16, 4))],
        "vertexInputState": {"attributes": [{"format": 109}], "bindings": [{"stride": 16}]},
        "inputAssemblyState": {"topology": 3},
        "viewportState": {"viewportCount": 1, "scissorCount": 1},
        "dynamicState": {"dynamicState": [0, 1]},
        "rasterizationState": {"lineWidth": 1.0},
        "multisampleState": {"rasterizationSamples": 1},
        "colorBlendState": {"attachments": [{"colorWriteMask": mask}]},
    }
    return entry(GRAPHICS, "graphicsPipelines", number, state | more)


def drawing(folder):
    """What graphics() needs."""
    vertex, pixel = glsl(folder, "vert", VERTEX), glsl(folder, "frag", PIXEL)
    return render_pass() + shader(3, vertex) + shader(4, pixel)


def application(number=1, engine="engine", features=()):
    description = {
        "applicationInfo": {"engineName": engine},
        "physicalDeviceFeatures": {"pNext": list(features)},
    }
    return raw_entry(APPLICATION, number, json.dumps(description).encode())


def archive(folder, *entries):
    (folder / "game.foz").write_bytes(HEADER + layout() + b"".join(entries))
    return folder / "game.foz"


def statistics(path, structurizer="levels"):
    return [item["results"][0]["executables"] for item in ab(path, "-s", structurizer)["items"]]


@cases(["source", "mesa", "levels"])
def test_a_pipeline_is_as_its_shader(folder, structurizer):
    ((replayed,),) = statistics(archive(folder, compute(9), shader(3, PROGRAM)), structurizer)
    ((alone,),) = statistics(PROGRAM, structurizer)
    assert replayed["Instrs"] == alone["Instrs"]


def test_specialization_is_replayed(folder):
    pipelines = []
    for count in (1, 4):
        info = {
            "data": base64.b64encode(pack("i", [count])).decode(),
            "mapEntries": [{"constantID": 3, "offset": 0, "size": 4}],
        }
        pipelines.append(compute(10 + count, specializationInfo=info))
    (one,), (four,) = statistics(
        archive(folder, shader(3, glsl(folder, "comp", COUNTED)), *pipelines)
    )
    assert four["Instrs"] >= one["Instrs"] + 3


def test_graphics_state_is_replayed(folder):
    """The vertex shader's sines are for channels that only the first pipeline writes."""
    path = archive(folder, drawing(folder), graphics(8, 15), graphics(9, 1))
    wide, narrow = statistics(path)
    assert [row["name"] for row in wide] == ["vertex", "fragment"]
    assert wide[0]["Instrs"] > narrow[0]["Instrs"]


def test_the_engine_gets_its_workarounds(folder):
    """RADV has options for vkd3d, and they are in its hash of a pipeline."""
    hashes = []
    for engine in ("one", "other", "vkd3d"):
        path = archive(folder, application(engine=engine), shader(3, PROGRAM), compute(9))
        hashes.append(statistics(path)[0][0]["DriverHash"])
    assert hashes[0] == hashes[1] != hashes[2]


def test_the_csv_has_the_archive_s_hash(folder):
    leapfrog("ab", archive(folder, shader(3, PROGRAM), compute(0xABC)), "--csv", folder)
    assert f",COMPUTE,{name(0xABC)}," in (folder / "mesa.csv").read_text()


@cases(
    [
        (compute(8, module=77), f"needs {name(77)}, which the archive lacks"),
        (compute(8)[:-1] + b"?", "is damaged"),
        (raw_entry(COMPUTE, 8, b"{"), "is not JSON"),
        (raw_entry(COMPUTE, 8, b"[1]"), "is not what its tag says"),
        (compute(8, pNext=[{"sType": 123456}]), "sType 123456"),
    ]
)
def test_a_bad_pipeline_spares_the_rest(folder, bad, cause):
    result = leapfrog("ab", archive(folder, shader(3, PROGRAM), bad, compute(9)), status=1)
    assert "1 of 2 pipelines compiled" in result.stdout
    assert_refused(result, f"game.foz:{name(8)}: ", cause)


@cases(
    [
        ("steam", 2, "passed over"),
        ("parts", 3, ""),
        ("pnext.foz", 6, ""),
        ("heap.foz", 6, ""),
        ("zero-tail.foz", 2, "warning"),
    ]
)
def test_archives_as_games_leave_them(folder, path, count, remark):
    result = leapfrog("ab", ARCHIVES / path)
    assert f": {count} of {count} pipelines compiled\n" in result.stdout
    assert remark in result.stderr and result.stderr.count("\n") == bool(remark)


def test_parts_are_as_the_whole(folder):
    """The pipeline, its shader and its application are each in another file."""
    parts = [compute(9), shader(3, PROGRAM), layout() + application(engine="vkd3d")]
    (folder / "parts/deeper").mkdir(parents=True)
    for path, part in zip(["b.foz", "deeper/c.foz", "a.FOZ"], parts):
        (folder / "parts" / path).write_bytes(HEADER + part)
    assert statistics(folder / "parts") == statistics(archive(folder, *parts))
    assert_refused(leapfrog("ab", folder / "parts/b.foz", status=1), "name their folder")


def test_a_file_s_name_picks_its_application(folder):
    common = [shader(3, PROGRAM), application(1), application(2, "vkd3d")]
    expected = statistics(archive(folder, common[0], common[2], compute(9)))
    archive(folder, *common)
    (folder / f"game.{name(2)}.1.foz").write_bytes(HEADER + compute(9))
    assert statistics(folder) == expected


def test_a_game_does_not_get_another_s_application(folder):
    for game in "ab":
        (folder / game).mkdir()
    archive(folder / "a", application(engine="vkd3d"))
    assert statistics(archive(folder / "b", shader(3, PROGRAM), compute(9))) == statistics(folder)


@cases([b"", pack("Q", [1700000000])], [False, True])
def test_notes_do_not_hide_what_they_are_about(folder, note, deflates):
    """Fossilize notes what it has replayed, when it was last used, and shaders' identifiers."""
    notes = [raw_entry(COMPUTE, n, note, deflates) for n in (8, 9)]
    (folder / "a.foz").write_bytes(HEADER + b"".join(notes) + raw_entry(SHADER, 3, b"i" * 32))
    (folder / "b.foz").write_bytes(HEADER + shader(3, PROGRAM))
    (folder / "empty.foz").touch()
    archive(folder, compute(9))

    result = leapfrog("ab", ".", cwd=folder)
    assert "1 of 1 pipelines compiled\n" in result.stdout
    assert result.stderr.startswith("./a.foz, ./b.foz, ./empty.foz: passed over")


def test_a_folder_without_pipelines_fails(folder):
    shutil.copytree(ARCHIVES / "steam/mesa_shader_cache_sf", folder / "cache")
    assert_refused(leapfrog("ab", folder, status=1), "has no pipelines")


ROBUSTNESS_2, QUERY, SHADER_OBJECT, VIEW_OF_3D = 1000286000, 1000382000, 1000482000, 1000393000


@cases(
    [
        (ROBUSTNESS_2, "robustBufferAccess2", "navi21"),
        (QUERY, "primitivesGeneratedQuery", "navi21"),
        (QUERY, "primitivesGeneratedQueryWithNonZeroStreams", "navi21"),
        (SHADER_OBJECT, "shaderObject", "navi21"),
        (VIEW_OF_3D, "image2DViewOf3D", "vega10"),
    ]
)
def test_a_feature_reaches_radv_s_cache_key(folder, structure, feature, gpu):
    stages = drawing(folder)

    def key(*features):
        path = archive(folder, application(features=features), stages, graphics(9))
        (item,) = ab(path, "-s", "source", "--gpu", gpu)["items"]
        return item["results"][0]["executables"][0]["DriverHash"]

    assert key() == key({"sType": structure, feature: 0}) != key({"sType": structure, feature: 1})


def test_a_chained_structure_reaches_the_driver(folder):
    """An attachment that is not written to needs no colour from the vertex shader."""
    pipelines = []
    for number, location in (8, 0), (9, 0xFFFFFFFF):
        formats = {"sType": 1000044002, "colorAttachmentFormats": [109]}
        places = {"sType": 1000232001, "colorAttachmentCount": 1}
        places["colorAttachmentLocations"] = [location]
        pipelines.append(graphics(number, renderPass=name(0), pNext=[formats, places]))
    used, unused = statistics(archive(folder, drawing(folder), *pipelines))
    assert sum(row["Instrs"] for row in used) > sum(row["Instrs"] for row in unused)


def test_heap_mappings_are_replayed(folder):
    """An index from the push constants takes arithmetic, where a constant offset takes none."""
    places = [
        {"source": 0, "sourceData": {"constantOffset": {"heapOffset": 64}}},
        {"source": 1, "sourceData": {"pushIndex": {"pushOffset": 4, "heapIndexStride": 48}}},
    ]
    pipelines = []
    for number, place in enumerate(places, 8):
        chain = [
            {"sType": 1000135006, "mappings": [{"bindingCount": 1, "resourceMask": 255, **place}]}
        ]
        stage = {"stage": 32, "module": name(3), "name": "main", "pNext": chain}
        state = {"stage": stage, "pNext": [{"sType": 1000470005, "flags": 1 << 36}]}
        pipelines.append(entry(COMPUTE, "computePipelines", number, state))
    (constant,), (indexed,) = statistics(
        archive(folder, shader(3, glsl(folder, "comp", COUNTED)), *pipelines)
    )
    assert indexed["SALU"] > constant["SALU"]


def test_a_sampler_s_conversion_is_replayed(folder):
    """Turning Y'CbCr into RGB takes arithmetic."""
    source = """layout(binding = 0) uniform sampler2D s; layout(binding = 1) buffer B { vec4 x; };
    void main() { x = textureLod(s, x.xy, 0); }"""
    conversion = {"sType": 1000156000, "format": 1000156003, "ycbcrModel": 2, "ycbcrRange": 1}
    common = {"descriptorCount": 1, "stageFlags": 32}
    bindings = [
        {"binding": 0, "descriptorType": 1, "immutableSamplers": [name(6)], **common},
        {"binding": 1, "descriptorType": 7, **common},
    ]
    rest = (
        entry(SET_LAYOUT, "setLayouts", 1, {"bindings": bindings})
        + entry(LAYOUT, "pipelineLayouts", 2, {"setLayouts": [name(1)]})
        + shader(3, glsl(folder, "comp", source))
        + compute(9)
    )
    counts = []
    for chain in [], [conversion | {"components": [0] * 4}]:
        sampler = entry(SAMPLER, "samplers", 6, {"pNext": chain})
        (folder / "game.foz").write_bytes(HEADER + sampler + rest)
        counts.append(statistics(folder / "game.foz")[0][0]["VALU"])
    assert counts[1] > counts[0] + 3


TAILS = {
    "cut in a payload": compute(8)[:-5],
    "cut in a name": compute(8)[:30],
    "zeros": bytes(5000),
    "a payload of zeros": compute(8)[:56].ljust(len(compute(8)), b"\0"),
    "noise": bytes(range(256)) * 3,
}


@cases(TAILS, [0, 1])
def test_damage_costs_only_itself(folder, tail, appended):
    """A later run of the game may have appended to it."""
    whole = shader(3, PROGRAM) + compute(9)
    result = leapfrog("ab", archive(folder, whole, TAILS[tail], compute(7) * appended))
    assert f"{1 + appended} of {1 + appended} pipelines compiled" in result.stdout
    assert f"warning: {len(TAILS[tail])} bytes" in result.stderr
    assert f"at byte {len(HEADER + layout() + whole)}\n" in result.stderr


@cases([(bytes(5), 1), (bytes(70_000), 1), (bytes(5000) + compute(7), 2)])
def test_an_unwritten_archive_costs_only_itself(folder, content, count):
    archive(folder, shader(3, PROGRAM), compute(9))
    (folder / "new.foz").write_bytes(content)
    result = leapfrog("ab", folder)
    assert f"{count} of {count} pipelines compiled" in result.stdout
    assert "new.foz: warning: the archive has zeros for a header" in result.stderr


@cases(
    [
        (HEADER, "has no pipelines"),
        (HEADER[:14], "in the middle of the archive's header"),
        (HEADER[:15] + b"\x09", "version 9"),
    ]
)
def test_a_bad_archive(folder, content, cause):
    (folder / "game.foz").write_bytes(content)
    assert_refused(leapfrog("ab", folder, status=1), cause)
