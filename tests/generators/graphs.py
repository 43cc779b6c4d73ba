# SPDX-License-Identifier: MIT
"""Control-flow graphs, as the successors of each block.

Block 0 is the entry, and a block with no successor returns. In a reducible graph, an edge is a
back edge exactly if it does not lead to a higher number.
"""

import random
from collections import deque

Graph = list[list[int]]

# How far an edge of a tangle may lead, in blocks.
REACH = 6


def parse(text: str) -> Graph:
    """Takes a word for each block: its successors with commas between, or "-" for none."""
    return [[] if word == "-" else [int(n) for n in word.split(",")] for word in text.split()]


def predecessors(graph: Graph) -> Graph:
    found: Graph = [[] for _ in graph]
    for block, successors in enumerate(graph):
        for successor in dict.fromkeys(successors):
            found[successor].append(block)
    return found


def without_unreachable(graph: Graph) -> Graph:
    seen, todo = {0}, [0]
    while todo:
        for successor in graph[todo.pop()]:
            if successor not in seen:
                seen.add(successor)
                todo.append(successor)
    number = {block: i for i, block in enumerate(sorted(seen))}
    return [[number[successor] for successor in graph[block]] for block in sorted(seen)]


def dominators(graph: Graph) -> list[int]:
    """The immediate dominator of each block of a reducible graph."""
    idom = [0] + [-1] * (len(graph) - 1)
    for block, successors in enumerate(graph):
        for successor in successors:
            if successor > block:
                x, y = block, idom[successor]
                while y >= 0 and x != y:
                    x, y = (idom[x], y) if x > y else (x, idom[y])
                idom[successor] = x
    return idom


def loops_around(graph: Graph) -> list[list[int]]:
    """For each block of a reducible graph, the headers of the natural loops that hold it."""
    before = predecessors(graph)
    headers: list[list[int]] = [[] for _ in graph]
    for header in range(len(graph)):
        todo = [latch for latch in before[header] if latch >= header]
        body = {header} if todo else set()
        while todo:
            block = todo.pop()
            if block not in body:
                body.add(block)
                todo += before[block]
        for block in body:
            headers[block].append(header)
    return headers


def ways_out(graph: Graph) -> list[int]:
    """For each block, the index of a successor that is nearest to a return."""
    before = predecessors(graph)
    distance = {block: 0 for block, successors in enumerate(graph) if not successors}
    todo = deque(distance)
    while todo:
        block = todo.popleft()
        for predecessor in before[block]:
            if predecessor not in distance:
                distance[predecessor] = distance[block] + 1
                todo.append(predecessor)

    distances = [[distance[successor] for successor in successors] for successors in graph]
    return [row.index(min(row)) if row else 0 for row in distances]


def acyclic(rng: random.Random, size: int) -> Graph:
    graph: Graph = [[1]]
    for block in range(1, size - 1):
        count = rng.choices([0, 1, 2, 4], [1, 30, 60, 6])[0] if block > size // 4 else 2
        near = range(block + 1, min(size, block + 1 + rng.choice([2, 3, REACH])))
        successors = rng.sample(near, min(count, len(near)))

        # Keep the next block reachable.
        if not successors:
            successors = sorted({block + 1, size - 1})
        elif not any(block + 1 in row for row in [successors, *graph[-REACH:]]):
            successors[0] = block + 1
        graph.append(successors)
    return without_unreachable([*graph, []])


def tangle(size: int, seed: int, is_irreducible: bool = False) -> Graph:
    """Random forward edges, and back edges to dominators or, if irreducible, to any block."""
    rng = random.Random(seed)
    graph = acyclic(rng, size)
    idom = dominators(graph)
    for block in range(1, len(graph) - 1):
        if rng.random() < (0.45 if len(graph[block]) == 1 else 0.05):
            target = block
            for _ in range(rng.choice([0, 1, 1, 2, 3, 4])):
                target = idom[target] or target
            place = rng.randrange(2)
            if is_irreducible:
                target = rng.randint(max(1, block - REACH), block)
            graph[block].insert(place, target)
    return graph


def nest(depth: int, seed: int) -> Graph:
    """Nested loops whose innermost blocks break and continue across any number of levels."""
    rng = random.Random(seed)
    headers = [[block + 1] for block in range(1, depth + 1)]
    inner = [
        [block + 1, rng.randint(2 * depth + 2, 3 * depth + 1)]
        for block in range(depth + 1, 2 * depth + 1)
    ]
    latches = [[depth - i, 2 * depth + 2 + i] for i in range(depth)]
    return [[1], *headers, *inner, *latches, []]
