# SPDX-License-Identifier: MIT
"""`compile` and `exec` as a user meets them, plugins, and every command's usage."""

import re
import shutil

from harness import (
    BLUR,
    EXAMPLES,
    RAYS,
    ROOT,
    TESTS,
    assert_refused,
    built,
    cases,
    disassemble,
    leapfrog,
    run,
    structurize,
    tool,
)


def test_compile_gives_the_same_bytes_each_time(folder):
    first = structurize(folder, RAYS).read_bytes()
    assert structurize(folder, RAYS).read_bytes() == first


@cases([("nir", "loop {"), ("isa", "s_endpgm"), ("dot", 'label="loop"')])
def test_compile_emits(folder, form, sign):
    assert sign in leapfrog("compile", RAYS, "--emit", form, "-o", "-").stdout


@cases(["levels", "dispatch", "mesa", "source"])
def test_a_text_graph_s_plan_has_its_own_numbers(folder, name):
    (folder / "graph").write_text("leapfrog-graph 1\n0 -> 1 2\n1 -> 1 2\n2\n")
    text = leapfrog("compile", folder / "graph", "-s", name, "--emit", "plan", "-o", "-").stdout
    assert text.startswith("graph:\n    0 -> 1 2\n    1 -> 1 2\n    2\n")
    assert sorted(re.findall(r"block (\d+)", text)) == ([] if name == "source" else list("012"))


def test_only_dxil_is_printed_as_dxil(folder):
    result = leapfrog("compile", structurize(folder, BLUR), "--emit", "dxil", "-o", "-", status=1)
    assert_refused(result, "this is not DXIL")


@cases([(BLUR, "only a vertex, domain"), (ROOT / "README.md", "not DXIL")])
def test_a_wrong_previous_stage_is_named(folder, previous, cause):
    result = leapfrog("compile", BLUR, "--previous", previous, "-o", "-", status=1)
    assert_refused(result, cause)
    assert f"{previous}: " in result.stderr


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
        "ab x -s mesa,mesa",
        "ab x --shard 3/2",
        "ab x --shard 1",
        "ab x --threshold Speed=1",
        "ab x --threshold much",
        "run",
        "run x --groups 1,2,3,4",
        "run x --buffer zeros:0",
        "compile x",
        "compile x y -o z",
        "compile x -o y --emit pdf",
        "compile x -o y --shift q=1",
        "compile x -o y --fast",
        "exec",
        "exec --cpu --gpu navi21 true",
        "fuzz --count many",
        "pipeline",
        "pipeline x --location 64",
        "pipeline x -s source",
        "reduce",
    ]
)
def test_wrong_usage(folder, line):
    result = leapfrog(*line.split(), status=2, cwd=folder)
    assert "--help" in result.stderr and not result.stdout


@cases(["ab", "compile", "exec", "fuzz", "info", "pipeline", "reduce", "run"], ["-h", "--help"])
def test_help(folder, command, option):
    assert leapfrog(command, option).stdout.startswith(f"Usage: leapfrog {command} ")


@cases(["compile blur -o", "reduce blur -o", "run blur -o", "ab blur --json", "ab . --html"])
def test_no_output_replaces_its_input(folder, line):
    shutil.copy(BLUR, folder / "blur")
    assert "would replace" in leapfrog(*line.split(), "./blur", status=2, cwd=folder).stderr
    assert (folder / "blur").read_bytes() == BLUR.read_bytes()


def test_an_output_keeps_its_mode_and_a_log_its_start(folder):
    (folder / "out").write_text("start\n")
    (folder / "out").chmod(0o600)
    script = '"$0" compile "$1" --emit dot -o /dev/stdout >>out'
    run("bash", "-c", script, built("leapfrog"), BLUR, cwd=folder)
    assert (folder / "out").read_text().startswith("start\ndigraph")
    leapfrog("compile", BLUR, "-o", folder / "out")
    assert (folder / "out").stat().st_mode & 0o777 == 0o600


@cases(["--help", "--version", "info --help"])
def test_a_full_disk_is_a_failure(folder, line):
    result = run("bash", "-c", f'"$0" {line} >/dev/full', built("leapfrog"), status=1)
    assert_refused(result, "No space left")


def test_a_name_cannot_break_the_line(folder):
    assert_refused(leapfrog("info", "a\nb\033[2J", status=1), "a?b?[2J: cannot open")


def test_a_full_disk_is_named_whatever_fails_later(folder):
    script = '"$0" ab "$1" --json new --html other >/dev/full'
    result = run("bash", "-c", script, built("leapfrog"), BLUR, status=1, cwd=folder)
    assert_refused(result, "cannot write to standard output: No space left")


@cases(["info", "ab"])
def test_what_is_named_as_a_shader_is_never_skipped(folder, command):
    shutil.copy(BLUR, folder)
    (folder / "X.DXIL").touch()
    (folder / "gone.spv").symlink_to("missing")
    (folder / "loop.Spv").symlink_to("loop.Spv")
    empty, gone, loop = leapfrog(command, ".", status=1, cwd=folder).stderr.splitlines()
    assert empty == "./X.DXIL: the file is empty"
    assert gone.startswith("./gone.spv: cannot open") and loop.startswith("./loop.Spv: cannot open")


def test_folders_that_all_link_to_one_another(folder):
    for i in range(14):
        (folder / f"{i}").mkdir()
        for k in range(14):
            (folder / f"{i}/to-{k}").symlink_to(f"../{k}")
    shutil.copy(BLUR, folder / "7")
    assert leapfrog("info", folder).stdout.count("blur.dxil") == 1


def test_a_folder_is_walked_in_order_and_once(folder):
    (folder / "b/c").mkdir(parents=True)
    for name in "z", "b/c/y", "a":
        shutil.copy(BLUR, folder / name)
    (folder / "b/notes").write_text("no shader")
    (folder / "b/c/circle").symlink_to(folder)
    (folder / "b/nowhere").symlink_to("missing")
    lines = leapfrog("info", "./", cwd=folder).stdout.splitlines()
    assert [line for line in lines if line.startswith(".")] == ["./a", "./b/c/y", "./z"]
