# SPDX-License-Identifier: MIT
"""Fossilize archives, which the tests write themselves."""

import base64
import json
import struct
import zlib

from harness import CASES, ab, assert_refused, cases, glsl, leapfrog, pack

HEADER = b"\x81FOSSILIZEDB\0\0\0\6"
APPLICATION, SET_LAYOUT, LAYOUT, SHADER, RENDER_PASS, GRAPHICS, COMPUTE = 0, 2, 3, 4, 5, 6, 7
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


def graphics(number, mask):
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
    return entry(GRAPHICS, "graphicsPipelines", number, state)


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
    path = archive(
        folder,
        render_pass(),
        shader(3, glsl(folder, "vert", VERTEX)),
        shader(4, glsl(folder, "frag", PIXEL)),
        graphics(8, 15),
        graphics(9, 1),
    )
    wide, narrow = statistics(path)
    assert [row["name"] for row in wide] == ["vertex", "fragment"]
    assert wide[0]["Instrs"] > narrow[0]["Instrs"]


def test_the_engine_gets_its_workarounds(folder):
    """RADV has options for vkd3d, and they are in its hash of a pipeline."""
    hashes = []
    for engine in ("one", "other", "vkd3d"):
        text = json.dumps({"version": 6, "applicationInfo": {"engineName": engine}})
        path = archive(
            folder, raw_entry(APPLICATION, 1, text.encode()), shader(3, PROGRAM), compute(9)
        )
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


def test_an_archive_that_is_cut_short(folder):
    result = leapfrog("ab", archive(folder, shader(3, PROGRAM), compute(9), compute(8)[:-5]))
    assert "1 of 1 pipelines compiled" in result.stdout and "warning" in result.stderr


@cases(
    [
        (HEADER, "has no pipelines"),
        (HEADER[:14], "in the middle of the archive's header"),
        (HEADER[:15] + b"\x09", "version 9"),
        (HEADER + b"x" * 40 + bytes(16), "no entry at byte 16"),
    ]
)
def test_a_bad_archive(folder, content, cause):
    (folder / "game.foz").write_bytes(content)
    assert_refused(leapfrog("ab", folder, status=1), cause)
