# SPDX-License-Identifier: MIT
"""Root arguments through the base instance. ci/faults shows what these tests catch."""

import itertools
import json
import re
import struct

from draw_script import (
    ALLOW_DERIVATIVES,
    BLOCK_SIZE,
    BOUND,
    EMULATED,
    FALLBACKS,
    FIRST_BLOCK,
    FIXED_LOCATION,
    INSTANCE_DATA,
    OFFSET,
    ONE_DRAW_PER_WAVE,
    PUSHED,
    SIZE,
    WINDOW,
    WRAP,
    Pipeline,
    Script,
)
from harness import (
    BLUR,
    EXAMPLES,
    HLSL,
    assert_refused,
    built,
    cases,
    disassemble,
    leapfrog,
    note,
    run,
    structurize,
    tool,
    validate,
)

PLAIN = Pipeline("vertex pixel")
INSTANCED = Pipeline("instanced pixel", "instance-data", INSTANCE_DATA)
COMPUTE = Pipeline("compute", "no-vertex-shader")
PUSHED_COMPUTE = Pipeline("compute", wanted=PUSHED)
DECIDED = [
    PLAIN,
    Pipeline("vertex plain"),
    Pipeline("vertex plain-slope"),
    Pipeline("vertex slope", flags=ALLOW_DERIVATIVES),
    Pipeline("vertex pixel", flags=FIXED_LOCATION, location=30),
    Pipeline("vertex pixel", locations=3),
    Pipeline("vertex pixel", flags=ONE_DRAW_PER_WAVE),
    Pipeline("crowded plain"),
    INSTANCED,
    Pipeline("start pixel", "start-instance"),
    Pipeline("vertex hull domain pixel", "tessellation"),
    Pipeline("vertex geometry pixel", "geometry"),
    Pipeline("vertex pixel", "emulated-rasterizer", EMULATED),
    Pipeline("vertex slope", "derivatives"),
    Pipeline("crowded crowded-pixel", "no-location"),
    Pipeline("crowded pixel", "no-location"),
    Pipeline("vertex pixel", "no-location", locations=2),
    Pipeline("vertex pixel", "no-location", FIXED_LOCATION, location=1),
]
GRAPHICS = [
    *DECIDED,
    Pipeline("vertex pixel", wanted=PUSHED),
    Pipeline("vertex pixel", wanted=BOUND),
]

VALIDATION = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
    "VK_LOADER_DEBUG": "layer",
}


def run_validated(*command, **options):
    """The layer prints on standard output, which the caller must check."""
    result = leapfrog("exec", "--cpu", "-s", "source", "--", *command, env=VALIDATION, **options)
    assert re.search("Insert instance layer.*VK_LAYER_KHRONOS_validation", result.stderr)
    assert "Validation" not in result.stdout, "the validation layer spoke: " + result.stdout[:2000]
    return result.stdout.splitlines()


def play(folder, script):
    """Checks each pixel, each bind and each decision. Returns whether the address wrapped."""
    (folder / "script").write_text("".join(script.lines))
    wraps, *lines = run_validated(tool("replay"), folder / "script", folder / "pixels", cwd=HLSL)

    pixels = list(struct.iter_unpack("<4I", (folder / "pixels").read_bytes()))
    assert len(pixels) == SIZE * SIZE
    for i, found in enumerate(pixels):
        expected = script.pixels.get((i % SIZE, i // SIZE), (0, 0, 0, 0))
        assert found == expected, (
            f"a pixel is wrong: {i % SIZE}, {i // SIZE} is {found}, not {expected}"
        )

    decisions, binds = lines[: len(script.pipelines)], lines[len(script.pipelines) :]
    assert len(binds) == len(script.binds)
    for line, p in zip(decisions, script.pipelines):
        assert line == f"pipeline {p.path} {FALLBACKS.index(p.fallback)}", (
            f"a decision is wrong: {p}"
        )
    for line, (count, what) in zip(binds, script.binds):
        assert line == f"binds {count}", f"a bind is wrong: {line} for {what}"
    return wraps == "wraps"


def test_mixed_draws(folder):
    """Every kind of draw on every pipeline, among many that need no bind."""
    script = Script(1, [*GRAPHICS, COMPUTE, PUSHED_COMPUTE])
    draws = list(itertools.product(GRAPHICS, [False, True], [False, True], [False, True]))
    offset = [p for p in GRAPHICS if p.path == OFFSET]
    draws += [(script.random.choice(offset), False, i % 2, False) for i in range(512 - len(draws))]
    script.random.shuffle(draws)

    def next_place():
        step = script.random.choice([BLOCK_SIZE] * 20 + [64, 4096, 52, 56, -1000 * 16])
        places.append(max(places[-1] + step, FIRST_BLOCK))
        while not script.is_free(places[-1]):
            places[-1] += 16
        return places[-1]

    places = [FIRST_BLOCK]
    for i, (p, is_indirect, *kind) in enumerate(draws):
        if i % 128 == 0:
            script.begin()
        if is_indirect:
            maker = script.random.choice([COMPUTE, PUSHED_COMPUTE]), WINDOW + WRAP + 64 * i
            script.draw_indirect(p, next_place(), maker, *kind, gap=script.random.choice([0, 70]))
        else:
            script.draw(p, next_place(), *kind)
        if i % 128 == 127:
            script.submit()

    play(folder, script)
    unbound = [count for count, _ in script.binds].count(0)
    assert len(script.pixels) > 4000 and unbound > 200
    note(
        f"root offsets: checked {SIZE * SIZE} pixels, of which {len(script.pixels)} are drawn, and "
        f"the binds of {len(script.binds)} draws and dispatches, of which {unbound} have none"
    )


# The distance from the base, and whether that takes a bind.
EDGES = [
    (BLOCK_SIZE, 0),
    (WINDOW - 16, 0),
    (WINDOW, 1),
    (WINDOW + 16, 1),
    (-BLOCK_SIZE, 1),
    (BLOCK_SIZE + 4, 1),
    (BLOCK_SIZE + 8, 1),
]


def test_the_edges_of_the_window(folder):
    script = Script(2, [PLAIN])
    script.begin()
    for i, (distance, binds) in enumerate(EDGES):
        base = 2 * WRAP - 1024 * i + 4 * (i % 4)
        script.draw(PLAIN, base, is_predicated=True)
        script.draw(PLAIN, base + distance)
        assert script.binds[-1][0] == binds

    # The lower edge is the base itself.
    script.draw(PLAIN, FIRST_BLOCK)
    script.lines.append(script.lines[-1])
    script.binds.append((0, "the base's own block"))
    script.submit()
    play(folder, script)


def test_an_offset_carries_into_the_high_word(folder):
    script = Script(3, [PLAIN])
    script.begin()
    for place in WRAP - 4096, WRAP - 16, WRAP + 4096:
        script.draw(PLAIN, place)
    script.submit()
    assert play(folder, script), "no buffer lay across a multiple of 4 GiB"


def test_the_base_is_never_stale(folder):
    """Between two draws that one base would serve, something else takes the slot."""
    pushed = Pipeline("vertex pixel", wanted=PUSHED)
    script = Script(4, [PLAIN, INSTANCED, pushed, COMPUTE, PUSHED_COMPUTE])
    intruders = [
        lambda place: script.draw(INSTANCED, place),
        lambda place: script.draw(pushed, place),
        lambda place: script.dispatch(COMPUTE, place, [0]),
        lambda place: script.dispatch(PUSHED_COMPUTE, place, [0]),
        lambda place: script.draw(PLAIN, place, is_predicated=True),
        lambda place: (script.submit(), script.begin()),
    ]
    script.begin()
    for i, intrude in enumerate(intruders):
        base = 2 * WRAP - 1024 * i
        script.draw(PLAIN, base)
        intrude(base + BLOCK_SIZE)
        script.draw(PLAIN, base + 2 * BLOCK_SIZE)
    script.submit()
    play(folder, script)


def shaders(names):
    return [HLSL / f"blocks-{name}.dxil" for name in names.split()]


def decide(*arguments):
    return json.loads(leapfrog("pipeline", "--json", *arguments).stdout)


@cases([*DECIDED, COMPUTE])
def test_the_command_decides_the_same(folder, p):
    names = [
        "--instance-data",
        "--emulated-rasterizer",
        "--allow-derivatives",
        f"--location={p.location}",
        "--no-varying",
        "--one-draw-per-wave",
    ]
    options = [name for i, name in enumerate(names) if p.flags >> i & 1]
    options += [f"--locations={p.locations}"] * (p.locations != 0)
    report = decide(*reversed(shaders(p.shaders)), *options, "-o", folder)

    assert (report["path"], report.get("fallback")) == (
        "bound" if p.fallback else "offset",
        p.fallback,
    )
    assert (report["block_size"], report["parameter_offsets"]) == (BLOCK_SIZE, [24, 0, 44, 8, 16])
    assert len(list(folder.iterdir())) == len(p.shaders.split())
    for module in folder.iterdir():
        validate(module)


def test_only_a_pixel_shader_that_reads_gets_the_varying(folder):
    assert decide(*shaders("vertex pixel"))["location"] == 2
    assert "location" not in decide(*shaders("vertex"))
    assert "location" not in decide(*shaders("vertex plain"), "-o", folder)
    assert "root_offset" not in disassemble(folder / "vertex.spv")


def test_the_varying_can_be_refused(folder):
    assert decide(*shaders("vertex pixel"), "--no-varying")["fallback"] == "no-location"
    assert decide(*shaders("vertex plain"), "--no-varying")["path"] == "offset"


@cases(["mesa", "dispatch"])
def test_any_structurizer_will_do(folder, name):
    decide(*shaders("vertex pixel"), "-s", name, "-o", folder)
    validate(folder / "vertex.spv")
    validate(folder / "pixel.spv")


def test_one_shader_takes_the_bound_path_alone(folder):
    (shader,) = shaders("compute")
    decide(shader, "-o", folder)
    alone = structurize(folder, shader, "levels", "--root-signature", shader, "--root-block")
    assert alone.read_bytes() == (folder / "compute.spv").read_bytes()


def test_metal_source_reads_the_base_instance(folder):
    decide(*shaders("vertex pixel"), "--location", 49, "--heap-size", 8, "-o", folder)
    validate(folder / "pixel.spv")
    vertex, pixel = (
        run("spirv-cross", "--msl", "--msl-version", 30000, folder / f"{stage}.spv").stdout
        for stage in ("vertex", "pixel")
    )
    assert "gl_BaseInstance [[base_instance]]" in vertex and "gl_BaseInstance * 16u" in vertex
    assert "out.root_offset = gl_BaseInstance;" in vertex and "in.root_offset * 16u" in pixel
    assert all("uint root_offset [[user(locn49)]];" in source for source in (vertex, pixel))


@cases(
    [
        ("pixel", "make no pipeline"),
        ("vertex hull pixel", "make no pipeline"),
        ("vertex compute", "make no pipeline"),
        ("vertex start", "blocks-start.dxil: the pipeline already has a vertex shader"),
    ]
)
def test_stages_that_make_no_pipeline(folder, names, cause):
    assert_refused(leapfrog("pipeline", *shaders(names), "-o", folder / "out", status=1), cause)
    assert not list(folder.iterdir())


def test_other_refusals(folder):
    for arguments, cause in [
        ([BLUR], "no root signature is given"),
        ([*shaders("vertex"), EXAMPLES / "renderer/tiles-pixel.dxil"], "another root signature"),
        ([HLSL / "rays.dxil"], "rays.dxil: a library is no stage"),
        ([HLSL / "blocks.hlsl"], "blocks.hlsl: the file is not DXIL"),
        (
            [*shaders("vertex"), "--root-signature", HLSL / "rays-local.dxil"],
            "only for ray tracing",
        ),
        ([*shaders("vertex"), "--root-signature", HLSL / "root-short.dxil"], "does not give"),
    ]:
        assert_refused(leapfrog("pipeline", *arguments, status=1), cause)


def test_the_example_renderer(folder):
    """The first tile is in the middle, and its colour is (1, 0.6, 1)."""
    lines = run_validated(built("examples/tiles"), EXAMPLES / "renderer", folder / "out.ppm")
    assert lines == ["draws: 2000, binds: 1"]
    pixels = (folder / "out.ppm").read_bytes()[-3 * 512 * 512 :]
    assert tuple(pixels[3 * (512 * 256 + 254) :][:3]) == (255, 153, 255)


def test_the_benchmark_counts_binds(folder):
    first, _, *rows = run_validated(built("bench/draws"), EXAMPLES / "renderer", 200, 1)
    assert first.endswith("The pictures are the same.")
    assert [int(row[20:28]) for row in rows] == [200, 200, 1]
