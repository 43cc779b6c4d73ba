# SPDX-License-Identifier: MIT
"""The patched drivers: what plugins see there, falling back, and what the patches mend."""

from harness import (
    CASES,
    HLSL,
    RG32_UINT,
    ROUTES,
    TESTS,
    VIEW_2D,
    Resource,
    assert_rows,
    buffer,
    cases,
    dispatch,
    image,
    leapfrog,
    pack,
    run,
    tool,
)
from test_graphs import fall_through, nest, write_graph
from test_spirv import assemble, from_glsl
from test_values import MODULE
from test_values import assemble as assemble_text

SHADER = CASES / "graphs/nest.spv"

# The variable is empty, as good as unset, where the harness would set it.
AS_FOR_USERS = {"LEAPFROG_NO_FALLBACK": "", "LP_NATIVE_VECTOR_WIDTH": "256"}


def run_in_driver(folder, plugin, module, groups, contents, env=AS_FOR_USERS, status=0):
    """Returns what was printed, and the content of the last buffer."""
    files = [folder / f"buffer{i}" for i in range(len(contents))]
    for file, content in zip(files, contents):
        file.write_bytes(content)
    result = leapfrog(
        *("exec", "--cpu", "-s", tool(plugin), "--all", "--", tool("runner")),
        *("dispatch", module, groups, *(f"buffer:{file}" for file in files)),
        env=env,
        status=status,
    )
    return result.stderr, files[-1].read_bytes()


@cases([("refusal.so", "too many blocks"), ("plan.so", "runs off the end of the plan")])
def test_levels_takes_over_from_a_plugin(folder, plugin, cause):
    expected = SHADER.with_suffix(".expected").read_bytes()
    contents = [(CASES / "input.bin").read_bytes(), bytes(len(expected))]
    printed, found = run_in_driver(folder, plugin, SHADER, 4, contents)
    assert found == expected
    assert printed.count("\n") == 1 and cause in printed and "Falling back to levels" in printed


def test_mesa_takes_over_from_levels(folder):
    """The loops nest too deep for a plan. None repeats, so the rest of the driver is quick."""
    depth = 1024
    code = ["OpBranch %b0"]
    code += [f"%b{i} = OpLabel OpBranch %b{i + 1}" for i in range(depth)]
    for i in range(depth, 2 * depth):
        code += [f"%b{i} = OpLabel OpBranchConditional %no %b{2 * depth - 1 - i} %b{i + 1}"]
    code += [f"%b{2 * depth} = OpLabel"]
    declarations = "%bool = OpTypeBool %no = OpConstantFalse %bool"
    module = assemble_text(folder, MODULE.format(declarations, "\n".join(code)))
    result = leapfrog(
        *("exec", "--gpu", "navi21", "-s", "levels", "--", tool("cache"), module),
        env={**AS_FOR_USERS, "NIR_DEBUG": "novalidate"},
    )
    assert result.stdout.startswith("miss")
    assert "SPIR-V allows 1023. Falling back to mesa" in result.stderr


def test_many_failures_are_reported_once(folder):
    module = from_glsl(folder, "two-functions")
    printed, found = run_in_driver(folder, "refusal.so", module, 1, [pack("I", [3, 0])])
    assert printed.count("\n") == 1 and "Falling back" in printed
    assert found == pack("I", [3, 4])


def test_the_fallback_can_be_turned_off(folder):
    module, words = from_glsl(folder, "two-functions"), pack("I", [3, 0])
    env = {"LEAPFROG_NO_FALLBACK": "true"}
    printed, found = run_in_driver(folder, "refusal.so", module, 1, [words], env, status=None)
    assert "too many blocks" in printed and "Falling back" not in printed
    assert found == words


def test_ab_sees_a_failure(folder):
    choice = f"levels,{tool('refusal.so')}"
    result = leapfrog("ab", SHADER, "-s", choice, env=AS_FOR_USERS, status=1)
    assert "too many blocks" in result.stderr and "Falling back" not in result.stderr


def test_fuzz_sees_a_failure_in_the_driver(folder):
    result = leapfrog(
        *("fuzz", "-s", tool("refusal_in_driver.so"), "--cpu", "--count", 2, "-o", folder),
        env=AS_FOR_USERS,
        status=1,
    )
    assert "0 of 2 graphs pass" in result.stdout and "not in a driver" in result.stderr


@cases([(fall_through, 9), (nest, 4)])
def test_a_plugin_sees_switches_only_if_it_asks(folder, family, size):
    graph = write_graph(folder, family(size))
    assert "1 of 1" in leapfrog("ab", graph, "-s", tool("two_way.so")).stdout
    result = leapfrog("ab", graph, "-s", tool("takes_switches.so"), status=1)
    assert "more than two successors" in result.stdout + result.stderr


@cases(["endless-inside-loop", "endless-in-else-arm"], ["source", "levels", "mesa", "dispatch"])
def test_endless_loops_compile(folder, name, structurizer):
    module = from_glsl(folder, name)
    isa = leapfrog("compile", module, "-s", structurizer, "--emit", "isa", "-o", "-").stdout
    assert "s_endpgm" in isa and "buffer_store" in isa


@cases([("debug-info", "1.5"), ("nested-continue", "1.0")], ["source", "levels", "mesa"])
def test_optimized_glsl_compiles(folder, name, version, structurizer):
    module = assemble(folder, name, version)
    isa = leapfrog("compile", module, "-s", structurizer, "--emit", "isa", "-o", "-").stdout
    assert "buffer_store" in isa


def compile_with_extension(folder, extension, gpu, status):
    text = (TESTS / "spirv/nested-continue.spvasm").read_text()
    text = text.replace("OpCapability Shader", f'OpCapability Shader OpExtension "{extension}"')
    run("spirv-as", "--target-env", "spv1.0", "-o", folder / "a.spv", "-", input=text)
    words = ["compile", folder / "a.spv", "--gpu", gpu, "--emit", "isa", "-o", "-"]
    return leapfrog(*words, status=status).stderr


@cases([("SPV_NV_ray_tracing", "SPV_KHR_ray_tracing"), ("SPV_EXT_descriptor_heap", "archive")])
def test_a_shader_for_another_kind_of_pipeline_is_refused(folder, extension, advice):
    said = compile_with_extension(folder, extension, "navi21", 1)
    assert f"a shader with {extension}" in said and advice in said


@cases(["SPV_KHR_cooperative_matrix", "SPV_EXT_float8"])
def test_an_extension_needs_a_chip_that_has_it(folder, extension):
    assert "the device lacks VK_" in compile_with_extension(folder, extension, "navi21", 1)
    compile_with_extension(folder, extension, "gfx1201", 0)


@cases(ROUTES)
def test_64_bit_atomics_on_a_typed_buffer(folder, route):
    inputs = buffer(pack("I", [*range(11), 13, 21, 34, 55, 100]))
    results, depth = buffer(64), Resource("texels", RG32_UINT, data=bytes(8))
    dispatch(folder, HLSL / "typed-atomics-64.dxil", 1, [inputs, results, depth], route=route)
    assert results.read("I") == [10015] * 16
    assert depth.read("Q") == [100 << 32 | 15]


def test_64_bit_atomics_mix_with_loads_and_stores(folder):
    results = buffer(4 * 6 * 8)
    row = Resource("texels", RG32_UINT, data=bytes(32))
    plane = image(RG32_UINT, VIEW_2D, (2, 2, 1), bytes(32))
    dispatch(folder, from_glsl(folder, "wide-texels"), 1, [results, row, plane])

    last = [7 << 40 if lane == 1 else lane + 1 << 32 for lane in range(4)]
    rows = [[(lane + 1 << 32) - 1, lane + 1 << 32, last[lane]] * 2 for lane in range(4)]
    assert_rows(results.read("Q"), rows)
    assert row.read("Q") == plane.read("Q") == last
