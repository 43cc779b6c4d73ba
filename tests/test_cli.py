# SPDX-License-Identifier: MIT
"""`ab`, `compile` and `exec` as a user meets them, with plugins too."""

import re
import shutil

from harness import (
    CASES,
    EXAMPLES,
    ROOT,
    TESTS,
    assert_refused,
    cases,
    disassemble,
    leapfrog,
    run,
    structurize,
    tool,
)

BLUR = EXAMPLES / "blur.dxil"
RAYS = EXAMPLES / "shadow-rays.dxil"
ONE_BLOCK = TESTS / "hlsl/floats.dxil"


def instructions(shader, structurizer):
    return int(
        re.search(r"^Instrs: (\d+)$", leapfrog("ab", shader, "-s", structurizer).stdout, re.M)[1]
    )


def test_ab_adds_up_its_shaders(folder):
    shaders = sorted(EXAMPLES.glob("*.dxil"))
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


def test_ab_counts_what_the_listing_shows(folder):
    isa = leapfrog("compile", RAYS, "--emit", "isa", "-o", "-").stdout
    listed = re.findall(r"^\t(\w+).* ; [0-9a-f]{8}", isa, re.M)
    # What the assembler adds around a loop is not counted.
    padding = listed.count("s_nop") + listed.count("s_inst_prefetch")
    assert len(listed) - padding <= instructions(RAYS, "levels") <= len(listed)


@cases(["gfx1201", "polaris10"])
def test_ab_on_other_chips(folder, gpu):
    report = leapfrog("ab", EXAMPLES, "--gpu", gpu).stdout
    assert f"on {gpu}: 4 of 4" in report
    assert report.split("\n", 1)[1] != leapfrog("ab", EXAMPLES).stdout.split("\n", 1)[1]


def test_ab_takes_every_test_shader(folder):
    shaders = [path for path in TESTS.glob("hlsl/*.dxil") if "refused" not in path.name]
    assert f"{len(shaders)} of {len(shaders)} shaders compiled" in leapfrog("ab", *shaders).stdout


def test_ab_against_the_source(folder):
    report = leapfrog("ab", CASES / "programs/p0003.spv", "-s", "source,mesa,levels").stdout
    assert re.findall(r"^(.*) on navi21", report, re.M) == ["source -> mesa", "source -> levels"]
    assert report.count("Totals from 1 (100.00% of 1)") == 2


def test_ab_goes_on_after_bad_inputs(folder):
    (folder / "deeper").mkdir()
    shutil.copy(BLUR, folder / "deeper/no extension")
    (folder / "a-short.dxil").write_bytes(BLUR.read_bytes()[:500])
    (folder / "notes.txt").write_text("not a shader")

    result = leapfrog("ab", ".", "missing.dxil", status=1, cwd=folder)
    assert "1 of 3 shaders compiled" in result.stdout
    short, missing = result.stderr.splitlines()
    assert short.startswith("./a-short.dxil: the file ends at byte 500")
    assert missing.startswith("missing.dxil: cannot open")


@cases(
    [
        ("crash", "the driver crashed (Aborted)"),
        ("hang", "the driver took more than 2 s"),
        ("plan", "the edge from block 0 to block"),
        ("refusal", "gave up: too many blocks"),
    ]
)
def test_ab_goes_on_after_the_driver_fails(folder, fault, cause):
    words = ["ab", RAYS, ONE_BLOCK, "-j1", "--timeout=2", "-s", f"levels,{tool(fault + '.so')}"]
    result = leapfrog(*words, status=1)
    assert "1 of 2 shaders compiled" in result.stdout
    assert_refused(result, f"{RAYS}: with {tool(fault)}.so, ", cause)


def test_ab_on_an_empty_folder(folder):
    assert_refused(leapfrog("ab", folder, status=1), "has no DXIL or SPIR-V")


def test_compile_gives_the_same_bytes_each_time(folder):
    first = structurize(folder, RAYS).read_bytes()
    assert structurize(folder, RAYS).read_bytes() == first


@cases([("nir", "loop {"), ("isa", "s_endpgm"), ("dot", 'label="loop"')])
def test_compile_emits(folder, form, sign):
    assert sign in leapfrog("compile", RAYS, "--emit", form, "-o", "-").stdout


def test_unstructured_output_has_no_merges(folder):
    leapfrog("compile", RAYS, "--emit", "unstructured", "-o", folder / "out")
    text = disassemble(folder / "out")
    assert 'OpExtension "SPV_FROG_unstructured_control_flow"' in text
    assert "OpBranchConditional" in text and "Merge" not in text


def bindings(folder, *options):
    text = disassemble(structurize(folder, TESTS / "hlsl/buffers.dxil", "levels", *options))
    found = re.findall(r"OpDecorate %(\w+) DescriptorSet (\d+)\nOpDecorate %\1 Binding (\d+)", text)
    return {(name[:2], int(space), int(binding)) for name, space, binding in found}


def test_default_bindings(folder):
    assert bindings(folder) == {
        *[("b0", 0, 0), ("t0", 0, 1), ("u0", 0, 2), ("t1", 0, 6), ("u1", 0, 7), ("u1", 0, 9)],
        *[("t2", 0, 11), ("u2", 0, 12), ("t5", 1000, 26)],
    }


def test_shifted_bindings(folder):
    assert bindings(folder, "--shift", "t=10", "--shift", "u=20", "--shift", "counter=30") == {
        *[("b0", 0, 0), ("t0", 0, 10), ("t1", 0, 11), ("t2", 0, 12), ("t5", 1000, 15)],
        *[("u0", 0, 20), ("u1", 0, 21), ("u2", 0, 22), ("u1", 0, 31)],
    }
    assert_refused(
        leapfrog("compile", BLUR, "--shift", "t=10", "-o", "-", status=1), "u0 and b0 one binding"
    )


def test_exec_sets_the_documented_variables(folder):
    lines = leapfrog(
        "exec", "-s", "mesa", "--all", "--gpu", "navi31", "--", "env"
    ).stdout.splitlines()
    assert {
        "MESA_SPIRV_STRUCTURIZER=mesa",
        "MESA_SPIRV_FORCE_UNSTRUCTURED=true",
        "AMDGPU_GPU_ID=navi31",
    } <= set(lines)
    assert any(re.fullmatch(r"VK_DRIVER_FILES=/.*radeon_icd.*json", line) for line in lines)


def test_exec_passes_the_status_on(folder):
    assert leapfrog("exec", "--cpu", "sh", "-c", "exit 7", status=None).returncode == 7
    assert_refused(leapfrog("exec", "--cpu", "--", folder / "missing", status=1), "cannot run")


def test_a_plugin_needs_only_its_header(folder):
    (folder / "leapfrog").mkdir()
    shutil.copy(ROOT / "include/leapfrog/plugin.h", folder / "leapfrog")
    run("cc", "-shared", "-fPIC", "-I.", EXAMPLES / "plugin/sweep.c", "-o", "my.so", cwd=folder)
    assert (
        "levels -> ./my.so on navi21: 1 of 1"
        in leapfrog("ab", RAYS, "-s", "levels,./my.so", cwd=folder).stdout
    )


@cases(
    [("compile", BLUR, "-o-"), ("ab", BLUR, "-j1"), ("exec", "--", "true")],
    [
        ("missing.so", "No such file"),
        ("version.so", "version 99 of the plugin ABI"),
        ("runner", "cannot load"),
    ],
)
def test_a_plugin_that_does_not_load(folder, command, first, second, plugin, cause):
    assert_refused(leapfrog(command, "-s", tool(plugin), first, second, status=1), cause)


def test_compile_survives_a_crashing_plugin(folder):
    assert_refused(
        leapfrog("compile", BLUR, "-s", tool("crash.so"), "-o", folder / "out", status=1), "crashed"
    )
    assert not list(folder.iterdir())


@cases(
    [
        "",
        "jump",
        "ab",
        "ab x -s",
        "ab x -s mesa,",
        "ab x -s level",
        "ab x --gpu navi99",
        "ab x -j 0",
        "compile x",
        "compile x y -o z",
        "compile x -o y --emit pdf",
        "compile x -o y --shift q=1",
        "compile x -o y --fast",
        "exec",
        "exec --cpu --gpu navi21 true",
        "fuzz --count many",
        "reduce",
    ]
)
def test_wrong_usage(folder, line):
    result = leapfrog(*line.split(), status=2, cwd=folder)
    assert "--help" in result.stderr and not result.stdout


@cases(["ab", "compile", "exec", "fuzz", "reduce"], ["-h", "--help"])
def test_help(folder, command, option):
    assert leapfrog(command, option).stdout.startswith(f"Usage: leapfrog {command} ")


def test_compile_keeps_its_input(folder):
    shutil.copy(BLUR, folder / "blur")
    leapfrog("compile", "blur", "-o", "./blur", status=2, cwd=folder)
    assert (folder / "blur").read_bytes() == BLUR.read_bytes()
