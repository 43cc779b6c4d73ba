# SPDX-License-Identifier: MIT
"""`run` and `ab --run`, on lavapipe."""

import re

from harness import CASES, EXAMPLES, ab, assert_refused, cases, leapfrog, pack, run

PROGRAM = CASES / "programs/p0003.dxil"
INPUT = CASES / "input.bin"
WORKLOAD = ["--cpu", "--groups", 4, "--buffer", INPUT, "--buffer", "zeros:4096"]

SCALED = """#version 450
layout(push_constant) uniform P { uint scale; };
layout(set = 1, binding = 5) uniform U { uint bias; } settings;
layout(set = 0, binding = 2) buffer B { uint x[]; } results;
void main() {
   uvec3 g = gl_WorkGroupID;
   results.x[g.x + 2 * g.y + 6 * g.z] += scale * g.y + settings.bias * g.z;
}"""


@cases([".dxil", ".spv"], ["levels", "mesa", "dispatch"])
def test_run_gives_the_known_answer(folder, suffix, structurizer):
    words = ["run", PROGRAM.with_suffix(suffix), "-s", structurizer, *WORKLOAD]
    assert "llvmpipe" in leapfrog(*words, "-o", folder / "out").stderr
    assert (folder / "out").read_bytes() == PROGRAM.with_suffix(".expected").read_bytes()


def test_buffers_go_by_register(folder):
    buffers = ["--buffer", "u1=zeros:4096", "--buffer", f"u0={INPUT}", "-o", "u1=a", "-o", "u0=b"]
    leapfrog("run", PROGRAM, "--cpu", "--groups", 4, *buffers, cwd=folder)
    assert (folder / "a").read_bytes() == PROGRAM.with_suffix(".expected").read_bytes()
    assert (folder / "b").read_bytes() == INPUT.read_bytes()


def test_names_places_groups_and_push_constants(folder):
    run("glslangValidator", "--stdin", "-V", "-S", "comp", input=SCALED, cwd=folder)
    for name, values in {"push": [100], "bias": [1000], "x": range(12)}.items():
        (folder / name).write_bytes(pack("I", values))

    line = "run comp.spv --cpu --groups 2,3,2 --buffer 1.5=bias --buffer results=x -o 0.2=out"
    assert_refused(leapfrog(*line.split(), cwd=folder, status=1), "--push")
    leapfrog(*line.split(), "--push", "push", cwd=folder)
    expected = [i + 100 * (i // 2 % 3) + 1000 * (i // 6) for i in range(12)]
    assert (folder / "out").read_bytes() == pack("I", expected)


@cases(
    [
        (PROGRAM, ["--buffer", INPUT], "no --buffer is given for u1"),
        (PROGRAM, [*WORKLOAD, "--buffer", INPUT], "more buffers"),
        (PROGRAM, [*WORKLOAD, "-o", "u7=out"], "no buffer u7"),
        (PROGRAM, [*WORKLOAD, "--device", 9], "device"),
        (PROGRAM, [*WORKLOAD, "--groups", 4_000_000_000], "groups"),
        (EXAMPLES / "materials.dxil", [], "compute shader"),
    ]
)
def test_what_cannot_run(folder, shader, options, cause):
    assert_refused(leapfrog("run", shader, *options, "-o", "out", cwd=folder, status=1), cause)
    assert not list(folder.iterdir())


def test_ab_times_each_structurizer(folder):
    saved = ab(PROGRAM.with_suffix(".spv"), "-s", "source,mesa,levels", *WORKLOAD, "--repeat", 3)
    assert [side["run"] for side in saved["sides"]] == [True] * 3
    assert all(result["GPUTime"] > 0 for result in saved["items"][0]["results"])
    for comparison in saved["comparisons"]:
        total = comparison["totals"]["GPUTime"]
        assert total["low"] < total["after"] / total["before"] < total["high"]


def test_ab_names_an_output_that_differs(folder):
    """`dispatch` keeps no convergence, so its ballots are wrong."""
    graphs = CASES.glob("graphs/tangle0[0-3].spv")
    result = leapfrog("ab", *graphs, "-s", "levels,dispatch", *WORKLOAD, status=1)
    assert re.search(
        r"with dispatch, buffer 0.1 differs at byte \d+ from that of levels", result.stderr
    )
    assert "with levels" not in result.stderr and "geometric mean" in result.stdout
