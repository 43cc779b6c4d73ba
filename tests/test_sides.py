# SPDX-License-Identifier: MIT
"""`ab` compares environments, chips, drivers, trees and inputs, and says what each side was."""

import csv
import json
import shutil
from pathlib import Path

from harness import (
    BLUR,
    CASES,
    EXAMPLES,
    RAYS,
    ab,
    assert_refused,
    cases,
    leapfrog,
    structurize,
    tool,
)

PROGRAM = CASES / "programs/p0003.spv"
NOOPT = "ACO_DEBUG=noopt"
RUN = ["--run", "--cpu", "--buffer", CASES / "input.bin", "--buffer", "zeros:4096", "--repeat", 2]


def code(run, side, item=0):
    """All that the driver says, but for the hash of its key."""
    rows = run["items"][item]["results"][side]["executables"]
    return [{key: value for key, value in row.items() if key != "DriverHash"} for row in rows]


def own_manifest(*options):
    result = leapfrog(
        "exec", *(options or ["--gpu", "navi21"]), "--", "printenv", "VK_DRIVER_FILES"
    )
    return Path(result.stdout.strip().split(":")[0])


def stock_driver(folder):
    """A copy of our RADV that does not say that it takes the extension."""
    manifest = json.loads(own_manifest().read_text())
    library = own_manifest().parent / manifest["ICD"]["library_path"]
    content = library.read_bytes()
    assert b"_control_flow=%s" in content
    (folder / library.name).write_bytes(content.replace(b"_control_flow=%s", b"_control_flaw=%s"))
    manifest["ICD"]["library_path"] = f"./{library.name}"
    (folder / "stock.json").write_text(json.dumps(manifest))
    return folder / "stock.json"


def test_an_environment_belongs_to_its_side(folder):
    run = ab(RAYS, "-s", "levels", "--side", "a", "--side", "b", "--env", NOOPT, "--side", "c")
    inherited = ab(RAYS, "-s", "levels", env={"ACO_DEBUG": "noopt", "SECRET": "1"})

    assert code(run, 0) == code(run, 2) == code(ab(RAYS, "-s", "levels"), 0) != code(run, 1)
    assert code(run, 1) == code(inherited, 0)
    assert [NOOPT in side["environment"] for side in run["sides"]] == [False, True, False]
    assert inherited["sides"][0]["environment"] == run["sides"][1]["environment"]
    assert inherited["sides"][0]["key"] == run["sides"][1]["key"] != run["sides"][0]["key"]
    assert [(c["before"], c["after"]) for c in run["comparisons"]] == [(0, 1), (0, 2)]


def test_a_side_overrides_what_comes_before_it(folder):
    run = ab(RAYS, "--env", NOOPT, "--side", "a", "--side", "b", "--env", "ACO_DEBUG=")
    assert code(run, 1) == code(ab(RAYS, "--side", "plain"), 0) != code(run, 0)


def test_the_report_says_what_each_side_was(folder):
    words = [RAYS, "--side", "a", "--side", "b", "-s", "levels", "--env", NOOPT]
    report = leapfrog("ab", *words, "--json", folder / "run").stdout
    driver = ab(folder / "run")["sides"][0]["driver"]
    headline, first, second = report.splitlines()[:3]

    assert headline == "a -> b on navi21: 1 of 1 shaders compiled"
    assert driver["name"] == "radv" and f"Mesa {driver['version']}" in driver["info"]
    for line in first, second:
        assert f"radv {driver['version']}" in line
        assert f"build {driver['build']}, with assertions" in line
    assert "-s auto" in first and NOOPT not in first and f"-s levels; {NOOPT}" in second
    assert leapfrog("ab", folder / "run").stdout == report


def test_sides_that_are_the_same_get_a_warning(folder):
    assert "a and b differ in nothing" in leapfrog("ab", BLUR, "--side", "a", "--side", "b").stderr


def test_a_side_without_a_structurizer_takes_anything(folder):
    run = ab(PROGRAM, RAYS, "--side", "any")
    assert code(run, 0) == code(ab(PROGRAM, "-s", "source"), 0)
    assert code(run, 0, 1) == code(ab(structurize(folder, RAYS), "-s", "source"), 0)


def test_two_chips(folder):
    words = [RAYS, "-s", "levels", "--side", "old", "--side", "new", "--gpu", "gfx1201"]
    assert leapfrog("ab", *words).stdout.startswith("old on navi21 -> new on gfx1201: 1 of 1")
    assert code(ab(*words), 1) == code(ab(RAYS, "-s", "levels", "--gpu", "gfx1201"), 0)


def test_the_sides_are_compared_under_each_of_a_list(folder):
    sides = ["--side", "a", "--side", "b", "--env", NOOPT]
    run = ab(BLUR, "-s", "mesa,levels", "--gpu", "navi21,gfx1201", *sides)
    names = [f"{side['label']} {side['gpu']}" for side in run["sides"]]
    assert [(names[c["before"]], names[c["after"]]) for c in run["comparisons"]] == [
        (f"a/{name} {gpu}", f"b/{name} {gpu}")
        for gpu in ("navi21", "gfx1201")
        for name in ("mesa", "levels")
    ]


@cases(
    [
        ("X --side a --side a", "two sides are called a"),
        ("X --side --env A=1", "takes a label first"),
        ("X --side a -s mesa,levels", "give the list before the first --side"),
        ("X --gpu navi21,navi31 --side a --gpu vangogh", "has its own --gpu"),
        ("X --env ACO_DEBUG", "NAME=VALUE"),
        ("X --env MESA_SPIRV_STRUCTURIZER=levels", "use -s"),
        ("X --env LEAPFROG_MESA=tree", "use --mesa"),
        ("X --mesa a --driver b", "one driver"),
        ("--side a --input X --side b", "the side b has none"),
        ("--side a --input X X --side b --input X", "no side takes"),
        ("X --listings", "needs --db"),
    ]
)
def test_sides_that_make_no_sense(folder, line, cause):
    words = [BLUR if word == "X" else word for word in line.split()]
    assert cause in leapfrog("ab", *words, status=2).stderr


@cases(["mesa", "levels"])
def test_a_driver_without_the_extension_gets_structured_code(folder, structurizer):
    words = [RAYS, "-s", structurizer, "--side", "ours", "--side", "stock"]
    manifest = stock_driver(folder)
    report = leapfrog("ab", *words, "--driver", manifest, "--json", folder / "run").stdout
    run = ab(folder / "run")

    assert code(run, 1) == code(ab(structurize(folder, RAYS, structurizer), "-s", "source"), 0)
    assert [side["structurized_first"] for side in run["sides"]] == [False, True]
    assert run["sides"][0]["driver"]["build"] != run["sides"][1]["driver"]["build"]
    assert f"from {manifest}" in report and "structurized to SPIR-V first" in report
    assert "Selectors" not in report


def test_a_manifest_of_a_driver_with_the_extension(folder):
    run = ab(RAYS, "-s", "levels", "--env", f"VK_DRIVER_FILES={own_manifest()}")
    assert run["sides"][0]["driver"]["manifest"] == str(own_manifest())
    assert code(run, 0) == code(ab(RAYS, "-s", "levels"), 0)
    assert not run["sides"][0]["structurized_first"]


def test_the_loader_s_variable_is_not_ignored_in_silence(folder):
    result = leapfrog("ab", BLUR, env={"VK_DRIVER_FILES": "other.json"})
    assert "VK_DRIVER_FILES is ignored" in result.stderr and "--driver" in result.stderr


def test_drivers_that_cannot_be_sides(folder):
    (folder / "broken.json").write_text("{}")
    for manifest, cause in [
        (own_manifest("--cpu"), "lacks VK_KHR_pipeline_executable_properties"),
        (folder / "missing.json", "cannot read the driver's manifest"),
        (folder / "broken.json", "with mesa: "),
    ]:
        assert_refused(leapfrog("ab", BLUR, "--driver", manifest, status=1), cause)


def test_a_tree_is_patched_only_for_a_side_that_needs_it(folder):
    builder = folder / "builder"
    builder.write_text(f'#!/bin/sh\necho "$@" >>{folder}/log\necho {own_manifest().parents[3]}\n')
    builder.chmod(0o755)
    sides = ["--side", "a", "--side", "b", "-s", "source", "--side", "c", "-s", "levels"]
    words = [PROGRAM, "--mesa", folder, "--gpu", "navi21,gfx1201", *sides]
    run = ab(*words, env={"LEAPFROG_TREE_BUILDER": str(builder)})

    assert (folder / "log").read_text() == f"{folder} radv plain\n{folder} radv patched\n"
    assert {side["driver"]["tree"] for side in run["sides"]} == {str(folder)}


def test_turnip_has_its_own_statistics(folder):
    words = [EXAMPLES / "skinning.dxil", "--gpu", "a630", "-s", "levels,dispatch"]
    run = ab(*words, "--csv", folder, "--threshold", "NOPs=999", "--html", folder / "page")
    totals = run["comparisons"][0]["totals"]

    assert "turnip" in run["sides"][0]["driver"]["name"]
    assert totals["Instrs"]["before"] < totals["Instrs"]["after"]
    assert 0 < totals["NOPs"]["before"] < totals["Instrs"]["before"]
    assert "VGPRs" not in code(run, 0)[0]
    rows = list(csv.DictReader((folder / "levels.csv").read_text().splitlines()))
    assert sum(int(row["Instruction Count"]) for row in rows) == totals["Instrs"]["before"]
    assert 'id="details-0-1"' in (folder / "page").read_text()


def test_what_only_one_driver_reports_is_not_compared(folder):
    waves = EXAMPLES / "materials.dxil"
    result = leapfrog("ab", BLUR, waves, "--side", "amd", "--side", "adreno", "--gpu", "a630")
    assert "1 of 2 shaders" in result.stdout and "\nVGPRs: " not in result.stdout
    assert "Not compared, as only amd has them: SGPRs, VGPRs" in result.stdout
    assert f"left out {waves} with adreno, as the device lacks subgroup" in result.stderr


def make_dumps(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, folder / name)
    return ["--side", "a", "--input", "a", "--side", "b", "--input", "b/"]


def test_inputs_pair_by_name(folder):
    files = {
        "a/game/x.cs.dxil": BLUR,
        "b/game/x.cs.spv": PROGRAM,
        "a/x.cs.dxil": RAYS,
        "b/x.cs.dxil": BLUR,
        "b/x.ps.dxil": RAYS,
    }
    sides = make_dumps(folder, files)
    result = leapfrog("ab", *sides, "--json", "run", cwd=folder)
    run, alone = ab(folder / "run"), ab(BLUR, PROGRAM, RAYS, "--side", "any")
    blur, program, rays = (code(alone, 0, item) for item in range(3))

    assert "2 of 3 shaders" in result.stdout
    assert "left out b/x.ps.dxil with a, as its input has no file" in result.stderr
    assert [[code(run, side, item) for side in (0, 1)] for item in (0, 1)] == [
        [blur, program],
        [rays, blur],
    ]
    assert run["items"][0]["results"][1]["file"] == "b/game/x.cs.spv"
    assert leapfrog("ab", "run", cwd=folder).stdout == result.stdout


def test_namesakes_keep_their_suffixes(folder):
    sides = make_dumps(folder, {"a/x.dxil": RAYS, "a/x.spv": PROGRAM, "b/x.spv": PROGRAM})
    (comparison,) = ab(*sides, cwd=folder)["comparisons"]
    assert (comparison["items"], comparison["affected"]) == (1, 0)


def test_one_file_on_each_side_is_a_pair(folder):
    result = leapfrog("ab", BLUR, "--side", "a", "--side", "b", "--input", RAYS)
    assert "1 of 1 shaders" in result.stdout and "Instrs hurt: 1" in result.stdout


def test_inputs_that_do_not_pair_fail(folder):
    sides = make_dumps(folder, {"a/x.dxil": BLUR, "b/y.dxil": BLUR})
    assert "nothing is left to compare" in leapfrog("ab", *sides, status=1, cwd=folder).stderr


def test_a_bad_file_is_its_own_side_s_failure(folder):
    sides = make_dumps(folder, {"a/x.dxil": BLUR, "b/x.spv": CASES / "input.bin"})
    assert_refused(leapfrog("ab", *sides, status=1, cwd=folder), "b/x.spv: with b, the file is")


def test_pairs_stay_together_in_shards(folder):
    sides = make_dumps(folder, {f"{s}/{i}.dxil": BLUR for s in "ab" for i in range(6)})
    for k in "12":
        leapfrog("ab", *sides, "--shard", f"{k}/2", "--json", k, cwd=folder)
    assert "6 of 6 shaders" in leapfrog("ab", "1", "2", cwd=folder).stdout


def test_sides_on_a_device_must_agree(folder):
    other = CASES / "programs/p0004.spv"
    sides = ["--side", "a", "--side", "b", "--env", "LP_NUM_THREADS=1", "--side", "c"]
    run = ab(PROGRAM, *RUN, *sides, "--input", other, status=1)
    results = run["items"][0]["results"]

    assert all(result["GPUTime"] > 0 for result in results)
    assert ["dispute" in result for result in results] == [False, False, True]
    assert "from that of a" in results[2]["dispute"]
    assert run["sides"][0]["driver"]["name"] == "llvmpipe"


def test_two_plugins_with_one_name_are_two_sides(folder):
    for name, plugin in ("a", "sweep.so"), ("b", "two_way.so"):
        (folder / name).mkdir()
        shutil.copy(tool(plugin), folder / name / "plugin.so")
    keys = {ab(BLUR, "-s", "./plugin.so", cwd=folder / name)["sides"][0]["key"] for name in "ab"}
    assert len(keys) == 2


def test_llvm_s_zeros_are_no_gain(folder):
    run = ab(BLUR, "--side", "aco", "--side", "llvm", "--env", "RADV_DEBUG=llvm")
    aco, llvm = code(run, 0)[0], code(run, 1)[0]
    assert aco["Instrs"] and "Instrs" not in llvm and llvm["CodeSize"]


def test_turnip_s_code_size_is_in_bytes(folder):
    row = code(ab(BLUR, "-s", "levels", "--gpu", "a630"), 0)[0]
    assert row["CodeSize"] >= 8 * (row["Instrs"] - row["NOPs"]) // 2 and row["CodeSize"] % 128 == 0
