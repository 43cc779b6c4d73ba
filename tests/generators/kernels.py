# SPDX-License-Identifier: MIT
"""Usage: python3 -m tests.generators.kernels [FIRST_SEED COUNT] >FILE.cl

Random OpenCL kernels of loops, switches and gotos, which are plain C too. A goto may lead to any
label, so most of them have irreducible loops. Whatever may repeat uses up fuel, so each ends.
"""

import random
import sys

HEADER = """// SPDX-License-Identifier: MIT
// clang O0: -O0
// clang O2: -O2 -fno-jump-tables -fno-slp-vectorize
//
// tests/generators/kernels.py made this.
"""

VARIABLES = "abcd"


class Kernel:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.left = 8 + seed % 8 * 4
        self.num_labels = 1 + self.left // 6
        self.unplaced = list(range(self.num_labels))

    def variable(self) -> str:
        return self.random.choice(VARIABLES)

    def condition(self) -> str:
        test = f"({self.variable()} >> {self.random.randrange(16)} & 7)"
        test += f" < {self.random.randint(2, 5)}"
        if self.random.random() < 0.2:
            left, right = self.random.sample(VARIABLES, 2)
            test += f" {self.random.choice(['&&', '||'])} {left} < {right}"
        return test

    def assignment(self) -> str:
        target, other = self.variable(), self.variable()
        term = self.random.choice([f"in[{other} & 63]", f"({other} >> 3)"])
        return f"{target} = {target} * {self.random.randrange(3, 99, 2)} + {term};"

    def jump(self, is_in_loop: bool) -> str:
        kind = self.random.choice(["goto", "goto", *(["break", "continue"] if is_in_loop else [])])
        if kind != "goto":
            return f"if ({self.condition()}) {kind};"
        label = self.random.randrange(self.num_labels)
        return f"if (({self.condition()}) && fuel-- > 0) goto l{label};"

    def statement(self, depth: int, is_in_loop: bool) -> list[str]:
        kind = self.random.choice(["plain", "jump", "jump", "if", "loop", "switch"])
        self.left -= 1
        if kind == "jump":
            return [self.jump(is_in_loop)]
        if kind == "plain" or depth == 4 or self.left <= 0:
            return [self.assignment()]
        if kind == "loop":
            head = f"while (({self.condition()}) && fuel-- > 0) {{"
            return [head, *self.block(depth + 1, True), "}"]
        if kind == "if":
            head, first = f"if ({self.condition()}) {{", self.block(depth + 1, is_in_loop)
            return [head, *first, "} else {", *self.block(depth + 1, is_in_loop), "}"]

        # in[64] is 0, for the reason that opencl/gotos.cl gives.
        lines = [f"switch (({self.variable()} >> 5 & 3) | in[64]) {{"]
        for case in "case 0:", "case 2:", "default:":
            lines += [case, *self.block(depth + 1, is_in_loop)]
            lines += ["   break;"] * (self.random.random() < 0.6)
        return [*lines, "}"]

    def block(self, depth: int, is_in_loop: bool) -> list[str]:
        lines = [self.assignment()]
        for _ in range(self.random.randint(1, 3) if depth else self.left):
            if self.unplaced and self.random.random() < 0.25:
                lines.append(f"l{self.unplaced.pop()}: {self.assignment()}")
            if self.left > 0:
                lines += self.statement(depth, is_in_loop)
        return ["   " + line for line in lines]


def generate(seed: int) -> str:
    kernel = Kernel(seed)
    lines = [
        f"kernel void random{seed}(global const uint *in, global uint *out)",
        "{",
        "   const uint id = get_global_id(0);",
        "   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;",
        "   int fuel = 40;",
        *kernel.block(0, False),
        *(f"   l{label}: {kernel.assignment()}" for label in kernel.unplaced),
        "   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;",
        "}",
    ]
    return "\n".join(lines) + "\n"


def make_source(first_seed: int = 0, count: int = 12) -> str:
    return "\n".join([HEADER, *map(generate, range(first_seed, first_seed + count))])


if __name__ == "__main__":
    print(make_source(*map(int, sys.argv[1:])), end="")
