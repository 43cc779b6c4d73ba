# SPDX-License-Identifier: MIT
"""A shader in which each lane walks a graph, as unstructured SPIR-V, and what it must write.

A lane keeps three words, and writes them when it returns:

    hash     of its path. It starts as the lane's input, and picks the successor at each branch
    count    of the blocks that it ran. From FUEL on, the lane takes the shortest way out
    ballots  a hash of the lanes that ran each of those blocks with it

Each block adds its immediate dominator's hash to its own, so that values live across exits. An
irreducible graph has no rule for which lanes meet: there `ballots` is 0, and the entry's hash is
the one that is added.
"""

from __future__ import annotations

import re
import subprocess
from collections import defaultdict

from .graphs import Graph, dominators, loops_around, predecessors, ways_out
from .lanes import INPUT, LANES, MASK, pack

FUEL = 150
MULTIPLIER = 0x2C1B3C6D
WORDS = ["hash", "count", "ballots"]

# A block, and the iteration of each loop that holds it. Lanes meet exactly where this is equal.
Visit = tuple[int, tuple[int, ...]]


def donors(graph: Graph, is_reducible: bool) -> list[int]:
    """For each block, the block whose hash it adds."""
    return dominators(graph) if is_reducible else [0] * len(graph)


def walk(graph: Graph, is_reducible: bool) -> list[tuple[int, list[Visit]]]:
    """For each lane, its last hash and its visits after the entry."""
    way_out, donor = ways_out(graph), donors(graph, is_reducible)
    loops = loops_around(graph) if is_reducible else [[] for _ in graph]
    walks = []
    for value in INPUT:
        block, latest = 0, {0: value}
        iteration: dict[int, int] = {}
        visits: list[Visit] = []
        while successors := graph[block]:
            pick = (value >> 20) % len(successors) if len(visits) < FUEL else way_out[block]
            previous, block = block, successors[pick]

            iteration[block] = iteration.get(block, 0) + 1 if previous >= block else 0
            visits.append((block, tuple(iteration[header] for header in loops[block])))
            value = ((value ^ value >> 15 ^ block) * MULTIPLIER + latest[donor[block]]) & MASK
            latest[block] = value
        walks.append((value, visits))
    return walks


def expected(graph: Graph, subgroup_size: int | None) -> bytes:
    """An irreducible graph takes no subgroup size."""
    walks = walk(graph, subgroup_size is not None)
    ballots = [0] * LANES
    if subgroup_size:
        met: dict[tuple[int, Visit], int] = defaultdict(int)
        for lane, (_, visits) in enumerate(walks):
            for visit in visits:
                met[lane // subgroup_size, visit] |= 1 << lane % subgroup_size
        for lane, (_, visits) in enumerate(walks):
            for visit in visits:
                ballots[lane] = (ballots[lane] * 31 + met[lane // subgroup_size, visit]) & MASK

    rows = [(value, len(visits), ballots[lane]) for lane, (value, visits) in enumerate(walks)]
    return pack([word for row in rows for word in row])


BALLOT_CAPABILITIES = """
OpCapability GroupNonUniform
OpCapability GroupNonUniformBallot"""

DECLARATIONS = """
OpExtension "SPV_FROG_unstructured_control_flow"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id
OpExecutionMode %main LocalSize 64 1 1
OpDecorate %id BuiltIn GlobalInvocationId
OpDecorate %array ArrayStride 4
OpDecorate %buffer Block
OpDecorate %in DescriptorSet 0
OpDecorate %in Binding 0
OpDecorate %out DescriptorSet 0
OpDecorate %out Binding 1
OpMemberDecorate %buffer 0 Offset 0
%void = OpTypeVoid
%function = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%uint3 = OpTypeVector %uint 3
%uint4 = OpTypeVector %uint 4
%array = OpTypeRuntimeArray %uint
%buffer = OpTypeStruct %array
%to_buffer = OpTypePointer StorageBuffer %buffer
%to_uint = OpTypePointer StorageBuffer %uint
%to_uint3 = OpTypePointer Input %uint3
%id = OpVariable %to_uint3 Input
%in = OpVariable %to_buffer StorageBuffer
%out = OpVariable %to_buffer StorageBuffer
%true = OpConstantTrue %bool"""


class Writer:
    """Writes SPIR-V assembly. It numbers the ids itself, so that no assembler's choice matters."""

    def __init__(self, graph: Graph, is_reducible: bool) -> None:
        self.graph, self.is_reducible = graph, is_reducible
        self.ids: dict[str, str] = {}
        self.head = ["OpCapability Shader" + BALLOT_CAPABILITIES * is_reducible]
        self.head.append(self.numbered(DECLARATIONS))
        self.body: list[str] = []

    def numbered(self, text: str) -> str:
        return re.sub(r"%\w+", lambda m: self.ids.setdefault(m[0], f"%{len(self.ids) + 1}"), text)

    def emit(self, *words: object) -> None:
        self.body.append(self.numbered(" ".join(map(str, words))))

    def constant(self, value: int) -> str:
        name = f"%k{value}"
        if name not in self.ids:
            self.head.append(self.numbered(f"{name} = OpConstant %uint {value}"))
        return name

    def op(self, opcode: str, *operands: object, kind: str = "%uint", name: str = "") -> str:
        name = name or f"%t{len(self.body)}"
        self.emit(name, "=", opcode, kind, *operands)
        return name

    def entry(self) -> None:
        op, k = self.op, self.constant
        lane = op("OpCompositeExtract", op("OpLoad", "%id", kind="%uint3"), 0, name="%lane")
        place = k(0), op("OpBitwiseAnd", lane, k(LANES - 1))
        op("OpLoad", op("OpAccessChain", "%in", *place, kind="%to_uint"), name="%hash0")
        op("OpCopyObject", k(0), name="%count0")
        op("OpCopyObject", k(0), name="%ballots0")

    def work(self, block: int, sources: list[int], donor: int) -> None:
        op, k = self.op, self.constant
        value, count, ballots = (
            op("OpPhi", *(f"%{word}{source} %block{source}" for source in sources))
            for word in WORDS
        )
        mixed = op("OpBitwiseXor", value, op("OpShiftRightLogical", value, k(15)))
        mixed = op("OpIMul", op("OpBitwiseXor", mixed, k(block)), k(MULTIPLIER))
        op("OpIAdd", mixed, f"%hash{donor}", name=f"%hash{block}")
        op("OpIAdd", count, k(1), name=f"%count{block}")

        seen = k(0)
        if self.is_reducible:
            subgroup = k(3)
            ballot = op("OpGroupNonUniformBallot", subgroup, "%true", kind="%uint4")
            seen = op("OpCompositeExtract", ballot, 0)
        op("OpIAdd", op("OpIMul", ballots, k(31)), seen, name=f"%ballots{block}")

    def finish(self, block: int) -> None:
        op, k = self.op, self.constant
        for i, word in enumerate(WORDS):
            place = k(0), op("OpIAdd", op("OpIMul", "%lane", k(len(WORDS))), k(i))
            pointer = op("OpAccessChain", "%out", *place, kind="%to_uint")
            self.emit("OpStore", pointer, f"%{word}{block}")
        self.emit("OpReturn")

    def branch(self, block: int, way_out: int) -> None:
        op, k = self.op, self.constant
        first, *others = [f"%block{successor}" for successor in self.graph[block]]
        if not others:
            self.emit("OpBranch", first)
            return

        pick = op("OpUMod", op("OpShiftRightLogical", f"%hash{block}", k(20)), k(1 + len(others)))
        has_fuel = op("OpULessThan", f"%count{block}", k(FUEL), kind="%bool")
        pick = op("OpSelect", has_fuel, pick, k(way_out))
        if len(others) == 1:
            is_first = op("OpIEqual", pick, k(0), kind="%bool")
            self.emit("OpBranchConditional", is_first, first, *others)
        else:
            self.emit("OpSwitch", pick, first, *(f"{i} {to}" for i, to in enumerate(others, 1)))

    def write(self) -> str:
        sources, way_out = predecessors(self.graph), ways_out(self.graph)
        donor = donors(self.graph, self.is_reducible)
        self.emit("%main = OpFunction %void None %function")
        for block, successors in enumerate(self.graph):
            self.emit(f"%block{block} = OpLabel")
            if block == 0:
                self.entry()
            else:
                self.work(block, sources[block], donor[block])
            if successors:
                self.branch(block, way_out[block])
            else:
                self.finish(block)
        self.emit("OpFunctionEnd")
        return "\n".join(self.head + self.body)


def module(graph: Graph, is_reducible: bool) -> bytes:
    command = ["spirv-as", "--target-env", "spv1.3", "--preserve-numeric-ids", "-o", "-", "-"]
    binary = subprocess.check_output(command, input=Writer(graph, is_reducible).write().encode())

    # The third word names the assembler's version.
    return binary[:8] + bytes(4) + binary[12:]
