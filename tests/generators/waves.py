# SPDX-License-Identifier: MIT
"""HLSL whose result depends on which lanes run together, and that result in Python.

Each function gives the output of the lane whose input is `x`, from the inputs of its whole wave.
"""

from collections.abc import Sequence

from .lanes import INPUT, MASK, pack

Wave = Sequence[int]

FRAME = """RWByteAddressBuffer data : register(u0);
RWByteAddressBuffer result : register(u1);

uint body(uint x) {%s}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    result.Store(4 * id, body(data.Load(4 * id)));
}
"""


WATERFALL = """
    uint key = x & 3, n;
    for (;;) {
        if (WaveReadLaneFirst(key) == key) {
            n = WaveActiveCountBits(true);
            break;
        }
    }
    return n;
"""


def waterfall(x: int, wave: Wave) -> int:
    return sum(y & 3 == x & 3 for y in wave)


AFTER_LOOP = """
    uint s = 0;
    [loop] for (uint i = 0; i < (x & 7); i++)
        s += WaveActiveCountBits(true);
    return s * 100 + WaveActiveCountBits(true);
"""


def after_loop(x: int, wave: Wave) -> int:
    return 100 * sum(i < y & 7 for i in range(x & 7) for y in wave) + len(wave)


SHORT_CIRCUIT = """
    uint n = 0;
    [branch] if ((x & 1) || (data.Load(4 * (x >> 24)) & 2))
        n = WaveActiveCountBits(true);
    return n;
"""


def short_circuit(x: int, wave: Wave) -> int:
    taken = [y for y in wave if y & 1 or INPUT[y >> 24] & 2]
    return len(taken) if x in taken else 0


FALL_THROUGH = """
    uint n = 0;
    switch (x & 3) {
    case 0:
        n += WaveActiveCountBits(true);
    case 1:
    case 2:
        n += 100 * WaveActiveCountBits(true);
        break;
    default:
        n += 10000 * WaveActiveCountBits(true);
    }
    return n;
"""


def fall_through(x: int, wave: Wave) -> int:
    keys = [y & 3 for y in wave]
    if x & 3 == 3:
        return 10000 * keys.count(3)
    return 100 * (len(keys) - keys.count(3)) + (keys.count(0) if x & 3 == 0 else 0)


CASES = {
    "waterfall": (WATERFALL, waterfall),
    "after-loop": (AFTER_LOOP, after_loop),
    "short-circuit": (SHORT_CIRCUIT, short_circuit),
    "fall-through": (FALL_THROUGH, fall_through),
}


def hlsl(name: str) -> str:
    return FRAME % CASES[name][0]


def expected(name: str, size: int) -> bytes:
    waves = [INPUT[start : start + size] for start in range(0, len(INPUT), size)]
    return pack([CASES[name][1](x, wave) & MASK for wave in waves for x in wave])
