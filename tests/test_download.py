# SPDX-License-Identifier: MIT
"""Getting Mesa when its own archive is out of reach: apt, on a Debian mirror that is a folder."""

import hashlib
import shutil

import pytest
from harness import run, skip_if_sanitized
from test_setup import PATCH, make_checkout

PINNED = "26.1.6"


@pytest.fixture(autouse=True)
def only_once():
    skip_if_sanitized("this would only be the same again")


def pack(folder, version, text):
    """Puts a made-up Mesa into the mirror's pool."""
    pool = folder / "debian/pool"
    pool.mkdir(parents=True, exist_ok=True)
    (folder / "mesa/VERSION").write_text(f"{version}\n")
    (folder / "mesa/b.c").write_text(text)
    run("tar", "-cJf", pool / f"mesa_{version}.orig.tar.xz", "mesa", cwd=folder)
    (pool / f"mesa_{version}-1.dsc").write_text("Source: mesa\n")


def checksum(file, name):
    return f" {hashlib.sha256(file.read_bytes()).hexdigest()} {file.stat().st_size} {name}\n"


def make_mirror(folder, suites, unfit=(), gone=()):
    """`unfit` versions do not take 2.patch. `gone` ones are listed, but are not in the pool."""
    if not shutil.which("apt-get"):
        pytest.skip("apt is not installed")
    make_checkout(folder)
    for version in {PINNED}.union(*suites.values()):
        pack(folder, version, "other\n" if version in unfit else "old\n")

    pool = folder / "debian/pool"
    for suite, versions in suites.items():
        index = folder / "debian/dists" / suite / "main/source/Sources"
        index.parent.mkdir(parents=True)
        index.write_text(
            "\n".join(
                f"Package: mesa\nBinary: libgl1\nVersion: {version}-1\nDirectory: pool\n"
                "Checksums-Sha256:\n"
                + "".join(checksum(file, file.name) for file in pool.glob(f"mesa_{version}[.-]*"))
                for version in versions
            )
        )
        (index.parents[2] / "Release").write_text(
            f"Suite: {suite}\nComponents: main\nDate: Thu, 01 Jan 2026 00:00:00 UTC\nSHA256:\n"
            + checksum(index, "main/source/Sources")
        )

    (folder / "pin").write_text(checksum(pool / f"mesa_{PINNED}.orig.tar.xz", "").split()[0])
    for version in gone:
        (pool / f"mesa_{version}.orig.tar.xz").unlink()


def set_up(folder, status=0, tarball=""):
    """Returns the version of the patched source, and what was said."""
    script = f"""
        set -euo pipefail; . "$root/setup/setup.sh"; load_steps; mkdir -p "$cache"
        mesa_sha256=$(<pin) debian_trust=trusted=yes
        download_from_mesa() {{ false; }}; is_debian() {{ :; }}
        debian_mirror() {{ echo copy://{folder}/debian; }}
        unpack_mesa radv; update_source radv; cat "$mesa_dir"/source/{{VERSION,a.c,b.c}}"""
    env = {"root": str(folder / "checkout"), "LEAPFROG_CACHE": str(folder / "cache")}
    result = run(
        "bash", "-c", script, env=env | {"LEAPFROG_MESA": tarball}, cwd=folder, status=status
    )
    version, *patched = result.stdout.split() or [None]
    assert patched == ([] if status else ["first", "second"])
    return version, result.stderr


def test_the_pin_is_taken_from_any_suite_that_lists_it(folder):
    make_mirror(folder, {"trixie-backports": ["26.2.1"], "sid": [PINNED, "26.3.0"]})
    version, said = set_up(folder)
    assert version == PINNED and "instead" not in said


def test_without_the_pin_the_newest_is_taken(folder):
    suites = {"trixie-backports": ["26.2.9", PINNED], "forky": ["26.2.10"], "sid": ["26.3.0"]}
    make_mirror(folder, suites, gone=[PINNED, "26.3.0"])
    version, said = set_up(folder)
    assert version == "26.2.10"
    assert f"Mesa {PINNED} cannot be downloaded. Using Mesa 26.2.10 from Debian's forky" in said
    assert set_up(folder) == (version, "")


def test_a_release_that_the_patches_do_not_fit_is_passed_over(folder):
    make_mirror(folder, {"forky": ["26.2.1"], "sid": ["26.3.0"]}, unfit=["26.3.0"])
    version, said = set_up(folder)
    assert version == "26.2.1" and "patches/2.patch does not apply to Mesa 26.3.0" in said


def test_the_pinned_tarball_replaces_another_release(folder):
    make_mirror(folder, {"sid": ["26.3.0"]})
    assert set_up(folder)[0] == "26.3.0"

    (folder / "checkout/patches/3.patch").write_text(PATCH.format("a.c", "again"))
    assert "that is Mesa 26.3.0. Get mesa-" in set_up(folder, status=1)[1]
    (folder / "checkout/patches/3.patch").unlink()
    assert set_up(folder, tarball=f"debian/pool/mesa_{PINNED}.orig.tar.xz")[0] == PINNED


def test_if_none_fits_the_patch_is_named_and_nothing_is_left(folder):
    make_mirror(folder, {"forky": ["26.3.0"], "sid": ["26.3.0"]}, unfit=["26.3.0"])
    _, said = set_up(folder, status=1)
    assert said.count("patches/2.patch does not apply to Mesa 26.3.0 from Debian's") == 1
    assert "set LEAPFROG_MESA" in said and not list(folder.glob("cache/mesa-*/*"))
