# SPDX-License-Identifier: MIT
"""Writes a compute shader as DXIL, so that a test can make random ones without DXC.

Its UAVs are structured buffers, from u0 up. It may also have a constant buffer, b0.
"""

import struct
from dataclasses import dataclass

I1, I8, I16, I32 = (("integer", bits) for bits in (1, 8, 16, 32))
HALF, FLOAT, VOID = ("half",), ("float",), ("void",)
HANDLE = ("struct", ("pointer", I8))
FOUR_WORDS = ("struct", *[I32] * 5)

OPERATORS = "add sub mul udiv div urem rem shl lshr ashr and or xor".split()
CASTS = "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext - - bitcast".split()
PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split()


@dataclass(eq=False)
class Value:
    type: tuple
    number: int = None


class Stream:
    """LLVM's bitstream, without abbreviations."""

    def __init__(self):
        self.bits, self.size = int.from_bytes(b"BC\xc0\xde", "little"), 32

    def fixed(self, value, width):
        self.bits |= value << self.size
        self.size += width

    def vbr(self, value, width):
        top = 1 << width - 1
        while value >= top:
            self.fixed(value % top | top, width)
            value //= top
        self.fixed(value, width)

    def block(self, number, items, width=2):
        """An item is a record, as a list, or the arguments of a block."""
        self.fixed(1, width)
        self.vbr(number, 8)
        self.vbr(4, 4)
        start = self.size = self.size + -self.size % 32 + 32
        for item in items:
            if isinstance(item, tuple):
                self.block(*item, width=4)
                continue
            self.fixed(3, 4)
            for word in item[0], len(item) - 1, *item[1:]:
                self.vbr(word, 6)
        self.size += 4 + -(self.size + 4) % 32
        self.bits |= (self.size - start) // 32 << start - 32


def zigzag(number):
    return 2 * abs(number) + (number < 0)


class Shader:
    def __init__(self, strides, threads=64):
        self.strides, self.threads = strides, threads
        self.types, self.constants, self.functions = {}, {}, {}
        self.blocks = [[]]
        self.function("main", VOID)
        self.buffers = [self.handle(1, i) for i in range(len(strides))]
        self.id = self.call("threadId.i32", I32, 93, 0)

    def type(self, kind):
        if kind not in self.types:
            for part in kind[1:]:
                if isinstance(part, tuple):
                    self.type(part)
            self.types[kind] = len(self.types)
        return self.types[kind]

    def constant(self, number, kind=I32):
        """None is undef."""
        return self.constants.setdefault((kind, number), Value(kind))

    def value(self, value):
        if isinstance(value, Value):
            return value
        return self.constant(value, FLOAT if isinstance(value, float) else I32)

    def function(self, name, *types):
        return self.functions.setdefault(name, Value(("function", *types)))

    def add(self, kind, *record):
        """A Value becomes its distance; in a tuple, a signed one; and in a list, its number."""
        result = Value(kind)
        self.blocks[-1].append((result, record))
        return result

    def call(self, name, kind, *arguments):
        arguments = list(map(self.value, arguments))
        callee = self.function(f"dx.op.{name}", kind, *(value.type for value in arguments))
        return self.add(kind, 34, 0, 1 << 15, self.type(callee.type), callee, *arguments)

    def binary(self, operator, a, b):
        a, b = self.value(a), self.value(b)
        return self.add(a.type, 2, a, b, OPERATORS.index(operator), *[31] * (a.type == FLOAT))

    def cast(self, operator, value, kind):
        return self.add(kind, 3, value, self.type(kind), CASTS.index(operator))

    def compare(self, predicate, a, b):
        return self.add(I1, 28, self.value(a), self.value(b), 32 + PREDICATES.index(predicate))

    def phi(self, kind):
        """Returns its value, and a function that adds a value and a block to it."""
        record = [16, self.type(kind)]
        self.blocks[-1].append((Value(kind), record))
        return self.blocks[-1][-1][0], lambda value, at: record.extend([(self.value(value),), at])

    @property
    def block(self):
        return len(self.blocks) - 1

    def branch(self, *operands):
        """To one block, or to two and then on a condition. It begins the next block."""
        self.add(VOID, 11, *operands)
        self.blocks.append([])

    def switch(self, value, default, blocks):
        pairs = [word for number, block in blocks.items() for word in ([self.value(number)], block)]
        self.add(VOID, 12, self.type(I32), value, default, *pairs)
        self.blocks.append([])

    def handle(self, kind, number):
        kind, no = self.constant(kind, I8), self.constant(0, I1)
        return self.call("createHandle", HANDLE, 57, kind, number, number, no)

    def load(self, buffer, index, offset=0):
        words = self.call("bufferLoad.i32", FOUR_WORDS, 68, self.buffers[buffer], index, offset)
        return self.add(I32, 26, words, 0)

    def store(self, buffer, index, offset, word):
        place, mask = (self.buffers[buffer], index, offset), self.constant(1, I8)
        self.call("bufferStore.i32", VOID, 69, *place, word, None, None, None, mask)

    def metadata(self):
        """The records, in which a Value stands for its number."""
        records = []

        def node(item):
            if item is None:
                return 0
            if isinstance(item, str):
                records.append([1, *item.encode()])
            elif isinstance(item, list):
                records.append([3, *map(node, item)])
            else:
                value = self.value(item)
                is_function = value.type[0] == "function"
                kind = ("pointer", value.type) if is_function else value.type
                records.append([2, self.type(kind), value])
            return len(records)

        no, symbol = self.constant(0, I1), self.constant(None, ("pointer", ("struct", I32)))
        uavs = [
            [i, symbol, "", 0, i, 1, 12, no, no, no, [1, stride]]
            for i, stride in enumerate(self.strides)
        ]
        resources = [None, uavs, [[0, symbol, "", 0, 0, 1, 256, None]], None]
        entry = [self.functions["main"], "main", None, resources, [4, [self.threads, 1, 1]]]
        lists = {"version": [1, 0], "shaderModel": ["cs", 6, 0], "resources": resources}
        nodes = {name: node(item) for name, item in {**lists, "entryPoints": entry}.items()}
        for name, number in nodes.items():
            records += [[4, *f"dx.{name}".encode()], [10, number - 1]]
        return records

    def constant_records(self):
        for kind, number in self.constants:
            yield [1, self.type(kind)]
            if number is None:
                yield [3]
            elif kind == FLOAT:
                yield [6, *struct.unpack("I", struct.pack("f", number))]
            else:
                yield [4, zigzag((number + 2**31) % 2**32 - 2**31)] if number else [2]

    def code(self, count):
        records = [[1, len(self.blocks)]]
        instructions = [item for block in self.blocks for item in block]
        for result, _ in instructions:
            result.number = count
            count += result.type != VOID

        def encode(word, here):
            if isinstance(word, list):
                return word[0].number
            if isinstance(word, tuple):
                return zigzag(here - word[0].number)
            return here - word.number if isinstance(word, Value) else word

        return records + [
            [encode(w, result.number) for w in words] for result, words in instructions
        ]

    def type_record(self, kind):
        parts = [self.types.get(part, part) for part in kind[1:]]
        codes = {"void": [2], "float": [3], "integer": [7], "pointer": [8], "half": [10]}
        codes |= {"struct": [20, 0], "function": [21, 0]}
        return codes[kind[0]] + parts + [0] * (kind[0] == "pointer")

    def write(self, path):
        self.add(VOID, 10)
        metadata = self.metadata()
        values = [*self.functions.values(), *self.constants.values()]
        for number, value in enumerate(values):
            value.number = number

        functions = [
            [8, self.type(value.type), 0, name != "main", *[0] * 10]
            for name, value in self.functions.items()
        ]
        constants = list(self.constant_records())
        module = [
            [1, 1],
            (17, [[1, len(self.types)], *map(self.type_record, self.types)]),
            *functions,
            (11, constants),
            (15, [[getattr(word, "number", word) for word in record] for record in metadata]),
            (14, [[1, value.number, *name.encode()] for name, value in self.functions.items()]),
            (12, self.code(len(values))),
        ]
        stream = Stream()
        stream.block(8, module)
        path.write_bytes(stream.bits.to_bytes(stream.size // 8, "little"))
        return path
