# SPDX-License-Identifier: MIT
"""Executes the NIR that `compile --emit nir` prints for a kernel, one work-item at a time.

It knows scalar integers and arrays of words in global memory, and fails on anything else.
"""

import operator
import random
import re
from dataclasses import dataclass, field

from harness import signed

MAX_BLOCKS = 1_000_000

# What each makes of unsigned operands. The result is then cut to its size.
UNSIGNED = {
    "iadd": operator.add,
    "imul": operator.mul,
    "ineg": operator.neg,
    "iand": operator.and_,
    "ior": operator.or_,
    "ixor": operator.xor,
    "inot": operator.invert,
    "ieq": operator.eq,
    "ine": operator.ne,
    "ult": operator.lt,
    "uge": operator.ge,
    "umin": min,
    "umax": max,
    "umod": operator.mod,
    "udiv": operator.floordiv,
    "bcsel": lambda condition, a, b: a if condition else b,
    "extract_u8": lambda word, k: word >> 8 * k & 0xFF,
    "extract_u16": lambda word, k: word >> 16 * k & 0xFFFF,
    "pack_64_2x32_split": lambda low, high: high << 32 | low,
    "unpack_64_2x32_split_x": int,
    **dict.fromkeys(["mov", "b2i32", "u2u32", "u2u64", "deref_cast"], int),
}
SIGNED = {"ilt": operator.lt, "ige": operator.ge, "imin": min, "imax": max, "i2i64": int}
SHIFTS = {"ishl": operator.lshift, "ushr": operator.rshift}

# Its size, its result, its opcode without flags such as ".nsw", and the rest.
INSTRUCTION = re.compile(r"(?:(\d+)(?:x3)? +(%\d+) = )?@?(\w+)[.\w]* ?(.*)")


@dataclass
class Block:
    phis: dict = field(default_factory=dict)  # by result: the source for each predecessor
    instructions: list = field(default_factory=list)
    successors: list = field(default_factory=list)
    condition: str = None


class Kernel:
    def __init__(self, body):
        self.blocks, self.sizes = {}, {}
        for line in body.splitlines():
            code, _, comment = (part.strip() for part in line.partition("//"))
            if code.startswith("block "):
                block = self.blocks[code[6:-1]] = Block()
            elif code.startswith("if "):
                block.condition = code.split()[1]
            elif code not in ("", "loop {", "} else {", "}", "break", "continue"):
                self.add(block, *INSTRUCTION.fullmatch(code).groups())
            if "succs:" in comment:
                block.successors = comment.partition("succs:")[2].split()

    def add(self, block, size, result, opcode, rest):
        assert not re.search(r"%\d+\.[yzw]", rest), rest
        self.sizes[result] = int(size or 0)
        if opcode == "phi":
            block.phis[result] = dict(re.findall(r"(b\d+): (%\d+)", rest))
        else:
            block.instructions.append((result, opcode, re.findall(r"%\d+", rest), rest))

    def evaluate(self, result, opcode, names, rest):
        operands = [self.values[name] for name in names]
        if opcode in UNSIGNED:
            return UNSIGNED[opcode](*operands)
        if opcode in SIGNED:
            return SIGNED[opcode](*map(signed, operands, map(self.sizes.get, names)))
        if opcode in SHIFTS:
            return SHIFTS[opcode](operands[0], operands[1] % self.sizes[result])
        if opcode == "load_const":
            word = re.match(r"\((\w+)", rest)[1]
            return word == "true" if word in ("true", "false") else int(word, 16)
        if opcode == "undefined":
            return self.noise.getrandbits(64)
        if opcode == "deref_var":
            return self.variables.index(rest.split()[0][1:])
        if opcode == "deref_ptr_as_array":
            assert "(global uint)" in rest, rest
            index = operands[1] if operands[1:] else int(re.search(r"\[(\d+)]", rest)[1])
            return operands[0] + 4 * index
        if opcode == "load_deref":
            return self.memory[operands[0]]
        assert opcode == "store_deref" and operands[0] in self.memory, (opcode, rest)
        self.memory[operands[0]] = operands[1]
        return 0

    def run_work_item(self):
        self.values, previous, name = {}, None, "b0"
        for _ in range(MAX_BLOCKS):
            block = self.blocks[name]
            self.values.update(
                {result: self.values[sources[previous]] for result, sources in block.phis.items()}
            )
            for result, *instruction in block.instructions:
                value = self.evaluate(result, *instruction)
                self.values[result] = value & (1 << self.sizes[result]) - 1
            if not block.successors:
                return
            takes_else = bool(block.condition) and not self.values[block.condition]
            previous, name = name, block.successors[takes_else]
        raise AssertionError("the kernel does not end")

    def run(self, count, *buffers):
        """Each buffer is a list of words, and an argument. Returns the last one afterwards."""
        addresses = [(k + 1) << 20 for k in range(len(buffers))]
        self.noise = random.Random(1)

        # A variable's address is its place in this list.
        self.variables = [f"#{k}" for k in range(len(buffers))]
        self.variables.append("__spirv_BuiltInGlobalInvocationId")
        self.memory = dict(enumerate(addresses))
        for address, words in zip(addresses, buffers):
            self.memory.update({address + 4 * i: word for i, word in enumerate(words)})

        for work_item in range(count):
            self.memory[len(buffers)] = work_item
            self.run_work_item()
        return [self.memory[addresses[-1] + 4 * i] for i in range(len(buffers[-1]))]


def read_kernels(text):
    """By name."""
    bodies = re.findall(r"^impl __wrapped_(\w+) \{\n(.*?)^\}", text, re.MULTILINE | re.DOTALL)
    return {name: Kernel(body) for name, body in bodies}
