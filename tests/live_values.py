# SPDX-License-Identifier: MIT
"""Random unstructured modules in which values of many kinds are used far from their blocks."""

import random

PREAMBLE = """
OpCapability Shader
OpCapability GroupNonUniform
OpCapability StorageBuffer16BitAccess
OpCapability StorageBuffer8BitAccess
OpCapability Int64
OpCapability Float64
OpCapability ShaderNonUniform
OpCapability PhysicalStorageBufferAddresses
OpCapability RayQueryKHR
{capabilities}
OpExtension "SPV_KHR_ray_query"
OpExtension "SPV_KHR_non_semantic_info"
OpExtension "SPV_FROG_unstructured_control_flow"
%printf = OpExtInstImport "NonSemantic.DebugPrintf"
OpMemoryModel PhysicalStorageBuffer64 GLSL450
OpEntryPoint GLCompute %main "main" %A %B %textures %sampler %texels %scene %shared
OpExecutionMode %main LocalSize 8 1 1
%file = OpString "%u"
OpDecorate %words ArrayStride 4
OpDecorate %pair ArrayStride 4
OpMemberDecorate %record 0 Offset 0
OpMemberDecorate %record 1 Offset 4
OpDecorate %block Block
OpMemberDecorate %block 8 ColMajor
OpMemberDecorate %block 8 MatrixStride 4
{decorations}
%void = OpTypeVoid
%bool = OpTypeBool
%u8 = OpTypeInt 8 0
%i16 = OpTypeInt 16 1
%u = OpTypeInt 32 0
%u64 = OpTypeInt 64 0
%h = OpTypeFloat 16
%f = OpTypeFloat 32
%d = OpTypeFloat 64
%i16x2 = OpTypeVector %i16 2
%h2 = OpTypeVector %h 2
%u2 = OpTypeVector %u 2
%f2 = OpTypeVector %f 2
%f3 = OpTypeVector %f 3
%f4 = OpTypeVector %f 4
%h2x2 = OpTypeMatrix %h2 2
%f2x2 = OpTypeMatrix %f2 2
{numbers}
%zero = OpConstantNull %f
%zero2 = OpConstantNull %f2
%zero3 = OpConstantNull %f3
%origin = OpConstantNull %u2
%words = OpTypeRuntimeArray %u
%pair = OpTypeArray %u %k2
%record = OpTypeStruct %u %pair
%plain = OpTypeStruct %u %bool
%block = OpTypeStruct %u8 %i16 %i16x2 %h %h2 %f %u64 %record %h2x2 %words
%image = OpTypeImage %f 2D 0 0 0 1 Unknown
%images = OpTypeArray %image %k2
%storage = OpTypeImage %u 2D 0 0 0 2 R32ui
%filter = OpTypeSampler
%sampled = OpTypeSampledImage %image
%tree = OpTypeAccelerationStructureKHR
%query = OpTypeRayQueryKHR
%address = OpTypePointer PhysicalStorageBuffer %u
%addresses = OpTypeArray %address %k2
%texel = OpTypePointer Image %u
{pointers}
%Function_pointer = OpTypePointer Function %StorageBuffer_u
%A = OpVariable %StorageBuffer_block StorageBuffer
%B = OpVariable %StorageBuffer_block StorageBuffer
%textures = OpVariable %UniformConstant_images UniformConstant
%sampler = OpVariable %UniformConstant_filter UniformConstant
%texels = OpVariable %UniformConstant_storage UniformConstant
%scene = OpVariable %UniformConstant_tree UniformConstant
%shared = OpVariable %Workgroup_row Workgroup
%picker = OpTypeFunction %StorageBuffer_u %u
%procedure = OpTypeFunction %void
%pick = OpFunction %StorageBuffer_u None %picker
%which = OpFunctionParameter %u
%pick_block = OpLabel
%picked = OpAccessChain %StorageBuffer_u %A %k9 %which
OpReturnValue %picked
OpFunctionEnd
%main = OpFunction %void None %procedure
%entry = OpLabel
%local = OpVariable %Function_row Function
%slot = OpVariable %Function_pointer Function
%ray = OpVariable %Function_query Function
%out = OpAccessChain %StorageBuffer_u %B %k9 %k0
%real = OpAccessChain %StorageBuffer_f %B %k5
%wide = OpAccessChain %StorageBuffer_u64 %B %k6
OpBranch %b0
"""

MEMBERS = ["u8", "i16", "i16x2", "h", "h2", "f", "u64", "record", "h2x2"]
POINTEES = {
    "StorageBuffer": [*MEMBERS, "u", "block"],
    "UniformConstant": ["image", "images", "filter", "storage", "tree"],
    "Workgroup": ["u", "row"],
    "Function": ["u", "row", "query"],
}


def member(name, buffer="A"):
    return f"%p{buffer}# = OpAccessChain %StorageBuffer_{name} %{buffer} %k{MEMBERS.index(name)};"


def loaded(name):
    return member(name) + f"@ = OpLoad %{name} %pA#"


def stored(name):
    return member(name, "B") + "OpStore %pB# @"


def sample(value):
    return f"%t# = OpImageSampleExplicitLod %f4 {value} %zero2 Lod %zero"


WORD = "%w# = OpAccessChain %StorageBuffer_u %A %k9 %x;"
IMAGE = "%p# = OpAccessChain %UniformConstant_image %textures %x; %i# = OpLoad %image %p#;"
ADDRESS = "%n# = OpLoad %u64 %wide; %a# = OpConvertUToPtr %address %n#;"
COMBINE = "%s# = OpLoad %filter %sampler; %c# = OpSampledImage %sampled @ %s#;"
THROUGH = "%t# = OpLoad %u @; OpStore @ %t#"

# A kind: how to define the value @, the ways to use it, and the type of the phis that it may
# be in. %x is the number that each block loads, %c its condition, and # makes a name unique.
KINDS = [
    ("@ = OpIAdd %u %x %k1", ["OpStore %out @", "%t# = OpExtInst %void %printf 1 %file @"], "u"),
    ("@ = OpLogicalNot %bool %c", ["%t# = OpSelect %u @ %k0 %k1"], "bool"),
    ("@ = OpConvertUToF %d %x", ["%t# = OpFConvert %f @"], "d"),
    ("@ = OpUndef %f2x2", ["%t# = OpTranspose %f2x2 @"], "f2x2"),
    ("@ = OpCompositeConstruct %plain %x %c", ["%t# = OpCompositeExtract %u @ 0"], "plain"),
    (loaded("record"), [stored("record")], "record"),
    (loaded("record") + "; @0 = OpCompositeExtract %pair @ 1", ["%t# = OpCopyObject %pair @0"], ""),
    (loaded("u8"), [stored("u8"), "%t# = OpUConvert %u @"], ""),
    (loaded("i16"), [stored("i16"), "%t# = OpSConvert %u @", "%t# = OpSConvert %u8 @"], ""),
    (loaded("i16x2"), [stored("i16x2"), "%t# = OpCopyObject %i16x2 @"], ""),
    (loaded("h"), ["%t# = OpFConvert %f @"], ""),
    (loaded("h2"), ["%t# = OpFConvert %f2 @"], ""),
    ("@ = OpUConvert %u8 %x", [stored("u8")], ""),
    (
        "%r# = OpLoad %f %real; @ = OpFConvert %h %r#; OpDecorate @ FPRoundingMode RTZ",
        [stored("h")],
        "",
    ),
    (WORD + "@ = OpCopyObject %StorageBuffer_u %w#", [THROUGH], "StorageBuffer_u"),
    (WORD + "@ = OpSelect %StorageBuffer_u %c %w# %w#", [THROUGH], "StorageBuffer_u"),
    (
        WORD + "OpStore %slot %w#; @ = OpLoad %StorageBuffer_u %slot; OpStore %slot %out",
        [THROUGH],
        "",
    ),
    ("@ = OpFunctionCall %StorageBuffer_u %pick %x", [THROUGH], ""),
    ("@ = OpAccessChain %Function_u %local %x", [THROUGH], ""),
    ("@ = OpAccessChain %Workgroup_u %shared %x", [THROUGH], ""),
    (ADDRESS + "@ = OpCopyObject %address %a#", ["OpStore @ %k1 Aligned 4"], "address"),
    (
        ADDRESS + "@ = OpCompositeConstruct %addresses %a# %a#",
        ["%t# = OpCompositeExtract %address @ 1"],
        "addresses",
    ),
    (
        "@ = OpImageTexelPointer %texel %texels %origin %k0",
        ["%t# = OpAtomicIAdd %u @ %k1 %k0 %k1"],
        "",
    ),
    (IMAGE + "@ = OpCopyObject %image %i#; OpDecorate @ NonUniform", [COMBINE + sample("%c#")], ""),
    (
        "%a# = OpLoad %images %textures; @ = OpCompositeExtract %image %a# 1",
        [COMBINE + sample("%c#")],
        "",
    ),
    (
        "@ = OpLoad %tree %scene",
        ["OpRayQueryInitializeKHR %ray @ %k0 %k1 %zero3 %zero %zero3 %zero"],
        "",
    ),
]

# These are carried exactly, which takes a capability that the module may lack.
STORED_HALVES = [(loaded(name), [stored(name)], "") for name in ("h", "h2", "h2x2")]


def random_graph(rng, size):
    """Each block has an edge from an earlier one, so all are reachable."""
    successors = [[] for _ in range(size)]
    for block in range(1, size):
        successors[rng.randrange(max(block - 2, 0), block)].append(block)
    for edges in successors[:-1]:
        edges += {rng.randrange(size) for _ in range(rng.choice([0, 1, 1, 2]))} - set(edges)
    return successors


def find_dominators(predecessors):
    dominators = [{0}] + [set(range(len(predecessors))) for _ in predecessors[1:]]
    for _ in predecessors:
        for block in range(1, len(predecessors)):
            dominators[block] = {block} | set.intersection(
                *(dominators[other] for other in predecessors[block])
            )
    return dominators


def terminator(block, targets):
    labels = [f"%b{target}" for target in targets]
    if len(labels) > 2:
        cases = " ".join(f"{i} {label}" for i, label in enumerate(labels[1:]))
        return f"OpSwitch %x{block} {labels[0]} {cases}"
    return " ".join(
        [["OpReturn", "OpBranch", f"OpBranchConditional %c{block}"][len(labels)], *labels]
    )


def function_body(rng, kinds, size):
    successors = random_graph(rng, size)
    predecessors = [[b for b in range(size) if block in successors[b]] for block in range(size)]
    dominators = find_dominators(predecessors)
    values = [[(f"%v{b}_{i}", rng.choice(kinds)) for i in range(3)] for b in range(size)]

    def visible(block):
        return [value for b in sorted(dominators[block]) for value in values[b]]

    phis = [[] for _ in range(size)]
    for block in range(1, size):
        _, kind = rng.choice(visible(block))
        choices = [[v for v, k in visible(b) if k is kind] for b in predecessors[block]]
        if kind[2] and all(choices):
            pairs = [f"{rng.choice(c)} %b{b}" for c, b in zip(choices, predecessors[block])]
            phis[block].append(f"%phi{block} = OpPhi %{kind[2]} {' '.join(pairs)}")
            values[block].append((f"%phi{block}", kind))

    lines = []
    for block in range(size):
        lines += [f"%b{block} = OpLabel", *phis[block], f"OpLine %file {block} 0"]
        lines += [f"%x{block} = OpLoad %u %out", f"%c{block} = OpIEqual %bool %x{block} %k1"]
        if rng.random() < 0.5:
            lines.append(f"%e{block} = OpGroupNonUniformElect %bool %k3")

        steps = [(name, kind[0]) for name, kind in values[block][:3]]
        steps += [(name, rng.choice(kind[1])) for name, kind in rng.choices(visible(block), k=6)]
        for name, text in steps:
            text = f"{text} ".replace("%x ", f"%x{block} ").replace("%x;", f"%x{block};")
            text = text.replace("%c ", f"%c{block} ").replace("#", f"_{len(lines)}")
            lines += map(str.strip, text.replace("@", name).split(";"))
        lines.append(terminator(block, successors[block]))
    return lines


def random_module(seed, size):
    """Returns its assembly, and whether it stores a half that it has loaded."""
    rng = random.Random(seed)
    capabilities = [rng.choice(["VariablePointers", "VariablePointersStorageBuffer"])]
    capabilities += [name for name in ("Int8", "Int16", "Float16") if rng.random() < 0.2]
    stores_halves = rng.random() < 0.25
    lines = function_body(rng, KINDS + STORED_HALVES * stores_halves, size)

    decorations = [line for line in lines if line.startswith("OpDecorate")]
    decorations += [f"OpMemberDecorate %block {i} Offset {16 * i}" for i in range(10)]
    for i, name in enumerate(["A", "B", "textures", "sampler", "texels", "scene"]):
        decorations += [f"OpDecorate %{name} DescriptorSet 0", f"OpDecorate %{name} Binding {i}"]

    preamble = PREAMBLE.format(
        capabilities="\n".join(f"OpCapability {name}" for name in capabilities),
        decorations="\n".join(decorations),
        numbers="\n".join(f"%k{i} = OpConstant %u {i}" for i in range(10))
        + "\n%row = OpTypeArray %u %k4",
        pointers="\n".join(
            f"%{space}_{name} = OpTypePointer {space} %{name}"
            for space, names in POINTEES.items()
            for name in names
        ),
    )
    code = [line for line in lines if not line.startswith("OpDecorate")]
    return preamble + "\n".join([*code, "OpFunctionEnd"]), stores_halves
