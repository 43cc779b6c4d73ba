# SPDX-License-Identifier: MIT
"""Which block of the input the HTML report gives for each line of NIR and ISA."""

import json
import re
import sqlite3
import struct
import zlib
from contextlib import closing

from harness import CASES, cases, disassemble, glsl, leapfrog, run
from page import read_details
from test_archives import archive, graphics, render_pass, shader

# Each block that does anything has a number of its own, which shows in the code.
SHADER = """#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { uint words[]; };
#define MARK(n) v = atomicAdd(words[v], v ^ (0x7a0000 + n))

uint inner(uint v) {
   if (v > 9) { MARK(1); } else { MARK(2); }
   return v;
}
void main() {
   uint v = gl_LocalInvocationIndex;
   MARK(3);
   while (v < 100) {
      MARK(4);
      if (v > 70) { MARK(5); break; }
      if (v > 40) { MARK(6); continue; }
      v = inner(v);
   }
   MARK(7);
}
"""
MARK = re.compile(r"0x7a000\d")


def compile_shader(folder, *options):
    path = folder / "marks.spv"
    run("glslangValidator", "--stdin", "-V", "-S", "comp", "-o", path, *options, input=SHADER)
    return path


def find_marks(module):
    """For each mark its function and block, as spirv-dis has them."""
    marks, function, block = {}, -1, -1
    for line in disassemble(module).splitlines():
        if " OpFunction " in line:
            function, block = function + 1, -1
        block += "OpLabel" in line
        if found := re.search(r"OpBitwiseXor .*%uint_(\d+)$", line):
            marks[hex(int(found[1]))] = function, block
    assert len(marks) == 7
    return marks


def origins_of(details, view, line):
    return {(f, b) for first, count, f, b in details["origins"][view] if 0 <= line - first < count}


@cases([("structured", "source"), ("lines", "levels"), ("unstructured", "auto")])
def test_each_line_comes_from_its_block(folder, form, structurizer):
    module = compile_shader(folder, *["-gV"] * (form == "lines"))
    if form == "unstructured":
        leapfrog("compile", module, "--emit", "unstructured", "-o", folder / "u.spv")
        module = folder / "u.spv"
    choice = [] if structurizer == "auto" else ["-s", structurizer]
    sides = ["--side", "a", *choice, "--side", "b", "-s", "dispatch"]
    page = leapfrog("ab", module, *sides, "--html", "-").stdout
    marks = find_marks(module)

    for details in (read_details(page)[0, side] for side in (0, 1)):
        assert [(f["name"], f["stages"]) for f in details["functions"]] == [
            ("main", ["compute"]),
            ("inner(u1;", []),
        ]
        for view in "nir", "isa":
            seen = set()
            for i, line in enumerate(details[view].split("\n")):
                if "xor" in line and (found := MARK.search(line)):
                    origins = origins_of(details, view, i)
                    assert origins & set(marks.values()) == {marks[found[0]]}, line
                    seen.add(found[0])
            assert seen == marks.keys()


def test_a_pipeline_s_stages_keep_their_own_blocks(folder):
    text = """layout(location = 0) in vec4 c; layout(location = 0) out vec4 o;
    void main() { o = c; while (o.x < 9) o = %s(o) + c; gl_%s = %s; }"""
    vertex = glsl(folder, "vert", text % ("exp2", "Position", "o"))
    pixel = glsl(folder, "frag", text % ("log2", "FragDepth", "o.x"))
    path = archive(folder, render_pass(), shader(3, vertex), shader(4, pixel), graphics(8))
    page = leapfrog("ab", path, "-s", "source,dispatch", "--html", "-").stdout

    for details in (read_details(page)[0, side] for side in (0, 1)):
        stages = [function["stages"] for function in details["functions"]]
        for view, words in ("nir", ["fexp2", "flog2"]), ("isa", ["v_exp_f32", "v_log_f32"]):
            lines = list(enumerate(details[view].split("\n")))
            for word, stage in zip(words, ["vertex", "fragment"]):
                found = [origins_of(details, view, i) for i, line in lines if word in line]
                assert {f for origins in found for f, _ in origins} == {stages.index([stage])}
                assert all((stages.index([stage]), 3) in origins for origins in found)


def test_debug_information_changes_no_plan(folder):
    """`levels` looks at the sizes of this shader's blocks."""
    module = folder / "u.spv"
    leapfrog("compile", CASES / "programs/p0000.spv", "--emit", "unstructured", "-o", module)
    sides = "--side base -s dispatch --side to-spirv --side in-driver -s levels".split()
    page = leapfrog("ab", module, *sides, "--html", "-").stdout
    assert [bool(read_details(page)[0, side]["origins"]["nir"]) for side in (1, 2)] == [True] * 2


def test_a_shader_that_cannot_be_traced_keeps_its_listings(folder):
    """Its ids leave no room for the file name of the marks."""
    module = compile_shader(folder)
    words = module.read_bytes()
    module.write_bytes(words[:12] + struct.pack("<I", 0x3FFFFF) + words[16:])
    leapfrog("ab", module, "-s", "source", "--db", folder / "db", "--listings")
    with closing(sqlite3.connect(folder / "db")) as store:
        ((packed,),) = store.execute("SELECT listing FROM listings")
    details = json.loads(zlib.decompress(packed))
    assert "s_endpgm" in details["isa"] and "origins" not in details
