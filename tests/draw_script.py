# SPDX-License-Identifier: MIT
"""Writes a script for tools/replay.c with the shaders of hlsl/blocks.hlsl, and works out what D3D12
would draw and which draws the rules of docs/root-offsets.md let go without a bind.
"""

import random
from dataclasses import dataclass

PUSHED, BOUND, OFFSET = range(3)
INSTANCE_DATA, EMULATED, ALLOW_DERIVATIVES, FIXED_LOCATION, ONE_DRAW_PER_WAVE = 1, 2, 4, 8, 32
FALLBACKS = [
    None,
    "no-vertex-shader",
    "tessellation",
    "geometry",
    "instance-data",
    "emulated-rasterizer",
    "start-instance",
    "derivatives",
    "no-location",
]

SIZE = 128
WINDOW = 16 << 24
BLOCK_SIZE = 48
WRAP = 1 << 20  # where the low word of the address does

# Places. Root blocks start above these.
VERTICES, INSTANCES, INDICES, PREDICATES, PAGES, TABLES = 0, 0x1000, 0x2000, 0x3000, 0x4000, 0x5000
ARGUMENTS, FIRST_BLOCK = 0x10000, 0x80000

CORNERS = [(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)]
NUM_QUADS = 6  # the last three are a row lower
MAX_INSTANCES = 4


@dataclass(frozen=True)
class Pipeline:
    shaders: str
    fallback: str = None
    flags: int = 0
    locations: int = 0
    location: int = 0
    wanted: int = OFFSET

    @property
    def path(self):
        return BOUND if self.fallback else self.wanted

    def has(self, *names):
        return bool(set(names) & set(self.shaders.split()))


class Script:
    def __init__(self, seed, pipelines):
        self.random = random.Random(seed)
        self.pipelines = pipelines
        self.lines = []
        self.pixels = {}
        self.binds = []  # each is a number and what takes it
        self.blocks = set()  # the words that they take
        self.base = None
        self.num_cells = 0
        self.free = ARGUMENTS
        self.is_first = True

        self.pages = [self.put(PAGES + 256 * i, self.numbers(16)) for i in range(16)]
        self.tables = [self.put(TABLES + 256 * i, self.numbers(16)) for i in range(32)]
        self.instance_data = self.put(INSTANCES, self.numbers(4 * 64))[::4]
        self.tags = self.numbers(NUM_QUADS)
        for quad, tag in enumerate(self.tags):
            self.put(VERTICES + 96 * quad, [n for xy in CORNERS for n in (*xy, tag, quad // 3)])
        self.put(INDICES, [6 * quad + i for quad in range(3) for i in (0, 1, 2, 2, 1, 5)])
        self.put(PREDICATES, [0, 0, 1, 0, 0, 1])

        for i in range(16):
            self.add("descriptor", i, PAGES + 256 * i)
        for p in pipelines:
            files = [f"blocks-{name}.dxil" for name in p.shaders.split()]
            inputs = 1 + p.has("instanced")
            self.add("pipeline", p.wanted, inputs, p.flags, p.locations, p.location, *files)

    def add(self, *words):
        self.lines.append(" ".join(map(str, words)) + "\n")

    def numbers(self, count):
        return [self.random.getrandbits(24) + 1 for _ in range(count)]

    def put(self, place, words):
        self.add("words", place, *words)
        return words

    def take(self, size):
        self.free += size
        assert self.free <= FIRST_BLOCK
        return self.free - size

    def is_free(self, place):
        return self.blocks.isdisjoint(range(place, place + BLOCK_SIZE, 4))

    def begin(self):
        self.add("begin", int(self.is_first), VERTICES, INSTANCES, INDICES)
        self.is_first = False
        self.base = None

    def submit(self):
        self.add("submit")

    def write_block(self, place, addresses, constants, table):
        assert self.is_free(place)
        self.blocks.update(range(place, place + BLOCK_SIZE, 4))
        for i, target in enumerate(addresses):
            self.add("address", place + 8 * i, target)
        self.put(place + 24, [*constants, table])

    def note_bind(self, pipeline, place, kind):
        distance = None if self.base is None else place - self.base
        goes_without = (
            pipeline.path == OFFSET
            and kind == "direct"
            and distance is not None
            and distance in range(0, WINDOW, 16)
        )
        self.binds.append((int(not goes_without), f"{kind} {pipeline}, {distance} from the base"))
        if not goes_without:
            self.base = None if pipeline.path == PUSHED else place

    def new_draw(self, place):
        """Writes a root block for an unused 4x2 cells, and returns its arguments."""
        cell = self.num_cells % 16 * MAX_INSTANCES, self.num_cells // 16 * 2
        self.num_cells += 1
        assert cell[1] < SIZE // 2
        rows, numbers = self.random.sample(range(len(self.tables)), 2)
        constants, table = self.numbers(3), self.random.randrange(15)
        self.write_block(
            place, [TABLES + 256 * rows, TABLES + 256 * numbers], [*cell, *constants], table
        )
        return cell, constants, self.tables[rows], self.tables[numbers], self.pages[table:]

    def paint(self, p, root, quad, count, start):
        (x, y), (a, b, c), rows, numbers, pages = root
        for instance in range(count):
            first = a + rows[4 * instance + 1] + pages[1][1] + self.tags[quad]
            first += p.has("hull") * (b + c) + p.has("geometry") * 2 * c
            second = instance + p.has("start") * 256 * start
            second += p.has("instanced") * self.instance_data[start + instance]

            reads = p.has("pixel", "slope", "crowded-pixel")
            last = reads * pages[0][2] + p.has("slope", "plain-slope") * 3
            last += p.has("crowded-pixel") * sum(10 * k + 20 for k in range(30))
            for dx, dy in (0, 0), (1, 0), (0, 1), (1, 1):
                third = 1 if not reads else b + rows[4] if dy else c + numbers[dx]
                pixel = 2 * (x + instance) + dx, 2 * (y + quad // 3) + dy
                self.pixels[pixel] = (first, second, third, last)

    def random_arguments(self, is_indexed, row):
        """Returns them in Vulkan's order, and what paint() takes."""
        quad = 3 * row + self.random.randrange(3)
        count, start = self.random.choice([1, 1, 2, 3, 4]), self.random.choice([0, 1, 7, 50])
        own = self.random.randrange(3)
        where = [6 * own, 6 * (quad - own)] if is_indexed else [6 * quad]
        return [6, count, *where, start], (quad, count, start)

    def set_predicate(self, is_predicated):
        """Returns whether draws are then skipped."""
        if not is_predicated:
            self.add("predicate", 0)
            return False
        skips_if_zero, which = self.random.random() < 0.5, self.random.randrange(3)
        self.add("predicate", 1 if skips_if_zero else 2, PREDICATES + 8 * which)
        return skips_if_zero == (which == 0)

    def draw(self, p, place, is_indexed=False, is_predicated=False):
        root = self.new_draw(place)
        words, painted = self.random_arguments(is_indexed, self.random.randrange(2))
        if not is_indexed:
            words.insert(3, 0)
        if not self.set_predicate(is_predicated):
            self.paint(p, root, *painted)
        self.add("draw", self.pipelines.index(p), place, int(is_indexed), *words)
        self.note_bind(p, place, "predicated" if is_predicated else "direct")

    def dispatch(self, p, place, words):
        """Has the device write the words, and returns their place."""
        words = words + [0] * (-len(words) % 8)
        source, copy, key = self.take(4 * len(words)), self.take(4 * len(words)), self.numbers(1)[0]
        self.put(source, [word ^ key for word in words])
        self.write_block(place, [TABLES, source, copy], [0, 0, key, 0, 0], 0)
        self.add("dispatch", self.pipelines.index(p), place, len(words) // 8)
        self.note_bind(p, place, "dispatch")
        return copy

    def draw_indirect(self, p, place, maker, is_indexed=False, is_predicated=False, gap=0):
        """Two draws, with `gap` empty ones between. `maker` is a dispatch's pipeline and block."""
        root = self.new_draw(place)
        draws = [self.random_arguments(is_indexed, row) for row in range(2)]
        stride = len(draws[0][0]) + self.random.choice([0, 3])
        first, second = (words + [99] * (stride - len(words)) for words, _ in draws)
        arguments = self.dispatch(*maker, first + [0] * (stride * gap) + second)

        if not self.set_predicate(is_predicated):
            for _, painted in draws:
                self.paint(p, root, *painted)
        self.add(
            "indirect",
            self.pipelines.index(p),
            place,
            int(is_indexed),
            arguments,
            2 + gap,
            4 * stride,
        )
        self.note_bind(p, place, "predicated" if is_predicated else "indirect")
