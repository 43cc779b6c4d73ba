# SPDX-License-Identifier: MIT
"""setup/build-tree, on a tiny Mesa that Meson really builds, and the real patches on real files."""

import os
import re
import shutil
import sys
import time
from pathlib import Path

import pytest
from harness import ROOT, cases, run, skip_if_sanitized
from test_series import PATCHES, commit_all, git, make_tree
from test_setup import make_checkout

# Its driver is a program. It has few of today's options, and one of them in its old form.
TINY_MESA = {
    "VERSION": "26.9.0-devel\n",
    "meson_options.txt": """option('vulkan-drivers', type : 'array')
option(
  'glvnd',
  type : 'boolean',
)
""",
    "meson.build": """project('mesa', 'c')
executable('driver', 'src/amd/main.c', install : true, install_dir : 'lib')
install_data('VERSION', rename : 'radeon_icd.json', install_dir : 'share/vulkan/icd.d')
""",
    "src/compiler/nir/nir.h": '#define NIR "old"\n',
    "src/gallium/lvp.c": "unlike the patch\n",
    "src/amd/aco.h": '#define ACO "one"\n',
    "src/amd/main.c": """#include <stdio.h>
#include "../compiler/nir/nir.h"
#include "aco.h"
int main(void) { puts(NIR " " ACO); }
""",
}

TINY_PATCHES = {
    "1-nir.patch": ("src/compiler/nir/nir.h", '#define NIR "old"', '#define NIR "new"'),
    "2-lavapipe.patch": ("src/gallium/lvp.c", "old", "new"),
    "3-drm-shim-x.patch": ("src/amd/aco.h", "old", "new"),
}


@pytest.fixture(autouse=True)
def only_once():
    skip_if_sanitized("this would only be the same again")


def make_tiny_mesa(folder):
    checkout = make_checkout(folder)
    with (checkout / "setup/tools.sh").open("a") as script:
        script.write("ensure_mesa_dependencies() { :; }\n")
    for patch in checkout.glob("patches/*"):
        patch.unlink()
    for name, (path, old, new) in TINY_PATCHES.items():
        text = f"--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-{old}\n+{new}\n"
        (checkout / "patches" / name).write_text(text)

    tree = folder / "my [mesa] & co"
    for path, text in TINY_MESA.items():
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).write_text(text)
    return tree


def run_script(folder, script, *words, env=None, **options):
    env = {"LEAPFROG_CACHE": str(folder / "cache"), "LEAPFROG_MESA": "", **(env or {})}
    return run(folder / "checkout/setup" / script, *words, env=env, cwd=folder, **options)


def build(folder, tree, kind="plain"):
    """Returns the driver's folder, and what the driver says."""
    built = Path(run_script(folder, "build-tree", tree, "radv", kind).stdout.strip())
    return built, run(built / "lib/driver").stdout.strip()


def snapshot(folder):
    stats = {path: path.lstat() for path in [folder, *folder.rglob("*")]}
    return {path: (s.st_ino, s.st_mtime_ns, s.st_ctime_ns) for path, s in stats.items()}


def test_a_tree_without_an_opencl_compiler_still_gives_a_driver(folder):
    tree = make_tiny_mesa(folder)
    (folder / "checkout/src/nir_bridge/opencl").mkdir()
    (folder / "checkout/src/nir_bridge/opencl/compiler.c").touch()
    result = run_script(folder, "build-tree", tree, "radv", "patched")
    assert "the OpenCL compiler does not build in this tree" in result.stderr
    assert run(Path(result.stdout.strip()) / "lib/driver").stdout == "new one\n"


def test_a_tree_is_built_as_it_is_now(folder):
    tree = make_tiny_mesa(folder)
    aco = tree / "src/amd/aco.h"
    built, said = build(folder, tree.name)
    assert said == "old one"
    origin = f"Mesa 26.9.0-devel from {tree}, 0 of Leapfrog's patches applied\n"
    assert (built / "origin").read_text() == origin

    before = snapshot(built / "lib")
    os.utime(aco)
    again = run_script(folder, "build-tree", tree, "radv", "plain")
    assert (again.stdout, again.stderr) == (f"{built}\n", "") and snapshot(built / "lib") == before

    # The same size, and an older date.
    aco.write_text('#define ACO "two"\n')
    os.utime(aco, (1, 1))
    assert build(folder, tree) == (built, "old two")

    aco.unlink()
    failed = run_script(folder, "build-tree", tree, "radv", "plain", status=1)
    assert f"\n{tree}/src/amd/main.c:3:" in failed.stderr and "aco.h" in failed.stderr
    assert "source/" not in failed.stderr and not failed.stdout

    aco.write_text('#include "added.h"\n')
    (tree / "src/amd/added.h").write_text(TINY_MESA["src/amd/aco.h"])
    assert build(folder, tree) == (built, "old one")


@cases([("26.9.0-devel", "x11,wayland", "enabled"), ("22.3.6", "", "disabled")])
def test_an_old_mesa_is_built_with_less(folder, version, platforms, llvm):
    tree = make_tiny_mesa(folder)
    (tree / "VERSION").write_text(version)
    (tree / "meson_options.txt").write_text("option('platforms', )\noption('llvm', )")
    with (folder / "checkout/setup/mesa-build.sh").open("a") as script:
        script.write('build_mesa() { mkdir "$driver"; mesa_options radv; }')
    said = run_script(folder, "build-tree", tree, "radv", "plain").stderr
    assert re.findall("^-D(.*)", said, re.M) == [f"platforms={platforms}", f"llvm={llvm}"]


def test_a_worktree_is_only_read_and_its_variants_are_apart(folder):
    main, tree = make_tiny_mesa(folder), folder / "work tree"
    commit_all(main)
    git(main, "worktree", "add", "--detach", tree)
    commit = git(tree, "rev-parse", "--short=12", "HEAD").stdout.strip()
    os.utime(tree / "VERSION", (1, 1))
    before = snapshot(main), snapshot(tree)

    patched, said = build(folder, tree, "patched")
    assert said == "new one"
    assert f"at commit {commit}, 1 of Leapfrog's" in (patched / "origin").read_text()
    assert build(folder, tree)[1] == "old one"
    assert run(patched / "lib/driver").stdout == "new one\n"
    assert (snapshot(main), snapshot(tree)) == before

    (tree / "src/compiler/nir/nir.h").write_text('#define NIR "mine"\n')
    failed = run_script(folder, "build-tree", tree, "radv", "patched", status=1).stderr
    assert f"patches/1-nir.patch does not apply to {tree}" in failed and "without -s" in failed
    plain, said = build(folder, tree)
    assert said == "mine one" and "with uncommitted changes" in (plain / "origin").read_text()


def test_leapfrog_mesa_follows_edits(folder):
    tree = make_tiny_mesa(folder)
    (folder / "checkout/patches/3-drm-shim-x.patch").unlink()
    for word in "one", "two":
        (tree / "src/amd/aco.h").write_text(f'#define ACO "{word}"\n')
        run_script(folder, "build-driver", "radv", env={"LEAPFROG_MESA": str(tree)})
        (driver,) = folder.glob("cache/*/driver-*/lib/driver")
        assert run(driver).stdout == f"new {word}\n"


@cases([("missing", "no such folder"), ("checkout", "it has no src/compiler/nir/nir.h")])
def test_what_is_no_mesa_is_refused(folder, name, cause):
    make_checkout(folder)
    assert cause in run_script(folder, "build-tree", name, "radv", "plain", status=1).stderr
    assert not (folder / "cache").exists()


def test_the_copy_leaves_out_what_is_not_source(folder):
    tree = folder / "tree"
    copy = tree / "deep/cache/mesa/source"
    for path in (
        "a/x",
        "b",
        "deep/y",
        "out/meson-private/z",
        ".git/HEAD",
        "a/__pycache__/c",
        "../o/z",
    ):
        (tree / path).parent.mkdir(parents=True, exist_ok=True)
        (tree / path).write_text("one")
    for name, target in ("up", ".."), ("self", "self"), ("gone", "nowhere"), ("other", "../o"):
        (tree / name).symlink_to(target)
    os.mkfifo(tree / "pipe")
    (folder / "overlay").mkdir()

    def mirror():
        run(sys.executable, ROOT / "setup/mirror.py", tree, folder / "overlay", copy)
        return {str(p.relative_to(copy)): p.read_text() for p in copy.rglob("*") if p.is_file()}

    # Only a file that has settled is trusted to be unchanged.
    time.sleep(2.1)
    assert mirror() == dict.fromkeys(["a/x", "b", "deep/y", "other/z"], "one")

    # A file and a folder change places, and an edit keeps its file's size and date.
    shutil.rmtree(tree / "a")
    (tree / "b").rename(tree / "a")
    (tree / "b").mkdir()
    (tree / "b/x").write_text("one")
    old = (tree / "deep/y").stat()
    (tree / "deep/y").write_text("two")
    os.utime(tree / "deep/y", ns=(old.st_atime_ns, old.st_mtime_ns))
    assert mirror() == {"a": "one", "b/x": "one", "deep/y": "two", "other/z": "one"}


def patch_for(folder, driver):
    """Returns how many of the real patches are applied to folder/mesa, and the files they make."""
    (folder / "checkout/setup/mesa-build.sh").write_text(
        'build_mesa() { mkdir -p "$driver"; }; ensure_mesa_dependencies() { :; }'
    )
    built = Path(run_script(folder, "build-tree", "mesa", driver, "patched").stdout.strip())
    count = re.search(r"(\d+) of Leapfrog's", (built / "origin").read_text())[1]
    source = built.with_name("source")
    files = [*source.rglob("*.[ch]"), *source.rglob("*.cc"), *source.rglob("*.cpp")]
    return int(count), {str(file.relative_to(source)): file.read_bytes() for file in files}


def apply_series(tree, patches):
    run("patch", "-d", tree, "-p1", input="".join(patch.read_text() for patch in patches))


@cases([("radv", "src/amd/vulkan"), ("turnip", "src/freedreno")])
def test_a_driver_gets_the_patches_that_it_needs(folder, driver, own):
    tree = make_tree(folder)
    shutil.copytree(tree, folder / "whole")
    apply_series(folder / "whole", PATCHES)

    # Another driver's files may be in any state, and an editor may have saved a file with CRLF.
    for file in tree.glob("src/gallium/**/*.c"):
        file.write_text("rewritten\n")
    file = tree / "src/compiler/spirv/vtn_cfg.c"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))

    count, files = patch_for(folder, driver)
    assert 20 < count < len(PATCHES) - 4
    wanted = [p for p in files if p.startswith((own, "src/compiler/nir")) and "/tests/" not in p]
    for path in *wanted, "src/compiler/spirv/vtn_cfg.c":
        assert files[path] == (folder / "whole" / path).read_bytes(), path


@cases([5, len(PATCHES)])
def test_patches_that_a_tree_has_are_skipped(folder, had):
    tree = make_tree(folder)
    count, files = patch_for(folder, "radv")
    apply_series(tree, PATCHES[:had])
    left, same = patch_for(folder, "radv")
    assert left == max(0, count - had)
    for path in "src/compiler/nir/nir_lower_goto_ifs.c", "src/compiler/spirv/vtn_cfg.c":
        assert same[path] == files[path]


def test_patches_under_later_edits_are_skipped(folder):
    tree = make_tree(folder)
    apply_series(tree, PATCHES)
    for file in [*tree.glob("src/compiler/*/*.[ch]"), *tree.glob("src/amd/**/*.c*")]:
        lines = file.read_text().splitlines(keepends=True)
        file.write_text("".join("mine();\n" * (i % 15 == 14) + s for i, s in enumerate(lines)))
    assert patch_for(folder, "radv")[0] == 0


def test_history_tells_of_a_patch_that_was_rewritten(folder):
    tree = make_tree(folder)
    commit_all(tree)
    git(tree, "am", *PATCHES)
    (tree / "src/compiler/nir/nir_dominance.c").write_text("rewritten\n")
    assert patch_for(folder, "radv")[0] == 0

    shutil.rmtree(tree / ".git")
    failed = run_script(folder, "build-tree", "mesa", "radv", "patched", status=1).stderr
    assert re.search(r"patches/1-nir-fixes/\d+-nir-dominance.* does not apply", failed)
