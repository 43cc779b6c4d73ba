# SPDX-License-Identifier: MIT
"""Switching the structurizer never gives another one's cached binary."""

import shutil

from harness import CASES, EXAMPLES, HLSL, cases, leapfrog, prepare, tool

GPUS = ["navi21", "a630"]
# That Adreno lacks the wave operations of `materials`.
SHADERS = [("navi21", "shadow-rays"), ("navi21", "materials"), ("a630", "shadow-rays")]
CHOICES = [["mesa"], ["levels"], ["dispatch"]]


def compile_on(gpu, shader, choice, *cache_file, env=None):
    """Returns hit or miss, the binary's statistics, and the UUID of shader objects."""
    words = ["exec", "--gpu", gpu, "-s", *choice, "--", tool("cache"), shader, *cache_file]
    return leapfrog(*words, env=env).stdout.split()


def disk_cache(folder):
    return {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": str(folder)}


def check_apart(gpu, shader, choices, *cache_file, env):
    fresh = [compile_on(gpu, shader, choice)[1:] for choice in choices]
    assert len({statistics for statistics, _ in fresh}) == len(choices), "the binaries must differ"
    assert len({uuid for _, uuid in fresh}) == len(choices) or gpu == "a630", "it has no objects"

    # The second round shows that the cache was in use.
    for outcome in ("miss", "hit"):
        for choice, expected in zip(choices, fresh):
            assert compile_on(gpu, shader, choice, *cache_file, env=env) == [outcome, *expected]


@cases(SHADERS)
def test_disk_cache(folder, gpu, name):
    shader = prepare(folder, EXAMPLES / f"{name}.dxil", None, "driver")
    check_apart(gpu, shader, CHOICES, env=disk_cache(folder))


@cases([*((*pair, "") for pair in SHADERS), ("navi21", "materials", "nircache")])
def test_application_cache(folder, gpu, name, perftest):
    shader = prepare(folder, EXAMPLES / f"{name}.dxil", None, "driver")
    (folder / "cache").touch()
    check_apart(gpu, shader, CHOICES, folder / "cache", env={"RADV_PERFTEST": perftest})


@cases(GPUS)
def test_taking_structured_modules_too(folder, gpu):
    (folder / "cache").touch()
    choices = [["mesa"], ["mesa", "--all"], ["levels", "--all"]]
    check_apart(gpu, CASES / "programs/p0003.spv", choices, folder / "cache", env={})


@cases(GPUS)
def test_the_content_of_a_plugin_is_the_key(folder, gpu):
    shader, plugin = CASES / "graphs/nest.spv", folder / "plugin.so"
    shutil.copy(tool("sweep.so"), plugin)

    def outcome(path):
        return compile_on(gpu, shader, [path], env=disk_cache(folder))[0]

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


@cases(["--cpu", "--gpu=navi21", "--gpu=a630"])
def test_an_unknown_name_gives_no_device(folder, device):
    words = ["env", "MESA_SPIRV_STRUCTURIZER=level", tool("cache"), CASES / "graphs/nest.spv"]
    result = leapfrog("exec", device, "--", *words, status=1)
    assert "MESA_SPIRV_STRUCTURIZER=level: expected mesa, levels" in result.stderr
