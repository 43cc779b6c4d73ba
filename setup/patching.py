# SPDX-License-Identifier: MIT
"""Fills OUT with those files of TREE that the patches change, and prints how many it applied.

TREE is only read. A file that a patch deletes becomes a link to nowhere.

A user's tree may have some of the patches, and may have been edited since. It has a patch if the
patch can be taken out again, last patch first. Failing that it lacks a patch that applies exactly.
What is left is decided by the tree's history, or by how much of the patch's text it has.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Two lines of a file that follow each other, after the file's path.
Pair = tuple[str, str, str]


@dataclass
class Patch:
    name: str
    subject: str
    files: dict[str, str]  # each path's part of the diff

    def apply(self, folder: Path, *options: str) -> str:
        """Applies all of it or nothing. Returns the complaint, if there is one."""
        command = ["patch", "-d", str(folder), "-p1", "-f", "--no-backup-if-mismatch", *options]
        diff = "".join(self.files.values()).encode("latin-1")
        trial = subprocess.run([*command, "--dry-run"], input=diff, capture_output=True)
        if trial.returncode:
            return (trial.stdout + trial.stderr).decode(errors="replace")
        subprocess.run([*command, "-s"], input=diff, check=True)
        return ""

    def pairs(self, sign: str) -> set[Pair]:
        """Those of the text before the patch, for "-", or after it, for "+"."""
        return {
            pair
            for path, diff in self.files.items()
            for hunk in split_hunks(diff)[1:]
            for pair in pairs_of(path, re.findall(rf"^[ {sign}](.*)", hunk, re.MULTILINE))
        }


def pairs_of(path: str, lines: list[str]) -> set[Pair]:
    """Leaves out those that are short enough to be anywhere."""
    lines = [line.strip() for line in lines if line.strip()]
    return {(path, a, b) for a, b in zip(lines, lines[1:]) if len(a + b) > 12}


def split_hunks(diff: str) -> list[str]:
    """The header comes first."""
    return re.split(r"^(?=@@ )", diff, flags=re.MULTILINE)


def builds_tests(path: str, hunk: str) -> bool:
    changes = re.findall(r"^[-+].*", hunk, re.MULTILINE)
    return path.endswith("meson.build") and any("tests" in line for line in changes)


def read_patch(file: Path, unwanted: str | None) -> Patch:
    text = file.read_text("latin-1")
    start = "diff --git " if re.search("^diff --git ", text, re.MULTILINE) else "--- a/"
    message, *diffs = re.split(f"^(?={start})", text, flags=re.MULTILINE)
    subject = re.search(r"^Subject: \[PATCH\] (.*(\n .*)*)", message, re.MULTILINE)

    files = {}
    for diff in diffs:
        path = re.findall(r"^(?:diff --git|---) a/(\S+)", diff)[0]
        if unwanted is None:
            files[path] = diff
        elif not re.search(unwanted, path):
            header, *hunks = split_hunks(diff)
            if hunks := [hunk for hunk in hunks if not builds_tests(path, hunk)]:
                files[path] = header + "".join(hunks)
    name = file.name if file.parent.name == "patches" else f"{file.parent.name}/{file.name}"
    return Patch(name, subject[1].replace("\n", "") if subject else "", files)


def copy_files(tree: Path, patches: list[Patch], folder: Path) -> None:
    for path in {path for patch in patches for path in patch.files}:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        if (tree / path).is_file():
            (folder / path).write_bytes((tree / path).read_bytes().replace(b"\r\n", b"\n"))
            (folder / path).chmod((tree / path).stat().st_mode | 0o600)


def find_unedited(tree: Path, patches: list[Patch]) -> set[str]:
    """The names of the patches that the tree has word for word."""
    with tempfile.TemporaryDirectory() as folder:
        copy_files(tree, patches, Path(folder))
        return {p.name for p in reversed(patches) if not p.apply(Path(folder), "-R", "-F0")}


def has_most_of(folder: Path, patch: Patch, later: list[Patch]) -> bool:
    found: set[Pair] = set()
    for path in patch.files:
        if (folder / path).is_file():
            found |= pairs_of(path, (folder / path).read_text("latin-1").split("\n"))

    new, old = patch.pairs("+") - patch.pairs("-"), patch.pairs("-") - patch.pairs("+")
    for other in later:
        new -= other.pairs("-") - other.pairs("+") - found
    return bool(new) and 2 * len(new & found) >= len(new) and 2 * len(old & found) <= len(old)


def has_commit(tree: Path, patch: Patch) -> bool:
    if not patch.subject or not (tree / ".git").exists():
        return False
    try:
        command = ["git", "-C", str(tree), "log", "--max-count=20000", "--format=%s"]
        log = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    except FileNotFoundError:
        return False
    last = next((line for line in log.splitlines() if patch.subject in line), "")
    return last == patch.subject  # and not the commit that reverts it


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--unwanted",
        metavar="REGEX",
        help="the tree is a user's, and these paths need no patching. Without this option every "
        "patch must apply whole and exactly",
    )
    parser.add_argument("tree", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("patches", type=Path, nargs="*")
    args = parser.parse_args()
    is_users = args.unwanted is not None

    patches = [read_patch(file, args.unwanted) for file in args.patches]
    patches = [patch for patch in patches if patch.files]
    present = find_unedited(args.tree, patches) if is_users else set()
    copy_files(args.tree, patches, args.out)

    applied = []
    for i, patch in enumerate(patches):
        if patch.name in present:
            continue
        complaint = patch.apply(args.out, "-F0")
        if complaint and is_users:
            if has_most_of(args.out, patch, patches[i + 1 :]) or has_commit(args.tree, patch):
                continue
            complaint = patch.apply(args.out, "-F1")
        if complaint:
            sys.exit(f"{complaint}leapfrog: patches/{patch.name} does not apply to {args.tree}")
        applied.append(patch)

    changed = {path for patch in applied for path in patch.files}
    for path in {path for patch in patches for path in patch.files}:
        if path not in changed:
            (args.out / path).unlink(missing_ok=True)
        elif not (args.out / path).exists():
            (args.out / path).parent.mkdir(parents=True, exist_ok=True)
            (args.out / path).symlink_to("deleted by a patch")
    print(len(applied))


if __name__ == "__main__":
    main()
