# SPDX-License-Identifier: MIT
"""SPIR-V as input, in the forms that DXIL never gives."""

import re
import struct

from harness import (
    CASES,
    R32_SFLOAT,
    ROUTES,
    TESTS,
    VIEW_2D,
    Resource,
    ab,
    assert_refused,
    buffer,
    cases,
    disassemble,
    dispatch,
    image,
    leapfrog,
    pack,
    run,
    structurize,
)

SOURCES = TESTS / "spirv"


def assemble(folder, name, version="1.3"):
    module = folder / f"{name}.spv"
    run("spirv-as", "--target-env", f"spv{version}", SOURCES / f"{name}.spvasm", "-o", module)
    return module


def from_glsl(folder, name, *options):
    module = folder / f"{name}.spv"
    source = SOURCES / f"{name}.comp"
    run("glslangValidator", "--target-env", "vulkan1.1", *options, source, "-o", module)
    return module


@cases(["levels", "dispatch", "mesa"], ROUTES)
def test_opaque_values_are_made_again(folder, structurizer, route):
    results = buffer(32)
    pages = [buffer(pack("I", range(first, first + 8))) for first in (100, 200)]
    texture = image(R32_SFLOAT, VIEW_2D, (1, 1, 1), pack("f", [30]))
    resources = [results, *pages, texture, Resource("sampler", 0, 0)]
    dispatch(folder, assemble(folder, "opaque"), 1, resources, structurizer, route)
    assert results.read("I") == [130, 231, 132, 1000, 134, 235, 136, 2000]


def test_copies_stay_non_uniform(folder):
    text = disassemble(structurize(folder, assemble(folder, "opaque")))
    chains = re.findall(r"(%\w+) = OpAccessChain \S+ \S+ (?!%uint_0)", text)
    assert len(chains) == 2
    assert all(f"OpDecorate {chain} NonUniform" in text for chain in chains)


@cases(["levels", "dispatch", "mesa"])
def test_opaque_values_compile_in_radv(folder, structurizer):
    isa = leapfrog(
        "compile", assemble(folder, "opaque"), "-s", structurizer, "--emit", "isa", "-o", "-"
    )
    assert "image_sample" in isa.stdout


@cases(["levels", "dispatch", "mesa"])
def test_every_terminator_comes_through(folder, structurizer):
    text = disassemble(structurize(folder, assemble(folder, "terminators", "1.6"), structurizer))
    for (
        name
    ) in "Kill TerminateInvocation IgnoreIntersectionKHR TerminateRayKHR EmitMeshTasksEXT".split():
        assert text.count(f"Op{name}") == 1, name
    assert "FROG" not in text


@cases(["levels", "dispatch", "mesa"])
def test_the_driver_takes_terminate(folder, structurizer):
    module = assemble(folder, "terminators", "1.6")
    assert (
        "@terminate"
        in leapfrog("compile", module, "-s", structurizer, "--emit", "nir", "-o", "-").stdout
    )


@cases([(s, route) for s in ("levels", "mesa") for route in ROUTES] + [("source", "spirv")])
def test_declared_loops_hold_their_ballots(folder, structurizer, route):
    results = buffer(64 * 3 * 4)
    size = dispatch(folder, from_glsl(folder, "declared-loops"), 1, [results], structurizer, route)
    assert results.read("I") == [size // 4, 2, size // 2] * 64


def test_what_runs_before_a_break_takes_no_selector(folder):
    arm = "".join(f"if (x[{i}] > 0) atomicAdd(x[0], 1);" for i in range(1, 30))
    source = f"""#version 450
        layout(binding = 0) buffer B {{ int x[]; }};
        void main() {{ for (int i = 0; i < x[31]; i++) if (x[i] > 9) {{ {arm} break; }} }}"""
    run("glslangValidator", "--stdin", "-V", "-S", "comp", input=source, cwd=folder)
    (result,) = ab(folder / "comp.spv", "-s", "levels")["items"][0]["results"]
    assert (result["Selectors"], result["Depth"]) == (0, 3)


@cases([(1, 0), (40, 1)])
def test_only_a_short_way_out_stays_in_its_loop(folder, stores, selectors):
    arm = "".join(f"x[{i}] = 1;" for i in range(stores))
    source = f"""#version 450
        layout(binding = 0) buffer B {{ int x[]; }};
        void main() {{ for (int i = 0; i < x[31]; i++) if (x[i] > 9) {{ {arm} break; }} }}"""
    run("glslangValidator", "--stdin", "-V", "-S", "comp", input=source, cwd=folder)
    leapfrog("compile", "comp.spv", "--emit", "unstructured", "-o", "bare", cwd=folder)
    (result,) = ab(folder / "bare", "-s", "levels")["items"][0]["results"]
    assert result["Selectors"] == selectors


def test_declared_loops_are_not_dropped_silently(folder):
    shader = from_glsl(folder, "declared-loops")
    result = leapfrog("compile", shader, "--emit", "unstructured", "-o", folder / "out", status=1)
    assert_refused(result, "must run inside the loop")


@cases(ROUTES)
def test_some_merges_may_be_present(folder, route):
    lines = disassemble(CASES / "programs/p0003.spv").splitlines()
    merges = [i for i, line in enumerate(lines) if "Merge %" in line]
    assert len(merges) > 4
    kept = [line for i, line in enumerate(lines) if i not in merges[::2]]
    kept.insert(
        kept.index("OpCapability Shader") + 1, 'OpExtension "SPV_FROG_unstructured_control_flow"'
    )
    run("spirv-as", "--target-env", "spv1.3", "-", "-o", folder / "mix.spv", input="\n".join(kept))

    expected = (CASES / "programs/p0003.expected").read_bytes()
    output = buffer(len(expected))
    dispatch(
        folder,
        folder / "mix.spv",
        4,
        [buffer((CASES / "input.bin").read_bytes()), output],
        route=route,
    )
    assert output.data == expected


def test_no_convergent_case_has_two_values(folder):
    """lavapipe joins such lanes by itself, so running would show nothing."""
    graph = folder / "switch.graph"
    graph.write_text("leapfrog-graph 1\n0 -> 1 2 3\n1 convergent\n2\n3\n")
    text = disassemble(structurize(folder, graph))
    (selector,) = re.findall(r"OpSwitch (%\w+)", text)
    assert re.search(rf"{selector} = OpSelect %uint %\w+ %uint_2", text)


def test_either_byte_order(folder):
    shader = CASES / "graphs/nest.spv"
    words = [word for (word,) in struct.iter_unpack("<I", shader.read_bytes())]
    swapped = folder / "swapped.spv"
    swapped.write_bytes(struct.pack(f">{len(words)}I", *words))
    assert structurize(folder, swapped).read_bytes() == structurize(folder, shader).read_bytes()


@cases(["levels", "mesa", "dispatch", "sweep.so"], ["-g", "-gVS"])
def test_debug_information_comes_through(folder, structurizer, option):
    shader = from_glsl(folder, "declared-loops", option)
    before, after = disassemble(shader), disassemble(structurize(folder, shader, structurizer))
    for name in ("OpName", "OpString", "DebugFunctionDefinition"):
        assert after.count(name) == before.count(name)


@cases(["levels", "dispatch"])
def test_debug_information_after_the_last_block(folder, structurizer):
    shader = assemble(folder, "debug-info", "1.5")
    before, after = disassemble(shader), disassemble(structurize(folder, shader, structurizer))
    assert sorted(re.findall(r"Debug\w+", after)) == sorted(re.findall(r"Debug\w+", before))


def lines_of_results(module):
    """The source line of each instruction in a function that has a result."""
    lines, line = {}, None
    for text in run("spirv-dis", "--no-indent", "--raw-id", module).stdout.splitlines():
        if text.startswith(("OpLine", "OpNoLine")):
            line = text
        elif re.match(r"OpBranch|OpSwitch|OpReturn|OpUnreachable", text):
            line = None
        elif line and re.match(r"%\d+ = Op(?!Label|Function|Phi)", text):
            lines[text.split()[0]] = line
    return lines


@cases(["levels", "dispatch"])
def test_instructions_keep_their_lines(folder, structurizer):
    text = disassemble(from_glsl(folder, "declared-loops", "-g"))
    source = re.search(r"OpLine (%\w+)", text)[1]
    text = re.sub(r"^(?=%\w+ = OpLabel|.*OpVariable.*Function)", "@", text, flags=re.M)
    text = re.sub("^@", lambda at: f"OpLine {source} {at.start()} 0\n", text, flags=re.M)
    shader = folder / "lines.spv"
    run("spirv-as", "--target-env", "spv1.3", "-", "-o", shader, input=text)

    before = lines_of_results(shader)
    assert len(before) > 50
    assert before.items() <= lines_of_results(structurize(folder, shader, structurizer)).items()
