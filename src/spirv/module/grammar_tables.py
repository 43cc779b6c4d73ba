#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: grammar_tables.py GRAMMAR OUTPUT DEPFILE

Turns SPIR-V's grammar into the tables that grammar.c includes.
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# grammar.c explains the letters.
LETTERS = {
    "IdResultType": "t",
    "IdResult": "r",
    "LiteralString": "s",
    "PairLiteralIntegerIdRef": "li",
    "PairIdRefLiteralInteger": "il",
    "PairIdRefIdRef": "ii",
}

CONVERGENT_CLASSES = {"Derivative", "Group", "Non-Uniform"}
CONVERGENT_NAMES = re.compile(
    "ImplicitLod|QueryLod|Footprint|ControlBarrier|Subgroup|GroupNonUniform"
    "|CooperativeMatrix|InvocationInterlock|MeshTasks|MeshOutputs|^OpFunctionCall$"
)


def pattern(operands: list[Entry], kinds: dict[str, Entry], masks: list[str]) -> str:
    text = ""
    for operand in operands:
        kind = operand["kind"]
        if operand.get("quantifier") == "*":
            text += "*"
        if kind in masks:
            text += chr(ord("A") + masks.index(kind))
        else:
            text += LETTERS.get(kind, "i" if kinds[kind]["category"] == "Id" else "l")
    return text


def mask_table(kind: Entry, kinds: dict[str, Entry]) -> str:
    bits = {
        int(flag["value"], 16).bit_length() - 1: pattern(flag.get("parameters", []), kinds, [])
        for flag in kind["enumerants"]
    }
    rows = ", ".join(f'[{bit}] = "{text}"' for bit, text in sorted(bits.items()) if bit >= 0)
    return f"   {{{rows}}},"


def opcode_row(instruction: Entry, kinds: dict[str, Entry], masks: list[str]) -> str:
    name = instruction["opname"]
    operands = instruction.get("operands", [])
    required = 1 + sum("quantifier" not in operand for operand in operands)
    convergent = instruction["class"] in CONVERGENT_CLASSES or CONVERGENT_NAMES.search(name)
    letters = pattern(operands, kinds, masks)
    return (
        f"   {{{instruction['opcode']}, {required}, {letters.find('r') + 1}, "
        f'{"true" if convergent else "false"}, "{name}", "{letters}"}},'
    )


def main() -> None:
    grammar = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    kinds = {kind["kind"]: kind for kind in grammar["operand_kinds"]}
    masks = [
        name
        for name, kind in kinds.items()
        if kind["category"] == "BitEnum" and any("parameters" in e for e in kind["enumerants"])
    ]
    # Where an opcode has several names, the first one stays.
    by_opcode = {entry["opcode"]: entry for entry in reversed(grammar["instructions"])}

    lines = ["static const char *const mask_patterns[][32] = {"]
    lines += [mask_table(kinds[name], kinds) for name in masks]
    lines += ["};", "", "static const struct lf_spv_opcode opcodes[] = {"]
    lines += [opcode_row(by_opcode[opcode], kinds, masks) for opcode in sorted(by_opcode)]
    lines += ["};", "", "static const uint16_t opcode_rows[] = {"]
    lines += [f"   [{opcode}] = {row}," for row, opcode in enumerate(sorted(by_opcode))]
    lines += ["};", ""]
    Path(sys.argv[2]).write_text("\n".join(lines), "utf-8")

    source, output = (path.replace(" ", "\\ ") for path in sys.argv[1:3])
    Path(sys.argv[3]).write_text(f"{output}: {source}\n", "utf-8")


if __name__ == "__main__":
    main()
