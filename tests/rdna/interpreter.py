# SPDX-License-Identifier: MIT
"""Runs whole waves, from LLVM's disassembly. It is the oracle, and shares nothing with src/rdna."""

import math
import re
import struct

from . import llvm
from .operations import (
    ATOMICS,
    FLOAT,
    INTEGER,
    ONES,
    compare,
    field,
    from_float,
    look_up,
    lowest,
    read_format,
    signed,
    to_float,
)

NAMED = {"vcc": "s[106:107]", "vcc_lo": "s106", "vcc_hi": "s107", "m0": "s124", "src_scc": "s128"}
NAMED |= {"exec": "s[126:127]", "exec_lo": "s126", "exec_hi": "s127"}
PARTS = {"DWORD": (0, 32), "WORD_0": (0, 16), "WORD_1": (16, 16)}
PARTS |= {f"BYTE_{i}": (8 * i, 8) for i in range(4)}
KEEPS_SCC = "movk?|cmov|cselect|mul.*|bfm|brev|ff1.*|flbit.*|sext.*|bitset.|pack.*"


class Instruction:
    def __init__(self, text):
        name, _, rest = text.partition(" ")
        words = re.findall(r"\w+:\[.*?\]|[^ ,]+,?", rest)
        count = min(len(words), 1 + sum(word.endswith(",") for word in words))

        self.name = re.sub("_(e32|e64|sdwa)$", "", name)
        self.operands = [word.rstrip(",") for word in words[:count]]
        self.options = dict([*word.split(":", 1), ""][:2] for word in words[count:])
        typed = re.fullmatch(r"[sv]_(.*)_([biuf])(\d+)", self.name)
        self.stem, self.kind, self.bits = (*typed.groups()[:2], int(typed[3])) if typed else [0] * 3

    def number(self, option):
        return int(self.options.get(option, "0"), 0)


def registers(operand):
    """The file, the first and the count; or None for a constant."""
    found = re.fullmatch(r"([sv])\[?(\d+)(?::(\d+)\])?", NAMED.get(operand, operand))
    return found and (found[1], int(found[2]), int(found[3] or found[2]) - int(found[2]) + 1)


class Wave:
    def __init__(self, size, lanes, scalars, memory, lds):
        self.size, self.memory, self.lds = size, memory, lds
        self.exec = "exec_lo" if size == 32 else "exec"
        self.s = scalars + [0] * (129 - len(scalars))
        self.v = [[lane] + [0] * 255 for lane in lanes + [0] * (size - len(lanes))]
        self.scratch = [bytearray(4096) for _ in range(size)]
        self.write(self.exec, (1 << len(lanes)) - 1)
        self.pc = 0

    def read(self, operand, lane=None, bits=32):
        if not (place := registers(operand)):
            if "." in operand:
                return int.from_bytes(
                    struct.pack("<d" if bits == 64 else "<f", float(operand)), "little"
                )
            return 0 if operand in ("null", "off") else int(operand, 0)
        file, first, count = place
        words = (self.s if file == "s" else self.v[lane])[first : first + count]
        return sum(word << 32 * i for i, word in enumerate(words))

    def write(self, operand, value, lane=None):
        file, first, count = registers(operand) or ("s", 0, 0)
        for i in range(count):
            (self.s if file == "s" else self.v[lane])[first + i] = value >> 32 * i & ONES

    def active(self):
        return [lane for lane in range(self.size) if self.read(self.exec) >> lane & 1]

    def run(self, listing):
        """Up to the next barrier. Returns whether there was one."""
        while True:
            instruction, length = listing[self.pc]
            self.pc += length
            name = instruction.name
            if name in ("s_barrier", "s_endpgm"):
                return name == "s_barrier"
            if re.search("_nop|waitcnt|_inv|clause|prefetch|setprio", name):
                continue
            if re.match(r"s_(c?branch|call|...pc|swappc)", name):
                self.jump(name, *instruction.operands)
            elif re.match(r"s_(buffer_)?load", name):
                self.load_scalars(instruction)
            elif name.startswith("s_"):
                self.scalar(instruction)
            elif "lane" in name:
                self.lane(name, *instruction.operands)
            elif name.startswith("v_"):
                self.vector(instruction)
            else:
                for lane in self.active():
                    (self.access_lds if name.startswith("ds_") else self.access)(instruction, lane)

    def jump(self, name, *operands):
        mask = {"scc": "src_scc", "vcc": self.exec.replace("exec", "vcc"), "exe": self.exec}
        is_set = name.startswith("s_cbranch") and self.read(mask[name[10:13]]) != 0
        target = self.pc
        if name in ("s_setpc_b64", "s_swappc_b64"):
            target = self.read(operands[-1])
        elif (
            name in ("s_branch", "s_call_b64")
            or "cbranch" in name
            and is_set == name.endswith(("nz", "1"))
        ):
            target += 4 * signed(int(operands[-1], 0), 16)
        if name in ("s_getpc_b64", "s_swappc_b64", "s_call_b64"):
            self.write(operands[0], self.pc)
        self.pc = target

    def typed(self, instruction, value, bits=None):
        bits = bits or instruction.bits
        return field(value, 0, bits, instruction.kind == "i")

    def literal(self, instruction, operand, lane=None):
        """A literal is as wide as its signed operand."""
        value = self.read(operand, lane, instruction.bits)
        is_wide = instruction.kind == "i" and (instruction.bits == 64 or "i64" in instruction.name)
        return signed(value) if is_wide and operand.startswith("0x") else value

    def scalar(self, instruction):
        stem, operands, scc = instruction.stem, instruction.operands, self.s[128]
        values = [
            self.typed(instruction, self.literal(instruction, operand)) for operand in operands
        ]
        if re.match("(mov|add|mul|cmp)k", stem):
            values[-1] = self.typed(instruction, values[-1], 16)
        if stem.startswith("cmp"):
            self.s[128] = int(compare(stem[-2:], *values))
            return

        sources = {"addk": values, "mulk": values, "bitcmp0": values, "bitcmp1": values}.get(
            stem, values[1:]
        )
        sources += [scc] if stem in ("addc", "subb") else values[:1] if "bitset" in stem else []
        if stem.endswith("saveexec"):
            old = self.read(self.exec if instruction.bits == self.size else "exec_lo")
            result = look_up(INTEGER, stem[:-9])(instruction.bits, *sources, old)
            self.write(operands[0], old)
            operands = ["exec" if instruction.bits == 64 else "exec_lo"]
        elif stem in ("cselect", "cmov"):
            result = sources[0] if scc else values[2 if stem == "cselect" else 0]
        elif stem == "bfe":
            result = field(
                sources[0],
                sources[1] % 32,
                min(sources[1] >> 16 & 127, 32),
                instruction.kind == "i",
            )
        else:
            result = look_up(INTEGER, stem)(instruction.bits, *sources)

        if stem in ("min", "max"):
            self.s[128] = int(result != sources[1])
        elif re.search("add|sub", stem):
            self.s[128] = int(result != self.typed(instruction, result))
        elif not re.fullmatch(KEEPS_SCC, stem):
            self.s[128] = int(self.typed(instruction, result) != 0)
        if not stem.startswith("bitcmp"):
            self.write(operands[0], result)

    def lane(self, name, result, source, lane=None):
        lane = self.read(lane) % self.size if lane else max(lowest(self.read(self.exec)), 0)
        self.write(result, self.read(source, lane), lane)

    def source(self, instruction, index, operand, lane):
        """Its bits, with its modifiers."""
        is_negated = operand.startswith("neg(") or re.match(r"-[^\d]", operand)
        bare = re.sub(r"^-(?!\d)|neg\(|sext\(|[|)]", "", operand)
        is_wide = instruction.bits == 64 or "64_" in instruction.name and index == 2
        value = (
            self.read(bare, lane, 64)
            if is_wide and "." in bare
            else self.literal(instruction, bare, lane)
        )
        if re.fullmatch("v_(...h|ash).rev_.64", instruction.name) and index == 0:
            value = self.read(bare, lane)
        if part := instruction.options.get(f"src{index}_sel"):
            value = field(value, *PARTS[part], "sext" in operand)
        value = value & 0x7FFFFFFF if "|" in operand else value
        return value ^ 0x80000000 if is_negated else value

    def calculate(self, instruction, values, lane):
        stem, name = instruction.stem, instruction.name
        if name.startswith("v_cvt_f32_ubyte"):
            return float(values[0] >> 8 * int(name[-1]) & 255)
        if stem == "cndmask":
            return values[values[2] >> lane & 1]
        if stem.startswith("mbcnt"):
            below = (1 << lane) - 1 >> 32 * ("hi" in stem)
            return (values[0] & below & ONES).bit_count() + values[1]

        if instruction.kind == "f":
            sources = [
                signed(v) if i and stem == "ldexp" else to_float(v) for i, v in enumerate(values)
            ]
        else:
            sources = [self.typed(instruction, value) for value in values]
        if stem.startswith("cmp"):
            return int(compare(stem.split("_")[1], *sources))
        if instruction.kind == "f":
            result = look_up(FLOAT, stem)(*sources)
            return result if re.search("_[iu]32", stem) else float(result)

        if stem == "bfe":
            return field(sources[0], values[1] % 32, values[2] % 32, instruction.kind == "i")
        if stem.startswith("mad_"):
            sources[2] = self.typed(instruction, values[2], int(stem[-2:]))
        if stem.endswith("_ci"):
            sources[2] = values[2] >> lane & 1
        return look_up(INTEGER, stem)(instruction.bits, *sources)

    def finish(self, instruction, result, old):
        options = instruction.options
        if isinstance(result, float):
            result = (
                to_float(from_float(result))
                * int(options.get("mul", 1))
                / int(options.get("div", 1))
            )
            if "clamp" in options:
                result = 0 if math.isnan(result) else min(max(result, 0), 1)
            result = from_float(result)
        elif "clamp" in options:
            low = -(1 << 31) if instruction.kind == "i" else 0
            result = min(max(result, low), low + ONES)

        first, count = PARTS[
            "WORD_0" if instruction.bits == 16 else options.get("dst_sel", "DWORD")
        ]
        if count == 32:
            return result
        unused = options.get("dst_unused", "UNUSED_PRESERVE")
        rest = old & ~((1 << count) - 1 << first) if unused == "UNUSED_PRESERVE" else 0
        return rest | field(result, 0, count, unused == "UNUSED_SEXT") << first

    def vector(self, instruction):
        stem, operands = instruction.stem or "", list(instruction.operands)
        target = None if stem.startswith("cmp") else operands.pop(0)
        has_mask = re.search("^cmp_|_co|mad_.64", stem)
        mask_target = (
            operands.pop(0) if has_mask else self.exec if stem.startswith("cmpx") else "null"
        )
        operands += [target] if stem == "fmac" else []

        mask = 0
        for lane in self.active():
            values = [self.source(instruction, *pair, lane) for pair in enumerate(operands)]
            result = self.calculate(instruction, values, lane)
            if target:
                self.write(target, self.finish(instruction, result, self.read(target, lane)), lane)
            if mask_target != "null":
                mask |= (result >> (64 if "mad" in stem else 32 if target else 0) & 1) << lane
        self.write(mask_target, mask)

    def load_scalars(self, instruction):
        result, base, offset = instruction.operands
        descriptor, start = (
            self.read(base),
            (self.read(offset) & ~3) + (instruction.number("offset") & ~3),
        )
        data = self.memory[descriptor & (1 << 48) - 1]
        if "buffer" in instruction.name:
            data = data[
                : field(descriptor, 64, 32, False) * max(field(descriptor, 48, 14, False), 1)
            ]
        self.write(result, int.from_bytes(data[start : start + 64], "little"))

    def transfer(self, name, memory, addresses, target, data, lane):
        """An address for each word, or None where it is out of bounds."""
        narrow = re.search(r"(?:_([sui])|_)(?:(byte|b?8)|short|b?16)$", name)
        size = 4 if not narrow else 1 if narrow[2] else 2
        words = [
            0 if at is None else int.from_bytes(memory[at : at + size], "little")
            for at in addresses
        ]

        atomic = re.fullmatch(
            r"buffer_atomic_(\w+)|ds_(?!read|write)([a-z]+)(?:_rtn)?(_[iub])32", name
        )
        if atomic:
            function = look_up(ATOMICS, atomic[1] or atomic[2]) or look_up(
                ATOMICS, atomic[2] + atomic[3]
            )
            data = function(words[0], data & ONES, *[data >> 32] * ("cmpswap" in name))
            addresses = addresses[:1]
        for i, at in enumerate(addresses if data is not None else []):
            if at is not None:
                memory[at : at + size] = field(data, 32 * i, 8 * size, False).to_bytes(
                    size, "little"
                )

        if narrow and narrow[1] in ("s", "i"):
            words[0] = signed(words[0], 8 * size) & ONES
        self.write(target, sum(word << 32 * i for i, word in enumerate(words)), lane)

    def access(self, instruction, lane):
        name, options = instruction.name, instruction.options
        data, address, resource, more = instruction.operands
        descriptor, parts = self.read(resource), self.read(address, lane)
        stride, records, check = (
            field(descriptor, *at, False) for at in ((48, 14), (64, 32), (124, 2))
        )
        index, parts = (parts & ONES, parts >> 32) if "idxen" in options else (0, parts)
        offsets = [parts + instruction.number("offset") + 4 * i for i in range(registers(data)[2])]

        if descriptor >> 119 & 1:
            memory, addresses = (
                self.scratch[lane],
                [self.read(more) // self.size + at for at in offsets],
            )
        else:
            memory = self.memory[descriptor & (1 << 48) - 1]
            addresses = [
                index * stride + at + self.read(more)
                if (index < records and at < stride, index < records, records, at < records)[check]
                else None
                for at in offsets
            ]

        if name.startswith("tbuffer_load"):
            form = options.get("format", "[BUF_FMT_8_UNORM]")[9:-1]
            words = read_format(form, memory[addresses[0] : addresses[0] + 16])
            self.write(data, sum(word << 32 * i for i, word in enumerate(words)), lane)
        elif "load" in name:
            self.transfer(name, memory, addresses, data, None, lane)
        else:
            target = f"v{registers(data)[1]}" if "glc" in options and "atomic" in name else "null"
            self.transfer(name, memory, addresses, target, self.read(data, lane), lane)

    def access_lds(self, instruction, lane):
        name, operands = instruction.name, list(instruction.operands)
        target = operands.pop(0) if re.search("read|rtn", name) else "null"
        address, *data = operands
        count = max(int(re.search(r"\d+$", name)[0]) // 32, 1)

        starts = [instruction.number("offset")]
        if re.search("(read|write)2", name):
            step = 4 * count * (64 if "st64" in name else 1)
            starts = [step * instruction.number(f"offset{i}") for i in (0, 1)]
        addresses = [
            self.read(address, lane) + start + 4 * i for start in starts for i in range(count)
        ]
        value = sum(self.read(part, lane) << 32 * count * i for i, part in enumerate(data))
        self.transfer(name, self.lds, addresses, target, value if data else None, lane)


def interpret(code, wave, local_size, groups, user_data, memory):
    """`memory` has a bytearray for the address of each buffer."""
    listing = {
        at: (text and Instruction(text), n)
        for at, (text, n) in llvm.disassemble(code, wave).items()
    }
    lanes = list(range(local_size))

    for group in range(groups):
        lds = bytearray(32768)
        waves = [
            Wave(wave, lanes[i : i + wave], [*user_data, group], memory, lds) for i in lanes[::wave]
        ]
        while waves:
            waves = [one for one in waves if one.run(listing)]
