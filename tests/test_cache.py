# SPDX-License-Identifier: MIT
"""Switching the structurizer never gives another one's cached binary."""

import shutil

from harness import CASES, EXAMPLES, HLSL, cases, leapfrog, prepare, tool

CHOICES = [["mesa"], ["levels"], ["dispatch"]]


def compile_in_radv(shader, choice, *cache_file, env=None):
    """Returns hit or miss, the binary's statistics, and the UUID of shader objects."""
    words = ["exec", "--gpu", "navi21", "-s", *choice, "--", tool("cache"), shader, *cache_file]
    return leapfrog(*words, env=env).stdout.split()


def disk_cache(folder):
    return {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": str(folder)}


def check_apart(shader, choices, *cache_file, env):
    fresh = [compile_in_radv(shader, choice)[1:] for choice in choices]
    assert len({statistics for statistics, _ in fresh}) == len(choices), "the binaries must differ"
    assert len({uuid for _, uuid in fresh}) == len(choices)

    # The second round shows that the cache was in use.
    for outcome in ("miss", "hit"):
        for choice, expected in zip(choices, fresh):
            assert compile_in_radv(shader, choice, *cache_file, env=env) == [outcome, *expected]


@cases(["shadow-rays", "materials"])
def test_disk_cache(folder, name):
    shader = prepare(folder, EXAMPLES / f"{name}.dxil", None, "driver")
    check_apart(shader, CHOICES, env=disk_cache(folder))


@cases([("shadow-rays", ""), ("materials", ""), ("materials", "nircache")])
def test_application_cache(folder, name, perftest):
    shader = prepare(folder, EXAMPLES / f"{name}.dxil", None, "driver")
    (folder / "cache").touch()
    check_apart(shader, CHOICES, folder / "cache", env={"RADV_PERFTEST": perftest})


def test_taking_structured_modules_too(folder):
    (folder / "cache").touch()
    choices = [["mesa"], ["mesa", "--all"], ["levels", "--all"]]
    check_apart(CASES / "programs/p0003.spv", choices, folder / "cache", env={})


def test_the_content_of_a_plugin_is_the_key(folder):
    shader, plugin = CASES / "graphs/nest.spv", folder / "plugin.so"
    shutil.copy(tool("sweep.so"), plugin)

    def outcome(path):
        return compile_in_radv(shader, [path], env=disk_cache(folder))[0]

    assert [outcome(plugin), outcome(plugin), outcome(tool("sweep.so"))] == ["miss", "hit", "hit"]
    plugin.write_bytes(plugin.read_bytes() + b"\0")
    assert outcome(plugin) == "miss"


def test_lavapipe_keeps_vector_widths_apart(folder):
    def output(width, env):
        words = ["run", HLSL / "textures.dxil", "--cpu", "--fill", "random", "-o", "u0=out"]
        leapfrog(*words, cwd=folder, env={"LP_NATIVE_VECTOR_WIDTH": width, **env})
        return (folder / "out").read_bytes()

    for width in "256", "128", "256":
        assert output(width, disk_cache(folder / "cache")) == output(width, {})


@cases(["--cpu", "--gpu=navi21"])
def test_an_unknown_name_gives_no_device(folder, device):
    words = ["env", "MESA_SPIRV_STRUCTURIZER=level", tool("cache"), CASES / "graphs/nest.spv"]
    result = leapfrog("exec", device, "--", *words, status=1)
    assert "MESA_SPIRV_STRUCTURIZER=level: expected mesa, levels" in result.stderr
