# SPDX-License-Identifier: MIT
"""Usage: exported_levels.py LEAPFROG MANIFEST PATH...

Compares the code of the linked `levels` with that of a RADV which has the series `levels`. There,
the exported pass runs ahead of Mesa's, so it is what `-s mesa` gets.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def hashes(result):
    """None for a shader that did not compile."""
    return [code["Hash"] for code in (result or {}).get("executables", [])] or None


def main(leapfrog, manifest, *paths):
    sides = ["--side", "linked", "-s", "levels"]
    sides += ["--side", "exported", "-s", "mesa", "--driver", manifest]
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "run.json"
        command = [leapfrog, "ab", *paths, "--timeout", "900", "--json", saved, *sides]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        items = json.loads(saved.read_text())["items"]

    pairs = {item["file"]: list(map(hashes, item["results"])) for item in items}
    compiled = {file: pair for file, pair in pairs.items() if any(pair)}
    different = [file for file, (linked, exported) in compiled.items() if linked != exported]
    for file in different:
        print(f"{file}: the code differs")
    print(f"{len(compiled) - len(different)} of {len(compiled)} shaders have the same code")
    return 1 if different or not compiled else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
