# SPDX-License-Identifier: MIT
"""The set-up's steps, on a made-up Mesa tree."""

import os
import shutil

from harness import ROOT, run

PATCH = "--- a/{0}\n+++ b/{0}\n@@ -1 +1 @@\n-old\n+{1}\n"


def make_checkout(folder):
    shutil.copytree(ROOT / "setup", folder / "checkout/setup")
    for name in ("include/leapfrog", "src/base", "src/structurize", "src/nir_bridge"):
        (folder / "checkout" / name).mkdir(parents=True)
    (folder / "checkout/src/nir_bridge/in-mesa.build").touch()
    (folder / "checkout/patches").mkdir()
    (folder / "mesa/src/compiler/nir").mkdir(parents=True)
    for name in ("a.c", "b.c", "src/compiler/nir/nir.h"):
        (folder / "mesa" / name).write_text("old\n")
    (folder / "mesa/meson.options").write_text("option('vulkan-drivers', type : 'array')")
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
    mine = checkout / "src/structurize/more/mine.c"
    mine.parent.mkdir()
    mine.write_text("first\n")

    def update():
        """Returns the files that changed, and sets all dates back."""
        steps(folder, "update_source radv")
        files = [path for path in folder.glob("cache/*/source/**/*") if path.is_file()]
        changed = {path.name: path.read_text() for path in files if path.stat().st_mtime}
        for path in files:
            os.utime(path, (0, 0))
        return changed

    first = update()
    assert (first["a.c"], first["b.c"]) == ("first\n", "second\n") and "mine.c" in first
    assert update() == {}

    (checkout / "patches/2.patch").write_text(PATCH.format("b.c", "third"))
    assert update() == {"b.c": "third\n"}

    (checkout / "patches/1.patch").unlink()
    mine.write_text("second\n")
    assert update() == {"a.c": "old\n", "mine.c": "second\n"}
    assert (folder / "mesa/b.c").read_text() == "old\n"


def test_a_patch_that_does_not_apply_is_named(folder):
    (make_checkout(folder) / "patches/3.patch").write_text(PATCH.format("a.c", "again"))
    said = steps(folder, "update_source radv", status=1).stderr
    assert "patches/3.patch does not apply" in said


def test_a_tarball_must_have_the_pinned_hash(folder):
    make_checkout(folder)
    run("tar", "-cJf", "other.tar.xz", "mesa", cwd=folder)
    assert "SHA-256" in steps(folder, "unpack_mesa", mesa="other.tar.xz", status=1).stderr
    assert not list(folder.glob("cache/*/pristine"))


def test_without_root_the_command_is_printed(folder):
    make_checkout(folder)
    script = "id() { echo 1000; }; ensure_packages 'true|here|here|here' 'false|gone|gone|gone'"
    message = steps(folder, script, status=1).stderr
    assert " gone" in message and " here" not in message


def test_without_root_the_command_adds_the_architecture(folder):
    make_checkout(folder)
    script = "id() { echo 1000; }; has() { :; }; dpkg() { :; }; ensure_packages 'false|a:i386||'"
    assert "sudo dpkg --add-architecture i386" in steps(folder, script, status=1).stderr


def test_too_old_a_tool_is_named(folder):
    make_checkout(folder)
    script = "meson() { echo 1.3.2; }; refuse_old 'Meson 1.4' has_meson has meson"
    assert "Meson 1.4 or later is needed" in steps(folder, script, status=1).stderr
    steps(folder, script.replace("1.3.2", "1.10.0"))


# Mesa's build, as far as the set-up sees it. `built` lists the drivers of each configuration.
FAKE_BUILD = r"""
eval "real_$(declare -f load_steps)"
load_steps() {
   real_load_steps
   ensure_mesa_dependencies() { :; }
   native_binaries() { echo; }
   cross_file_32() { echo; }
   run_ninja() { [ ! -e "$root/broken" ] || die "the build stopped"; }
}
meson() {
   if [ "$1" = setup ]; then
      printf '%s\n' "$@" | sed -n s/-Dvulkan-drivers=//p >>"$root/built"
   else
      mkdir -p "$driver/share/vulkan/icd.d"
      for name in $(tail -n 1 "$root/built" | sed 's/amd/radeon/; s/swrast/lvp/; s/,/ /'); do
         touch "$driver/share/vulkan/icd.d/${name}_icd.x86_64.json"
      done
   fi
}
"""


def ensure_drivers(folder, names, status=0):
    """Returns what it says, and Mesa's -Dvulkan-drivers of each configuration so far."""
    said = steps(folder, f"{FAKE_BUILD} ensure_drivers {names}", status=status).stderr
    return said, (folder / "checkout/built").read_text().split()


def test_only_the_drivers_that_are_asked_for_are_built(folder):
    checkout = make_checkout(folder)
    said, built = ensure_drivers(folder, "radv")
    assert "mesa's radv in" in said and built == ["amd"]
    assert ensure_drivers(folder, "radv") == ("", ["amd"])

    said, built = ensure_drivers(folder, "lavapipe")
    assert "mesa's lavapipe in" in said and built == ["amd", "amd,swrast"]
    assert ensure_drivers(folder, "lavapipe radv") == ("", built)

    # One fingerprint stands for both, so an update for one must include the other.
    (checkout / "patches/1.patch").unlink()
    said, again = ensure_drivers(folder, "radv")
    assert "updating" in said and again == built
    assert ensure_drivers(folder, "lavapipe") == ("", built)

    assert "no driver nvk, only radv lavapipe" in ensure_drivers(folder, "radv nvk", status=1)[0]


def test_32_bit_drivers_are_a_build_of_their_own(folder):
    make_checkout(folder)
    ensure_drivers(folder, "lavapipe")
    script = f"uname() {{ echo x86_64; }}; use_32_bits; {FAKE_BUILD} ensure_drivers radv"
    assert "32-bit radv in" in steps(folder, script).stderr
    assert ensure_drivers(folder, "lavapipe") == ("", ["swrast", "amd"])
    (manifest,) = folder.glob("cache/*/driver-*/32/share/vulkan/icd.d/*")
    assert manifest.name.startswith("radeon")


def test_a_driver_whose_update_failed_is_not_current(folder):
    checkout = make_checkout(folder)
    ensure_drivers(folder, "lavapipe")
    (checkout / "broken").touch()
    (checkout / "patches/1.patch").rename(folder / "1.patch")
    ensure_drivers(folder, "lavapipe", status=1)

    (checkout / "broken").unlink()
    (folder / "1.patch").rename(checkout / "patches/1.patch")
    said, built = ensure_drivers(folder, "lavapipe")
    assert "updating" in said and built == ["swrast"]


def test_the_script_builds_the_program_without_mesa(folder):
    """The program is a stand-in, which says what it would have a driver built with."""
    checkout = make_checkout(folder)
    for name in "leapfrog", "meson_options.txt":
        shutil.copy(ROOT / name, checkout)
    (checkout / "meson.build").write_text("project('p', 'c')\nexecutable('leapfrog', 'main.c')")
    (checkout / "main.c").write_text(
        '#include <stdlib.h>\nint main() { return system("echo $LEAPFROG_DRIVER_BUILDER"); }'
    )

    env = {"LEAPFROG_CACHE": str(folder / "cache"), "LEAPFROG_MESA": str(folder / "missing")}
    env |= {"LEAPFROG_DRIVER_DIR": "", "LEAPFROG_DRIVER_BUILDER": ""}
    assert run(checkout / "leapfrog", env=env).stdout == f"{checkout}/setup/build-driver\n"
    assert not list(folder.glob("cache/mesa*"))

    result = run(checkout / "leapfrog", env={**env, "LEAPFROG_DRIVER_DIR": str(folder)})
    assert (result.stdout, result.stderr) == ("\n", "")
