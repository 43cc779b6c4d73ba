# SPDX-License-Identifier: MIT
"""Loops that serve a wave a few lanes at a time, and helper lanes in and around them."""

from harness import (
    HLSL,
    PIXELS,
    ROUTES,
    SIXTEEN,
    UNDRAWN,
    assert_rows,
    cases,
    describe,
    draw,
    leapfrog,
    run_on_sixteen,
    target,
    wave_of,
    wave_size,
)

KEEP = ["--keep-waterfall-exits"]


def peers_of(lane):
    return [x for x in wave_of(lane) if x % 3 == SIXTEEN[lane] % 3]


def round_of(lane):
    return list(dict.fromkeys(x % 3 for x in wave_of(lane))).index(SIXTEEN[lane] % 3)


@cases([(False, wave_of), (True, peers_of)], ["levels", "mesa"], ROUTES)
def test_a_sum_before_a_return(folder, keeps, summed, structurizer, route):
    shader, options = HLSL / "waterfalls-return.dxil", KEEP if keeps else ()
    found = run_on_sixteen(folder, shader, structurizer, route, options)
    assert found == [
        sum(summed(lane)) + 10000 * round_of(lane) + 1000 * len(wave_of(lane)) for lane in range(16)
    ]


@cases(ROUTES)
def test_an_exit_that_branches(folder, route):
    def expected(lane):
        num_odd = sum(x % 2 for x in peers_of(lane))
        return sum(peers_of(lane)) + SIXTEEN[lane] % 2 * 1000 * num_odd + 10000 * round_of(lane)

    found = run_on_sixteen(folder, HLSL / "waterfalls-branches.dxil", route=route, options=KEEP)
    assert found == [expected(lane) for lane in range(16)]


@cases(ROUTES)
def test_an_exit_whose_branches_join_again(folder, route):
    def expected(lane):
        earlier = [
            x for x in SIXTEEN[lane - lane % wave_size() : lane] if x % 3 == SIXTEEN[lane] % 3
        ]
        return SIXTEEN[SIXTEEN[lane] % 3 + 11] + 100 * len(earlier)

    found = run_on_sixteen(folder, HLSL / "waterfalls-election.dxil", route=route, options=KEEP)
    assert found == [expected(lane) for lane in range(16)]


@cases([False, True])
def test_a_sum_before_a_break_needs_no_option(folder, keeps):
    found = run_on_sixteen(folder, HLSL / "waterfalls-break.dxil", options=KEEP if keeps else ())
    assert found == [sum(peers_of(lane)) for lane in range(16)]


def test_a_loop_that_dxc_deleted_cannot_be_kept(folder):
    shader = HLSL / "waterfall-return.dxil"
    assert describe(shader)["graph"]["loops"] == 0
    assert run_on_sixteen(folder, shader, options=KEEP) == [
        sum(wave_of(lane)) for lane in range(16)
    ]


@cases([("return", 1), ("branches", 1), ("vertex", 1), ("break", 0), ("uniform", 0)])
def test_info_points_out_the_ambiguous_ones(folder, name, count):
    shader = HLSL / f"waterfalls-{name}.dxil"
    assert len(describe(shader)["ambiguous_loops"]) == count
    assert leapfrog("info", shader).stdout.count(KEEP[0]) == count


def draw_last_corners(folder, name, route, colour):
    """The shader discards three pixels of each quad."""
    canvas = target()
    draw(folder, ["helpers-vertex", name], 3, [canvas], route)
    assert_rows(canvas.read("f"), [colour if x & y & 1 else UNDRAWN for x, y in PIXELS])


@cases(ROUTES)
def test_the_first_lane_of_helpers_alone_is_0(folder, route):
    draw_last_corners(folder, "helper-first-lane", route, [0] * 4)


@cases(ROUTES)
def test_helpers_alone_end_their_loop(folder, route):
    draw_last_corners(folder, "helpers", route, [0, 1, 0, 1])
