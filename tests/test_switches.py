# SPDX-License-Identifier: MIT
"""Switches that many values pass through, and whose cases fall through."""

import random

from bitcode import I32, Shader
from harness import ROUTES, ab, buffer, cases, dispatch, leapfrog, pack, structurize

LANES = 64
WORD = 2**32


class Switch:
    """Case i changes one value, and then breaks, falls through, or does either by that value."""

    def __init__(self, endings, labels, default, count):
        self.endings, self.labels, self.default, self.count = endings, labels, default, count

    def write(self, path):
        count, merge = self.count, len(self.endings) + 1
        shader = Shader([4, 4 * count])
        selector = shader.load(0, shader.id)
        start = [shader.load(1, shader.id, 4 * i) for i in range(count)]
        shader.switch(selector, self.default + 1, {x: i + 1 for x, i in self.labels.items()})

        arrivals = {i + 1: [(start, 0)] for i in [*self.labels.values(), self.default]}
        for i, ending in enumerate([*self.endings, None]):
            values = list(arrivals[i + 1][0][0])
            for k in range(count) if len(arrivals[i + 1]) > 1 else []:
                values[k], add = shader.phi(I32)
                for arrived, block in arrivals[i + 1]:
                    add(arrived[k], block)
            if not ending:
                break

            product = shader.binary("mul", values[(i + 1) % count], 2 * i + 3)
            changed = values[i % count] = shader.binary("add", product, shader.load(0, i % LANES))
            targets = {"break": [merge], "fall": [i + 2], "either": [merge, i + 2]}[ending]
            for target in set(targets):
                arrivals.setdefault(target, []).append((values, i + 1))
            if len(set(targets)) == 1:
                shader.branch(targets[0])
            else:
                shader.branch(*targets, shader.compare("eq", shader.binary("and", changed, 4), 0))

        for k, value in enumerate(values):
            shader.store(1, shader.id, 4 * k, value)
        return shader.write(path)

    def run(self, selectors, lane, values):
        for i in range(self.labels.get(selectors[lane], self.default), len(self.endings)):
            changed = (values[(i + 1) % self.count] * (2 * i + 3) + selectors[i % LANES]) % WORD
            values[i % self.count] = changed
            if self.endings[i] == "break" or (self.endings[i] == "either" and not changed & 4):
                break
        return values


def random_switch(rng):
    size, first = rng.choice([3, 6, 12, 30]), rng.choice([0, 0, 5, -4, 2**31 - 3])
    endings = rng.choices(["break", "fall", "either"], rng.choice([[1, 0, 0], [3, 3, 1]]), k=size)
    default = rng.choice([size, size - 1, rng.randrange(size)])
    targets = [i for i in range(size) if i != default]
    targets += rng.choices(targets, k=rng.choice([0, 0, 2]))
    step = rng.choice([1, 1, 1, 3])
    labels = {(first + step * x) % WORD: target for x, target in enumerate(targets)}
    return Switch(endings, labels, default, rng.choice([2, 8]))


@cases(range(30), ROUTES)
def test_random_switches(folder, seed, route):
    rng = random.Random(seed)
    switch = random_switch(rng)
    near = [(label + step) % WORD for label in switch.labels for step in (0, 0, -1, 1)]
    selectors = rng.choices(near, k=LANES)
    rows = [[rng.randrange(WORD) for _ in range(switch.count)] for _ in range(LANES)]
    values = buffer(pack("I", sum(rows, [])))

    shader = switch.write(folder / "switch.dxil")
    dispatch(folder, shader, 1, [buffer(pack("I", selectors)), values], route=route)
    assert values.read("I") == sum((switch.run(selectors, *row) for row in enumerate(rows)), [])


def wide_switch(folder, size, run, step):
    endings = ["break" if i % run == run - 1 else "fall" for i in range(size)]
    switch = Switch(endings, {step * i: i for i in range(size)}, size, 12)
    return switch.write(folder / f"switch-{size}.dxil")


@cases([1, 4], [1, 3])
def test_more_cases_take_no_more_registers(folder, run, step):
    shaders = [wide_switch(folder, size, run, step) for size in (8, 32)]
    modules = [structurize(folder, shader) for shader in shaders]
    for files, structurizer in (shaders, "levels"), (modules, "source"):
        few, many = (ab(file, "-s", structurizer)["items"][0]["results"][0] for file in files)
        assert many["executables"][0]["VGPRs"] == few["executables"][0]["VGPRs"]


@cases([1, 3])
def test_falling_through_needs_no_selector(folder, step):
    plan = leapfrog("compile", wide_switch(folder, 32, 4, step), "--emit", "plan", "-o", "-").stdout
    assert "selectors: none" in plan and "goes to one of" in plan
