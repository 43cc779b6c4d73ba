# SPDX-License-Identifier: MIT
"""The text report's table, filters and rankings, on saved runs whose figures are known."""

import json
import re

from harness import BLUR, CASES, ab, assert_refused, cases, leapfrog
from test_saved_runs import executable, results, sample, save

# A file, its executable, and before and after of its instructions and its spills.
SHADERS = [
    ("games/doom/a", "compute", (100, 150), (0, 0)),
    ("games/doom/b", "fragment", (1000, 1200), (0, 8)),
    ("games/quake/a", "fragment", (200, 100), (4, 2)),
    ("games/quake/b", "vertex + geometry", (5000, 4000), (0, 0)),
    ("games/tetris/a", "compute", (10, 10), (0, 0)),
]


def make_run(folder, change=lambda run: None):
    run = sample() | {"items": []}
    for number, (file, name, instructions, spills) in enumerate(SHADERS):
        one = sample(number)
        row = executable(one)
        for side, result in enumerate(results(one)):
            figures = {"Instrs": instructions[side], "SpillVGPRs": spills[side]}
            result.update(executables=[row | {"name": name} | figures], CompileTime=1000 + number)
        run["items"].append(one["items"][0] | {"file": file})
    change(run)
    return save(folder, run)[0]


def listed(report, heading):
    return re.findall(r"^  games/(\S+):", report.split(heading)[1].split("\n\n")[0], re.M)


def test_the_table_by_folder(folder):
    report = leapfrog("ab", make_run(folder)).stdout
    table = report.split("By application or folder, leaving out 1 with no change:\n")[1]
    assert [line.split() for line in table.split("\n\n")[0].splitlines()] == [
        ["Shaders", "Affected", "Instrs", "SpillVGPRs"],
        ["doom", "2", "2", f"{1350 / 1100 - 1:+.2%}", "+inf%"],
        ["quake", "2", "2", f"{4100 / 5200 - 1:+.2%}", "-50.00%"],
    ]


@cases(
    [
        ("--apps DOOM", 2, "1100 -> 1350"),
        ("--apps doom,tet*s", 3, "1110 -> 1360"),
        ("--stages fragment", 2, "1200 -> 1300"),
        ("--stages ps,GS", 3, "6200 -> 5300"),
        ("--stages compute --apps doom", 1, "100 -> 150"),
    ]
)
def test_a_filter(folder, line, count, total):
    report = leapfrog("ab", make_run(folder), *line.split()).stdout
    assert f"{count} of 5 shaders compiled and match --" in report
    assert f"\nInstrs: {total} " in report.split("Totals from")[0]


def test_a_filter_narrows_thresholds_and_no_file(folder):
    run = make_run(folder)
    leapfrog("ab", run, "--threshold", 0)
    assert_refused(leapfrog("ab", run, "--threshold", 0, "--apps", "doom", status=1), "22.73%")
    assert ab(run, "--apps", "quake") == ab(run)


def test_only_some_statistics(folder):
    report = leapfrog("ab", make_run(folder), "--stats", "spilled vgprs, LDS").stdout
    assert set(re.findall(r"^(\w+): \d", report, re.M)) == {"SpillVGPRs", "LDS"}
    assert listed(report, "SpillVGPRs hurt: 1") == ["doom/b"]


@cases(
    [
        ("", "Instrs hurt: 2", "doom/a doom/b"),
        ("", "Instrs helped: 2", "quake/a quake/b"),
        ("--rank-by absolute", "Instrs hurt: 2", "doom/b doom/a"),
        ("--rank-by absolute --top 1", "Instrs helped: 2", "quake/b"),
        ("--rank-by value --top 3", "Instrs, the highest", "quake/b doom/b doom/a"),
        ("--rank Instrs,SpillVGPRs", "SpillVGPRs helped: 1", "quake/a"),
        ("--rank CompileTime --rank-by value --top 1", "CompileTime, the highest", "tetris/a"),
    ]
)
def test_a_ranking(folder, line, heading, names):
    assert listed(leapfrog("ab", make_run(folder), *line.split()).stdout, heading) == names.split()


def test_fewer_waves_hurt(folder):
    run = make_run(folder, lambda run: executable(run).update(MaxWaves=1))
    assert listed(leapfrog("ab", run, "--rank", "MaxWaves").stdout, "hurt: 1") == ["doom/a"]


@cases(
    [
        ("--apps halo", 1, "no shader that compiled matches"),
        ("--stats NOPs", 1, "which no side reports"),
        ("--stats Instrz", 2, "MaxWaves, Instrs"),
        ("--rank Instrs,", 2, "commas between"),
        ("--stages fragmnet", 2, "fragment"),
    ]
)
def test_a_filter_that_finds_nothing_says_so(folder, line, status, cause):
    assert cause in leapfrog("ab", make_run(folder), *line.split(), status=status).stderr


def test_a_shader_that_dominates_a_time(folder):
    assert " takes " not in leapfrog("ab", make_run(folder)).stdout
    run = make_run(folder, lambda run: results(run)[1].update(CompileTime=36_040))
    assert "games/doom/a takes 90% of that, so the interval" in leapfrog("ab", run).stdout


def test_what_a_side_cannot_take_is_one_line(folder):
    programs = [*CASES.glob("programs/p000[0-2].dxil"), CASES / "programs/p0000.spv"]
    result = leapfrog("ab", *programs, "-s", "source,levels", "--json", folder / "run")

    assert result.stderr.count("\n") == 1 and " and 2 more with source" in result.stderr
    assert "error" in json.loads((folder / "run").read_text())["items"][0]["results"][0]
    assert leapfrog("ab", folder / "run").stderr == result.stderr


def test_a_run_in_which_all_is_left_out_fails(folder):
    assert "nothing is left" in leapfrog("ab", BLUR, "-s", "source,levels", status=1).stderr
