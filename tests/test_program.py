# SPDX-License-Identifier: MIT
"""`ab --program`, and the layer's timing. Where a figure is checked, the times are made up."""

import json
import math
import re
import sys
from pathlib import Path

from harness import (
    CASES,
    ODD_NAMES,
    built,
    cases,
    glsl,
    leapfrog,
    pack,
    skip_if_sanitized,
    tool,
)
from vulkan_layer import ON_STOCK, VALIDATED, through_layer

SHADERS = [CASES / "programs/p0008.spv", CASES / "programs/p0003.spv"]
QUIET = {"LSAN_OPTIONS": "detect_leaks=0"}


def frames(how, count=6, shaders=SHADERS):
    return [built("bench/frames"), how, count, 4, CASES / "input.bin", *shaders]


def timing(folder, pipelines):
    return {
        **VALIDATED,
        "LEAPFROG_LAYER_TIMES": str(folder / "times"),
        "LEAPFROG_LAYER_PIPELINES": str(pipelines),
    }


def read_times(folder):
    """By their first word: the other words of the lines."""
    (file,) = folder.glob("times/*")
    lines = {}
    for word, *rest in map(str.split, file.read_text().splitlines()):
        lines.setdefault(word, []).append(rest)
    return lines


@cases(["anew", "again", "secondary", "abruptly"], [0, 1])
def test_each_submission_and_dispatch_is_timed(folder, how, pipelines):
    through_layer(["--all", "--dump", folder / "dump"], *frames(how), env=timing(folder, pipelines))
    lines = read_times(folder)
    assert sorted(int(number) for number, _, _ in lines["batch"]) == [*range(6)]
    assert all(int(time) > 0 for *_, time in lines["batch"]) and "untimed" not in lines
    assert len(lines["structurized"]) == 2

    assert (
        sorted(row[:2] for row in lines.get("ran", []))
        == ([["0", "1"]] * 6 + [["1", "1"]] * 6) * pipelines
    )
    if pipelines:
        assert (
            0
            < sum(int(row[2]) for row in lines["ran"])
            <= sum(int(row[2]) for row in lines["batch"])
        )
        for (_, shaders), (_, name), path in zip(
            lines["pipeline"], lines["name"], SHADERS, strict=True
        ):
            (dumped,) = folder.glob(f"dump/{shaders.removeprefix('cs:')}*")
            assert (name, dumped.read_bytes()) == (path.name, path.read_bytes())


@cases([("twice", 12, 24, 0), ("nested", 6, 0, 1)])
def test_what_runs_twice_in_a_batch(folder, how, batches, commands, unmarked):
    through_layer([], *frames(how), env=timing(folder, 1))
    lines = read_times(folder)
    assert [len(lines.get(word, [])) for word in ("batch", "ran", "unmarked")] == [
        batches,
        commands,
        unmarked,
    ]


def test_a_program_that_its_launcher_leaves_behind(folder):
    launcher = ["sh", "-c", '(sleep 0.3; exec "$@") & exit', "sh"]
    _, document = contest(
        folder, "-s", "levels", "--repeat", 2, "--skip", 0, "--", *launcher, *frames("anew")
    )
    assert [len(run["times"]) for run in document["sides"][0]["runs"]] == [6, 6]


def test_a_draw_with_several_views(folder):
    vertex = glsl(folder, "vert", "void main() { gl_Position = vec4(gl_VertexIndex, 0, 0, 1); }")
    pixel = glsl(folder, "frag", "layout(location = 0) out vec4 o; void main() { o = vec4(1); }")
    (folder / "target").write_bytes(pack("f", [0] * 128))
    resources = ["views=3", f"target=image:109:5:4:4:1:2:1:{folder}/target"]
    through_layer(
        [], tool("runner"), "draw", f"{vertex},{pixel}", 3, *resources, env=timing(folder, 1)
    )

    lines = read_times(folder)
    assert [[word[:3] for word in row[1:]] for row in lines["pipeline"]] == [["vs:", "fs:"]]
    assert [row[:2] for row in lines["ran"]] == [["0", "1"]]


def test_a_shader_object(folder):
    files = [SHADERS[0], SHADERS[0], CASES / "input.bin", folder / "output"]
    env = {key: value for key, value in timing(folder, 1).items() if key.startswith("LEAPFROG")}
    through_layer(["--cpu"], tool("ways"), "object", *files, env=env)
    lines = read_times(folder)
    assert re.fullmatch("cs:[0-9a-f]{12}", lines["pipeline"][0][1]) and len(lines["ran"]) == 1


def contest(folder, *words, **options):
    """Returns the result, and the JSON."""
    result = leapfrog(
        "ab",
        "--program",
        "--json",
        folder / "out.json",
        *words,
        env={**ON_STOCK, **QUIET},
        **options,
    )
    document = json.loads((folder / "out.json").read_text())
    assert (document["format"], document["version"]) == ("leapfrog-program", 1)
    return result, document


def test_a_real_program(folder):
    words = ["-s", "source,dispatch", "--repeat", 2, "--skip", 2, "--pipelines"]
    result, document = contest(folder, *words, "--", *frames("anew"))
    assert document["unit"] == "submission" and "llvmpipe" in result.stdout and not result.stderr
    for side, count in zip(document["sides"], [0, 2], strict=True):
        assert [(len(run["times"]), run["structurized"]) for run in side["runs"]] == [
            (4, count)
        ] * 2
        assert side["time"]["low"] <= side["time"]["value"] <= side["time"]["high"]
        assert side["cost"]["cpu"] > 0 and side["cost"]["pipelines"] > 0

    (comparison,) = document["comparisons"]
    assert sorted(row["name"] for row in comparison["pipelines"]) == sorted(s.name for s in SHADERS)


def test_the_frames_of_vkcube(folder, display):
    skip_if_sanitized("the layer needs their runtime in the program")
    words = [
        "--env",
        f"DISPLAY={display}",
        "-s",
        "levels",
        "--repeat",
        1,
        "--",
        "vkcube",
        "--c",
        30,
    ]
    _, document = contest(folder, *words)
    (run,) = document["sides"][0]["runs"]
    assert (document["unit"], run["skipped"], len(run["times"])) == ("frame", 10, 20)


# It writes what the layer would. A frame takes SCALE times 1,000 ns and the number of the run.
MADE_UP = """
import os, sys
from pathlib import Path
scale, side = float(os.environ["SCALE"]), Path(sys.argv[1], os.environ["SIDE"])
run = len(side.read_text()) if side.exists() else 0
marks = "LEAPFROG_LAYER_PIPELINES" in os.environ
side.write_text("x" * (run + (not marks)))
with Path(sys.argv[1], "order").open("a") as order:
    order.write(side.name)

lines = ["leapfrog-times 1", "device <GPU>", "structurized", "empty 7"]
lines += ["pipeline 0 cs:a", "pipeline 1 cs:b", "pipeline 2 cs:c", "name 1 " + sys.argv[2]] * marks
for frame in range(30):
    time = 10**6 if frame < 10 else round(scale * (1000 + run * scale)) * (1 + marks)
    lines += [f"batch {2 * frame} {frame} 100", f"batch {2 * frame + 1} {frame} {time - 100}"]
    lines += ["ran 0 3 50", f"ran 1 1 {scale * 400:.0f}", f"ran 2 1 {200 / scale:.0f}"] * marks
    lines += [f"cost {2 * frame} {frame} 33", "present"]
Path(os.environ["LEAPFROG_LAYER_TIMES"], "a.times").write_text("\\n".join([*lines, "batch 9"]))
Path(os.environ["LEAPFROG_LAYER_TIMES"], "b.times").write_text("leapfrog-times 1\\nbatch 0 0 5\\n")
"""


def made_up(folder, scale, *words, name="blur", label="b", **options):
    sides = ["--side", "a", "--env", "SIDE=a", "--env", "SCALE=1"]
    sides += ["--side", label, "--env", "SIDE=b", "--env", f"SCALE={scale}"]
    command = [sys.executable, "-c", MADE_UP, folder, name]
    return contest(folder, *sides, "--repeat", 3, *words, "--", *command, **options)


def test_the_figures(folder):
    result, document = made_up(folder, 2)
    assert (folder / "order").read_text() == "abbaab"
    assert [run["times"] for run in document["sides"][1]["runs"]] == [
        [t] * 20 for t in (2000, 2004, 2008)
    ]
    assert document["sides"][0]["cost"] == {"cpu": 33, "gpu": 14}

    logs = [math.log(b / a) for a, b in [(1000, 2000), (1001, 2004), (1002, 2008)]]
    mean = sum(logs) / 3
    margin = 4.303 * math.sqrt(sum((x - mean) ** 2 for x in logs) / 2 / 3)
    (comparison,) = document["comparisons"]
    for key, value in {"value": mean, "low": mean - margin, "high": mean + margin}.items():
        assert math.isclose(comparison["ratio"][key], math.exp(value), rel_tol=1e-5)
    assert comparison["verdict"] == "slower" and "so b is slower than a" in result.stdout


@cases([(0.5, "b is faster than a", 0), (1, "no difference was found", 0), (2, "b is slower", 1)])
def test_verdicts_and_thresholds(folder, scale, verdict, status):
    result, _ = made_up(folder, scale, "--threshold", 5, status=status)
    assert verdict in result.stdout and ("the threshold is 5%" in result.stderr) == bool(status)


def test_pipelines_are_ranked(folder):
    result, document = made_up(folder, 2, "--pipelines", "--html", folder / "page.html")
    rows = [
        (r["shaders"], r["commands"], round(r["change"]["value"]))
        for r in document["comparisons"][0]["pipelines"]
    ]
    assert rows == [("cs:b", 1, 400), ("cs:a", 3, 0), ("cs:c", 1, -100)]
    assert math.isclose(document["sides"][0]["cost"]["pipelines"], 2, rel_tol=0.01)
    assert re.search(
        r"lost the most.*\n  blur, cs:b: 0.40 us -> 0.80 us.*\n.*gained the most.*\n  cs:c",
        result.stdout,
    )
    assert re.findall("cs:.", (folder / "page.html").read_text().partition("<h2>Pipelines")[2]) == [
        "cs:b",
        "cs:a",
        "cs:c",
    ]


@cases([name.replace("\n", "") for name in ODD_NAMES])
def test_names_stay_text(folder, name):
    words = ["--pipelines", "--html", folder / "page.html"]
    _, document = made_up(folder, 2, *words, name=name, label=name)
    assert (
        document["comparisons"][0]["pipelines"][0]["name"] == document["sides"][1]["label"] == name
    )
    assert not re.search("<script|<img|<!--|<GPU", (folder / "page.html").read_text())


@cases(
    [
        ("echo out of memory; exit 3", "exited with status 3", "  out of memory"),
        ("kill -SEGV $$", "crashed: Segmentation fault", ""),
        ('setsid sleep 600 & echo $! >"$0"/pid; wait', "hung: it was still running after 3 s", ""),
        ("exit", "made no Vulkan device", ""),
    ]
)
def test_a_side_that_fails_is_called_that(folder, script, cause, output):
    wrapper = ["sh", "-c", f'if [ "$SIDE" ]; then {script}; fi; exec "$@"', folder]
    words = ["--side", "bad", "--env", "SIDE=1", "--side", "good", "--repeat", 2, "--timeout", 3]
    command = ["env", "SIDE=a", "SCALE=1", sys.executable, "-c", MADE_UP, folder, ""]
    result, document = contest(folder, *words, "--", *wrapper, *command, status=1)

    bad, good = document["sides"]
    assert cause in bad["failure"]["cause"] and bad["failure"]["hung"] == ("hung" in cause)
    assert len(good["runs"]) == 2 and not document["comparisons"] and "time" not in bad
    assert f"with bad, the program {cause}" in result.stderr and output in result.stderr
    for file in folder.glob("pid"):
        status = Path("/proc", file.read_text().strip(), "status")
        assert not status.exists() or "zombie" in status.read_text()


def test_a_run_without_results_keeps_the_old_file(folder):
    made_up(folder, 2)
    old = (folder / "out.json").read_text()
    result, _ = made_up(folder, 2, "--skip", 30, status=1)
    assert (
        "--skip leaves out all of them" in result.stderr
        and (folder / "out.json").read_text() == old
    )


@cases(
    [
        ([], "name a program"),
        (["--csv", "x", "--", "true"], "--csv"),
        (["--side", "a", "-s", "levels,dispatch", "--", "true"], "one structurizer"),
        (["--env", "LEAPFROG_LAYER_ALL=1", "--", "true"], "cannot steer the layer"),
        (["--threshold", "Instrs=1", "--", "true"], "is for GPUTime"),
    ]
)
def test_usage(folder, words, cause):
    assert cause in leapfrog("ab", "--program", *words, status=2).stderr
