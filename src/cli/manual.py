#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: manual.py TEMPLATE PROGRAM OUTPUT

Makes the man page of the program's own --help, so that the two cannot differ.
"""

import re
import subprocess
import sys
from pathlib import Path


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def escape(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("`", "\\(ga")
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.MULTILINE)


def format_paragraph(text: str) -> str:
    """A line that starts with two spaces is an option, and one with more goes on with it."""
    if text.startswith(("Usage: ", "Example: ")):
        label, command = text.split(": ", 1)
        heading = ".PP\nExample:\n" if label == "Example" else ""
        command = re.sub(r"\n +", "\n    ", command)
        return f"{heading}.IP\n.EX\n{escape(command)}\n.EE\n"

    lines = [] if text.startswith(" ") else [".PP"]
    for line in text.splitlines():
        option = re.fullmatch(r"  (\S+(?: \S+)*) {2,}(.*)", line)
        if option:
            lines += [".TP", f"\\fB{escape(option[1])}\\fR", escape(option[2])]
        elif re.search(r"\S {2,}\S", line):
            lines += [".br", escape(line.strip())]
        else:
            lines.append(escape(line.strip()))
    return "\n".join(lines) + "\n"


def main() -> None:
    template, program, output = sys.argv[1:]
    program = str(Path(program).resolve())
    sections = ""
    first_command: dict[str, str] = {}
    for name in re.findall(r"^  (\w+) ", output_of(program, "--help"), re.MULTILINE):
        paragraphs = output_of(program, name, "--help").rstrip().split("\n\n")
        sections += f".SS {name}\n"
        for paragraph in paragraphs:
            first = first_command.setdefault(paragraph, name)
            if first != name:
                paragraph = f"{re.split('[.:]', paragraph)[0]}, it has the options of {first}."
            sections += format_paragraph(paragraph)

    text = Path(template).read_text(encoding="utf-8").replace("@COMMANDS@\n", sections)
    version = output_of(program, "--version").strip()
    Path(output).write_text(text.replace("@VERSION@", version), encoding="utf-8")


if __name__ == "__main__":
    main()
