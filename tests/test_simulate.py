# SPDX-License-Identifier: MIT
"""--simulate: RADV's code for cases/ and for random graphs, and that a fault in it is caught."""

import re

from harness import CASES, HLSL, assert_refused, buffer, cases, glsl, leapfrog, pack, tool
from rdna.simulator import counts_of, launch_case, read_listing

INPUT = CASES / "input.bin"
PROGRAM = CASES / "programs/p0003.dxil"
WORKLOAD = ["--groups", 4, "--buffer", INPUT, "--buffer", "zeros:4096"]


def answers(shader):
    """Those that have an answer for wave32 depend on the wave size, and have none for wave64."""
    narrow = shader.with_suffix(".expected32")
    return (
        {32: narrow}
        if narrow.exists()
        else dict.fromkeys((32, 64), narrow.with_suffix(".expected"))
    )


SHADERS = sorted([*CASES.glob("*/*.dxil"), *CASES.glob("*/*.spv")])
RUNS = [
    (shader, structurizer, wave)
    for shader in SHADERS
    for structurizer in ["levels", "mesa", "source"][: 2 + shader.match("programs/*.spv")]
    for wave in answers(shader)
]


@cases(RUNS)
def test_case(folder, shader, structurizer, wave):
    expected = answers(shader)[wave].read_bytes()
    gpu = ["navi21", "vangogh"][SHADERS.index(shader) % 3 == 0]
    result = leapfrog(
        *("run", shader, "--simulate", "-s", structurizer, "--wave", wave, "--gpu", gpu),
        *(
            "--groups",
            4,
            "--buffer",
            INPUT,
            "--buffer",
            f"zeros:{len(expected)}",
            "-o",
            folder / "o",
        ),
    )
    assert f"Simulated {gpu} in wave{wave}" in result.stderr
    assert buffer((folder / "o").read_bytes()).read("I") == buffer(expected).read("I")


def listing(shader, *options):
    return leapfrog("compile", shader, "--emit", "isa", "-o", "-", *options).stdout


def is_right(folder, rows, shader, wave):
    """Or else the simulator's complaint, which is empty if only the output is wrong."""
    expected = answers(shader)[wave].read_bytes()
    result, found = launch_case(
        folder, rows, wave, INPUT.read_bytes(), len(expected), status=None, steps=10**5
    )
    assert result.returncode in (0, 1)
    return not result.returncode and found == expected or result.stderr


def without(rows, index):
    nop = 0xBF800000
    return [*rows[:index], ("s_nop 0", [nop] * len(rows[index][1])), *rows[index + 1 :]]


@cases([32, 64])
def test_each_missing_wait_is_caught(folder, wave):
    shader = CASES / "irreducible/tangle00.spv"
    rows = read_listing(listing(shader, "--wave", wave))
    waits = [i for i, (text, _) in enumerate(rows) if re.match(r"s_waitcnt (vm|lgkm)", text)]

    assert is_right(folder, rows, shader, wave) is True and len(waits) >= 2
    for i in waits:
        assert "before an s_waitcnt for" in is_right(folder, without(rows, i), shader, wave)


@cases([32, 64])
def test_a_missing_write_of_exec_is_caught(folder, wave):
    """Each of these narrows EXEC to the lanes that take a branch."""
    shader = CASES / "irreducible/tangle00.spv"
    rows = read_listing(listing(shader, "--wave", wave))
    writes = [i for i, (text, _) in enumerate(rows) if re.match("v_cmpx|s_and_saveexec", text)]

    assert len(writes) >= 3
    for i in writes:
        assert is_right(folder, without(rows, i), shader, wave) is not True, rows[i]


def test_run_executes_what_is_listed(folder):
    rows = read_listing(listing(PROGRAM))
    counts = counts_of(launch_case(folder, rows, 64, INPUT.read_bytes(), 4096)[0])
    summary = leapfrog("run", PROGRAM, "--simulate", *WORKLOAD).stderr

    assert f"reached {counts['reached']} of {len(rows)} instructions" in summary
    for kind in ("VALU", "SALU", "VMEM", "SMEM", "LDS", "branches", "others"):
        assert f" {counts[kind]} {kind}" in summary
    assert f"{counts['lanes'] / counts['VALU'] / 64:.1%} of the VALU's lanes" in summary


@cases([32, 64])
def test_the_listing_says_its_wave_size(folder, wave):
    text = listing(PROGRAM, "--wave", wave)
    assert text.startswith(f"// wave{wave}\n") and ("exec_lo" in text) == (wave == 32)
    assert listing(PROGRAM).startswith("// wave64\n")


def test_a_hang_is_an_error(folder):
    text = "layout(binding = 0) buffer B { uint x; }; void main() { while (atomicAdd(x, 0) == 0); }"
    words = ["--simulate", "--buffer", "zeros:4", "--steps", 5000, "-o", folder / "out"]
    result = leapfrog("run", glsl(folder, "comp", text), *words, status=1)
    assert_refused(result, "the bound of 5000 steps is met")
    assert not (folder / "out").exists()


def test_a_wild_pointer_is_an_error(folder):
    text = """#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer B { uint x; };
        layout(push_constant) uniform P { B b; };
        void main() { b.x = 1; }"""
    (folder / "push").write_bytes(pack("Q", [0x1234_5670]))
    result = leapfrog(
        "run", glsl(folder, "comp", text), "--simulate", "--push", folder / "push", status=1
    )
    assert_refused(result, "global_store_dword at 0x", "at 0x12345670, outside mapped memory")


@cases(
    [
        (
            ["run", HLSL / "queries.dxil", "--simulate", "--fill", "zeros"],
            1,
            "ray queries are not simulated",
        ),
        (["run", PROGRAM, "--simulate", "-s", "source", *WORKLOAD], 1, "source"),
        (["run", HLSL / "waves.dxil", "--simulate", "--cpu"], 2, "needs no device"),
        (["run", PROGRAM, "--simulate", "--gpu", "navi31"], 2, "RDNA2"),
        (["run", PROGRAM, "--simulate", "--wave", 16], 2, "--wave"),
        (["run", PROGRAM, "--wave", 32], 2, "--wave needs --simulate"),
        (["run", PROGRAM, "--steps", 5], 2, "--steps needs --simulate"),
        (["fuzz", "--gpu", "vangogh"], 2, "--gpu needs --simulate"),
        (["compile", PROGRAM, "--wave", 32, "-o", "-"], 1, "--from rdna2"),
        (
            ["compile", PROGRAM, "--emit", "isa", "--gpu", "vega10", "--wave", 32, "-o", "-"],
            1,
            "no waves of 32",
        ),
    ]
)
def test_what_cannot_be_simulated(folder, words, status, cause):
    assert cause in leapfrog(*words, status=status).stderr


@cases(["levels", "mesa", "dispatch"], ["navi21", "vangogh"])
def test_fuzz(folder, structurizer, gpu):
    seed = 1 if gpu == "navi21" else 1000
    result = leapfrog(
        "fuzz", "--simulate", "-s", structurizer, "--gpu", gpu, "--seed", seed, "--count", 25
    )
    assert "25 of 25 graphs pass" in result.stdout
    assert re.search(r"^2[0-5] of them have an exit and were simulated", result.stdout, re.M)


def test_fuzz_reports_what_fails_in_the_simulator(folder):
    result = leapfrog("fuzz", "--simulate", "--wave", 64, "--steps", 10, "--count", 3, status=1)
    assert "simulated in wave64" in result.stderr and "bound of 10 steps" in result.stderr
    assert "wave32" not in result.stderr

    result = leapfrog(
        "fuzz", "--simulate", "-s", tool("refusal_in_driver.so"), "--count", 3, status=1
    )
    assert "simulated in wave32" in result.stderr
