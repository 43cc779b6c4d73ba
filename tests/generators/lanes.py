# SPDX-License-Identifier: MIT
"""What all the cases share: their lanes, and the word that each lane reads from input.bin."""

import random
import struct
from collections.abc import Sequence

LANES = 256
MASK = 0xFFFFFFFF


def random_words(seed: int) -> tuple[int, ...]:
    rng = random.Random(seed)
    return tuple(rng.getrandbits(32) for _ in range(LANES))


INPUT = random_words(20261225)


def pack(words: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)
