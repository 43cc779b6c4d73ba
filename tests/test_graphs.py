# SPDX-License-Identifier: MIT
"""Random, small and huge graphs; `fuzz`, `reduce` and the text format."""

import itertools
import resource

from harness import CASES, assert_refused, cases, leapfrog, structurize, structurizer_named, tool

HEADER = "leapfrog-graph 1\n"
SAMPLE = HEADER + "0 -> 1 2\n1 convergent -> 1 2\n2\n"


def fuzz(*words):
    """Returns how many graphs were checked."""
    passed, _, checked = leapfrog("fuzz", *words).stdout.split()[1:4]
    assert passed == checked
    return int(checked)


def count_graphs(size):
    """Counts by brute force the graphs that --exhaustive should visit."""
    lists = [row for n in range(3) for row in itertools.permutations(range(size), n)]
    seen = set()
    for graph in itertools.product(lists, repeat=size):
        order = [0]
        for block in order:
            order += [target for target in graph[block] if target not in order]
        seen.add(tuple(tuple(map(order.index, graph[block])) for block in order))
    return len(seen)


def test_exhaustive_visits_every_graph(folder):
    assert fuzz("--exhaustive", 4) == count_graphs(4)


def test_every_graph_of_five_blocks(folder):
    assert fuzz("--exhaustive", 5) > 100_000


@cases(["levels", "dispatch"], [(10_000, 30), (2000, 500), (20, 5000)])
def test_random_graphs_verify(folder, structurizer, count, blocks):
    assert fuzz("-s", structurizer, "--count", count, "--blocks", blocks) == count


@cases(
    [
        ("levels", "reducible", 80),
        ("levels", "irreducible", 80),
        ("mesa", "reducible", 30),
        ("mesa", "irreducible", 30),
        ("dispatch", "any", 20),
        ("sweep.so", "any", 20),
        ("two_way.so", "any", 20),
    ]
)
def test_random_graphs_run(folder, structurizer, kind, count):
    assert (
        fuzz(
            "-s",
            structurizer_named(structurizer),
            "--cpu",
            "--kind",
            kind,
            "--count",
            count,
            "--blocks",
            30,
        )
        == count
    )


def test_mesa_s_plans_verify(folder):
    assert fuzz("-s", "mesa", "--count", 1000, "--blocks", 30) == 1000


@cases([("levels", 100, 40), ("levels", 10, 600), ("dispatch", 20, 60)])
def test_random_graphs_validate(folder, structurizer, count, blocks):
    fuzz("--count", count, "--blocks", blocks, "--save-all", "-o", folder)
    graphs = list(folder.iterdir())
    assert len(graphs) == count
    for graph in graphs:
        structurize(folder, graph, structurizer)


def ladder(size):
    return [f"{i} convergent -> {i + 1} {size + 1}" for i in range(size)] + [
        f"{size} -> {size + 1}",
        f"{size + 1}",
    ]


def fall_through(size):
    cases_ = range(1, size + 1)
    return [
        f"0 -> {' '.join(map(str, cases_))}",
        *(f"{i} convergent -> {i + 1}" for i in cases_),
        f"{size + 1}",
    ]


def nest(depth):
    """The innermost block can leave for the latch of any loop."""
    latches = range(depth + 1, 2 * depth + 1)
    lines = [f"{i} -> {i + 1}" for i in range(depth)]
    lines += [f"{depth} convergent -> {' '.join(map(str, latches))}"]
    return lines + [f"{i} -> {2 * depth - i} {i + 1}" for i in latches] + [f"{2 * depth + 1}"]


def write_graph(folder, lines):
    (folder / "input.graph").write_text(HEADER + "\n".join(lines))
    return folder / "input.graph"


@cases([(ladder, 200), (fall_through, 70), (nest, 12)])
def test_deep_and_wide_graphs_run(folder, family, size):
    graph = write_graph(folder, family(size))
    structurize(folder, graph)
    assert_refused(leapfrog("reduce", graph, "--cpu", status=1), "does not fail")


@cases([(ladder, 20_000), (fall_through, 16_000), (nest, 1000)])
def test_huge_graphs_need_no_stack(folder, family, size):
    def limit_stack():
        resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))

    leapfrog(
        "compile", write_graph(folder, family(size)), "-o", folder / "out", preexec_fn=limit_stack
    )
    assert (folder / "out").stat().st_size > 100 * size


def test_too_deep_a_nest_is_refused(folder):
    result = leapfrog("compile", write_graph(folder, nest(1100)), "-o", folder / "out", status=1)
    assert_refused(result, "SPIR-V allows 1023")


def test_fuzz_saves_what_fails(folder):
    result = leapfrog(
        "fuzz", "-s", tool("crash.so"), "--seed", 7, "--count", 3, "-o", folder, status=1
    )
    assert "0 of 3 graphs pass" in result.stdout
    assert result.stderr.count("crashed (Aborted)") == 3
    assert sorted(path.name for path in folder.iterdir()) == [f"seed-{n}.graph" for n in (7, 8, 9)]


def test_reduce_finds_the_smallest_failure(folder):
    result = leapfrog("reduce", CASES / "programs/p0003.dxil", "-s", tool("refusal.so"))
    assert result.stdout == HEADER + "0 -> 1\n1\n# the structurizer gave up: too many blocks\n"


def test_a_reduced_graph_still_fails(folder):
    small, faulty = folder / "small.graph", tool("plan.so")
    leapfrog("reduce", CASES / "graphs/mesa-lost-continue.spv", "-s", faulty, "-o", small)
    assert len(small.read_text().splitlines()) == 2 + 2
    assert_refused(leapfrog("compile", small, "-s", faulty, "-o", "-", status=1), "wrong plan")
    assert "1 of 1 shaders compiled" in leapfrog("ab", small, "-s", "levels").stdout


@cases(
    [
        SAMPLE.replace("\n", "\r\n"),
        "\ufeff# A title\n\n" + SAMPLE.replace(" ", " \t") + "\n\n",
        HEADER + "7->30,5 # the entry\n30 convergent->30,5\n5 ->\n9 -> 7",
    ]
)
def test_ways_to_write_one_graph(folder, text):
    (folder / "plain").write_text(SAMPLE)
    (folder / "other").write_bytes(text.encode())
    assert (
        structurize(folder, folder / "other").read_bytes()
        == structurize(folder, folder / "plain").read_bytes()
    )


@cases(
    [
        ("leapfrog-graph 2\n0", "version 2"),
        (HEADER, "no blocks"),
        ("My graph\n" + HEADER + "0", "only comments"),
        (HEADER + "0\n" + HEADER + "1", 'line 3: expected a block\'s number, not "leapfrog-graph"'),
        (HEADER + "0 -> 1", "line 2: block 1 has no line"),
        (HEADER + "0\n\n0", "line 4: block 0 already has a line"),
        (
            HEADER + "0 wavy -> 0",
            'line 2: expected "->" or a flag such as "convergent", not "wavy"',
        ),
        (HEADER + "0 -> -1", 'not "-1"'),
        (HEADER + "99999999999", "numbers go up to"),
    ]
)
def test_bad_graph_text(folder, text, complaint):
    assert_refused(leapfrog("compile", "-", "-o", folder / "out", input=text, status=1), complaint)
