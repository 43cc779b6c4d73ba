# SPDX-License-Identifier: MIT
"""Damaged and outsized input, and failing allocations. Each ends soon, and with status 0 or 1."""

import itertools
import random
import shutil
from collections import Counter

import seeds
from harness import (
    BLUR,
    HLSL,
    TESTS,
    assert_refused,
    built,
    cases,
    is_sanitized,
    leapfrog,
    note,
    pack,
    run,
    skip_if_sanitized,
    tool,
)

from rdna import running

SECONDS = 10

# How the program takes each target's input, and from how many damaged ones.
COMMANDS = {
    "container": (["compile", "input", "-o", "output"], 600),
    "bitcode": (["compile", "input", "-o", "output"], 600),
    "root_signature": (
        ["compile", HLSL / "root.dxil", "--root-signature=input", "-o", "output"],
        300,
    ),
    "spirv": (["compile", "input", "-o", "output"], 600),
    "rdna2": (["compile", "input", *running.options(), "-o", "output"], 400),
    "foz": (["ab", "input", "-s", "levels", "-j1", "--memory=1024", "--timeout=5"], 60),
    "graph": (["compile", "input", "-o", "output"], 400),
}


def confined(folder, *arguments):
    """Runs the program in 1 GiB, unless a sanitizer needs more addresses than that."""
    limit = [] if is_sanitized() else ["prlimit", f"--data={1 << 30}"]
    (folder / "output").unlink(missing_ok=True)
    seconds = SECONDS * (10 if is_sanitized() else 1)
    result = run(*limit, built("leapfrog"), *arguments, status=None, timeout=seconds, cwd=folder)

    assert result.returncode in (0, 1), f"status {result.returncode}: {result.stderr[-2000:]}"
    if result.returncode:
        assert result.stderr and not {path.name for path in folder.iterdir()} - {"input"}
    return result


def damage(generator, data):
    data, at = bytearray(data), generator.randrange(len(data))
    kind = generator.randrange(6)
    if kind == 0:
        del data[at:]
    elif kind == 1:
        data[at & ~3 : (at & ~3) + 4] = pack("I", [generator.choice([0, 1, 2**31, 2**32 - 1])])
    elif kind == 2:
        other = generator.randrange(len(data))
        data[at : at + 16] = data[other : other + 16]
    else:
        for _ in range(kind - 2):
            data[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
    return bytes(data)


@cases(COMMANDS)
def test_damaged_input(folder, target):
    arguments, count = COMMANDS[target]
    generator, statuses = random.Random(target), Counter()
    samples = [seed[4:] if target == "rdna2" else seed for seed in seeds.seeds(target)]
    for _ in range(count):
        (folder / "input").write_bytes(damage(generator, generator.choice(samples)))
        statuses[confined(folder, *arguments).returncode] += 1

    assert statuses[0] and statuses[1]
    note(f"{target}: of {count} damaged inputs, {statuses[1]} were refused")


@cases(COMMANDS)
def test_the_fuzz_target(folder, target):
    """It takes its seeds, what libFuzzer has found, and more damaged input."""
    generator, samples = random.Random(1), seeds.seeds(target)
    damaged = [damage(generator, generator.choice(samples)) for _ in range(500)]
    for i, content in enumerate(samples + damaged):
        (folder / str(i)).write_bytes(content)
    findings = TESTS.glob(f"fuzzers/findings/{target}-*")
    assert not run(tool(f"fuzzers/{target}"), *folder.iterdir(), *findings).stderr


def graph(lines):
    return "\n".join(["leapfrog-graph 1", *lines]).encode()


def module(*globals_, code=((248, 4), (253,)), entry_points=1, bound=5):
    """Instructions are tuples of an opcode and its words. Ids 1 to 3 are void, a type and main."""
    start = [(17, 1), (14, 0, 1), *[(15, 5, 3, 0x6E69616D, 0)] * entry_points, (19, 1), (33, 2, 1)]
    words = [0x07230203, 0x10000, 0, bound, 0]
    for op, *operands in [*start, *globals_, (54, 1, 3, 0, 2), *code, (56,)]:
        words += [(len(operands) + 1) << 16 | op, *operands]
    return pack("I", words)


def chain_of_blocks(count):
    code = [row for i in range(4, 4 + count) for row in ((248, i), (249, i + 1))]
    return module(code=[*code, (248, 4 + count), (253,)], bound=5 + count)


def bitcode(block, record, length):
    """A module whose block of that kind has a record of so many operands, each of one bit."""
    fields = [(0xDEC04342, 32), (1, 2), (8, 8), (3, 4), (0, 18), (length // 32 + 8, 32)]
    fields += [(1, 3), (block, 8), (3, 4), (0, 17), (length // 32 + 4, 32)]
    fields += [(2, 3), (3, 5), (1, 1), (record, 8), (0, 1), (3, 3), (0, 1), (1, 3), (1, 5), (4, 3)]
    fields += [(length >> 5 * i & 31 | 32 * (i < 5), 6) for i in range(6)]
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return int(bits[::-1], 2).to_bytes(length // 8 + 64, "little")


OUTSIZED = {
    "blocks of a graph": (
        lambda: graph(f"{i} -> {i + 1}" for i in range(250001)),
        "more than 250000 blocks",
    ),
    "edges of a graph": (lambda: graph(["0 ->" + " 0" * 1000001]), "more than 1000000 edges"),
    "nesting": (
        lambda: (
            graph(f"{i} -> {i + 1} {3999 - i if i >= 2000 else ''}" for i in range(4000))
            + b"\n4000"
        ),
        "SPIR-V allows 1023",
    ),
    "blocks of a module": (lambda: chain_of_blocks(250000), "more than 250000 blocks"),
    "ids": (lambda: module(bound=1 << 22), "SPIR-V allows 4194303"),
    "memory": (lambda: bitcode(11, 22, 70_000_000), "would take more than 768 MiB"),
}


@cases(OUTSIZED)
def test_a_limit_is_named(folder, name):
    make, cause = OUTSIZED[name]
    (folder / "input").write_bytes(make())
    assert_refused(confined(folder, "compile", "input", "-o", "output"), cause)


def test_the_limit_on_files(folder):
    assert_refused(confined(folder, "compile", "/dev/zero", "-o", "output"), "larger than 256 MiB")


def test_the_limit_on_steps(folder):
    """Each entry point has all the others searched for its modes."""
    (folder / "input").write_bytes(module(entry_points=100000))
    assert_refused(confined(folder, "info", "input"), "steps")


def test_the_limit_on_ranges(folder):
    """Two tables share one long list of them."""
    words = [1, 2, 24, 0, 0, 0, 0, 0, 48, 0, 0, 48, 40000, 56, *[0, 1, 0, 0, 0] * 40000]
    (folder / "input").write_bytes(pack("I", words))
    assert_refused(confined(folder, "info", BLUR, "--root-signature=input"), "65536 ranges")


@cases(["compile input -o output", "info input --json", "info . --json", "pipeline input --json"])
def test_each_allocation_of_the_program_may_fail(folder, line):
    skip_if_sanitized("the allocator is theirs")
    shutil.copy(HLSL / "blocks-vertex.dxil", folder / "input")

    def outcome(victim):
        (folder / "output").unlink(missing_ok=True)
        env = {"LD_PRELOAD": str(tool("failing_malloc.so")), "FAILING_ALLOCATION": str(victim)}
        result = leapfrog(*line.split(), env=env, status=None, cwd=folder)
        return result, {path.name: path.read_bytes() for path in folder.iterdir()}

    expected, files = outcome(0)
    for victim in itertools.count(1):
        result, found = outcome(victim)
        if result.returncode == 0:
            assert (result.stdout, found) == (expected.stdout, files), victim
        else:
            assert result.returncode == 1 and "memory" in result.stderr, (victim, result)
            assert list(found) == ["input"]
        if "[failed]" not in result.stderr:
            break
    assert victim > 10
