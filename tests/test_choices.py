# SPDX-License-Identifier: MIT
"""Values that are chosen at run time or kept in variables: resources, structs and arrays."""

from harness import (
    HLSL,
    ROUTES,
    SIXTEEN,
    assert_rows,
    buffer,
    cases,
    dispatch,
    pack,
    run_on_sixteen,
)


def page(number):
    return buffer(pack("I", (100 * (number + 1) + i for i in range(4))))


@cases(["choices", "choices-unoptimized", "choices-library", "choices-library-unoptimized"], ROUTES)
def test_resources_of_the_heap_in_variables(folder, name, route):
    results = buffer(8 * 16)
    dispatch(folder, HLSL / f"{name}.dxil", 1, [results, *map(page, range(4))], route=route)

    rows = [
        [[400, 200, 100 * (i % 4 + 1)][i % 3], [301, 102][i % 2]]
        + [sum(100 * (k + 1) for k in range(i % 4)), i % 2 * (100 * (i // 2 + 1) + 3)]
        for i in range(8)
    ]
    assert_rows(results.read("I"), rows)


@cases(ROUTES)
def test_a_choice_between_bound_resources(folder, route):
    outputs = [buffer(32), buffer(32)]
    dispatch(folder, HLSL / "choices-bound.dxil", 1, [*map(page, range(4)), *outputs], route=route)
    for half, output in enumerate(outputs):
        rows = [[100 * (half + 2) if i % 2 else 100, 101 + 401 * i] for i in range(4)]
        assert_rows(output.read("I"), rows)


@cases(ROUTES)
def test_a_resource_that_is_set_on_one_path_only(folder, route):
    results = buffer(8)
    dispatch(folder, HLSL / "heap-undef.dxil", 3, [results, *map(page, range(4))], route=route)
    assert results.read("I") == [300, 1]


@cases(ROUTES)
def test_a_local_array_of_resources(folder, route):
    results, resources = buffer(32), map(page, range(4))
    dispatch(folder, HLSL / "heap-choice-array.dxil", 1, [results, *resources], route=route)
    assert results.read("I") == [400] * 8


@cases(ROUTES)
def test_a_phi_of_an_operation_s_struct(folder, route):
    results = buffer(32)
    dispatch(folder, HLSL / "phi-ballot.dxil", 1, [results], route=route)
    assert results.read("I") == [1] * 8


@cases(ROUTES)
def test_robust_arrays_of_words(folder, route):
    shader = HLSL / "table-out-of-bounds.dxil"
    table = [3, 1, 4, 1, 5, 9, 2, 6, *[0] * 8]
    expected = [
        1000 * table[x % 16] + 6 + lane % 4 + (50 if x % 8 == 3 else 4) * 0x100000
        for lane, x in enumerate(SIXTEEN)
    ]
    assert run_on_sixteen(folder, shader, route=route, options=["--robust-arrays"]) == expected


@cases(["arrays", "arrays-unoptimized"], ROUTES)
def test_robust_arrays_of_other_types(folder, name, route):
    indices = [0, 1, 2, 3, 4, 7, 0x80000000, 0xFFFFFFFF]
    results = buffer(8 * 16)
    resources = [buffer(pack("I", indices * 2)), results]
    dispatch(folder, HLSL / f"{name}.dxil", 1, resources, route=route, options=["--robust-arrays"])

    rows = [
        [2 * x + 1 if x < 3 else 0, 101 + x if x < 4 else 0, 5 + (lane % 4 == 0)]
        + [7007 if x < 2 else [10, 20][lane % 2]]
        for lane, x in enumerate(indices)
    ]
    assert_rows(results.read("I"), rows)
