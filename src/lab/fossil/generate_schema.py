#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Writes schema.c from Vulkan's registry: generate_schema.py vk.xml > schema.c

The registry gives each structure's members. This file gives what only Fossilize's writer
says: which structures it records, and where its JSON departs from their members' names.

The table is committed, and holds numbers, so that it builds with headers that are older
than the structures. Headers that are new enough check every number.
"""

import re
import sys
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# An entry's tag, the key that its JSON has, and the structure under that.
KINDS = [
    ("SAMPLER", "samplers", "VkSamplerCreateInfo"),
    ("SET_LAYOUT", "setLayouts", "VkDescriptorSetLayoutCreateInfo"),
    ("PIPELINE_LAYOUT", "pipelineLayouts", "VkPipelineLayoutCreateInfo"),
    ("RENDER_PASS", "renderPasses", "VkRenderPassCreateInfo"),
    ("RENDER_PASS", "renderPasses2", "VkRenderPassCreateInfo2"),
    ("GRAPHICS", "graphicsPipelines", "VkGraphicsPipelineCreateInfo"),
    ("COMPUTE", "computePipelines", "VkComputePipelineCreateInfo"),
    ("RAY_TRACING", "raytracingPipelines", "VkRayTracingPipelineCreateInfoKHR"),
]

# What a pNext may lead to.
CHAINED = [
    "VkAttachmentDescriptionStencilLayout",
    "VkAttachmentReferenceStencilLayout",
    "VkCustomResolveCreateInfoEXT",
    "VkDepthBiasRepresentationInfoEXT",
    "VkDescriptorSetLayoutBindingFlagsCreateInfo",
    "VkFragmentShadingRateAttachmentInfoKHR",
    "VkGraphicsPipelineLibraryCreateInfoEXT",
    "VkMemoryBarrier2",
    "VkMultisampledRenderToSingleSampledInfoEXT",
    "VkMutableDescriptorTypeCreateInfoEXT",
    "VkPipelineColorBlendAdvancedStateCreateInfoEXT",
    "VkPipelineColorWriteCreateInfoEXT",
    "VkPipelineCreateFlags2CreateInfo",
    "VkPipelineDiscardRectangleStateCreateInfoEXT",
    "VkPipelineFragmentDensityMapLayeredCreateInfoVALVE",
    "VkPipelineFragmentShadingRateStateCreateInfoKHR",
    "VkPipelineLibraryCreateInfoKHR",
    "VkPipelineRasterizationConservativeStateCreateInfoEXT",
    "VkPipelineRasterizationDepthClipStateCreateInfoEXT",
    "VkPipelineRasterizationLineStateCreateInfo",
    "VkPipelineRasterizationProvokingVertexStateCreateInfoEXT",
    "VkPipelineRasterizationStateStreamCreateInfoEXT",
    "VkPipelineRenderingCreateInfo",
    "VkPipelineRobustnessCreateInfo",
    "VkPipelineSampleLocationsStateCreateInfoEXT",
    "VkPipelineShaderStageRequiredSubgroupSizeCreateInfo",
    "VkPipelineTessellationDomainOriginStateCreateInfo",
    "VkPipelineVertexInputDivisorStateCreateInfo",
    "VkPipelineViewportDepthClampControlCreateInfoEXT",
    "VkPipelineViewportDepthClipControlCreateInfoEXT",
    "VkRayTracingPipelineClusterAccelerationStructureCreateInfoNV",
    "VkRenderPassCreationControlEXT",
    "VkRenderPassFragmentDensityMapCreateInfoEXT",
    "VkRenderPassInputAttachmentAspectCreateInfo",
    "VkRenderPassMultiviewCreateInfo",
    "VkRenderingAttachmentLocationInfo",
    "VkRenderingInputAttachmentIndexInfo",
    "VkSampleLocationsInfoEXT",
    "VkSamplerBorderColorComponentMappingCreateInfoEXT",
    "VkSamplerCustomBorderColorCreateInfoEXT",
    "VkSamplerReductionModeCreateInfo",
    "VkSamplerYcbcrConversionCreateInfo",
    "VkShaderDescriptorSetAndBindingMappingInfoEXT",
    "VkSubpassDescriptionDepthStencilResolve",
]

# The features that are recorded with an application, but for the robustness of Vulkan 1.3's core.
FEATURES = [
    "VkPhysicalDeviceDescriptorBufferFeaturesEXT",
    "VkPhysicalDeviceFragmentShadingRateEnumsFeaturesNV",
    "VkPhysicalDeviceFragmentShadingRateFeaturesKHR",
    "VkPhysicalDeviceImage2DViewOf3DFeaturesEXT",
    "VkPhysicalDeviceMaintenance8FeaturesKHR",
    "VkPhysicalDeviceMeshShaderFeaturesEXT",
    "VkPhysicalDeviceMeshShaderFeaturesNV",
    "VkPhysicalDevicePipelineRobustnessFeaturesEXT",
    "VkPhysicalDevicePrimitivesGeneratedQueryFeaturesEXT",
    "VkPhysicalDeviceRobustness2FeaturesEXT",
    "VkPhysicalDeviceShaderObjectFeaturesEXT",
]

# A key is otherwise the member's name without the "p" of a pointer.
KEYS = {
    "pDynamicStates": "dynamicState",
    "pVertexAttributeDescriptions": "attributes",
    "pVertexBindingDescriptions": "bindings",
}

# These counts are written even where their arrays are not. The others are their arrays' lengths.
WRITTEN_COUNTS = {
    ("VkDescriptorSetLayoutBinding", "descriptorCount"),
    ("VkPipelineColorWriteCreateInfoEXT", "attachmentCount"),
    ("VkPipelineDiscardRectangleStateCreateInfoEXT", "discardRectangleCount"),
    ("VkPipelineViewportStateCreateInfo", "scissorCount"),
    ("VkPipelineViewportStateCreateInfo", "viewportCount"),
    ("VkRenderingAttachmentLocationInfo", "colorAttachmentCount"),
    ("VkRenderingInputAttachmentIndexInfo", "colorAttachmentCount"),
}

# Structures that are written as an array of four numbers.
QUADRUPLES = {
    ("VkSamplerCustomBorderColorCreateInfoEXT", "customBorderColor"),
    ("VkSamplerYcbcrConversionCreateInfo", "components"),
}

# Written as its only array, and written with its members' members as its own.
BARE_LIST, FLATTENED = "VkMutableDescriptorTypeListEXT", "VkRect2D"

# A replayed pipeline is derived from no other, and has no addresses to keep.
LEFT_OUT = {
    "sType",
    "pNext",
    "basePipelineHandle",
    "basePipelineIndex",
    "pShaderGroupCaptureReplayHandle",
}

HANDLES = {
    "VkDescriptorSetLayout": "SET_LAYOUT",
    "VkPipeline": "GRAPHICS",
    "VkPipelineLayout": "PIPELINE_LAYOUT",
    "VkRenderPass": "RENDER_PASS",
    "VkSampler": "SAMPLER",
    "VkShaderModule": "SHADER",
}

POINTER_SIZE = 8
SCALARS = {
    "uint16_t": 2,
    "float": 4,
    "int32_t": 4,
    "uint32_t": 4,
    "uint64_t": 8,
    "size_t": POINTER_SIZE,
}

HEADING = """/* SPDX-License-Identifier: MIT */

/* Written by generate_schema.py from Vulkan's registry. Do not edit. */

#include "lab/fossil/schema.h"

/* clang-format off */

_Static_assert(sizeof(void *) == {pointer}, "the offsets are those of a 64-bit machine");

#if VK_HEADER_VERSION >= {version}
#define CHECKED(number, truth) ((number) * (int)sizeof(char[(number) == (truth) ? 1 : -1]))
#else
#define CHECKED(number, truth) (number)
#endif

/* T is the structure at hand. */
#define AT(member, number) CHECKED(number, offsetof(T, member))
#define SIZE(number)       CHECKED(number, sizeof(T))
"""


@dataclass
class Member:
    name: str
    type: str
    is_pointer: bool
    length: str | None  # of what it points to, as the registry gives it
    fixed_length: int | None
    offset: int = 0


@dataclass
class Layout:
    members: list[Member]
    size: int
    alignment: int


def round_up(number: int, step: int) -> int:
    return -(-number // step) * step


def is_vulkan(element: Element) -> bool:
    return "vulkan" in element.get("api", "vulkan").split(",")


class Registry:
    def __init__(self, path: str) -> None:
        self.root = ElementTree.parse(path).getroot()
        self.types = {
            element.get("name") or element.findtext("name"): element
            for element in self.root.iterfind("types/type")
            if is_vulkan(element)
        }

    def header_version(self) -> str:
        return "".join(self.types["VK_HEADER_VERSION"].itertext()).split()[-1]

    def resolve(self, name: str) -> str:
        alias = self.types[name].get("alias")
        return self.resolve(alias) if alias else name

    def is_aggregate(self, name: str) -> bool:
        return self.types[name].get("category") in ("struct", "union")

    def extension_of(self, name: str) -> str:
        extension = self.root.find(f"extensions/extension/require/type[@name='{name}']/../..")
        assert extension is not None, name
        return extension.attrib["name"]

    def structure_type(self, name: str) -> str:
        member = self.types[name].find("member[@values]")
        if member is None:
            return "LF_NO_TYPE"

        # The core's are in all headers. An extension's come from its number.
        constant = member.attrib["values"]
        for owner in [*self.root.iterfind("feature"), *self.root.iterfind("extensions/extension")]:
            enum = owner.find(f"require/enum[@name='{constant}'][@offset]")
            if enum is not None:
                extension = int(enum.get("extnumber") or owner.attrib["number"])
                number = 10**9 + 1000 * (extension - 1) + int(enum.attrib["offset"])
                return f"CHECKED({number}, {constant})"
        return constant

    def read_member(self, element: Element) -> Member:
        kind, name = element.find("type"), element.find("name")
        assert kind is not None and kind.text and name is not None and name.text
        bound = re.match(r"\[(\d+)\]", name.tail or "")
        return Member(
            name.text,
            self.resolve(kind.text),
            "*" in (kind.tail or ""),
            element.get("len"),
            int(bound[1]) if bound else None,
        )

    def layout(self, name: str) -> Layout:
        """By the rules of C."""
        element = self.types[name]
        if not self.is_aggregate(name):
            if name in SCALARS or name in HANDLES:
                size = SCALARS.get(name, POINTER_SIZE)
            elif element.get("category") == "enum":
                size = 4
            else:
                size = self.layout(element.findtext("type", "")).size
            return Layout([], size, size)

        members = [self.read_member(m) for m in element.iterfind("member") if is_vulkan(m)]
        end, alignment = 0, 1
        for member in members:
            inner = self.layout("size_t" if member.is_pointer else member.type)
            if element.get("category") == "struct":
                member.offset = round_up(end, inner.alignment)
            end = max(end, member.offset + inner.size * (member.fixed_length or 1))
            alignment = max(alignment, inner.alignment)
        return Layout(members, round_up(end, alignment), alignment)


def key_of(member: Member) -> str:
    plain = re.sub(r"^p([A-Z])", lambda letter: letter[1].lower(), member.name.split(".")[-1])
    return KEYS.get(member.name, plain)


class Writer:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.schemas: dict[str, str] = {}  # each after those that it names

    def value(self, name: str) -> tuple[str, str]:
        """The kind of a value of this type, and what else its row needs."""
        if name in HANDLES:
            return "HANDLE", f", .tag = LF_FOSSIL_{HANDLES[name]}"
        if self.registry.is_aggregate(name):
            return "LIST" if name == BARE_LIST else "STRUCT", f", .schema = {self.schema(name)}"
        return "FLOAT" if name == "float" else "INTEGER", ""

    def row(self, owner: str, member: Member, offsets: dict[str, int]) -> str:
        def at(name: str | None) -> str:
            return f"AT({name}, {offsets[name]})" if name in offsets else "LF_NO_COUNT"

        if (owner, member.name) in QUADRUPLES:
            form, kind, rest = "FIXED", "INTEGER", "4, 4"
        elif member.type == "char":
            form, kind, rest = "PLAIN", "STRING", f"{POINTER_SIZE}"
        elif member.type == "void":
            form, kind, rest = "PLAIN", "BASE64", f"{POINTER_SIZE}, {at(member.length)}"
        else:
            form, count = "POINTER" if member.is_pointer else "PLAIN", ""
            if member.length:
                form, count = "ARRAY", f", {at(member.length)}"
            elif member.fixed_length:
                form, count = "FIXED", f", {member.fixed_length}"
            kind, more = self.value(member.type)
            rest = f"{self.registry.layout(member.type).size}{count}{more}"
        start = f'"{key_of(member)}", LF_FIELD_{form}, LF_VALUE_{kind}'
        return f"   {{{start}, {at(member.name)}, {rest}}},\n"

    def members(self, name: str) -> list[Member]:
        members = self.registry.layout(name).members
        if name != FLATTENED:
            return members
        return [
            Member(f"{outer.name}.{m.name}", m.type, False, None, None, outer.offset + m.offset)
            for outer in members
            for m in self.registry.layout(outer.type).members
        ]

    def schema(self, name: str) -> str:
        """Returns a pointer to it."""
        name = self.registry.resolve(name)
        symbol = re.sub(r"(?<=[a-z])(?=[A-Z])|\B(?=[A-Z][a-z])", "_", name[2:]).lower()
        if name not in self.schemas:
            members = self.members(name)
            offsets = {member.name: member.offset for member in members}
            counts = {m.length for m in members if (name, m.length) not in WRITTEN_COUNTS}
            rows = [self.row(name, m, offsets) for m in members if m.name not in LEFT_OUT | counts]
            self.schemas[name] = (
                f"#define T {name}\n"
                f"static const struct lf_field {symbol}_fields[] = {{\n"
                f"{''.join(rows)}   {{0}},\n}};\n"
                f"static const struct lf_schema {symbol} = {{\n"
                f"   {self.registry.structure_type(name)},\n"
                f"   SIZE({self.registry.layout(name).size}), {symbol}_fields,\n}};\n"
                "#undef T\n"
            )
        return f"&{symbol}"


def table(declaration: str, rows: list[str], end: str) -> str:
    return f"const {declaration}[] = {{\n" + "".join(f"   {row},\n" for row in [*rows, end]) + "};"


def main() -> None:
    registry = Registry(sys.argv[1])
    writer = Writer(registry)
    kinds = [f'{{LF_FOSSIL_{tag}, "{key}", {writer.schema(name)}}}' for tag, key, name in KINDS]
    chained = [writer.schema(name) for name in CHAINED]
    features = [f'{{"{registry.extension_of(name)}", {writer.schema(name)}}}' for name in FEATURES]

    print(HEADING.format(pointer=POINTER_SIZE, version=registry.header_version()))
    print(*writer.schemas.values(), sep="\n")
    print(table("struct lf_fossil_kind lf_fossil_kinds", kinds, "{0}"), end="\n\n")
    print(table("struct lf_schema *const lf_fossil_chained", chained, "NULL"), end="\n\n")
    print(table("struct lf_fossil_features lf_fossil_features", features, "{0}"))


if __name__ == "__main__":
    main()
