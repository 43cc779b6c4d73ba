# SPDX-License-Identifier: MIT
"""tools/series and the form of the patches, on the files of Mesa that they touch."""

import re
import shutil

from harness import ROOT, cases, run

PATCHES = sorted(ROOT.glob("patches/*.patch"))


def make_tree(folder):
    """Copies what the commands read of the pinned Mesa, and of the checkout."""
    for name in ("include", "patches", "setup", "src", "tools"):
        shutil.copytree(ROOT / name, folder / "checkout" / name)

    script = '. "$root/setup/setup.sh"; echo "$mesa_dir/pristine"'
    release = ROOT / run("bash", "-c", script, env={"root": str(ROOT)}).stdout.strip()
    paths = re.findall(r"^--- a/(\S+)", "".join(patch.read_text() for patch in PATCHES), re.M)
    for path in paths:
        if (release / path).exists():
            (folder / "mesa" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(release / path, folder / "mesa" / path)
    return folder / "mesa"


def series(folder, *words, **options):
    return run(folder / "checkout/tools/series", *words, cwd=folder, **options)


def git(tree, *words, **options):
    return run("git", "-C", tree, "-c", "user.name=a", "-c", "user.email=a", *words, **options)


def commit_all(tree):
    git(tree, "init")
    git(tree, "add", "-A")
    git(tree, "commit", "-m", "all")


def test_a_branch_exports_the_same_patches_and_a_new_one(folder):
    tree = make_tree(folder)
    commit_all(tree)
    series(folder, "branch", "mesa")
    assert "already has the branch" in series(folder, "branch", "mesa", status=1).stderr

    git(tree, "checkout", "-")
    (tree / "upstream").write_text("theirs\n")
    commit_all(tree)
    git(tree, "rebase", "HEAD", "leapfrog")
    (tree / "new").write_text("new\n")
    commit_all(tree)
    series(folder, "export", "mesa")
    *same, new = sorted(folder.glob("checkout/patches/*"))
    assert "+new" in new.read_text()

    def changes(patch):
        return patch.name, re.findall(r"^[-+].*", patch.read_text(), re.M)

    assert list(map(changes, same)) == list(map(changes, PATCHES))


def test_a_branch_that_stops_is_not_exported(folder):
    tree = make_tree(folder)
    run("patch", "-d", tree, "-p1", "-i", PATCHES[0])
    (tree / "src/compiler/nir/nir_dominance.c").write_text("moved\n")
    commit_all(tree)
    assert (
        f"{PATCHES[0].name} is already there" in series(folder, "branch", "mesa", status=1).stderr
    )
    assert "finish the git am" in series(folder, "export", "mesa", status=1).stderr
    assert len(list(folder.glob("checkout/patches/*"))) == len(PATCHES)


def test_check_tells_each_patch_s_state(folder):
    tree = make_tree(folder)
    assert series(folder, "check", "mesa").stdout.count("applies ") == len(PATCHES)

    for patch in PATCHES[:5]:
        run("patch", "-d", tree, "-p1", "-i", patch)
    states = re.findall(r"^(.*?) +\d+-", series(folder, "check", "mesa").stdout, re.M)
    assert states == ["is there"] * 5 + ["applies"] * (len(PATCHES) - 5)

    (tree / "src/compiler/nir/nir_dominance.c").write_text("moved\n")
    failed, *_ = re.findall(r"^FAILS .*", series(folder, "check", "mesa", status=1).stdout, re.M)
    assert "nir-dominance" in failed
    assert "not a Mesa tree" in series(folder, "check", "checkout", status=1).stderr


def test_levels_needs_nothing_outside_mesa(folder):
    tree = make_tree(folder)
    commit_all(tree)
    git(tree, "am", input=series(folder, "levels", "mesa").stdout)

    nir = tree / "src/compiler/nir"
    for file in nir.glob("levels/*"):
        assert f"'levels/{file.name}'" in (nir / "meson.build").read_text()
        for header in re.findall(r'^#include "(.*)"', file.read_text(), re.M):
            assert header.startswith(("../nir", "util/")) or (file.parent / header).exists()
    assert "goto_ifs_levels(b->shader)" in (tree / "src/compiler/spirv/spirv_to_nir.c").read_text()


@cases(PATCHES)
def test_a_patch_keeps_mesa_s_rules_and_is_in_the_manual(folder, patch):
    message = patch.read_text().split("\n---\n")[0]
    assert re.search(r"^Subject: \[PATCH\] [\w/,-]+: [A-Z]", message, re.M)
    assert max(map(len, message.split("\n\n", 1)[1].splitlines())) <= 75
    assert "\nGenerated-by: " in message and "Signed-off-by" not in message

    manual = (ROOT / "docs/mesa.md").read_text()
    (row,) = re.findall(rf"^\| {int(patch.name[:4])} \|.*", manual, re.M)
    for name in re.findall(r"^\+TEST_F\(\w+, (\w+)\)", patch.read_text(), re.M):
        assert f"`{name}`" in row
