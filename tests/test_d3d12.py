# SPDX-License-Identifier: MIT
"""`ab` reads what vkd3d-proton dumps, and pairs what `exec --dump` captures from it."""

import shutil
import struct
from pathlib import Path

from harness import BLUR, CASES, HLSL, RAYS, ab, cases, leapfrog, prepare, run, structurize

ROOTED = HLSL / "root.dxil"
HASH, OTHER = "0123456789abcdef", "fedcba9876543210"
ADVICE = "ENABLE_VULKAN_RENDERDOC_CAPTURE=1"


def write_module(path, extension="", source="", binding=0, body="", blob=b""):
    """A compute shader with the marks that dxil-spirv leaves. `blob` is a root signature."""
    whole = len(blob) // 4 * 4
    words = [f"%uint {word}" for (word,) in struct.iter_unpack("<I", blob[:whole])]
    words += [f"%byte {byte}" for byte in blob[whole:]]
    names = [f"%w{i}" for i in range(len(words))]
    text = [
        'OpCapability Shader OpCapability Int8 OpExtension "SPV_KHR_non_semantic_info"',
        extension and f'OpExtension "{extension}"',
        '%set = OpExtInstImport "NonSemantic.dxil-spirv.signature" OpMemoryModel Logical GLSL450',
        'OpEntryPoint GLCompute %main "main" %out OpExecutionMode %main LocalSize 1 1 1',
        f'%tag = OpString "RootSignature" %file = OpString "{source}"',
        f"OpDecorate %out DescriptorSet 0 OpDecorate %out Binding {binding}",
        "OpDecorate %block Block OpMemberDecorate %block 0 Offset 0",
        "%void = OpTypeVoid %type = OpTypeFunction %void %uint = OpTypeInt 32 0",
        "%byte = OpTypeInt 8 0 %zero = OpConstant %uint 0 %block = OpTypeStruct %uint",
        "%to_block = OpTypePointer StorageBuffer %block",
        "%to_uint = OpTypePointer StorageBuffer %uint",
        "%out = OpVariable %to_block StorageBuffer",
        *(f"{name} = OpConstant {word}" for name, word in zip(names, words)),
        *(
            f"%part{i} = OpExtInst %void %set 1 %tag {' '.join(names[i : i + 32])}"
            for i in range(0, len(names), 32)
        ),
        "%main = OpFunction %void None %type %start = OpLabel",
        "%at = OpAccessChain %to_uint %out %zero %x = OpLoad %uint %at",
        body,
        "OpReturn OpFunctionEnd",
    ]
    path.parent.mkdir(exist_ok=True)
    run("spirv-as", "--target-env", "vulkan1.3", "-o", path, "-", input="\n".join(text))
    return path


def dump(folder, shader, name=HASH):
    shutil.copy(shader, folder / f"{name}.dxil")
    return structurize(folder, shader).rename(folder / f"{name}.spv")


def codes(item):
    return [[row["Hash"] for row in result["executables"]] for result in item["results"]]


def code_of(shader, structurizer="levels"):
    return codes(ab(shader, "-s", structurizer)["items"][0])[0]


def test_a_structurizer_gets_the_dxil_and_any_other_side_the_module(folder):
    module = write_module(folder / f"{HASH}.spv")
    shutil.copy(RAYS, folder / f"{HASH}.dxil")
    (folder / f"{OTHER}.rs").write_bytes(bytes(24))
    sides = ["--side", "a", "-s", "source", "--side", "b", "--side", "c", "-s", "levels"]

    for paths in [folder], sorted(folder.iterdir()):
        (item,) = ab(*paths, *sides)["items"]
        assert item["file"] == str(folder / f"{HASH}.dxil")
        assert codes(item) == [code_of(module, "source")] * 2 + [code_of(RAYS)]
    assert "1 of the dump's shaders gets the default" in leapfrog("ab", folder).stderr
    assert ADVICE not in leapfrog("ab", folder, "--side", "auto").stderr


def test_files_of_other_names_or_folders_stay_apart(folder):
    dump(folder, RAYS, "rays")
    (folder / "more").mkdir()
    dump(folder, BLUR).rename(folder / f"more/{HASH}.spv")
    assert len(ab(folder, "-s", "levels")["items"]) == 4


def test_a_module_with_the_original_graph_is_preferred(folder):
    shutil.copy(BLUR, folder / f"{HASH}.dxil")
    module = prepare(folder, RAYS, None, "driver").rename(folder / f"{HASH}.spv")
    assert codes(ab(folder, "-s", "levels")["items"][0]) == [code_of(module)] != [code_of(BLUR)]


@cases(["embedded", "in the module", "with a tail"])
def test_the_root_signature_is_used(folder, place):
    bound = prepare(folder, ROOTED, None, "driver", "--root-signature", ROOTED)
    content, blob = ROOTED.read_bytes(), b""
    if place != "embedded":
        content, blob = content.replace(b"RTS0", b"PRIV"), (HLSL / "root-1.0.dxil").read_bytes()
    module = write_module(folder / f"dump/{HASH}.spv", blob=blob + b"\0" * (place == "with a tail"))
    module.with_suffix(".dxil").write_bytes(content)

    words = [folder / "dump", "-s", "levels", "--db", folder / "ab.db"]
    assert codes(ab(*words)["items"][0]) == [code_of(bound)] != [code_of(ROOTED)]
    said = leapfrog("ab", *words).stderr
    assert "1 results were in the store, and 0 are new" in said and ADVICE not in said

    # The module's comes first, and the store knows that the result is of another.
    write_module(module, blob=(HLSL / "root-short.dxil").read_bytes())
    assert "root signature" in leapfrog("ab", *words, status=1).stderr


def test_shader_model_5_is_counted_in_one_line(folder):
    dump(folder, RAYS)
    for i in range(5):
        write_module(folder / f"{i:016x}.spv", binding=i)
        (folder / f"{i:016x}.dxbc").write_bytes(
            BLUR.read_bytes().replace(b"DXIL", b"SHEX")[:-1] + bytes([i])
        )

    for structurizers in "mesa,levels", "source,levels":
        result = leapfrog("ab", folder, "-s", structurizers)
        (line,) = [
            line for line in (result.stdout + result.stderr).splitlines() if "model 4" in line
        ]
        assert ".dxbc and 4 more" in line


def test_each_export_of_a_library_is_a_shader(folder):
    library, exports = HLSL / "rays.dxil", ["MissA", "MissB"]
    shutil.copy(library, folder / f"{HASH}.lib.dxil")
    for name in exports:
        write_module(folder / f"{HASH}.lib.{name}.spv")

    items = ab(folder, "-s", "levels")["items"]
    assert [item["file"] for item in items] == [f"{folder}/{HASH}.lib.dxil:{e}" for e in exports]
    for item, name in zip(items, exports):
        assert codes(item) == [code_of(prepare(folder, library, None, "driver", "--entry", name))]


def test_a_damaged_module_fails_only_the_sides_that_take_it(folder):
    module = dump(folder, RAYS)
    module.write_bytes(module.read_bytes()[:100])
    assert codes(ab(folder, "-s", "levels")["items"][0]) == [code_of(RAYS)]
    assert (
        f"{module}: with source" in leapfrog("ab", folder, "-s", "source,levels", status=1).stderr
    )


def test_a_device_runs_the_dxil(folder):
    dump(folder, CASES / "programs/p0003.dxil").write_bytes(b"not read")
    buffers = ["--buffer", CASES / "input.bin", "--buffer", "zeros:4096"]
    (item,) = ab(folder, "--run", "--cpu", "--repeat", 1, *buffers)["items"]
    assert all(result["GPUTime"] > 0 for result in item["results"])


def test_captures_pair_by_source_then_interface_then_instructions(folder):
    sums = " ".join(f"%s{i} = OpIAdd %uint %x %x" for i in range(4))
    products = sums.replace("IAdd", "IMul")
    shaders = [
        {"source": f"{HASH}.dxil", "body": sums},
        {"source": f"{HASH}.dxil", "body": products},
        {"source": f"{HASH}.dxil", "body": sums, "binding": 1},
        {"source": f"{OTHER}.dxil", "body": sums},
    ]
    numbers, sides = {}, []
    for label, order in ("a", [0, 1, 2]), ("b", [3, 2, 1, 0]), ("c", [1, 3, 0, 2]):
        sides += ["--side", label, "--input", folder / label]
        for i, number in enumerate(order):
            name = f"{label * 31}{i}.spv"
            numbers[name] = number
            extension = "SPV_FROG_unstructured_control_flow" * (label != "a")
            write_module(folder / label / name, extension, **shaders[number])

    # Other programs' modules pair only if they are the same.
    for label in "ab":
        numbers[write_module(folder / label / f"{label * 32}.spv", source="a.glsl").name] = label

    found = [
        [numbers[Path(result["file"]).name] if "file" in result else None for result in results]
        for results in (item["results"] for item in ab(*sides)["items"])
    ]
    expected = [[0] * 3, [1] * 3, [2] * 3, [None, 3, 3], ["a", None, None], [None, "b", None]]
    assert sorted(found, key=str) == sorted(expected, key=str)
