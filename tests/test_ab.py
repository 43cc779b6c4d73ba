# SPDX-License-Identifier: MIT
"""`ab`: its report, its workers and its saved runs."""

import csv
import json
import os
import pty
import re
import shutil
import signal
import subprocess

import harness
from harness import (
    BLUR,
    CASES,
    EXAMPLES,
    RAYS,
    TESTS,
    ab,
    assert_refused,
    cases,
    leapfrog,
    skip_if_sanitized,
    tool,
)

ONE_BLOCK = TESTS / "hlsl/floats.dxil"


def instructions(shader, structurizer):
    return int(
        re.search(r"^Instrs: (\d+)$", leapfrog("ab", shader, "-s", structurizer).stdout, re.M)[1]
    )


def test_adds_up_its_shaders(folder):
    shaders = sorted(EXAMPLES.rglob("*.dxil"))
    counts = {s: [instructions(s, name) for name in ("mesa", "levels")] for s in shaders}
    old, new = map(sum, zip(*counts.values()))
    report = leapfrog("ab", EXAMPLES).stdout

    assert report.startswith(
        f"mesa -> levels on navi21: {len(shaders)} of {len(shaders)} shaders compiled"
    )
    assert f"\nInstrs: {old} -> {new} ({(new - old) / old:+.2%})" in report
    assert re.search(r"\nTotals from \d+ \([\d.]+% of \d+\) affected shaders:\n", report)

    helped, hurt = report.split("Instrs helped")[1].split("Instrs hurt")
    assert old != new
    for shader, (before, after) in counts.items():
        line = f"{shader}: {before} -> {after} "
        assert (line in helped, line in hurt) == (after < before, after > before)


def test_counts_what_the_listing_shows(folder):
    isa = leapfrog("compile", RAYS, "--emit", "isa", "-o", "-").stdout
    listed = re.findall(r"^\t(\w+).* ; [0-9a-f]{8}", isa, re.M)
    # What the assembler adds around a loop is not counted.
    padding = listed.count("s_nop") + listed.count("s_inst_prefetch")
    assert len(listed) - padding <= instructions(RAYS, "levels") <= len(listed)


@cases(["gfx1201", "polaris10"])
def test_on_other_chips(folder, gpu):
    report = leapfrog("ab", EXAMPLES, "--gpu", gpu).stdout
    assert f"on {gpu}: 6 of 6" in report
    assert report.split("\n", 1)[1] != leapfrog("ab", EXAMPLES).stdout.split("\n", 1)[1]


@cases([("dxil", "mesa", 0.72), ("spv", "source", 1.03)])
def test_levels_keeps_its_lead(folder, suffix, peer, most):
    run = ab(*CASES.glob(f"programs/*.{suffix}"), "-s", f"{peer},levels")
    total = run["comparisons"][0]["totals"]["Instrs"]
    assert total["after"] <= most * total["before"]


def test_against_the_source(folder):
    report = leapfrog("ab", CASES / "programs/p0003.spv", "-s", "source,mesa,levels").stdout
    assert re.findall(r"^(.*) on navi21", report, re.M) == ["source -> mesa", "source -> levels"]
    assert report.count("Totals from 1 (100.00% of 1)") == 2


def test_goes_on_after_bad_inputs(folder):
    (folder / "deeper").mkdir()
    shutil.copy(BLUR, folder / "deeper/no extension")
    (folder / "a-short.dxil").write_bytes(BLUR.read_bytes()[:500])
    (folder / "z.spv").write_bytes(bytes(40))
    (folder / "notes.txt").write_text("not a shader")

    result = leapfrog("ab", ".", "missing.dxil", status=1, cwd=folder)
    assert "1 of 4 shaders compiled" in result.stdout
    short, zeros, missing = result.stderr.splitlines()
    assert short.startswith("./a-short.dxil: the file ends at byte 500")
    assert zeros.startswith("./z.spv: the file is neither")
    assert missing.startswith("missing.dxil: cannot open")


@cases(
    [
        ("crash", "the driver crashed (Aborted)"),
        ("hang", "the driver took more than 2 s"),
        ("plan", "the edge from block 0 to block"),
        ("refusal", "gave up: too many blocks"),
    ]
)
def test_goes_on_after_the_driver_fails(folder, fault, cause):
    words = ["ab", RAYS, ONE_BLOCK, "-j1", "--timeout=2", "-s", f"levels,{tool(fault + '.so')}"]
    result = leapfrog(*words, status=1)
    assert "1 of 2 shaders compiled" in result.stdout
    assert_refused(result, f"{RAYS}: with {tool(fault)}.so, ", cause)


def test_on_an_empty_folder(folder):
    assert_refused(leapfrog("ab", folder, status=1), "has no")


def test_a_worker_has_a_memory_limit(folder):
    skip_if_sanitized("workers have none")
    result = leapfrog("ab", RAYS, "-s", tool("greed.so"), "--memory", 300, status=1)
    assert_refused(result, "near its limit of 300")


@cases([40, 60, 100])
def test_too_little_memory_for_the_driver_is_called_that(folder, mebibytes):
    skip_if_sanitized("their shadow is beyond any limit")
    limit = ["prlimit", f"--as={mebibytes << 20}", harness.built("leapfrog")]
    result = harness.run(*limit, "ab", RAYS, "-s", "levels", status=None)
    assert "1 of 1 shaders" in result.stdout or "out of memory" in result.stderr, result.stderr


def test_chips_in_one_run_are_as_in_their_own(folder):
    both = without_times(ab(RAYS, "--gpu", "navi21,gfx1201"))
    navi, other = (without_times(ab(RAYS, "--gpu", gpu)) for gpu in ("navi21", "gfx1201"))
    assert both["items"][0]["results"] == navi["items"][0]["results"] + other["items"][0]["results"]
    assert [(c["before"], c["after"]) for c in both["comparisons"]] == [(0, 1), (2, 3)]


def test_a_copy_is_compiled_once(folder):
    shutil.copy(RAYS, folder / "copy")
    (item,) = ab(RAYS, folder / "copy")["items"]
    assert (item["file"], item["copies"]) == (str(RAYS), [str(folder / "copy")])


def test_the_figures_of_a_plan(folder):
    """The inner of two loops can leave both."""
    (folder / "nest").write_text(
        "leapfrog-graph 1\n0 -> 1\n1 -> 2\n2 -> 3 5\n3 -> 2 4\n4 -> 1 5\n5"
    )
    mesa, levels, dispatch = ab(folder / "nest", "-s", "mesa,levels,dispatch")["items"][0][
        "results"
    ]
    assert (levels["Selectors"], levels["Bypasses"], levels["Depth"]) == (1, 1, 3)
    assert (dispatch["Selectors"], dispatch["Bypasses"]) == (1, 0)
    assert mesa["Bypasses"] == 1
    assert all(0 < side["StructurizeTime"] < side["CompileTime"] for side in (mesa, levels))


def test_a_time_has_an_interval(folder):
    total = ab(EXAMPLES)["comparisons"][0]["totals"]["CompileTime"]
    assert total["low"] < total["ratio"] < total["high"]
    assert abs(total["ratio"] * total["before"] / total["after"] - 1) < 1e-3


def without_times(run):
    if isinstance(run, dict):
        return {key: without_times(value) for key, value in run.items() if "Time" not in key}
    return list(map(without_times, run)) if isinstance(run, list) else run


def test_shards_merge_into_the_whole(folder):
    files = [folder / f"{k}.json" for k in (1, 2, 3)]
    for file in files:
        leapfrog("ab", EXAMPLES, CASES / "waves", "--shard", f"{file.stem}/3", "--json", file)
    whole, merged = (without_times(ab(*paths)) for paths in ([EXAMPLES, CASES / "waves"], files))

    assert_refused(leapfrog("ab", *files[1:], "--threshold", 99, status=1), "only 2 of 3 shards")
    sizes = [len(json.loads(file.read_text())["items"]) for file in files]
    assert sum(sizes) == len(whole["items"]) > max(sizes)
    assert merged["comparisons"] == whole["comparisons"]
    assert sorted(map(str, merged["items"])) == sorted(map(str, whole["items"]))


@cases([("-s", "mesa,dispatch"), ("--gpu", "gfx1201")])
def test_shards_of_different_sides_do_not_merge(folder, option, value):
    leapfrog("ab", EXAMPLES, "--shard", "1/2", "--json", "1", cwd=folder)
    leapfrog("ab", EXAMPLES, "--shard", "2/2", option, value, "--json", "2", cwd=folder)
    result = leapfrog("ab", "1", "2", "--threshold", 999, "--json", "all", status=1, cwd=folder)
    assert_refused(result, "the shards were made with different -s, --gpu")
    assert not result.stdout and not (folder / "all").exists()


def test_an_empty_shard_replaces_an_older_one(folder):
    for k in "12":
        (folder / k).write_text("older")
        leapfrog("ab", RAYS, "--shard", f"{k}/2", "--json", k, cwd=folder)
    assert "1 of 1 shaders" in leapfrog("ab", "1", "2", "--threshold", 99, cwd=folder).stdout


@cases(["1/2", "2/2"])
def test_every_shard_notices_a_missing_file(folder, shard):
    assert_refused(leapfrog("ab", RAYS, "typo", "--shard", shard, status=1), "typo: cannot open")


def test_a_timeout_spares_a_saved_result(folder):
    hang = tool("hang.so")
    run = ab(RAYS, "-s", "levels")
    run["sides"][0].update(structurizer=str(hang), label=str(hang))
    (folder / "run").write_text(json.dumps(run))
    assert ab(folder / "run", RAYS, "-s", hang, "--timeout=1", status=1)["items"] == run["items"]


def test_a_saved_run_gives_the_same_report(folder):
    report = leapfrog("ab", EXAMPLES, "--json", folder / "run").stdout
    assert leapfrog("ab", folder / "run").stdout == report


def test_a_threshold_sets_the_status(folder):
    growth = 100 * (instructions(RAYS, "dispatch") / instructions(RAYS, "levels") - 1)
    words = ["ab", RAYS, "-s", "levels,dispatch", "--threshold"]
    leapfrog(*words, growth + 0.01)
    result = leapfrog(*words, f"Instrs={growth - 0.01}%", status=1)
    assert_refused(result, f"Instrs is {growth:.2f}% worse with dispatch than with levels")


@cases(
    [
        (EXAMPLES, "mesa,levels", "GPUTime"),
        (EXAMPLES, "levels", "Instrs"),
        (RAYS, "mesa,levels", "CompileTime"),
        (CASES / "programs/p0003.spv", "source,levels", "Depth"),
    ]
)
def test_a_threshold_that_checks_nothing_fails(folder, path, structurizers, name):
    result = leapfrog("ab", path, "-s", structurizers, "--threshold", f"{name}=999", status=1)
    assert_refused(result, f"nothing to compare for {name}")


def test_a_baseline(folder):
    run = ab(RAYS)
    run["items"][0]["results"][1]["executables"][0]["Instrs"] -= 50
    (folder / "run").write_text(json.dumps(run))
    options = ["--baseline", folder / "run", "--threshold", 0]

    result = leapfrog("ab", RAYS, *options, status=1)
    assert_refused(result, "worse with levels than with saved levels")
    assert "saved mesa -> mesa on navi21: 1 of 1" in result.stdout
    assert "lacks 1 of 2" in leapfrog("ab", RAYS, BLUR, "-s", "mesa", *options).stderr
    leapfrog("ab", RAYS, "--json", folder / "other")
    assert_refused(leapfrog("ab", folder / "run", folder / "other", status=1), "--baseline")
    leapfrog("ab", folder / "run", "-s", "levels,mesa", status=2)
    assert_refused(leapfrog("ab", BLUR, *options, status=1), "the baseline has none of these")


def test_ctrl_c_leaves_a_report(folder):
    """The larger shader goes first, and the other hangs."""
    graph = folder / "graph"
    graph.write_text("leapfrog-graph 1\n0 -> 1 2\n1\n2")
    ours, terminal = pty.openpty()
    words = ["ab", ONE_BLOCK, graph, "-j1", "-s", tool("hang.so"), "--json", folder / "run"]
    with subprocess.Popen(
        [harness.BUILD / "leapfrog", *words],
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        start_new_session=True,
    ) as process:
        os.close(terminal)
        progress = b""
        while not re.search(rb"Compiling.* 1\D+2", progress):
            progress += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        os.killpg(process.pid, signal.SIGINT)
        assert "1 of 2 shaders compiled" in process.stdout.read()
    os.close(ours)

    run = json.loads((folder / "run").read_text())
    assert process.returncode == 1 and run["interrupted"]
    assert run["items"][1]["results"] == [None]


def test_csv_has_the_rows_of_the_run(folder):
    run = ab(EXAMPLES, TESTS / "hlsl/mesh-mesh.dxil", "--csv", folder)
    keys = []
    for side, name in enumerate(["mesa", "levels"]):
        rows = list(csv.DictReader((folder / f"{name}.csv").read_text().splitlines()))
        found = [(row["Database"], int(row["Instructions"]), int(row["VGPRs"])) for row in rows]
        assert found == [
            (item["file"], executable["Instrs"], executable["VGPRs"])
            for item in run["items"]
            for executable in item["results"][side]["executables"]
        ]
        keys.append({(r["Database"], r["Pipeline hash"], r["Executable name"]) for r in rows})
    assert keys[0] == keys[1] and len(keys[0]) == len(rows)


@cases(harness.ODD_NAMES)
def test_names_stay_text(folder, name):
    shutil.copy(RAYS, folder / name)
    assert ab(name, "--csv", ".", cwd=folder)["items"][0]["file"] == name

    with open(folder / "levels.csv", newline="", encoding="utf-8") as file:
        (row,) = csv.DictReader(file)
    assert row["Database"] == ("./" + name if name[0] in "=+@" else name)


def test_outputs_are_checked_first(folder):
    result = leapfrog("ab", RAYS, "--json", folder / "missing/run", status=1)
    assert_refused(result, "cannot write")
    assert not result.stdout


def test_a_shader_that_has_moved_is_no_copy_of_itself(folder):
    leapfrog("ab", RAYS, "--json", folder / "saved")
    (item,) = ab(folder / "saved", shutil.copy(RAYS, folder / "moved"))["items"]
    assert (item["file"], item["copies"]) == (str(folder / "moved"), [str(RAYS)])
