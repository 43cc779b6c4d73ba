# SPDX-License-Identifier: MIT
"""Random programs in HLSL and GLSL, and their output, from the same program in Python.

Helpers return early out of nested loops, and their callers break on the result. So an optimizing
compiler leaves exits of several levels, crossing edges and unrolled ladders. A lane's state is
four words, which it writes at the end.
"""

import random
from typing import Any, NamedTuple

from .lanes import INPUT, LANES, MASK, pack

VARIABLES = "abcd"
STATE = ", ".join(VARIABLES)
MAX_DEPTH = 7

# An unrolled loop counts as this many statements.
UNROLLED_COST = 8

START = f"""\
    uint a = LOAD(id & {LANES - 1}u), b = a * 3u + 1u, c = a * 2654435761u, d = ~a;
    uint r = f{{top}}({STATE});"""

HLSL = """\
RWByteAddressBuffer data : register(u0);
RWByteAddressBuffer result : register(u1);
#define LOAD(i) data.Load(4u * (i))
#define UNROLL [unroll]

{functions}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {{
{start}
    result.Store4(16u * id, uint4(a + r, b, c, d));
}}
"""

GLSL = """\
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer In {{ uint data[]; }};
layout(binding = 1) buffer Out {{ uvec4 result[]; }};
#define LOAD(i) data[i]
#define UNROLL

{functions}

void main() {{
    uint id = gl_GlobalInvocationID.x;
{start}
    result[id] = uvec4(a + r, b, c, d);
}}
"""


class Program(NamedTuple):
    hlsl: str
    glsl: str
    expected: bytes


class Place(NamedTuple):
    depth: int
    loops: int
    can_break: bool


class Writer:
    """Writes each line twice: for HLSL and GLSL, and in Python, where `s` is the state."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.shader: list[str] = []
        self.python: list[str] = []
        self.statements = 0

        # In statements: what the current function may still take, and what each earlier one took.
        self.budget = 0
        self.costs: list[int] = []

    def emit(self, depth: int, shader: str, python: str = "") -> None:
        self.shader.append("    " * depth + shader)
        self.python.append(" " * depth + python)

    def condition(self) -> tuple[str, str]:
        rng = self.rng
        if rng.random() < 0.25:
            left, right = self.condition(), self.condition()
            sign, word = ("&&", "and") if rng.random() < 0.5 else ("||", "or")
            return f"({left[0]} {sign} {right[0]})", f"({left[1]} {word} {right[1]})"

        affordable = [f for f, cost in enumerate(self.costs) if cost <= self.budget]
        if affordable and rng.random() < 0.3:
            f, k = rng.choice(affordable), rng.randrange(3)
            self.budget -= self.costs[f]
            return f"f{f}({STATE}) == {k}u", f"f{f}(s) == {k}"

        v, shift, k = rng.randrange(4), rng.randrange(8, 28), rng.choice([2, 3, 4, 4, 6])
        return f"(({VARIABLES[v]} >> {shift}) & 7u) < {k}u", f"((s[{v}] >> {shift}) & 7) < {k}"

    def work(self, at: Place) -> None:
        i, j = self.rng.sample(range(4), 2)
        x, y = VARIABLES[i], VARIABLES[j]
        k, shift = self.rng.getrandbits(31) | 1, self.rng.randrange(5, 17)
        if self.rng.random() < 0.3:
            shader = f"{x} += LOAD(({y} >> {shift}) & {LANES - 1}u);"
            value = f"s[{i}] + data[s[{j}] >> {shift} & {LANES - 1}]"
        else:
            shader = f"{x} = ({x} ^ ({y} >> {shift})) * {k}u + {y};"
            value = f"(s[{i}] ^ s[{j}] >> {shift}) * {k} + s[{j}]"
        self.emit(at.depth, shader, f"s[{i}] = ({value}) & {MASK}")

    def block(self, at: Place) -> None:
        self.work(at)
        for _ in range(self.rng.randint(1, 3)):
            if self.budget > 0 and at.depth < MAX_DEPTH:
                self.statement(at)

    def statement(self, at: Place) -> None:
        self.budget -= 1
        self.statements += 1
        kinds = [self.choice, self.leave, self.loop, self.switch, self.work]
        weights = [4, 5 if at.depth > 1 else 0, 4 if at.loops < 2 else 0, 1, 1]
        self.rng.choices(kinds, weights)[0](at)

    def open_if(self, at: Place) -> Place:
        shader, python = self.condition()
        self.emit(at.depth, f"if ({shader}) {{", f"if {python}:")
        return at._replace(depth=at.depth + 1)

    def choice(self, at: Place) -> None:
        inside = self.open_if(at)
        self.block(inside)
        if self.rng.random() < 0.4:
            self.emit(at.depth, "} else {", "else:")
            self.block(inside)
        self.emit(at.depth, "}")

    def leave(self, at: Place) -> None:
        inside = self.open_if(at)
        if self.rng.random() < 0.5:
            self.work(inside)
        jumps = ["break", "break", "continue", "return"] if at.can_break else ["return"]
        jump, k = self.rng.choice(jumps), self.rng.randrange(3)
        if jump == "return":
            self.emit(inside.depth, f"return {k}u;", f"return {k}")
        else:
            self.emit(inside.depth, f"{jump};", jump)
        self.emit(at.depth, "}")

    def loop(self, at: Place) -> None:
        i, v = f"i{self.statements}", self.rng.randrange(4)
        if self.rng.random() < 0.2 and self.budget > UNROLLED_COST:
            self.budget -= UNROLLED_COST
            header, count = f"UNROLL for (uint {i} = 0u; {i} < 3u; {i}++)", "3"
        else:
            header = f"for (uint {i} = ({VARIABLES[v]} >> 30) + 1u; {i} != 0u; {i}--)"
            count = f"(s[{v}] >> 30) + 1"
        self.emit(at.depth, header + " {", f"for _ in range({count}):")
        self.block(Place(at.depth + 1, at.loops + 1, can_break=True))
        self.emit(at.depth, "}")

    def switch(self, at: Place) -> None:
        """In Python a case is an `if` on all the values that reach it, so `break` has no twin."""
        key, v = f"k{self.statements}", self.rng.randrange(4)
        inside = Place(at.depth + 1, at.loops, can_break=False)
        self.emit(at.depth, f"switch (({VARIABLES[v]} >> 12) & 3u) {{", f"{key} = s[{v}] >> 12 & 3")

        first = 0
        for case in range(4):
            label = f"case {case}u:" if case < 3 else "default:"
            self.emit(at.depth, label, f"if {first} <= {key} <= {case}:")
            if self.rng.random() < 0.4:
                self.block(inside)
            else:
                self.work(inside)
            if case == 3 or self.rng.random() < 0.6:
                self.emit(inside.depth, "break;")
                first = case + 1
        self.emit(at.depth, "}")

    def function(self, size: int) -> None:
        name, parameters = f"f{len(self.costs)}", ", ".join(f"inout uint {v}" for v in VARIABLES)
        self.emit(0, f"uint {name}({parameters}) {{", f"def {name}(s):")
        self.budget = size
        while self.budget > 0:
            self.block(Place(1, 0, can_break=False))
        self.emit(1, "return 2u;", "return 2")
        self.emit(0, "}")
        self.costs.append(size)


def generate(seed: int, size: int) -> Program:
    """`size` is about how many statements the program has, once its calls are inlined."""
    writer = Writer(seed)
    helpers = writer.rng.randint(2, 4)
    for _ in range(helpers):
        writer.function(max(3, size // writer.rng.choice([4, 6, 8])))
    writer.function(size)

    scope: dict[str, Any] = {"data": INPUT}
    exec("\n".join(writer.python), scope)
    words = []
    for a in INPUT:
        state = [a, (a * 3 + 1) & MASK, (a * 2654435761) & MASK, ~a & MASK]
        result = scope[f"f{helpers}"](state)
        words += [(state[0] + result) & MASK, *state[1:]]

    parts = {"functions": "\n".join(writer.shader), "start": START.format(top=helpers)}
    return Program(HLSL.format(**parts), GLSL.format(**parts), pack(words))
