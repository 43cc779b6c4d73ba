# SPDX-License-Identifier: MIT
"""Runs the shaders of cases/ on lavapipe, against answers computed from their source."""

from harness import CASES, ROUTES, assert_rows, buffer, cases, dispatch, thinned

DXIL = sorted(CASES.glob("*/*.dxil"))
STRUCTURED = sorted(CASES.glob("programs/*.spv"))
GRAPHS = sorted([*CASES.glob("graphs/*.spv"), *CASES.glob("irreducible/*.spv")])
NAMED_GRAPHS = [graph for graph in GRAPHS if not graph.name.startswith("tangle")]


def run_case(folder, shader, structurizer, route):
    expected = buffer(shader.with_suffix(".expected").read_bytes())
    output = buffer(len(expected.data))
    resources = [buffer((CASES / "input.bin").read_bytes()), output]
    assert dispatch(folder, shader, 4, resources, structurizer, route) == 8
    return output.read("I"), expected.read("I")


def check_case(folder, shader, structurizer, route):
    found, expected = run_case(folder, shader, structurizer, route)
    assert_rows(found, [expected])


@cases(thinned(DXIL), ["mesa", "levels"], ROUTES)
def test_dxil(folder, shader, structurizer, route):
    check_case(folder, shader, structurizer, route)


@cases(STRUCTURED, ROUTES)
def test_structured_input(folder, shader, route):
    check_case(folder, shader, "levels", route)


@cases(thinned(GRAPHS), ["mesa", "levels"], ROUTES)
def test_graph(folder, shader, structurizer, route):
    check_case(folder, shader, structurizer, route)


def check_paths(folder, shader, structurizer, route):
    """Each lane's third word has its ballots, which these do not keep."""
    found, expected = run_case(folder, shader, structurizer, route)
    assert (found[0::3], found[1::3]) == (expected[0::3], expected[1::3])


@cases(thinned(GRAPHS), ROUTES)
def test_paths_of_dispatch(folder, shader, route):
    check_paths(folder, shader, "dispatch", route)


@cases(NAMED_GRAPHS)
def test_paths_of_a_plugin_for_two_way_branches(folder, shader):
    check_paths(folder, shader, "two_way.so", "driver")


@cases(NAMED_GRAPHS, ROUTES)
def test_paths_of_the_example_plugin(folder, shader, route):
    check_paths(folder, shader, "sweep.so", route)
