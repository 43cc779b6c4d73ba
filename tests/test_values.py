# SPDX-License-Identifier: MIT
"""Valid SPIR-V gives valid SPIR-V or a refusal, whatever is alive across its exits."""

import re

from harness import (
    ROUTES,
    TESTS,
    assert_refused,
    buffer,
    cases,
    disassemble,
    dispatch,
    leapfrog,
    pack,
    run,
    structurize,
    tool,
    validate,
)
from live_values import random_module


def assemble(folder, text):
    module = folder / "input.spv"
    run("spirv-as", "--target-env", "spv1.5", "-", "-o", module, input=text)
    return module


def source(name):
    return (TESTS / "spirv" / f"{name}.spvasm").read_text()


def capabilities(module):
    return set(re.findall(r"OpCapability (\w+)", disassemble(module)))


@cases(range(60))
def test_random_values_stay_valid(folder, seed):
    text, stores_halves = random_module(seed, 150 if seed % 20 == 0 else 6 + seed % 20)
    module = assemble(folder, text)
    for structurizer in ("levels", "dispatch", "sweep.so"):
        added = capabilities(structurize(folder, module, structurizer)) - capabilities(module)
        assert added <= ({"Float16"} if stores_halves else set())


@cases(range(60))
def test_random_values_stay_valid_with_guards(folder, seed):
    module = assemble(folder, random_module(seed, 6 + seed % 20)[0])
    for structurizer in ("levels", "dispatch"):
        run(tool("guard_loops"), structurizer, module, folder / "output.spv")
        validate(folder / "output.spv")


def test_guards_that_nest_too_deep_are_refused(folder):
    """Block k ends the loop that block 1201 - k starts."""
    lines = [f"{k} -> {k + 1}" + f" {1201 - k}" * (k > 600) for k in range(1201)]
    text, module = "\n".join(["leapfrog-graph 1", *lines, "1201"]), folder / "nest.spv"
    leapfrog("compile", "-", "--emit", "unstructured", "-o", module, input=text)
    leapfrog("compile", module, "-o", folder / "out")
    result = run(tool("guard_loops"), "levels", module, folder / "out", status=1)
    assert_refused(result, "with guards", "1023")


@cases(["levels", "dispatch"], ROUTES)
def test_a_storage_only_number_crosses_an_exit(folder, structurizer, route):
    results = buffer(64)
    module = assemble(folder, source("storage-only-16-after-exit"))
    inputs = buffer(pack("I", [*range(11), *range(12, 17)]))
    dispatch(folder, module, 1, [inputs, results], structurizer, route)
    assert results.read("I") == [*range(11), *[999] * 5]


def pointer_result(words, lane):
    for offset in (1, 2, 3, 4, 5, 6, 7, 8):
        if words[lane + offset] % 8 == 0:
            return words[lane + offset]
    return 7


@cases(["levels", "dispatch"], ROUTES)
def test_a_loaded_pointer_crosses_an_exit(folder, structurizer, route):
    words = [8 * i + (i % 11 != 0) for i in range(72)]
    results = buffer(256)
    module = assemble(folder, source("pointer-in-variable"))
    dispatch(folder, module, 1, [buffer(pack("I", words)), results], structurizer, route)
    assert results.read("I") == [pointer_result(words, lane) for lane in range(64)]


MODULE = """
    OpCapability Shader
    OpCapability Int64
    OpExtension "SPV_FROG_unstructured_control_flow"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid
    %procedure = OpTypeFunction %void
    %u32 = OpTypeInt 32 0
    %u64 = OpTypeInt 64 0
    {}
    %main = OpFunction %void None %procedure
    %entry = OpLabel
    {}
    OpReturn
    OpFunctionEnd
"""


def test_an_image_that_a_call_returns_is_refused(folder):
    declarations = """
        %image = OpTypeImage %u32 2D 0 0 0 2 R32ui
        %getter = OpTypeFunction %image
        %get = OpFunction %image None %getter
        %body = OpLabel
        %any = OpUndef %image
        OpReturnValue %any
        OpFunctionEnd"""
    code = (
        "%i = OpFunctionCall %image %get OpBranch %use %use = OpLabel %j = OpCopyObject %image %i"
    )
    module = assemble(folder, MODULE.format(declarations, code))
    structurize(folder, module)
    result = leapfrog("compile", module, "-s", "dispatch", "-o", folder / "out", status=1)
    assert_refused(result, "no phi takes an OpTypeImage", "OpFunctionCall")


def switch(folder, bits, count):
    pairs = " ".join(f"{i} %case{i % 2}" for i in range(count))
    code = f"""%x = OpUndef %u{bits} OpSwitch %x %end {pairs}
        %case0 = OpLabel OpBranch %end %case1 = OpLabel OpBranch %end %end = OpLabel"""
    return assemble(folder, MODULE.format("", code))


@cases([32, 64])
def test_the_longest_switch(folder, bits):
    structurize(folder, switch(folder, bits, 16_383))
    module = switch(folder, bits, 16_384)
    for options in ([], ["--emit", "unstructured"]):
        result = leapfrog("compile", module, *options, "-o", folder / "out", status=1)
        assert_refused(result, "16384 cases in a switch, and SPIR-V allows 16383")


def test_too_wide_a_graph_is_refused(folder):
    blocks = [str(i) for i in range(1, 17_000)]
    text = "\n".join(["leapfrog-graph 1", f"0 -> {' '.join(blocks)}", *blocks])
    result = leapfrog("compile", "-", "-o", folder / "out", input=text, status=1)
    assert_refused(result, "cases in a switch")


def test_too_many_variables_are_refused(folder):
    variables = "".join(f"%v{i} = OpVariable %pointer Private\n" for i in range(65_536))
    module = assemble(
        folder, MODULE.format(f"%pointer = OpTypePointer Private %u32 {variables}", "")
    )
    result = leapfrog("compile", module, "-o", folder / "out", status=1)
    assert_refused(result, "65536 global variables")
