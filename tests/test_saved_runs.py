# SPDX-License-Identifier: MIT
"""`ab` loses no saved run, misreads none, and passes nothing unchecked."""

import json
import shutil

import harness
from harness import BLUR, TESTS, ab, assert_refused, built, cases, leapfrog, skip_if_sanitized

VERSION_1 = TESTS / "formats/ab-1.json"
TIMEOUT = {"error": "the driver took more than 120 s"}
NO_MEMORY = {"error": "the driver died with 4000 MiB in use, near its limit of 4096"}
CRASH = {"error": "the driver crashed (Aborted)"}


def sample(number=1):
    """A run of one shader, which has 263 instructions with mesa and with levels."""
    run = json.loads(VERSION_1.read_text())
    run["items"] = [run["items"][0] | {"file": f"shader{number}", "hash": f"{number:016x}"}]
    return run


def results(run):
    return run["items"][0]["results"]


def executable(run):
    return results(run)[1]["executables"][0]


def save(folder, *runs):
    paths = [folder / f"{i}.json" for i in range(len(runs))]
    for path, run in zip(paths, runs):
        path.write_text(json.dumps(run))
    return paths


def test_a_run_of_version_1_opens_whole(folder):
    assert ab(VERSION_1, status=1)["items"] == json.loads(VERSION_1.read_text())["items"]


@cases(
    [
        "typo",
        "empty",
        "notes",
        "cut",
        "0.json typo",
        "0.json cut",
        "typo --shard 1/2",
        "0.json empty",
    ],
    ["--json old/run", "--html old/run", "--csv old"],
)
def test_a_slip_replaces_no_output(folder, inputs, output):
    (good,) = save(folder, sample())
    (folder / "notes").write_text("no shader")
    (folder / "cut").write_text(good.read_text()[:200])
    for name in "empty", "old":
        (folder / name).mkdir()
    for name in "run", "mesa.csv":
        (folder / "old" / name).write_text("precious")

    result = leapfrog("ab", *inputs.split(), *output.split(), status=1, cwd=folder)
    assert inputs.removeprefix("0.json ").split()[0] + ": " in result.stderr
    assert [path.read_text() for path in (folder / "old").iterdir()] == ["precious"] * 2


@cases(["--json blur.dxil 0.json", "--html 0.json blur.dxil", "0.json --html ./0.json"])
def test_an_output_replaces_no_file_of_another_kind(folder, line):
    paths = [*save(folder, sample()), folder / "blur.dxil"]
    shutil.copy(BLUR, folder)
    before = [path.read_bytes() for path in paths]
    assert "would replace" in leapfrog("ab", *line.split(), status=2, cwd=folder).stderr
    assert [path.read_bytes() for path in paths] == before


@cases(["a.hlsl", "a.HLSLI", "a.frag"], ["--json", "--html"])
def test_an_output_replaces_no_source(folder, name, option):
    (run,) = save(folder, sample())
    source = folder / name
    source.write_text("void main() {}")
    assert "a shader's source" in leapfrog("ab", run, option, source, status=2).stderr
    assert source.read_text() == "void main() {}"

    source.write_text("")
    for _ in "empty", "its own output":
        leapfrog("ab", run, option, source)
        assert "leapfrog-ab" in source.read_text()


@cases([("--json", "page"), ("--html", "run"), ("--json", "mesa.csv"), ("--html", "mesa.csv")])
def test_an_output_replaces_only_its_own_kind(folder, option, name):
    (run,) = save(folder, sample())
    for _ in "new", "again":
        leapfrog("ab", run, "--json", "run", "--html", "page", "--csv", ".", cwd=folder)
    before = (folder / name).read_bytes()
    assert "would replace" in leapfrog("ab", run, option, folder / name, status=2).stderr
    assert (folder / name).read_bytes() == before


def test_a_folder_of_saved_runs_gets_a_hint(folder):
    save(folder, sample())
    assert_refused(leapfrog("ab", folder, status=1), "Saved runs must be named as files")


def test_a_run_may_be_merged_into(folder):
    first, second = save(folder, sample(1), sample(2))
    leapfrog("ab", first, second, "--json", first)
    assert len(ab(first)["items"]) == 2


def test_a_missing_file_is_remembered(folder):
    leapfrog("ab", *save(folder, sample()), "typo", "--json", folder / "new", status=1)
    assert_refused(leapfrog("ab", folder / "new", status=1), "typo: cannot open")


@cases([({}, "has no shaders"), ({"shard_count": 2, "shards": [1, 2]}, "nothing to compare")])
def test_a_threshold_over_no_shaders_fails(folder, more, cause):
    paths = save(folder, sample() | {"items": []} | more)
    assert_refused(leapfrog("ab", *paths, "--threshold", 5, status=1), cause)


def test_runs_of_different_sides_pass_no_threshold(folder):
    other = sample(2)
    other["sides"][1]["structurizer"] = "dispatch"
    paths = save(folder, sample(1), other)
    assert "warning: the runs were made with different -s" in leapfrog("ab", *paths).stderr
    result = leapfrog("ab", *paths, "--threshold", 5, status=1)
    assert_refused(result, "1 of 2 have no result for levels on navi21")


def test_runs_of_the_same_shaders_may_add_sides(folder):
    other = sample()
    other["sides"][1]["structurizer"] = "dispatch"
    assert len(ab(*save(folder, sample(), other), "--threshold", 0)["comparisons"]) == 2


@cases(["", "\n", "\r\n\ufeff"])
def test_joined_runs_are_merged(folder, between):
    paths = save(folder, sample(1), sample(2))
    joined = between.join(path.read_text() for path in paths)
    assert ab("-", input=joined) == ab(*paths)


@cases([TIMEOUT, NO_MEMORY], [1, -1])
def test_a_limit_does_not_replace_a_result(folder, failure, order):
    stopped = sample()
    results(stopped)[1] = failure
    paths = save(folder, sample(), stopped)[::order]
    assert results(ab(*paths)) == results(sample())
    assert "warning: with levels, " + failure["error"] in leapfrog("ab", *paths).stderr


@cases(["crash", "name", "Instrs"], [1, -1])
def test_runs_that_disagree_do_not_merge(folder, difference, order):
    other = sample()
    if difference == "crash":
        results(other)[1] = CRASH
    else:
        executable(other)[difference] *= 2
    result = leapfrog("ab", *save(folder, sample(), other)[::order], status=1)
    assert_refused(result, "another result for shader1 with levels")


def test_an_executable_with_another_name_is_counted(folder):
    run = sample()
    executable(run).update(name="other", Instrs=526)
    result = leapfrog("ab", *save(folder, run), "--threshold", 99, status=1)
    assert "Instrs: 263 -> 526 (+100.00%)" in result.stdout
    assert 'mesa has an executable "compute" and levels has none' in result.stderr
    assert "100.00% worse" in result.stderr


def test_executables_pair_up_in_any_order(folder):
    run = sample()
    rows = [executable(run), executable(run) | {"name": "other", "Instrs": 5}]
    results(run)[0]["executables"], results(run)[1]["executables"] = rows, rows[::-1]
    (comparison,) = ab(*save(folder, run))["comparisons"]
    assert (comparison["executables"], comparison["affected"]) == (2, 0)


def test_a_baseline_s_failure_is_a_gap(folder):
    both, failed = sample(1), sample(2)
    both["items"] += sample(2)["items"]
    results(failed)[1] = TIMEOUT
    failed["items"] += sample(1)["items"]
    new, old = save(folder, both, failed)
    assert "lacks 1 of 2 for levels" in leapfrog("ab", new, "--baseline", old).stderr


def test_a_threshold_needs_the_baseline_s_shards(folder):
    shaders = sorted((TESTS / "cases/programs").glob("*.spv"))[:8]
    line = ["ab", *shaders, "-s", "levels"]
    first, second, both, new = (folder / name for name in ("1", "2", "both", "new"))
    leapfrog(*line, "--shard", "1/2", "--json", first)
    leapfrog(*line, "--shard", "2/2", "--json", second)
    both.write_text(first.read_text() + second.read_text())
    cause = f"the baseline lacks shards, which hold {len(ab(second)['items'])} of these 8"

    assert "warning: " + cause in leapfrog(*line, "--baseline", first, "--json", new).stderr
    for run in line, ["ab", both], ["ab", new]:
        more = [] if new in run else ["--baseline", first]
        assert "leapfrog: " + cause in leapfrog(*run, *more, "--threshold", 0, status=1).stderr

    for shard in "1/2", "1/4":
        leapfrog(*line, "--shard", shard, "--baseline", first, "--threshold", 0)
    leapfrog("ab", new, "--baseline", both, "--threshold", 0)


@cases([{}, {"shard_count": 2, "shards": [1, 2]}])
def test_new_shaders_pass_a_threshold(folder, shards):
    more = sample() | {"items": [sample(i)["items"][0] for i in range(1, 9)]}
    new, old = save(folder, more, sample() | shards)
    assert "lacks 7 of 8" in leapfrog("ab", new, "--baseline", old, "--threshold", 0).stderr


def test_a_run_that_had_no_baseline_is_a_gap(folder):
    first, second = save(folder, sample(1), sample(2))
    leapfrog("ab", first, "--baseline", first, "--json", first)
    assert "the baseline lacks 1 of 2" in leapfrog("ab", first, second).stderr


TEXT = json.dumps(sample(), indent=1)


@cases(
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace(": 263", ": 263.0"),
        json.dumps(sample(), sort_keys=True),
    ]
)
def test_ways_to_write_one_run(folder, text):
    assert ab("-", input=text) == ab("-", input=TEXT)


@cases(
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"leapfrog-ab"', '"other"', 'format is not "leapfrog-ab"'),
        ('"kind"', '"Kind"', 'item 1 of the saved run lacks a "kind"'),
        ('"Instrs": 263', '"instrs": 263', 'lacks a "Instrs"'),
        ('"Instrs": 263', '"Instrs": "1,263"', '"Instrs" is "1,263", which is not a whole'),
        ('"Instrs": 263', '"Instrs": -263', "not a whole number"),
        ('"Instrs": 263', '"Instrs": 2.63', "not a whole number"),
        ('"run": false', '"run": "false"', "not true or false"),
        ('"0000000000000001"', '"1.00E+00"', "not a hexadecimal hash"),
        ('"results": [', '"results": [null,', "3 results for 2 sides"),
        ('"items": [', '"item": [', 'lacks a "items"'),
        ('"sides"', '"shard_count": 2, "shards": [1, 3], "sides"', '"shards" is 3'),
        (TEXT, TEXT[:40], "line 3: the file is not whole JSON"),
        (TEXT, TEXT + TEXT[:40], "not whole JSON"),
        (TEXT, TEXT + "\nmore", "follows the JSON"),
        (TEXT, TEXT + "\0" + TEXT, "follows the JSON"),
        (TEXT, "A title\n" + TEXT, "nothing before its"),
    ]
)
def test_a_bad_saved_run(folder, old, new, cause):
    assert_refused(leapfrog("ab", "-", input=TEXT.replace(old, new), status=1), cause)


def test_a_run_in_utf_16(folder):
    (folder / "run").write_text(TEXT, encoding="utf-16")
    assert_refused(leapfrog("ab", folder / "run", status=1), "UTF-16")


def test_a_lack_of_memory_is_called_that(folder):
    skip_if_sanitized("their shadow is beyond any limit")
    (path,) = save(folder, sample() | {"items": [sample(i)["items"][0] for i in range(1000)]})
    statuses = set()
    for kibibytes in range(2000, 30_000, 700):
        limit = ["prlimit", f"--data={kibibytes << 10}"]
        result = harness.run(*limit, built("leapfrog"), "ab", path, status=None)
        statuses.add(result.returncode)
        if result.returncode:
            assert_refused(result, "memory")
        else:
            assert "1000 of 1000 shaders" in result.stdout
    assert statuses == {0, 1}
