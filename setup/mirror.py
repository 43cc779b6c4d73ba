# SPDX-License-Identifier: MIT
"""Usage: mirror.py TREE OVERLAY COPY

Makes COPY hold the files of TREE, with those of OVERLAY in their place, and prints a digest of
it. A link to nowhere in OVERLAY takes a file away. TREE is only read.

Ninja goes by dates, and a checkout's dates may go backwards. So a file of COPY gets a new date
exactly when its content changes. It is replaced and never written in place, as it may be a hard
link. COPY.json remembers which files need not be read again.
"""

import hashlib
import json
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path

VERSION = 1

UNWANTED_NAMES = {".git", ".cache", "__pycache__"}

# A folder that holds one of these is a build folder or a cache.
UNWANTED_MARKS = {"meson-private", "CACHEDIR.TAG"}

# A file that is this fresh could change again, and keep its dates.
SETTLING_NS = 2_000_000_000


def walk(folder: str, above: frozenset[str], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yields each file's relative and full path. It follows links, except to `above`."""
    entries = list(os.scandir(folder))
    if prefix and any(entry.name in UNWANTED_MARKS for entry in entries):
        return
    for entry in entries:
        if entry.name in UNWANTED_NAMES:
            continue
        if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
            real = os.path.realpath(entry) if entry.is_symlink() else entry.path
            if real not in above:
                yield from walk(real, above | {real}, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.path


def files_of(folder: Path, *avoided: Path) -> dict[str, str]:
    ends = [end for path in (folder, *avoided) for end in (path, *path.parents)]
    # The folders above the copy may be in the tree, and hold some of its files.
    above = {str(end) for end in ends if folder not in end.parents} | set(map(str, avoided))
    return dict(walk(str(folder), frozenset(above)))


def status_of(path: str) -> os.stat_result | None:
    """None unless it is a plain file."""
    return os.stat(path) if os.path.isfile(path) else None


def load_state(file: Path) -> dict[str, list[str]]:
    """By path: what stat() said of the original, and the hash of its content."""
    try:
        state = json.loads(file.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return dict(state["files"]) if state["version"] == VERSION else {}


def update(original: str, mode: int, copy: Path) -> str:
    """Returns the hash of the content."""
    content = Path(original).read_bytes()
    mode = 0o755 if mode & stat.S_IXUSR else 0o644
    old = status_of(str(copy))
    if not old or (old.st_mode ^ mode) & stat.S_IXUSR or copy.read_bytes() != content:
        if copy.is_dir():
            shutil.rmtree(copy)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.unlink(missing_ok=True)
        copy.write_bytes(content)
        copy.chmod(mode)
    return f"{hashlib.sha256(content).hexdigest()[:32]}{mode:o}"


def mirror(tree: Path, overlay: Path, copy: Path) -> str:
    state_file = copy.with_suffix(".json")
    known, now = load_state(state_file), time.time_ns()
    copy.mkdir(parents=True, exist_ok=True)

    originals = files_of(tree, copy.parent.parent) | files_of(overlay)
    wanted = {path: status for path, full in originals.items() if (status := status_of(full))}
    there = files_of(copy)

    # If this is interrupted, the next run must compare every file.
    state_file.unlink(missing_ok=True)
    for path in there.keys() - wanted.keys():
        os.unlink(there[path])

    state = {}
    for path, status in sorted(wanted.items()):
        stamp = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if path in there and path in known and known[path][0] == stamp:
            state[path] = known[path]
        else:
            content = update(originals[path], status.st_mode, copy / path)
            state[path] = [stamp if status.st_ctime_ns < now - SETTLING_NS else "", content]
    state_file.write_text(json.dumps({"version": VERSION, "files": state}))

    contents = [(path, content) for path, (_, content) in state.items()]
    return hashlib.sha256(json.dumps(contents).encode()).hexdigest()


if __name__ == "__main__":
    try:
        print(mirror(*(Path(word).resolve() for word in sys.argv[1:4])))
    except OSError as error:
        sys.exit(f"leapfrog: cannot copy Mesa's source: {error}")
