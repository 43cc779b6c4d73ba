# SPDX-License-Identifier: MIT
"""The features that `info` lists are enough, by the validation layer and Vulkan's registry."""

import functools
import re
from pathlib import Path
from xml.etree import ElementTree

from harness import (
    EXAMPLES,
    HLSL,
    TESTS,
    cases,
    describe,
    disassemble,
    glsl,
    leapfrog,
    run,
    structurize,
    tool,
)
from test_operations import SHADERS

WAVE16 = TESTS / "producers/wave16.dxil"
EVERY_SHADER = [*SHADERS, *sorted(EXAMPLES.glob("*.dxil")), *sorted(TESTS.glob("producers/*.dxil"))]

LAYER = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_DUPLICATE_MESSAGE_LIMIT": "0",
    "VK_LOADER_DEBUG": "layer",
}

FEATURES_2 = 1000059000

# The oldest registry that we take lacks these, or has them under a vendor's extension.
NEWER = {
    "maintenance8": ["VK_KHR_maintenance8", "1000574000:0"],
    "computeDerivativeGroupQuads": ["VK_KHR_compute_shader_derivatives", "1000201000:0"],
    "computeDerivativeGroupLinear": ["VK_KHR_compute_shader_derivatives", "1000201000:1"],
    "meshAndTaskShaderDerivatives": [],
}

DEPENDENCIES = {
    "VK_KHR_acceleration_structure": ["VK_KHR_deferred_host_operations"],
    "VK_EXT_graphics_pipeline_library": ["VK_KHR_pipeline_library"],
}

# A lone graphics stage becomes a pipeline library. Its stubs write clip distances and full rows.
FOR_GRAPHICS = ["graphicsPipelineLibrary", "dynamicRendering"]
FOR_STUBS = ["shaderClipDistance", "maintenance4"]


@functools.cache
def registry():
    prefix = run("pkg-config", "--variable=prefix", "vulkan").stdout.strip()
    return ElementTree.parse(Path(prefix, "share/vulkan/registry/vk.xml")).getroot()


@functools.cache
def switches():
    """For each name that Vulkan has, the arguments with which tools/features.c turns it on."""
    numbers = {
        e.get("name"): int(e.get("value")) for e in registry().find("*[@name='VkStructureType']")
    }
    owners = {}
    table = {e.get("name"): [] for e in registry().find("*[@name='VkSubgroupFeatureFlagBits']")}

    for part in [*registry().findall("feature"), *registry().find("extensions")]:
        name, is_extension = part.get("name"), part.tag == "extension"
        if is_extension and name[3:6] not in ("KHR", "EXT"):
            continue
        for entry in part.iterfind("require/enum[@extends='VkStructureType']"):
            if entry.get("offset"):
                block = int(entry.get("extnumber", part.get("number"))) - 1
                numbers[entry.get("name")] = 10**9 + 1000 * block + int(entry.get("offset"))
            elif entry.get("value"):
                numbers[entry.get("name")] = int(entry.get("value"))
        table[name] = [name, *DEPENDENCIES.get(name, [])]
        for entry in part.iterfind("require/type"):
            owners.setdefault(entry.get("name"), table[name] if is_extension else [])

    # Where two structures have a member, that of a core version wins.
    structures = [s for s in registry().iterfind("types/type[member]") if s.get("name") in owners]
    for structure in sorted(
        structures, key=lambda s: bool(re.search("Vulkan1[123]", s.get("name")))
    ):
        name, members = structure.get("name"), structure.findall("member")
        is_features = "VkDeviceCreateInfo" in structure.get("structextends", "")
        if name == "VkPhysicalDeviceFeatures":
            number, is_features = FEATURES_2, True
        elif name.startswith("VkPhysicalDevice") and members[0].get("values") in numbers:
            number, members = numbers[members[0].get("values")], members[2:]
        else:
            continue
        for index, member in enumerate(members):
            table[member.findtext("name")] = owners[name] + [f"{number}:{index}"] * is_features
    return table | NEWER


def complaints(module, features):
    """What the layer says on a device with only those features, and not on one with all."""
    stages = {entry["stage"] for entry in describe(module)["entry_points"]}
    features = [*features, *FOR_GRAPHICS * (stages != {"compute"})]
    features += FOR_STUBS * bool(stages & {"geometry", "hull", "domain"})
    arguments = {word for name in features for word in switches()[name]}

    result = leapfrog(
        *("exec", "--gpu", "navi31", "-s", "source", "--", tool("features"), module, *arguments),
        env=LAYER,
    )
    assert re.search("Insert instance layer.*VK_LAYER_KHRONOS_validation", result.stderr)
    text = re.sub(r"0x[0-9a-f]+", "", result.stdout)
    usual, bare = (
        set(re.findall(r"Validation Error: .*\n?.*", part)) for part in text.split("bare device\n")
    )
    return bare - usual


def unmet_capabilities(module, features):
    """By the registry's table. It covers properties too, which no device can turn off."""
    unmet, listed = [], {word for name in features for word in [name, *switches()[name]]}
    for name in re.findall(r"^OpCapability (\w+)", disassemble(module), re.MULTILINE):
        ways = registry().findall(f"spirvcapabilities/spirvcapability[@name='{name}']/enable")
        names = {
            way.get(key) for way in ways for key in ("feature", "extension", "member", "value")
        }
        if ways and not any(way.get("version") for way in ways) and not names & listed:
            unmet.append(name)
    return unmet


def assert_enough(module, features):
    assert not complaints(module, features)
    assert not unmet_capabilities(module, features)

    command = ["spirv-val", "--target-env", "vulkan1.3", module]
    assert (run(*command, status=None).returncode != 0) == ("maintenance8" in features)


@cases(EVERY_SHADER)
def test_the_listed_features_are_enough(folder, shader):
    assert_enough(structurize(folder, shader), describe(shader)["features"])


@cases([("root", []), ("root", ["--root-block"]), ("heap", ["--heap-size", 8])])
def test_they_are_with_other_bindings(folder, name, options):
    shader = HLSL / f"{name}.dxil"
    options = options + ["--root-signature", shader] * (name == "root")
    assert_enough(
        structurize(folder, shader, "levels", *options), describe(shader, *options)["features"]
    )


@cases(
    [
        (WAVE16, "shaderSubgroupExtendedTypes"),
        (HLSL / "integers.dxil", "shaderInt64"),
        (HLSL / "geometry-streams.dxil", "geometryStreams"),
    ]
)
def test_the_layer_misses_a_feature(folder, shader, feature):
    features = describe(shader)["features"]
    features.remove(feature)
    assert complaints(structurize(folder, shader), features)


def test_float_controls_have_their_width(folder):
    controls = [name for name in describe(WAVE16)["features"] if "Preserve" in name]
    assert controls == ["shaderSignedZeroInfNanPreserveFloat16"]
    assert "shaderDenormPreserveFloat32" in describe(HLSL / "hints-denormals.dxil")["features"]


@cases(
    [
        (
            "comp",
            "#extension GL_EXT_null_initializer : require\n"
            "shared uint x = {}; layout(binding = 0) buffer B { uint y; }; void main() { y = x; }",
            "shaderZeroInitializeWorkgroupMemory",
        ),
        (
            "comp",
            "#extension GL_EXT_shader_8bit_storage : require\n"
            "layout(binding = 0) buffer B { uint8_t x; uint y; }; void main() { y = uint(x); }",
            "uniformAndStorageBuffer8BitAccess",
        ),
        (
            "frag",
            "layout(location = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;"
            "void main() { a = b = vec4(1); }",
            "dualSrcBlend",
        ),
    ]
)
def test_spirv_input(folder, stage, text, feature):
    module = glsl(folder, stage, text)
    features = describe(module)["features"]
    assert feature in features
    assert_enough(module, features)


def test_our_device_has_the_reconvergence_that_a_shader_asks_for(folder):
    text = """#extension GL_EXT_subgroup_uniform_control_flow : require
        layout(binding = 0) buffer B { uint word; };
        void main() [[subgroup_uniform_control_flow]] { word = 1; }"""
    module = glsl(folder, "comp", text)
    command = [tool("ways"), "module", module, module]
    result = leapfrog("exec", "--gpu", "navi21", "-s", "source", "--", *command, env=LAYER)
    assert re.search("Insert instance layer.*VK_LAYER_KHRONOS_validation", result.stderr)
    assert not re.search("VUID-(VkShaderModuleCreateInfo|RuntimeSpirv)", result.stdout)
