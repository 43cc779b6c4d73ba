#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: embed.py PAGE PART... OUTPUT

Writes the page as a C string, with each part in place of the comment that names it.
"""

import sys
from pathlib import Path


def main() -> None:
    page, *parts, output = map(Path, sys.argv[1:])
    text = page.read_text("utf-8")
    for part in parts:
        text = text.replace(f"/* {part.name} */", part.read_text("utf-8"))

    numbers = ",".join(str(byte - 256 * (byte > 127)) for byte in text.encode())
    output.write_text(f"static const char page[] = {{{numbers},0}};\n", "utf-8")


if __name__ == "__main__":
    main()
