# SPDX-License-Identifier: MIT
"""AMD's and NVIDIA's intrinsics, which are written as accesses to a UAV."""

import functools
import operator

from harness import (
    HLSL,
    ROUTES,
    SIXTEEN,
    assert_refused,
    assert_rows,
    buffer,
    cases,
    describe,
    dispatch,
    leapfrog,
    pack,
    run_on_sixteen,
    wave_of,
    wave_size,
    words,
)


@cases(ROUTES)
def test_amd_s_first_lane(folder, route):
    assert run_on_sixteen(folder, HLSL / "ags-first-lane.dxil", route=route) == [
        wave_of(lane)[0] + 1 for lane in range(16)
    ]


def amd_row(lane):
    own, wave = lane % wave_size(), wave_of(lane)
    if own % 8 == 2:
        return [0] * 16
    active = {i: x for i, x in enumerate(wave) if i % 8 != 2}
    xs, before = list(active.values()), [x for i, x in active.items() if i < own]

    row = [wave[0], wave[5], own, wave_size(), wave[7 - lane % 2]]
    row += [active.get(i, 0) for i in (own ^ 1, own & ~3 | 1, own & ~3 | (own + 1) % 4)]
    row += [sum(x % 2 << i for i, x in active.items()), 0, (min(own, 8) + 1) // 2]
    row += [sum(xs), 4 - max(xs), sum(xs)]
    return words([*row, sum(before) + wave[own], functools.reduce(operator.xor, before, 0)])


@cases(["amd", "amd-6.6", "amd-unoptimized"], ROUTES)
def test_amd(folder, name, route):
    results = buffer(16 * 16 * 4)
    resources = [buffer(pack("I", SIXTEEN)), results]
    assert dispatch(folder, HLSL / f"vendors-{name}.dxil", 1, resources, route=route) == wave_size()
    assert_rows(results.read("I"), [amd_row(lane) for lane in range(16)])


def nvidia_row(lane):
    own, wave = lane % wave_size(), wave_of(lane)
    x = wave[own]

    def ballot(test):
        return sum(bool(test(other)) << i for i, other in enumerate(wave))

    row = [wave[5], wave[own & ~3 | 1], wave[own - 1] if own % 4 else x]
    row += [wave[own + 2] if own % 4 < 2 else x, wave[own ^ 3]]
    row += [-(max(wave) < 8), -(3 in wave), ballot(lambda y: y % 3), own, (1 << own) - 1]
    row += [ballot(lambda y: y % 2) & 0xFF if lane < 8 else -1]
    row += [ballot(lambda y: (y % 2, y // 8) == (x % 2, x // 8))]
    return words([*row, lane % 8 <= 3, wave[lane % 8] if lane % 8 <= 3 else x])


@cases(
    [("nvidia", ""), ("nvidia-6.6", ""), ("nvidia-unoptimized", ""), ("disguised", "u7, space3")],
    ROUTES,
)
def test_nvidia(folder, name, slot, route):
    results = buffer(16 * 14 * 4)
    resources, options = [buffer(pack("I", SIXTEEN)), results], ["--nvidia-slot", slot]
    shader = HLSL / f"vendors-{name}.dxil"
    dispatch(folder, shader, 1, resources, route=route, options=options if slot else ())
    assert_rows(results.read("I"), [nvidia_row(lane) for lane in range(16)])


def test_a_vendor_s_uav_needs_no_binding(folder):
    def registers(name):
        return [place["register"] for place in describe(HLSL / f"vendors-{name}.dxil")["bindings"]]

    assert registers("amd") == registers("nvidia") == ["t0", "u0"]
    assert "u7, space3" in registers("disguised")


@cases(
    [
        ("median", "AMD's intrinsic Med3U is not supported"),
        ("unknown", "AMD's intrinsic 0x500000f0 is not known"),
        ("computed", "is not a constant"),
        ("load", "BufferLoad on the UAV of AMD's intrinsics"),
        ("atomic", "NVIDIA's intrinsic NvInterlockedAddFp32"),
        ("timer", "NvGetSpecial is not supported for register 9"),
    ]
)
def test_the_others_are_refused_by_name(folder, name, cause):
    shader = HLSL / f"refused-vendors-{name}.dxil"
    assert_refused(leapfrog("compile", shader, "-o", "-", status=1), cause)


@cases(["7", "t7", "u", "u7,3", "u7,space", "u7,space1,", "u-1"])
def test_a_slot_that_is_no_uav_s_register(folder, slot):
    result = leapfrog("info", HLSL / "vendors-disguised.dxil", "--nvidia-slot", slot, status=2)
    assert "--nvidia-slot takes" in result.stderr
