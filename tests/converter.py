# SPDX-License-Identifier: MIT
"""Drives dxil-spirv's C interface through tools/convert.c, which explains the words."""

import re
import struct

from harness import HLSL, ROOT, TESTS, execute, run, tool, validate

HEADER = ROOT / "include/leapfrog/dxil_spv/dxil_spirv_c.h"
OPTIONS = {
    name: int(number)
    for name, number in re.findall(r"DXIL_SPV_OPTION_(\w+) = (\d+)", HEADER.read_text())
}

# Kinds of descriptor, and classes of resource.
USUAL, STORAGE, TEXELS, ADDRESS = range(4)
SRV, UAV, CBV, SAMPLER = range(4)
NONE = 0xFFFFFFFF


def option(name, letters="?", *values):
    """Without values, it sets the option's one flag."""
    data = struct.pack(letters, *(values or [True]))
    return "option=" + ",".join(map(str, [OPTIONS[name], *data]))


ADDRESSES = option("PHYSICAL_STORAGE_BUFFER")


def bound(register, binding, kind=USUAL):
    return f"{register}=0,{binding},{kind}"


def in_table(register, binding, kind, word, offset=0):
    return f"{register}=0,{binding},{kind},1,{word},{offset}"


def in_heap(register, binding, kind=USUAL):
    return in_table(register, binding, kind, NONE)


def at_address(register, index):
    return f"{register}=0,0,{ADDRESS},0,{index}"


def find_shader(name):
    own = TESTS / f"layer/{name}.dxil"
    return own if own.exists() else HLSL / f"{name}.dxil"


def try_to_convert(folder, name, *words, settings=None, status=None):
    """`settings` has the environment's variables, by what follows LEAPFROG_DXIL_SPV."""
    shader = find_shader(name) if isinstance(name, str) else name
    module = folder / f"{shader.stem}.{len(list(folder.glob('*.spv')))}.spv"
    env = {"LEAPFROG_DXIL_SPV" + key: str(text) for key, text in (settings or {}).items()}
    result = run(tool("convert"), shader, module, *words, env=env, status=status)
    assert module.exists() == (result.returncode == 0), result.stderr
    result.module, result.lines = module, result.stdout.splitlines()
    return result


def convert(folder, name, *words, route="spirv"):
    settings = {"": "none"} if route == "driver" else {}
    result = try_to_convert(folder, name, *words, settings=settings, status=0)
    if route == "spirv":
        validate(result.module)
    else:
        assert b"SPV_FROG_unstructured_control_flow" in result.module.read_bytes()
    return result


def perform(folder, command, results, count, resources, route="spirv"):
    modules = ",".join(str(result.module) for result in results)
    execute(folder, [command, modules, count], resources, "levels", route)
