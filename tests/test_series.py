# SPDX-License-Identifier: MIT
"""tools/series and the form of the patches, on the files of Mesa that they touch."""

import re
import shutil

import pytest
from harness import ROOT, cases, run, skip_if_sanitized

PATCHES = sorted(ROOT.glob("patches/[0-9]*/*.patch"))
EVERY_PATCH = PATCHES + sorted(ROOT.glob("patches/levels/*.patch"))
SERIES = sorted({patch.parent.name for patch in EVERY_PATCH})
FOR_UPSTREAM = [name for name in SERIES if not name.endswith("leapfrog")]


@pytest.fixture(autouse=True)
def only_once():
    skip_if_sanitized("this would only be the same again")


def name_of(patch):
    return f"{patch.parent.name}/{patch.name}"


def of_the_setup(variable):
    script = f'. "$root/setup/setup.sh"; echo "${variable}"'
    return ROOT / run("bash", "-c", script, env={"root": str(ROOT)}).stdout.strip()


def make_tree(folder):
    """Copies what the commands read of the pinned Mesa, and of the checkout."""
    for name in ("include", "patches", "setup", "src", "tools"):
        shutil.copytree(ROOT / name, folder / "checkout" / name)

    release = of_the_setup("mesa_dir") / "pristine"
    paths = re.findall(r"^--- a/(\S+)", "".join(patch.read_text() for patch in EVERY_PATCH), re.M)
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


def exported(folder):
    """The lines that each patch changes, and each cover letter."""
    return {
        name_of(file): re.findall(r"^[-+].*" if file.suffix == ".patch" else ".+", text, re.M)
        for file in folder.glob("checkout/patches/*/*")
        for text in [file.read_text()]
    }


def test_a_branch_exports_the_same_patches_and_new_ones(folder):
    tree = make_tree(folder)
    before = exported(folder)
    commit_all(tree)
    series(folder, "branch", "mesa")
    assert "already has the branch" in series(folder, "branch", "mesa", status=1).stderr

    git(tree, "checkout", git(tree, "rev-parse", "--abbrev-ref", "@{upstream}").stdout.strip())
    (tree / "upstream").write_text("theirs\n")
    commit_all(tree)
    git(tree, "rebase", "HEAD", "leapfrog")
    (tree / "new").write_text("new\n")
    commit_all(tree)
    git(tree, "commit", "--allow-empty", "-m", "series 9-mine", "-m", "My own.")
    (tree / "mine").write_text("mine\n")
    commit_all(tree)
    series(folder, "export", "mesa")

    after = exported(folder)
    assert {name: after.pop(name) for name in before} == before
    assert after.pop("9-mine/cover.txt") == ["My own."]
    assert "+mine" in after.pop("9-mine/0001-all.patch")
    ((name, changes),) = after.items()
    assert name.startswith(PATCHES[-1].parent.name) and "+new" in changes


def test_a_branch_that_stops_is_not_exported_until_it_is_mended(folder):
    tree = make_tree(folder)
    before = exported(folder)
    run("patch", "-d", tree, "-p1", "-i", PATCHES[0])
    (tree / "src/compiler/nir/nir_dominance.c").write_text("moved\n")
    commit_all(tree)
    said = series(folder, "branch", "mesa", status=1).stderr
    assert f"{PATCHES[0].name} is already there" in said
    assert "finish the git am" in series(folder, "export", "mesa", status=1).stderr
    assert exported(folder) == before

    git(tree, "apply", "--index", "--include=*/tests/*", ".git/rebase-apply/patch")
    git(tree, *re.search(r"go on with git (.*)", said)[1].split())
    series(folder, "export", "mesa")
    assert len(exported(folder)) == len(before) - 1


@cases([("series 9-mine", "must be empty"), ("Needs: none/*", "needs none/*")])
def test_an_export_that_would_lose_something_is_refused(folder, line, cause):
    tree = make_tree(folder)
    before = exported(folder)
    commit_all(tree)
    series(folder, "branch", "mesa")
    if line.startswith("Needs"):
        git(tree, "commit", "--allow-empty", "-m", "series 9-mine", "-m", line)
    (tree / "new").write_text("new\n")
    git(tree, "add", "-A")
    git(tree, "commit", "-m", line)
    assert cause in series(folder, "export", "mesa", status=1).stderr
    assert exported(folder) == before


def test_levels_has_one_source(folder):
    tree = make_tree(folder)
    commit_all(tree)
    series(folder, "branch", "mesa")
    git(tree, "checkout", "leapfrog-levels")
    file = "structurize/levels/levels.c"
    copy = tree / "src/compiler/nir/levels" / file
    assert copy.read_bytes() == (ROOT / "src" / file).read_bytes()

    copy.write_text("edited\n")
    commit_all(tree)
    assert f"differs from src/{file}" in series(folder, "export", "mesa", status=1).stderr


def test_check_tells_each_patch_s_state(folder):
    tree = make_tree(folder)
    assert series(folder, "check", "mesa").stdout.count("applies ") == len(EVERY_PATCH)

    for patch in PATCHES[:2]:
        run("patch", "-d", tree, "-p1", "-i", patch)
    states = re.findall(r"^(.*?) +\S+/\d+-", series(folder, "check", "mesa").stdout, re.M)
    assert states == ["is there"] * 2 + ["applies"] * (len(EVERY_PATCH) - 2)

    (tree / "src/compiler/nir/nir_dominance.c").write_text("moved\n")
    failed, *_ = re.findall(r"^FAILS .*", series(folder, "check", "mesa", status=1).stdout, re.M)
    assert "nir-dominance" in failed
    assert "not a Mesa tree" in series(folder, "check", "checkout", status=1).stderr
    printed = series(folder, "print", "nir-fixes", "mesa")
    assert re.search("nir-dominance.* does not apply", printed.stderr)
    assert "nir/dominance" in printed.stdout and PATCHES[0].read_text() not in printed.stdout
    assert "only nir-fixes" in series(folder, "print", "nir", "mesa", status=1).stderr


@cases(SERIES)
def test_a_series_applies_alone(folder, name):
    tree = make_tree(folder)
    commit_all(tree)
    mail = series(folder, "print", name, "mesa").stdout
    git(tree, "am", input=mail)
    assert "already has every patch" in series(folder, "print", name, "mesa", status=1).stderr

    own = len(list(ROOT.glob(f"patches/{name}/*.patch")))
    borrowed = len(re.findall(r"^Subject: ", mail, re.M)) - own
    assert borrowed == (name == "levels") or name not in FOR_UPSTREAM


def test_the_exported_levels_is_plain_c_on_ralloc(folder):
    tree = make_tree(folder)
    commit_all(tree)
    git(tree, "am", input=series(folder, "levels", "mesa").stdout)
    levels = tree / "src/compiler/nir/levels"
    sources = [*levels.rglob("*.[ch]"), *levels.parent.glob("*_levels.[ch]")]

    # Mesa's own util_dynarray needs __typeof__, which MSVC has.
    for file in sources:
        foreign = r"\b__(?!typeof__|VA_ARGS__|cplusplus)\w+|jmp|plugin|leapfrog|lf_try|lf_fail"
        assert not re.findall(foreign, file.read_text(), re.I), file

    source, build = of_the_setup("mesa_dir") / "source", of_the_setup("mesa_build")
    folders = ["include", "src", "src/compiler", "src/compiler/nir"]
    options = [f"-isystem{top / name}" for top in (source, build) for name in folders]
    options += ["-D_GNU_SOURCE", "-DHAVE_PTHREAD", "-DHAVE_ENDIAN_H", "-DHAVE_STRUCT_TIMESPEC"]
    options += ["-std=c11", "-pedantic-errors", "-Werror=vla", "-fsyntax-only", f"-I{levels}"]
    run("gcc", *options, *(file for file in sources if file.suffix == ".c"))


@cases(EVERY_PATCH)
def test_a_patch_keeps_mesa_s_rules_and_has_its_facts(folder, patch):
    message = patch.read_text().split("\n---\n")[0]
    assert re.search(r"^Subject: \[PATCH\] [\w/,-]+: [A-Z]", message, re.M)
    assert max(map(len, message.split("\n\n", 1)[1].splitlines())) <= 75
    assert message.endswith("\n\nGenerated-by: LLM") and "Signed-off-by" not in message

    manual = (ROOT / "docs/patches.md").read_text()
    (section,) = re.findall(rf"^## `{patch.parent.name}`\n(.*?)(?=^## |\Z)", manual, re.M | re.S)
    (row,) = re.findall(rf"^\| {int(patch.name[:4])} \|.*", section, re.M)
    for name in re.findall(r"^\+(?:TEST_F\(\w+, |BEGIN_TEST\()([\w.]+)", patch.read_text(), re.M):
        assert f"`{name}`" in row
