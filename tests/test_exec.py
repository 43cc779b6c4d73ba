# SPDX-License-Identifier: MIT
"""What a game meets under `exec`: the driver's name for itself, synchronization, and --dump."""

import re
from concurrent.futures import ThreadPoolExecutor

from harness import CASES, ab, cases, leapfrog, run, tool

DEVICES = ["--cpu", "--gpu=navi21"]
STAGES = {"graphics": "vert", "rays": "rgen"}


def guest(options, *words, **settings):
    return leapfrog("exec", *options, "--", tool("guest"), *words, **settings)


def make_shader(folder, stage, name):
    """It has no bindings. Each name gives other bytes."""
    module = folder / f"{name}.spv"
    extension = "#extension GL_EXT_ray_tracing : require\n" if stage == "rgen" else ""
    text = f"#version 460\n{extension}void main() {{ int {name} = 1; }}"
    command = ["glslangValidator", "--stdin", "--target-env", "vulkan1.2", "-S", stage]
    run(*command, "-o", module, input=text)
    return module


def assert_holds(dump, modules):
    files = list(dump.iterdir())
    assert all(re.fullmatch(r"[0-9a-f]{32}\.spv", file.name) for file in files)
    assert sorted(file.read_bytes() for file in files) == sorted(m.read_bytes() for m in modules)


@cases(DEVICES, [("source", "mesa"), ("mesa",) * 2, ("levels",) * 2, ("dispatch",) * 2])
def test_the_driver_names_its_structurizer(folder, device, choice, name):
    assert guest([device, "-s", choice], "info").stdout == name + "\n"


def test_a_plugin_s_path_is_not_in_the_name(folder):
    words = ["--cpu", "-s", tool("sweep.so"), "--", "vulkaninfo", "--summary"]
    pattern = r"driverInfo *= Mesa \d.* SPV_FROG_unstructured_control_flow=plugin\n"
    assert re.search(pattern, leapfrog("exec", *words).stdout)


@cases(DEVICES)
def test_fences_and_semaphores(folder, device):
    """lavapipe shows that the checks ask only what Vulkan promises."""
    assert "DRM_SHIM" not in guest([device], "sync", timeout=60).stderr


@cases(DEVICES, ["module", "compute", "graphics", "rays", "object"])
def test_dump_has_each_module_once(folder, device, way):
    modules = [make_shader(folder, STAGES.get(way, "comp"), name) for name in "ab"]
    guest([device, "--dump", "a dump"], way, *modules, modules[0], cwd=folder)
    assert_holds(folder / "a dump", modules)


def test_dump_has_what_a_cache_would_hide(folder):
    module = make_shader(folder, "comp", "a")
    cache = {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": str(folder / "cache")}
    assert "compiled" in guest(["--gpu=navi21"], "identifier", module, env=cache).stdout
    assert not guest(["--gpu=navi21"], "identifier", module, env=cache).stdout

    # Also without `exec`'s turning the disk cache off, and after the files were removed.
    words = ["--gpu=navi21", "--dump", folder / "dump", "--", "env", "MESA_SHADER_CACHE_DISABLE=0"]
    for _ in range(2):
        leapfrog("exec", *words, tool("guest"), "identifier", module, env=cache)
        assert_holds(folder / "dump", [module])
        next((folder / "dump").iterdir()).unlink()


def test_processes_share_a_dump_that_ab_reads(folder):
    modules = sorted(CASES.glob("graphs/*.spv"))
    dump = folder / "new/dump"
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda d: guest([d, "--dump", dump], "module", *modules), DEVICES * 2))
    assert_holds(dump, modules)

    for file in sorted(dump.iterdir())[2:]:
        file.unlink()
    assert len(ab(dump)["items"]) == 2


def test_dump_follows_a_program_that_changes_its_folder(folder):
    module = make_shader(folder, "comp", "a")
    words = ["env", "-C", "/", tool("guest"), "module", module]
    leapfrog("exec", "--cpu", "--dump", "dump", "--", *words, cwd=folder)
    assert_holds(folder / "dump", [module])


def test_a_module_that_cannot_be_saved_is_told_and_leaves_no_file(folder):
    module = max(CASES.glob("graphs/*.spv"), key=lambda file: file.stat().st_size)
    words = ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", tool("guest"), "module"]
    result = leapfrog("exec", "--cpu", "--dump", folder, "--", *words, module)
    assert "cannot save" in result.stderr and not list(folder.iterdir())


@cases(["file", "file/dump", "-", ""])
def test_a_dump_that_is_no_folder_is_refused(folder, path):
    (folder / "file").touch()
    result = leapfrog("exec", "--cpu", "--dump", path, "--", "echo", "ran", cwd=folder, status=1)
    assert not result.stdout and "folder" in result.stderr
