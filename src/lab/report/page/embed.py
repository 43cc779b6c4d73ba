#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: embed.py PAGE PART... OUTPUT

Writes the page as a C string, with the styles and the scripts in it, in the order given.
"""

import sys
from pathlib import Path

PLACES = {".css": "/* styles */", ".js": "/* scripts */"}


def main() -> None:
    page, *parts, output = map(Path, sys.argv[1:])
    text = page.read_text("utf-8")
    for suffix, place in PLACES.items():
        texts = [part.read_text("utf-8") for part in parts if part.suffix == suffix]
        text = text.replace(place, "\n".join(texts))

    numbers = ",".join(str(byte - 256 * (byte > 127)) for byte in text.encode())
    output.write_text(f"static const char page[] = {{{numbers},0}};\n", "utf-8")


if __name__ == "__main__":
    main()
