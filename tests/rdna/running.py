# SPDX-License-Identifier: MIT
"""Runs machine code that has an input in s[0:3] and an output in s[4:7]."""

from harness import assert_rows, buffer, describe, execute, leapfrog, prepare

from . import simulator
from .simulator import RAW

INPUT, OUTPUT = 0x10000, 0x20000
SUBGROUP_SIZE = 8

# A lane's word of the input goes to v1, and v1 to its word of the output.
LOAD = "v_lshlrev_b32 v9, 2, v0; buffer_load_dword v1, v9, s[0:3], 0 offen; s_waitcnt 0"
STORE = "v_lshlrev_b32 v9, 2, v0; buffer_store_dword v1, v9, s[4:7], 0 offen; s_endpgm"


def user_data(input_size=1024, output_size=4096):
    return [INPUT, 0, input_size, RAW, OUTPUT, 0, output_size, RAW]


def options(wave=32, local_size=64, words=()):
    data = ",".join(map(hex, words or user_data()))
    return ["--from", "rdna2", "--wave", wave, "--local-size", local_size, "--user-data", data]


def save(folder, code, name="program"):
    (folder / name).write_bytes(code)
    return folder / name


def run_code(folder, code, words, groups, memory, structurizer="levels", route="spirv"):
    """Returns what the buffers then hold. They go by the names that `info` gives them."""
    path = save(folder, code)
    names = [binding["name"] for binding in describe(path, *words)["bindings"]]
    names = [int(name, 16) if name.startswith("0x") else name for name in names]
    buffers = {name: buffer(memory[name]) for name in names}
    module = prepare(folder, path, structurizer, route, *words)
    execute(folder, ["dispatch", module, groups], buffers.values(), structurizer, route)
    return buffers


def run_in_subgroups(folder, code, words, groups, data, output_size):
    """lavapipe has no subgroups that large, so RADV's code for the translation is simulated."""
    workload = ["--buffer", save(folder, data, "input"), "--buffer", f"zeros:{output_size}"]
    workload += ["--groups", groups, "-o", folder / "output"]
    leapfrog("run", save(folder, code), *words, "--subgroups", "--simulate", *workload)
    return (folder / "output").read_bytes()


def run_both(folder, code, wave, data, output_size, local_size=64, groups=1, more=(), **how):
    """Returns the output of lavapipe and of the simulator, and why its lanes run together.

    lavapipe's subgroups are narrower than a wave, so with --subgroups the group is made to fit one.
    """
    words = user_data(len(data), output_size)
    local_size = SUBGROUP_SIZE if "--subgroups" in more else local_size
    facts = describe(save(folder, code), *options(wave, local_size, words), *more)
    cause = facts.get("runs_as_waves")

    memory = {INPUT: bytearray(data), OUTPUT: bytearray(b"\xcd" * output_size)}
    found = run_code(
        folder, code, [*options(wave, local_size, words), *more], groups, memory, **how
    )
    simulator.launch(folder, code, wave, words, memory, local_size, groups)
    return found[OUTPUT].read("I"), buffer(memory[OUTPUT]).read("I"), cause


def check_against_simulator(*arguments, **keywords):
    found, expected, cause = run_both(*arguments, **keywords)
    assert_rows(found, [expected])
    assert len(set(expected)) > 1
    return cause
