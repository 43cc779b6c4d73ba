# SPDX-License-Identifier: MIT
"""LLVM's tools for gfx1030. They come with the LLVM that lavapipe is built with."""

import functools
import re
import shutil
import struct
import subprocess

R_AMDGPU_ABS32_LO, R_AMDGPU_ABS32_HI, R_AMDGPU_REL32_LO, R_AMDGPU_REL32_HI = 1, 2, 10, 11

NAMED = {"vcc": "s[106:107]", "vcc_lo": "s106", "vcc_hi": "s107", "m0": "s124", "src_scc": "s128"}
NAMED |= {"exec": "s[126:127]", "exec_lo": "s126", "exec_hi": "s127"}


@functools.cache
def find(name):
    names = [f"{name}-{version}" for version in (19, 20, 21, 22, 18)] + [name]
    return next(filter(None, map(shutil.which, names)), name)


def pipe(name, *options, data):
    result = subprocess.run([find(name), *options], input=data, capture_output=True, check=False)
    assert not result.returncode, result.stderr.decode()
    return result.stdout


def target(wave, chip="gfx1030"):
    return ["-triple=amdgcn", f"-mcpu={chip}", f"-mattr=+wavefrontsize{wave}"]


def text_of(elf, base=0):
    """The code of an object file, with its calls linked for it to be at `base`."""
    (start,), (count, names) = struct.unpack_from("<Q", elf, 40), struct.unpack_from("<HH", elf, 60)
    headers = [struct.unpack_from("<I20xQQ", elf, start + 64 * i) for i in range(count)]
    sections = {
        elf[headers[names][1] + name :].split(b"\0")[0]: elf[offset : offset + size]
        for name, offset, size in headers
    }

    code = bytearray(sections[b".text"])
    for at, kind, symbol in struct.iter_unpack("<QII", sections.get(b".rel.text", b"")):
        (addend,) = struct.unpack_from("<i", code, at)
        (address,) = struct.unpack_from("<Q", sections[b".symtab"], 24 * symbol + 8)
        if kind in (R_AMDGPU_REL32_LO, R_AMDGPU_REL32_HI):
            distance = address + addend - at >> 32 * (kind == R_AMDGPU_REL32_HI)
            struct.pack_into("<I", code, at, distance & 0xFFFFFFFF)
        elif kind in (R_AMDGPU_ABS32_LO, R_AMDGPU_ABS32_HI):
            whole = base + address + addend >> 32 * (kind == R_AMDGPU_ABS32_HI)
            struct.pack_into("<I", code, at, whole & 0xFFFFFFFF)
    return bytes(code)


def assemble(source, wave=32, chip="gfx1030"):
    data = source.replace(";", "\n").encode()
    return text_of(pipe("llvm-mc", *target(wave, chip), "-filetype=obj", data=data))


def with_waits(source):
    """Has each access to memory awaited at once."""
    access = r"\b(?:t?buffer|ds|global|scratch|s_load|s_buffer)_[^;\n]*"
    return re.sub(access, r"\g<0>; s_waitcnt 0", source)


def disassemble(code, wave=32, chip="gfx1030"):
    """By address: each instruction's text, or None if LLVM knows none, and its length."""
    source = "\n".join(f".long {word}" for (word,) in struct.iter_unpack("<I", code))
    elf = pipe("llvm-mc", *target(wave), "-filetype=obj", data=source.encode())
    listing = pipe(
        "llvm-objdump", "-dz", *("-" + o for o in target(wave, chip)[1:]), "-", data=elf
    ).decode()
    return {
        int(address, 16): (None if text.startswith(".") else text, 4 * len(words.split()))
        for text, address, words in re.findall(
            r"^\t(.*?) *// (\w+):((?: [0-9A-F]{8})+)", listing, re.M
        )
    }


def name_of(text):
    """The opcode of a line of disassembly."""
    return re.sub("_(e32|e64|sdwa|dpp)$", "", text.split()[0])


def registers(operand):
    """The file, the first and the count; or None for a constant."""
    found = re.fullmatch(r"([sv])\[?(\d+)(?::(\d+)\])?", NAMED.get(operand, operand))
    return found and (found[1], int(found[2]), int(found[3] or found[2]) - int(found[2]) + 1)
