# SPDX-License-Identifier: MIT
"""What the suites share. A test takes an empty folder, and then its case.

Scripts import this too, so what needs pytest is in conftest.py.
"""

import contextlib
import itertools
import json
import os
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = ROOT / "tests"
CASES = TESTS / "cases"
HLSL = TESTS / "hlsl"
EXAMPLES = ROOT / "examples"
BUILD = Path(os.environ.get("LEAPFROG_TEST_BUILD", ROOT / "build/test")).resolve()

BLUR = EXAMPLES / "blur.dxil"
RAYS = EXAMPLES / "shadow-rays.dxil"

ODD_NAMES = ["<!--<script><img src=x onerror=document.write(1)>&lt;", 'a,"b"\\\nç', "=SUM(1,2)"]

NOTES = []

# Who structurizes: `compile`, or the patched driver.
ROUTES = ["spirv", "driver"]

# Neither a cached binary nor another structurizer may hide a failure.
DRIVER_SETTINGS = {"MESA_SHADER_CACHE_DISABLE": "true", "LEAPFROG_NO_FALLBACK": "true"}

# The tests want assertions, so `exec` need not warn of them.
os.environ.setdefault("LEAPFROG_MESA_ASSERTS", "1")

# Vulkan's numbers.
R32_UINT, R32_SINT, R32_SFLOAT, RGBA32_SFLOAT, D32_SFLOAT = 98, 99, 100, 109, 126
RG32_UINT = 101
VIEW_1D, VIEW_2D, VIEW_3D, VIEW_CUBE, VIEW_2D_ARRAY = 0, 1, 2, 3, 5


def cases(*axes):
    """Runs the test for each combination. A tuple gives several arguments."""

    def decorate(function):
        assert all(axes), "an axis has no cases"
        function.cases = [
            tuple(part for item in row for part in (item if isinstance(item, tuple) else (item,)))
            for row in itertools.product(*axes)
        ]
        return function

    return decorate


class Skipped(unittest.SkipTest):
    """Raised by a test that lacks something, which it names. skips.py must list it."""


def note(text):
    """Has pytest print a line at the end."""
    NOTES.append(text)


def run(*command, status=0, env=None, **options):
    """Runs a command. `status` is the exit status that it must have, or None for any."""
    result = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, **DRIVER_SETTINGS, **(env or {})},
        check=False,
        **{"timeout": 300, **options},
    )
    # A sanitizer's report must not pass for a refusal, also where it comes from a worker.
    assert result.returncode != 99 and "with status 99" not in result.stderr, result.stderr[-4000:]
    assert status in (None, result.returncode), (
        f"{result.args} gave {result.returncode}\n{result.stdout[-2000:]}{result.stderr[-2000:]}"
    )
    return result


def leapfrog(*arguments, env=None, **options):
    # What a driver keeps for good looks leaked once it is unloaded.
    leaks = {"LSAN_OPTIONS": "detect_leaks=0"} if arguments[:1] == ("exec",) else {}
    return run(BUILD / "leapfrog", *arguments, env={**leaks, **(env or {})}, **options)


def ab(*arguments, **options):
    """The run, as --json saves it."""
    return json.loads(leapfrog("ab", *arguments, "--json", "-", **options).stdout)


def read_terminal(ours):
    """All that is still to come. It arrives in pieces, and its end is an error."""
    text = b""
    with contextlib.suppress(OSError):
        while piece := os.read(ours, 65536):
            text += piece
    return text


def is_sanitized():
    return "ASAN_OPTIONS" in os.environ


def thinned(axis):
    """Under the sanitizers, only every fifth case. This is for those whose time is lavapipe's."""
    return list(axis)[:: 5 if is_sanitized() else 1]


def skip_if_sanitized(reason):
    if is_sanitized():
        raise Skipped(f"under the sanitizers, {reason}")


def copy_source(folder):
    """As a release has it."""
    unwanted = shutil.ignore_patterns("build", ".*", "__pycache__")
    return Path(shutil.copytree(ROOT, folder, ignore=unwanted))


def built(path):
    return BUILD / path


def tool(name):
    return BUILD / "tests" / name


def structurizer_named(name):
    return tool(name) if name.endswith(".so") else name


def describe(*arguments):
    """What `info` says of one shader."""
    document = json.loads(leapfrog("info", "--json", *arguments).stdout)
    assert (document["format"], document["version"]) == ("leapfrog-info", 1)
    return document["shaders"][0]


def glsl(folder, stage, text):
    module = folder / f"{stage}.spv"
    command = ["glslangValidator", "--stdin", "-V", "-S", stage, "-o", module]
    command += ["--target-env", "vulkan1.1"] * ("subgroup" in text)
    run(*command, input="#version 450\n" + text)
    return module


def validate(module):
    # Only these need Vulkan's maintenance8.
    needs_it = module.name.startswith(("offsets.", "pixel.structured"))
    allowed = ["--allow-offset-texture-operand"] * needs_it
    run("spirv-val", "--target-env", "vulkan1.3", *allowed, module)


def disassemble(module):
    return run("spirv-dis", "--no-indent", module).stdout


def structurize(folder, shader, structurizer="levels", *options):
    output = folder / f"{shader.stem}.structured.spv"
    leapfrog("compile", shader, "-o", output, "-s", structurizer_named(structurizer), *options)
    validate(output)
    return output


def prepare(folder, shader, structurizer, route, *options):
    if route == "spirv":
        return structurize(folder, shader, structurizer, *options)
    if shader.suffix == ".spv":
        return shader
    output = folder / f"{shader.stem}.unstructured.spv"
    leapfrog("compile", shader, "-o", output, "--emit", "unstructured", *options)
    return output


def pack(letter, values):
    values = list(values)
    return struct.pack(f"<{len(values)}{letter}", *values)


class Resource:
    """An argument of tools/runner.c, whose `data` is replaced by the run."""

    def __init__(self, kind, *numbers, data=None):
        self.description = ":".join(map(str, (kind, *numbers)))
        self.data = data

    def read(self, letter):
        return [value for (value,) in struct.iter_unpack("<" + letter, self.data)]


def buffer(data):
    """Takes the content, or a number of zero bytes."""
    return Resource("buffer", data=bytes(data))


def setting(name, resource, offset=None):
    """The resource as one of the runner's settings."""
    resource.description = f"{name}={'' if offset is None else f'{offset}:'}{resource.description}"
    return resource


def sampler(linear=0, compares=0):
    """It repeats."""
    return Resource("sampler", linear, compares)


def plane():
    """Its texels count up from 0, channel by channel, through both its levels."""
    return image(RGBA32_SFLOAT, VIEW_2D, (4, 4, 1), pack("f", range(80)), levels=2)


def plane_texel(x, y, channel, level=0):
    return 64 * level + (y * (4 >> level) + x) * 4 + channel


def image(form, view, size, data, layers=1, levels=1):
    return Resource("image", form, view, *size, layers, levels, data=data)


def execute(folder, command, resources, structurizer, route):
    """Runs tools/runner.c on lavapipe. Returns the subgroup size."""
    descriptions = []
    for i, resource in enumerate(resources):
        file = folder / f"resource{i}"
        if resource.data is not None:
            file.write_bytes(resource.data)
        descriptions.append(resource.description + ("" if resource.data is None else f":{file}"))

    choice = ["source"] if route == "spirv" else [structurizer_named(structurizer), "--all"]
    result = leapfrog(
        *("exec", "--cpu", "-s", *choice, "--", tool("runner"), *command, *descriptions),
        env={"LP_NATIVE_VECTOR_WIDTH": "256"},
    )

    for i, resource in enumerate(resources):
        if resource.data is not None:
            resource.data = (folder / f"resource{i}").read_bytes()
    return int(result.stdout)


def dispatch(folder, shader, groups, resources, structurizer="levels", route="spirv", options=()):
    module = prepare(folder, shader, structurizer, route, *options)
    return execute(folder, ["dispatch", module, groups], resources, structurizer, route)


SIXTEEN = [*range(11), 13, 21, 34, 55, 100]

# That of lavapipe. test_simulated_hlsl.py replaces it.
WAVE_SIZE = 8


def wave_size():
    return WAVE_SIZE


def lanes_with(lane, group_size=16):
    """The threads of the group that are in that one's wave."""
    return range(group_size)[lane - lane % WAVE_SIZE :][:WAVE_SIZE]


def wave_of(lane):
    return [SIXTEEN[i] for i in lanes_with(lane)]


def run_on_sixteen(folder, shader, structurizer="levels", route="spirv", options=()):
    """The words that one group of 16 threads makes of SIXTEEN."""
    results = buffer(64)
    resources = [buffer(pack("I", SIXTEEN)), results]
    assert dispatch(folder, shader, 1, resources, structurizer, route, options) == WAVE_SIZE
    return results.read("I")


def draw(folder, stages, count, resources, route="spirv"):
    """A stage is the name of a file in hlsl/, or a tuple of that and its options."""
    modules = []
    for stage in stages:
        name, *options = stage if isinstance(stage, tuple) else (stage,)
        modules.append(str(prepare(folder, HLSL / f"{name}.dxil", "levels", route, *options)))
    execute(folder, ["draw", ",".join(modules), count], resources, "levels", route)


PIXELS = [(x, y) for y in range(4) for x in range(4)]
UNDRAWN = [-1] * 4


def target(layers=1):
    content = pack("f", UNDRAWN * 16 * layers)
    view = VIEW_2D if layers == 1 else VIEW_2D_ARRAY
    return setting("target", image(RGBA32_SFLOAT, view, (4, 4, 1), content, layers=layers))


def signed(value, bits=32):
    value &= (1 << bits) - 1
    return value - (value >> (bits - 1) << bits)


def words(values):
    return [int(value) & 0xFFFFFFFF for value in values]


def bits_of(value):
    return struct.unpack("<I", struct.pack("<f", value))[0]


def float_of(bits):
    return struct.unpack("<f", struct.pack("<I", bits))[0]


def assert_rows(found, rows, tolerance=0):
    """Compares a flat list with the rows that it should be made of."""
    assert len(found) == sum(map(len, rows))
    values = iter(found)
    for i, row in enumerate(rows):
        for k, expected in enumerate(row):
            value = next(values)
            assert abs(value - expected) <= tolerance * max(1, abs(expected)), (
                f"row {i}, column {k}: expected {expected}, found {value}"
            )


def assert_refused(result, *phrases):
    assert result.returncode == 1, f"status {result.returncode}: {result.stderr}"
    assert result.stderr.count("\n") == 1, result.stderr
    for phrase in phrases:
        assert phrase in result.stderr, result.stderr
