# SPDX-License-Identifier: MIT
"""What the instructions compute, by their names in AMD's RDNA2 guide."""

import math
import operator
import re
import struct

from harness import signed

ONES = 0xFFFFFFFF


def to_float(bits):
    return struct.unpack("<f", struct.pack("<I", bits & ONES))[0]


def from_float(value):
    try:
        return struct.unpack("<I", struct.pack("<f", value))[0]
    except OverflowError:
        return from_float(math.copysign(math.inf, value))


def lowest(value):
    return (value & -value).bit_length() - 1


def leading(value):
    return 32 - value.bit_length() if value else -1


def field(value, first, count, is_signed):
    bits = value >> first & (1 << count) - 1
    return signed(bits, count) if is_signed and count else bits


def permute(high, low, selector):
    data = (high << 32 | low).to_bytes(8, "little")
    picks = [*data, *(255 * (byte >> 7) for byte in data[1::2]), 0, *[255] * 243]
    return int.from_bytes(bytes(picks[i] for i in selector.to_bytes(4, "little")), "little")


def numbers(values):
    return [value for value in values if not math.isnan(value)] or [math.nan]


def finite(function):
    return lambda x: function(x) if math.isfinite(x) else x


def saturated(low, high):
    return lambda x: 0 if math.isnan(x) else int(min(max(x, low), high))


# Each takes the sources as numbers of the type that the name ends in. `n` is its size in bits.
INTEGER = {
    "mov|movk|cmov": lambda n, a: a,
    "not": lambda n, a: ~a,
    "and": lambda n, a, b: a & b,
    "or|or3": lambda n, a, b, c=0: a | b | c,
    "xor|xor3": lambda n, a, b, c=0: a ^ b ^ c,
    "andn1": lambda n, a, b: ~a & b,
    "andn2": lambda n, a, b: a & ~b,
    "orn2": lambda n, a, b: a | ~b,
    "nand": lambda n, a, b: ~(a & b),
    "nor": lambda n, a, b: ~(a | b),
    "xnor": lambda n, a, b: ~(a ^ b),
    "and_or": lambda n, a, b, c: a & b | c,
    "xad": lambda n, a, b, c: (a ^ b) + c,
    "add(k|c|3|_nc|_co|_co_ci)?": lambda n, a, b, c=0: a + b + c,
    "sub(b|_nc|_co|_co_ci)?": lambda n, a, b, c=0: a - b - c,
    "subrev(_nc|_co|_co_ci)": lambda n, a, b, c=0: b - a - c,
    "mul(k|_lo|_[iu]32)?": lambda n, a, b: a * b,
    "mul_hi(_[iu]32)?": lambda n, a, b: a * b >> 32,
    "mad(_[iu]..)?": lambda n, a, b, c: a * b + c,
    "lshl": lambda n, a, b: a << b % n,
    "lshr|ashr": lambda n, a, b: a >> b % n,
    "lshlrev": lambda n, a, b: b << a % n,
    "(lshr|ashr)rev": lambda n, a, b: b >> a % n,
    "add_lshl": lambda n, a, b, c: a + b << c % n,
    "lshl_add": lambda n, a, b, c: (a << b % n) + c,
    "lshl_or": lambda n, a, b, c: a << b % n | c,
    **{f"lshl{k}_add": lambda n, a, b, k=k: (a << k) + b for k in (1, 2, 3, 4)},
    "min3?": lambda n, *values: min(values),
    "max3?": lambda n, *values: max(values),
    "med3": lambda n, *values: sorted(values)[1],
    "abs": lambda n, a: abs(a),
    "bfm": lambda n, a, b: (1 << a % n) - 1 << b % n,
    "bfi": lambda n, a, b, c: a & b | ~a & c,
    "bf?rev": lambda n, a: int(f"{a:032b}"[::-1], 2),
    "bcnt1?_.32": lambda n, a, b=0: a.bit_count() + b,
    "ff1_i32|ffbl": lambda n, a: lowest(a),
    "flbit(_i32)?|ffbh": lambda n, a: leading(~a if a < 0 else a),
    "sext_i32": lambda n, a: a,
    "bitset0": lambda n, a, b: b & ~(1 << a % n),
    "bitset1": lambda n, a, b: b | 1 << a % n,
    "bitcmp0": lambda n, a, b: ~a >> b % n & 1,
    "bitcmp1": lambda n, a, b: a >> b % n & 1,
    "pack_ll_b32": lambda n, a, b: a | b << 16,
    "alignbit": lambda n, a, b, c: (a << 32 | b) >> c % n,
    "perm": lambda n, a, b, c: permute(a, b, c),
    "cvt_f32": lambda n, a: float(a),
}

FLOAT = {
    "add": operator.add,
    "sub": operator.sub,
    "subrev": lambda a, b: b - a,
    "mul": operator.mul,
    "mul_legacy": lambda a, b: a * b if a and b else 0.0,
    "fma(c|ak|mk)?": lambda a, b, c: a * b + c,
    "min3?": lambda *values: min(numbers(values)),
    "max3?": lambda *values: max(numbers(values)),
    "med3": lambda *values: sorted(numbers(values))[not any(map(math.isnan, values))],
    "floor": finite(math.floor),
    "ceil": finite(math.ceil),
    "trunc": finite(math.trunc),
    "rndne": finite(round),
    "fract": lambda x: x % 1,
    "rcp(_iflag)?": lambda x: 1 / x if x else math.copysign(math.inf, x),
    "sqrt": lambda x: math.sqrt(x) if x >= 0 else math.nan,
    "rsq": lambda x: x**-0.5 if x > 0 else math.copysign(math.inf, x) if x == 0 else math.nan,
    "exp": lambda x: math.inf if x >= 128 else 2**x,
    "log": lambda x: math.log2(x) if x > 0 else -math.inf if x == 0 else math.nan,
    "sin": lambda x: math.sin(x % 1 * math.tau),
    "cos": lambda x: math.cos(x % 1 * math.tau),
    "frexp_mant": lambda x: math.frexp(x)[0],
    "frexp_exp_i32": lambda x: math.frexp(x)[1],
    "ldexp": math.ldexp,
    "cvt_i32": saturated(-(1 << 31), (1 << 31) - 1),
    "cvt_u32": saturated(0, ONES),
}

COMPARISONS = {
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "eq": operator.eq,
    "ne|lg": lambda a, b: a < b or a > b,
    "o": lambda a, b: not math.isnan(a) and not math.isnan(b),
}

ATOMICS = {
    "add": operator.add,
    "sub": operator.sub,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "umin|min_u": min,
    "umax|max_u": max,
    "smin|min_i": lambda a, b: min(a, b, key=signed),
    "smax|max_i": lambda a, b: max(a, b, key=signed),
    "swap|wrxchg": lambda a, b: b,
    "cmpswap": lambda a, b, expected: b if a == expected else a,
}


def look_up(table, name):
    return next((value for key, value in table.items() if re.fullmatch(key, name)), None)


def compare(name, a, b):
    if function := look_up(COMPARISONS, name):
        return function(a, b)
    return not compare("o" if name == "u" else name[1:], a, b)


def read_format(name, data):
    """The components that a format such as 8_8_UNORM has in the bytes, as a register gets them."""
    *sizes, kind = name.split("_")
    bits, words = int.from_bytes(data, "little"), []

    # The name of a packed format starts from its highest bits.
    for size in reversed(list(map(int, sizes))):
        value = field(bits, 0, size, kind[0] == "S")
        bits >>= size
        if kind == "FLOAT" and size == 16:
            value = from_float(struct.unpack("<e", struct.pack("<H", value))[0])
        elif kind.endswith(("NORM", "SCALED")):
            most = (1 << size - (kind[0] == "S")) - 1
            value = from_float(max(value / most, -1) if kind.endswith("NORM") else value)
        words.append(value & ONES)
    return words + [0, 0, 0, 1 if kind.endswith("INT") else from_float(1)][len(words) :]
