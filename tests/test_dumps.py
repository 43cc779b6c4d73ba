# SPDX-License-Identifier: MIT
"""Small inputs in dumps/, each with the text that one stage should make of it beside it.

With LEAPFROG_UPDATE_DUMPS=1 the tests write those texts instead. Read the difference in Git.
"""

import os
import re

from harness import HLSL, TESTS, cases, disassemble, glsl, leapfrog, prepare

DUMPS = TESTS / "dumps"
SHADERS = sorted(DUMPS.glob("*.dxil"))


def dump(file, form, *options):
    return leapfrog("compile", file, "--emit", form, "-o", "-", *options).stdout


def check(file, suffix, text):
    if os.environ.get("LEAPFROG_UPDATE_DUMPS"):
        file.with_suffix(suffix).write_text(text)
    assert text == file.with_suffix(suffix).read_text()


@cases(sorted(DUMPS.glob("*.graph")))
def test_plan(folder, file):
    check(file, ".plan", dump(file, "plan"))


@cases(SHADERS)
def test_what_is_read(folder, file):
    check(file, ".read", dump(file, "dxil"))


@cases(SHADERS)
def test_what_is_lowered(folder, file):
    """The decorations and the code, with ids numbered in the order in which they appear there."""
    text = disassemble(prepare(folder, file, "levels", "driver"))
    lines = re.findall(r"^OpDecorate .* (?:NonUniform|DescriptorSet \d+|Binding \d+)\n", text, re.M)
    text = text[text.rindex("\n", 0, text.index("= OpFunction ")) + 1 :] + "".join(lines)

    numbers = {}
    text = re.sub(r"%\d+\b", lambda id: f"%{numbers.setdefault(id[0], len(numbers) + 1)}", text)
    check(file, ".lowered", text)


@cases(sorted(HLSL.glob("*.ll")))
def test_the_instructions_are_those_of_the_assembly(folder, source):
    def instructions(text):
        pattern = r"^ +(?:\d+  )?(?:%[\w.]+ = )?([a-z]+)\b(?:.*?(@dx\.op\.[\w.]+))?"
        names = re.findall(pattern, text, re.MULTILINE)
        return [(re.sub("^[fs](?=add|sub|mul|div|rem)", "", name), op) for name, op in names]

    expected = instructions(source.read_text())
    assert expected and instructions(dump(source.with_suffix(".dxil"), "dxil")) == expected


@cases([("gather", "textureGatherCmp"), ("vendors-median", "atomicCompareExchange")])
def test_an_error_names_its_place_in_the_dump(folder, name, operation):
    shader = HLSL / f"refused-{name}.dxil"
    message = leapfrog("compile", shader, "-o", "-", status=1).stderr
    function, block, number = re.search(
        r": (\w+), block (\d+), instruction (\d+): ", message
    ).groups()

    code = dump(shader, "dxil").split(f" @{function}(")[1].split(f"block {block}:\n")[1]
    assert re.match(rf" *{number}  .*@dx\.op\.{operation}", code.splitlines()[int(number)])


def test_precise_arithmetic_is_marked(folder):
    def marked(name):
        return re.findall(r"= (\w+) .*\[precise\]", dump(HLSL / f"{name}.dxil", "dxil"))

    assert sorted(marked("precise")) == ["add", "mul", "sub"]
    assert not marked("hints")


def test_a_plan_names_its_function_and_the_declared_loops(folder):
    text = "layout(binding = 0) buffer B { int n; }; void main() { while (n > 3) n /= 2; }"
    plan = dump(glsl(folder, "comp", text), "plan")
    assert re.match(r"function %\d+ main\n", plan) and plan.count("heads a declared loop") == 1
