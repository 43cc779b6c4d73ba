# SPDX-License-Identifier: MIT
"""The set-up's steps, on a made-up Mesa tree."""

import os
import shutil

from harness import ROOT, run

PATCH = "--- a/{0}\n+++ b/{0}\n@@ -1 +1 @@\n-old\n+{1}\n"


def make_checkout(folder):
    for name in ("setup", "include", "src"):
        shutil.copytree(ROOT / name, folder / "checkout" / name)
    (folder / "checkout/patches").mkdir()
    (folder / "mesa/src/compiler/nir").mkdir(parents=True)
    for name in ("a.c", "b.c", "src/compiler/nir/nir.h"):
        (folder / "mesa" / name).write_text("old\n")
    (folder / "checkout/patches/1.patch").write_text(PATCH.format("a.c", "first"))
    (folder / "checkout/patches/2.patch").write_text(PATCH.format("b.c", "second"))
    return folder / "checkout"


def steps(folder, script, mesa="mesa", status=0):
    env = {"root": str(folder / "checkout"), "LEAPFROG_CACHE": str(folder / "cache")}
    env["LEAPFROG_MESA"] = str(folder / mesa)
    prelude = 'set -euo pipefail; . "$root/setup/setup.sh"; load_steps; '
    return run("bash", "-c", prelude + script, env=env, status=status)


def test_only_what_changes_gets_a_new_date(folder):
    checkout = make_checkout(folder)

    def update():
        """Returns the files that changed, and sets all dates back."""
        steps(folder, "unpack_mesa; patch_mesa")
        files = [path for path in folder.glob("cache/*/source/**/*") if path.is_file()]
        changed = {path.name: path.read_text() for path in files if path.stat().st_mtime}
        for path in files:
            os.utime(path, (0, 0))
        return changed

    first = update()
    assert (first["a.c"], first["b.c"]) == ("first\n", "second\n") and "levels.c" in first
    assert update() == {}

    (checkout / "patches/2.patch").write_text(PATCH.format("b.c", "third"))
    assert update() == {"b.c": "third\n"}

    (checkout / "patches/1.patch").unlink()
    (checkout / "src/structurize/levels.c").write_text("mine\n")
    assert update() == {"a.c": "old\n", "levels.c": "mine\n"}
    assert (folder / "mesa/b.c").read_text() == "old\n"


def test_a_patch_that_does_not_apply_is_named(folder):
    (make_checkout(folder) / "patches/3.patch").write_text(PATCH.format("a.c", "again"))
    assert (
        "patches/3.patch does not apply"
        in steps(folder, "unpack_mesa; patch_mesa", status=1).stderr
    )


def test_a_tarball_must_have_the_pinned_hash(folder):
    make_checkout(folder)
    run("tar", "-cJf", "other.tar.xz", "mesa", cwd=folder)
    assert "SHA-256" in steps(folder, "unpack_mesa", mesa="other.tar.xz", status=1).stderr
    assert not list(folder.glob("cache/*/pristine"))


def test_another_version_is_offered_if_the_patches_apply(folder):
    make_checkout(folder)
    run("tar", "-cJf", "mesa_99.orig.tar.xz", "mesa", cwd=folder)
    result = steps(folder, f"offer_other_version {folder}/mesa_99.orig.tar.xz", status=1)
    assert "it has mesa_99" in result.stderr and "export LEAPFROG_MESA=" in result.stderr


def test_without_root_the_command_is_printed(folder):
    make_checkout(folder)
    script = "id() { echo 1000; }; ensure_packages 'true|here|here|here' 'false|gone|gone|gone'"
    message = steps(folder, script, status=1).stderr
    assert " gone" in message and " here" not in message


def test_too_old_a_tool_is_named(folder):
    make_checkout(folder)
    script = "meson() { echo 1.3.2; }; refuse_old 'Meson 1.4' has_meson has meson"
    assert "Meson 1.4 or later is needed" in steps(folder, script, status=1).stderr
    steps(folder, script.replace("1.3.2", "1.10.0"))
