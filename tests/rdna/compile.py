#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Makes the machine code in compiled/, with Clang and LLVM 19, from programs.c and from the HLSL of
cases/programs. No call is inlined.

The user data is the descriptors of the input and the output. The HLSL builds that of its input
in each callee.
"""

import re
from pathlib import Path

from llvm import pipe, text_of

HERE = Path(__file__).parent

PRELUDE = """
uint load(uint4, uint, uint, uint) __asm("llvm.amdgcn.raw.buffer.load.i32");
void store(uint4, uint4, uint, uint, uint) __asm("llvm.amdgcn.raw.buffer.store.v4i32");
#define ENTRY void entry(uint4 input, uint4 output, uint group, uint lane)
#define ID (group * 64 + lane)
"""

C_ENTRY = """
ENTRY { u32 out[4]; NAME(load(input, 4 * ID, 0, 0), group, out); store(
   (uint4)(out[0], out[1], out[2], out[3]), output, 16 * ID, 0, 0); }
"""

HLSL_PRELUDE = """
#define LOAD(i) load((uint4)(0x10000, 0, 1024, 0x31016fac), 4 * (i), 0, 0)
#define UNROLL
#define CALL(f, w, x, y, z) \\
   ({ uint8 t = f(w, x, y, z); w = t.s0, x = t.s1, y = t.s2, z = t.s3; t.s4; })
"""


def from_hlsl(text):
    """As OpenCL C. A function returns its `inout` parameters beside its result."""
    for pattern, replacement in [
        (r"\A(.*\n){4}|\[\w+.*\]|inout ", ""),
        (r"(?<!uint )\b(f\d+)\(", r"CALL(\1, "),
        (r"\nuint f", "\nstatic __attribute__((noinline)) uint8 f"),
        (r"return (.+);", r"{ uint r = \1; return (uint8)(a, b, c, d, r, 0, 0, 0); }"),
        (r"void main.*", "ENTRY { uint id = ID;"),
        (r"result.Store4\((.*?), uint4(.*)\);", r"store((uint4)\2, output, \1, 0, 0);"),
    ]:
        text = re.sub(pattern, replacement, text)
    return HLSL_PRELUDE + text


def compile_for(source, wave):
    module = pipe(
        *("clang", "-x", "cl", "-cl-std=CL1.2", "-target", "amdgcn", "-mcpu=gfx1030", "-nogpulib"),
        *("-mwavefrontsize64" if wave == 64 else "-mno-wavefrontsize64", "-O2", "-w", "-S"),
        *("-emit-llvm", "-o-", "-"),
        data=b"#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n" + source.encode(),
    ).decode()

    # The entry becomes a compute shader, which must come first, and may only call such callees.
    module = re.sub(r"\b(internal|call) (fastcc )?(?!.*@llvm)", r"\1 amdgpu_gfx ", module)
    entry = re.search(r"define [^\n]*@entry.*?\n}\n", module, re.S)[0]
    shader = re.sub(r"define .*void", "define amdgpu_cs void", entry, count=1)
    module = module.replace(entry, "").replace(
        "\ndefine ", "\n" + shader.replace("noundef", "inreg", 3) + "define ", 1
    )
    options = ["-mtriple=amdgcn", "-mcpu=gfx1030", f"-mattr=+wavefrontsize{wave}", "-filetype=obj"]
    return text_of(pipe("llc", *options, data=module.encode()))


def main():
    text = (HERE / "programs.c").read_text()
    names = re.findall(r"^PROGRAM\((\w+)\)", text, re.M)
    sources = {name: text + C_ENTRY.replace("NAME", name) for name in names}
    for file in sorted(HERE.parent.glob("cases/programs/*.hlsl")):
        sources[file.stem] = from_hlsl(file.read_text())

    for i, (name, source) in enumerate(sources.items()):
        for wave in (32, 64) if name in names else (32 << i % 2,):
            code = compile_for(PRELUDE + source, wave)
            (HERE / f"compiled/{name}.wave{wave}").write_bytes(code)


if __name__ == "__main__":
    main()
