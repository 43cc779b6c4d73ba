# SPDX-License-Identifier: MIT
"""The program as it is installed, with its man page and its completion."""

import os
import pty
import re
import shutil
import subprocess

from harness import (
    BLUR,
    RAYS,
    ROOT,
    built,
    cases,
    copy_source,
    leapfrog,
    read_terminal,
    run,
    skip_if_sanitized,
)

COMMANDS = ["ab", "compile", "exec", "run", "info", "pipeline", "fuzz", "reduce"]


def test_it_runs_without_its_source_and_its_cache(folder):
    skip_if_sanitized("this would only be the same again")
    source = copy_source(folder / "source")
    run("meson", "setup", "build", "--prefix=/opt/leapfrog", "--buildtype=plain", cwd=source)
    run("meson", "install", "-C", "build", "--destdir", folder / "staged", cwd=source)
    assert "1 of 1 shaders compiled" in run(source / "build/leapfrog", "ab", RAYS).stdout
    shutil.rmtree(source)

    prefix = (folder / "staged/opt/leapfrog").rename(folder / "moved[1]")
    assert "1 of 1 shaders compiled" in run(prefix / "bin/leapfrog", "ab", RAYS, cwd="/").stdout
    for name in "share/man/man1/leapfrog.1", "share/bash-completion/completions/leapfrog":
        assert (prefix / name).is_file()

    # No loader finds the drivers by itself, and they load nothing from the cache.
    assert [path.name for path in (prefix / "share/vulkan").iterdir()] == ["explicit_layer.d"]
    command = [prefix / "bin/leapfrog", "exec", "--gpu", "navi21", "--", "vulkaninfo", "--summary"]
    loaded = re.findall(r"calling init: (\S+)", run(*command, env={"LD_DEBUG": "libs"}).stderr)
    assert any("libvulkan_radeon" in path for path in loaded)
    assert all(path.startswith((str(prefix), "/lib", "/usr/lib")) for path in loaded), loaded

    command = [
        prefix / "bin/leapfrog",
        "exec",
        "--layer",
        "--cpu",
        "-s",
        "mesa",
        "--",
        "vulkaninfo",
    ]
    assert "SPV_FROG_unstructured_control_flow=mesa" in run(*command, "--summary").stdout

    # A program's RADV needs little. Listings come from another, which has LLVM.
    (radv,) = {path for path in loaded if "libvulkan_radeon" in path}
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", radv).stdout)
    assert "libc.so.6" in needed and "LLVM" not in " ".join(needed)
    for gpu in "navi21", "a630":
        words = ["compile", RAYS, "--emit", "isa", "--gpu", gpu, "-o", "-"]
        assert run(prefix / "bin/leapfrog", *words).stdout == leapfrog(*words).stdout != ""

    words = ["compile", ROOT / "tests/opencl/library.spv", "--emit", "nir", "-o", "-"]
    assert run(prefix / "bin/leapfrog", *words).stdout == leapfrog(*words).stdout != ""

    # It has all that building a user's tree takes.
    script = '. "$root/setup/setup.sh"; driver_fingerprint'
    roots = ROOT, prefix / "share/leapfrog"
    assert len({run("bash", "-c", script, env={"root": str(root)}).stdout for root in roots}) == 1
    refused = run(prefix / "share/leapfrog/setup/build-tree", folder, "radv", "plain", status=1)
    assert "is not a Mesa tree" in refused.stderr


@cases(COMMANDS)
def test_help_has_an_example_and_the_man_page_has_its_options(folder, command):
    text = leapfrog(command, "--help").stdout
    assert f"Example: leapfrog {command} " in text and f"  {command} " in leapfrog("--help").stdout

    page = run("man", "--warnings", "--nh", "-l", built("leapfrog.1"), env={"LC_ALL": "C"})
    assert not page.stderr
    section = re.search(rf"^   {command}\n(.*?)^ {{0,3}}\S", page.stdout, re.MULTILINE | re.DOTALL)[
        1
    ]
    own = text if command == "compile" else text.split("For DXIL:")[0]
    assert set(re.findall(r"--[a-z][a-z-]+", own)) <= set(re.findall(r"--[a-z][a-z-]+", section))


@cases(
    [
        ("pi", "pipeline"),
        ("compile --em", "--emit"),
        ("compile x --emit u", "unstructured"),
        ("ab -s mesa,l", "mesa,levels"),
        ("ab --gpu navi3", "navi31 navi33"),
        ("fuzz --kind i", "irreducible"),
        ("pipeline --loc", "--locations --location"),
        ("exec -- vkcube --", ""),
        ("exec -- vkcube -s m", ""),
        ("compile -s s", "source"),
        ("fuzz -s s", ""),
        ("info sh", ""),
    ]
)
def test_completion(folder, line, offers):
    script = """. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _leapfrog "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}" """
    words = [ROOT / "src/cli/completion.bash", built("leapfrog"), *line.split()]
    assert run("bash", "-c", script, "bash", *words).stdout == offers + "\n"


def on_a_terminal(*arguments, **env):
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    subprocess.run(
        [built("leapfrog"), *arguments], stdout=theirs, stderr=theirs, env=env, check=False
    )
    os.close(theirs)
    text = read_terminal(ours)
    os.close(ours)
    return text.decode()


def test_colour_is_only_for_terminals(folder):
    assert "(\033[32m-" in on_a_terminal("ab", RAYS)
    assert on_a_terminal("info", "missing").startswith("\033[1mmissing:\033[0m ")
    assert "\033" not in on_a_terminal("info", "missing", NO_COLOR="1")
    assert "\033" not in on_a_terminal("info", "missing", TERM="dumb")
    piped = leapfrog("ab", RAYS, "missing", status=1, env={"TERM": "xterm"})
    assert "\033" not in piped.stdout + piped.stderr


def test_a_dash_is_standard_input_or_output(folder):
    script = '"$0" compile - -o - --emit unstructured <"$1" | "$0" compile - -o - | "$0" info -'
    assert (
        "structured, "
        in run("bash", "-eo", "pipefail", "-c", script, built("leapfrog"), BLUR).stdout
    )
    with BLUR.open() as shader:
        assert "1 of 1" in leapfrog("ab", "-", stdin=shader).stdout
