# SPDX-License-Identifier: MIT
"""ab --simulate: the counts in each kind of report, what is left out, and sides that disagree."""

import csv
import json
import re

from harness import BLUR, CASES, EXAMPLES, HLSL, ab, cases, glsl, leapfrog, pack
from page import read_details, report
from rdna.simulator import read_listing

PROGRAMS = [CASES / f"programs/p000{n}.spv" for n in (3, 4)]
WORKLOAD = ["--groups", 4, "--buffer", CASES / "input.bin", "--buffer", "zeros:4096"]
SIMULATE = [*PROGRAMS, "--simulate", *WORKLOAD]
KINDS = ["VALU", "SALU", "VMEM", "SMEM", "LDS", "Branches"]


def rows(run, side):
    return [item["results"][side]["executables"][0] for item in run["items"]]


def total(run, side, name):
    return sum(row[name] for row in rows(run, side))


@cases([32, 64])
def test_the_counts_are_those_of_run(folder, wave):
    run = ab(*SIMULATE, "--wave", wave)
    for side, name in enumerate(["mesa", "levels"]):
        for shader, row in zip(PROGRAMS, rows(run, side)):
            words = ["--simulate", "-s", name, "--wave", wave, *WORKLOAD]
            summary = leapfrog("run", shader, *words).stderr
            assert f"Executed {row['ExecutedInstrs']}:" in summary and row["subgroup_size"] == wave
            assert all(f" {row['Executed' + k]} {k}".lower() in summary.lower() for k in KINDS)
            assert f"reached {row['InstrsReached']} of {row['InstrsDecoded']} " in summary
            assert f"{row['LanesActive'] / row['LanesIssued']:.1%} of" in summary


def test_the_static_figures_stay_as_they_are(folder):
    plain, simulated = ab(EXAMPLES), ab(EXAMPLES, "--simulate")
    for side in range(2):
        assert all(a.items() <= b.items() for a, b in zip(rows(plain, side), rows(simulated, side)))
    assert "Executed" not in json.dumps(plain) and "simulated" not in json.dumps(plain)


def test_text_and_csv(folder):
    text = leapfrog("ab", *SIMULATE, "--json", folder / "run", "--csv", folder).stdout
    run = json.loads((folder / "run").read_text())
    before, after = (total(run, side, "ExecutedSALU") for side in range(2))
    shares = [total(run, s, "LanesActive") / total(run, s, "LanesIssued") for s in range(2)]

    assert "Totals from 2 simulated shaders, which are counts and not cycles" in text
    assert f"\nExecutedSALU: {before} -> {after} (" in text and before != after
    assert f"\nActiveLanes: {shares[0]:.1%} -> {shares[1]:.1%} (" in text
    assert "ExecutedInstrs helped" in text and "Reached, the lowest" in text
    assert "LanesIssued" not in text and leapfrog("ab", folder / "run").stdout == text

    with open(folder / "levels.csv", newline="") as file:
        for line, row in zip(csv.DictReader(file), rows(run, 1), strict=True):
            assert int(line["ExecutedInstrs"]) == row["ExecutedInstrs"]
            assert (
                abs(float(line["Reached"]) - 100 * row["InstrsReached"] / row["InstrsDecoded"])
                < 1e-9
            )


@cases(["ExecutedInstrs", "ActiveLanes"])
def test_thresholds(folder, name):
    words = ["--threshold", f"{name}=1"]
    leapfrog("ab", *SIMULATE, "-s", "dispatch,levels", "--threshold", "ExecutedInstrs=0")
    order = "levels,dispatch"
    assert f"{name} is " in leapfrog("ab", *SIMULATE, "-s", order, *words, status=1).stderr
    assert "nothing to compare" in leapfrog("ab", *PROGRAMS, *words, status=1).stderr


def test_a_listing_has_a_count_for_each_instruction(folder):
    leapfrog("ab", *SIMULATE, "--json", folder / "run", "--html", folder / "page")
    run = json.loads((folder / "run").read_text())
    blocks = read_details((folder / "page").read_text())

    assert len(blocks) == 4
    for (item, side), details in blocks.items():
        lines = list(zip(details["isa"].splitlines(), details["counts"], strict=True))
        row = rows(run, side)[item]
        assert all((count is not None) == bool(read_listing(line)) for line, count in lines)
        assert sum(count for line, count in lines if line.startswith("\tv_")) == row["ExecutedVALU"]
        assert sum(count for line, count in lines if "s_endpgm" in line) == 4


def test_the_page_shows_the_counts(folder):
    page = report(folder, *SIMULATE)
    totals, run = page.totals(), page.saved
    assert totals["ExecutedVALU"][:2] == [f"{total(run, s, 'ExecutedVALU'):,}" for s in range(2)]
    assert totals["ActiveLanes"][0].endswith("%") and "LanesIssued" not in totals

    page.click("#shaders td a", PROGRAMS[0].name)
    assert page.texts(".runs").count("Runs") == 2 and "4" in page.texts(".runs")


def test_a_store_knows_the_workload(folder):
    store = ["--db", folder / "db"]
    first = ab(*SIMULATE, *store)
    assert "4 results were in the store" in leapfrog("ab", *SIMULATE, *store).stderr
    assert rows(ab(*store), 1) == rows(first, 1)
    for other in (["--groups", 2], ["--wave", 32], ["--steps", 10**6], ["--fill", "zeros"]):
        assert "in the store" not in leapfrog("ab", *SIMULATE, *store, *other).stderr


def shader(folder, name, body):
    """`data` has 64 words, and a lane's is at `i`."""
    (folder / name).mkdir(parents=True)
    head = """#extension GL_EXT_buffer_reference : require
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer B { uint data[]; };
        layout(buffer_reference) buffer Far { uint word; };
        layout(push_constant) uniform P { Far far; };
        shared uint unset[64];"""
    return glsl(
        folder / name, "comp", f"{head} void main() {{ uint i = gl_LocalInvocationIndex; {body} }}"
    )


HANG = "while (atomicOr(data[0], 0) < 99);"
STRAY = "far.word = 1;"


@cases([(HANG, "the bound of 5000 steps is met"), (STRAY, "outside mapped memory")])
def test_what_does_not_end_is_left_out(folder, body, cause):
    odd, words = shader(folder, "odd", body), ["--simulate", "--steps", 5000]
    result = leapfrog("ab", odd, shader(folder, "plain", "data[i] = i;"), *words)

    assert "2 of 2 shaders compiled" in result.stdout and "from 1 simulated" in result.stdout
    assert re.search(f"{odd}: left out of the counts: .*{cause}", result.stderr)
    assert "no shader ran to its end" in leapfrog("ab", odd, *words, status=1).stderr


def test_a_stray_access_is_a_failure_with_the_user_s_data(folder):
    (folder / "push").write_bytes(pack("Q", [0x1234_5670]))
    result = leapfrog(
        "ab", shader(folder, "s", STRAY), "--simulate", "--push", folder / "push", status=1
    )
    assert "0x12345670, outside mapped memory" in result.stderr and "left out" not in result.stderr


def test_other_shaders_are_only_compiled(folder):
    others = [
        HLSL / "queries.dxil",
        glsl(folder, "vert", "void main() {}"),
        CASES / "archives/heap.foz",
    ]
    result = leapfrog("ab", BLUR, *others, "--simulate", "--wave", 32)
    assert "from 1 simulated" in result.stdout and "only compute shaders" in result.stderr


def two_sides(folder, first, second, *words, **options):
    sides = [
        ("--side", name, "--input", shader(folder, name, body))
        for name, body in zip("ab", (first, second))
    ]
    return leapfrog("ab", "--simulate", "--steps", 5000, *words, *sides[0], *sides[1], **options)


@cases(
    [
        ("data[i] = i;", "data[i] = i + uint(i == 9);", "differs at byte 36 from that of a"),
        ("data[i] = i;", HANG, "steps is met, in wave 0 of group 0,0,0, whereas a runs to the end"),
        (HANG, "data[i] = i;", "whereas b runs to the end"),
    ]
)
def test_sides_that_disagree(folder, first, second, cause):
    store = ["--db", folder / "db"]
    assert cause in two_sides(folder, first, second, *store, status=1).stderr
    assert cause in leapfrog("ab", *store, status=1).stderr


def test_many_groups_hide_no_hang(folder):
    result = two_sides(folder, "data[i] = i;", HANG, "--groups", 200, status=1)
    assert "whereas a runs to the end" in result.stderr


def test_a_structurizer_that_breaks_convergence_is_caught(folder):
    result = leapfrog(
        "ab", CASES / "waves", "-s", "levels,dispatch", "--simulate", *WORKLOAD, status=1
    )
    assert re.search(
        "with dispatch, buffer .*u1.* differs at byte .* from that of levels", result.stderr
    )
    leapfrog("ab", CASES / "waves", "-s", "levels,mesa", "--simulate", *WORKLOAD)


def test_with_a_device_too(folder):
    text = leapfrog("ab", PROGRAMS[0], "--simulate", "--cpu", "--repeat", 2, *WORKLOAD).stdout
    assert "ExecutedInstrs" in text and "GPUTime" in text


@cases(
    [
        (["--wave", 32], "--wave needs --simulate"),
        (["--steps", 9], "--steps needs --simulate"),
        (["--simulate", "--gpu", "navi21,gfx1201"], "gfx1201 is not one"),
        (["--simulate", "--side", "a", "--side", "b", "--gpu", "real"], "GPU is not one"),
    ]
)
def test_usage(folder, words, cause):
    assert cause in leapfrog("ab", BLUR, *words, status=2).stderr
