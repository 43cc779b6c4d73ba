# SPDX-License-Identifier: MIT
"""Each command asks for the drivers that it needs, and for no other."""

import re
from pathlib import Path

from harness import BLUR, CASES, EXAMPLES, assert_refused, cases, leapfrog

# It links one driver's files into an empty folder. What it prints from a worker is not shown.
BUILDER = """#!/bin/sh -e
echo "building $1" >&2
case $1 in radv) manifest=radeon ;; lavapipe) manifest=lvp ;; turnip) manifest=freedreno ;; esac
cd "$LEAPFROG_DRIVER_DIR"
mkdir -p share/vulkan/icd.d
ln -sf "$BUILT/lib" .
ln -sf "$BUILT/share/drirc.d" share
ln -sf "$BUILT"/share/vulkan/icd.d/$manifest* share/vulkan/icd.d
"""

WORDS = {
    "BLUR": [BLUR],
    "TILES": [EXAMPLES / f"renderer/tiles-{stage}.dxil" for stage in ("vertex", "pixel")],
    "WORKLOAD": [CASES / "programs/p0000.dxil", "--cpu", "--buffer", CASES / "input.bin"]
    + ["--buffer", "zeros:4096"],
}


def without_drivers(folder, line, builder="", **options):
    manifests = leapfrog("exec", "--cpu", "--", "printenv", "VK_DRIVER_FILES").stdout
    (folder / "drivers").mkdir()
    env = {"LEAPFROG_DRIVER_DIR": str(folder / "drivers"), "LEAPFROG_DRIVER_BUILDER": ""}
    if builder:
        (folder / "builder").write_text(builder)
        (folder / "builder").chmod(0o755)
        env["LEAPFROG_DRIVER_BUILDER"] = str(folder / "builder")
        env["BUILT"] = str(Path(manifests.split(":")[0]).parents[3])
    words = [part for word in line.split() for part in WORDS.get(word, [word])]
    return leapfrog(*words, env=env, cwd=folder, **options)


@cases(
    [
        ("--help", ""),
        ("ab --help", ""),
        ("info BLUR", ""),
        ("compile BLUR -o out", ""),
        ("compile BLUR -o out --emit dot", ""),
        ("compile BLUR -o out --emit unstructured -s mesa", ""),
        ("pipeline TILES -o out", ""),
        ("fuzz --count 2", ""),
        ("compile BLUR -o out -s mesa", "radv"),
        ("compile BLUR -o out -s mesa --emit dot", "radv"),
        ("compile BLUR -o out --emit nir", "radv"),
        ("compile BLUR -o out --emit isa", "radv"),
        ("pipeline TILES -o out -s mesa", "radv"),
        ("fuzz --count 2 --kind reducible -s mesa", "radv"),
        ("ab BLUR --html out", "radv"),
        ("exec --gpu navi21 -- true", "radv"),
        ("exec --gpu a630 -- true", "turnip"),
        ("compile BLUR -o out --emit isa --gpu a750", "turnip"),
        ("exec --cpu -s mesa -- true", "lavapipe"),
        ("fuzz --count 2 --cpu", "lavapipe"),
        ("run WORKLOAD", "lavapipe"),
        ("run WORKLOAD -s mesa", "radv lavapipe"),
        ("ab WORKLOAD --run -s levels,dispatch", "lavapipe"),
        ("ab WORKLOAD --run", "radv lavapipe"),
    ]
)
def test_what_is_built(folder, line, drivers):
    said = without_drivers(folder, line, BUILDER).stderr
    assert sorted(re.findall(r"^building (\w+)", said, re.MULTILINE)) == sorted(drivers.split())


def test_a_saved_run_needs_no_driver(folder):
    leapfrog("ab", BLUR, "--json", folder / "run.json")
    assert "building" not in without_drivers(folder, "ab run.json", BUILDER).stderr


@cases(
    [
        ("ab BLUR", "radv"),
        ("compile BLUR -o out --emit isa", "radv"),
        ("compile BLUR -o out -s mesa", "Mesa's structurizer"),
        ("run WORKLOAD", "lavapipe"),
        ("exec --cpu -- true", "lavapipe"),
        ("exec --gpu a630 -- true", "turnip"),
    ]
)
def test_an_installed_program_names_what_is_missing(folder, line, missing):
    result = without_drivers(folder, line, status=1)
    assert_refused(result, f"this needs {missing}, but the patched Mesa in {folder}/drivers has no")


@cases([("#!/bin/sh\nexit 3", "radv, which could not be built"), ("#!/missing", "cannot run ")])
def test_a_build_that_fails_stops_the_command(folder, builder, cause):
    result = without_drivers(folder, "compile BLUR -o out --emit isa", builder, status=1)
    assert_refused(result, cause)
    assert not (folder / "out").exists()


def mock_drivers(folder, *files):
    for path in "share/drirc.d/x", *files:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).touch()
    return {"LEAPFROG_DRIVER_DIR": str(folder), "LEAPFROG_DRIVER_BUILDER": ""}


def test_exec_names_32_bit_drivers_too_and_keeps_them_up_to_date(folder):
    manifests = [f"{start}share/vulkan/icd.d/lvp_icd.json" for start in ("", "32/")]
    env = mock_drivers(folder, *manifests, "share/vulkan/icd.d/radeon_icd.json")
    (folder / "builder").write_text('#!/bin/sh\necho "building $*" >&2')
    (folder / "builder").chmod(0o755)
    env["LEAPFROG_DRIVER_BUILDER"] = str(folder / "builder")

    result = leapfrog("exec", "--cpu", "--", "printenv", "VK_DRIVER_FILES", env=env)
    assert result.stdout == f"{folder / manifests[0]}:{folder / manifests[1]}\n"
    assert result.stderr == "building lavapipe\nbuilding lavapipe --32\n"
    result = leapfrog("exec", "--", "printenv", "VK_DRIVER_FILES", env=env)
    assert ":" not in result.stdout and "--32" not in result.stderr


@cases([("assertions", "", 1), ("assertions", "0", 1), ("assertions", "1", 0), ("origin", "", 0)])
def test_exec_warns_of_assertions(folder, file, wanted, warnings):
    env = mock_drivers(folder, "share/vulkan/icd.d/lvp_icd.json", file)
    env["LEAPFROG_MESA_ASSERTS"] = wanted
    said = leapfrog("exec", "--cpu", "--", "true", env=env).stderr
    assert said.count("\n") == said.count("-Ddriver_asserts=false") == warnings
    assert_refused(leapfrog("exec", "--cpu", "--", "missing", env=env, status=1), "cannot run")
