# SPDX-License-Identifier: MIT
"""GCC and Clang evaluate a function's arguments in opposite orders, which must not show."""

import json
import subprocess

from harness import BUILD, CASES, EXAMPLES, HLSL, ROOT, TESTS, run, skip_if_sanitized
from rdna.llvm import assemble
from rdna.running import options, save
from rdna.sequences import Sequence, program_of


def commands(folder):
    files = [*HLSL.glob("*.dxil"), *TESTS.glob("producers/*.dxil"), *EXAMPLES.glob("*.dxil")]
    files += [*CASES.glob("*/*[05].dxil"), *CASES.glob("*/*[05].spv"), ROOT / "docs/bypass.graph"]
    yield from (["compile", file] for file in files)
    for file in TESTS.glob("rdna/compiled/*"):
        yield ["compile", file, *options(int(file.suffix[-2:]))]
    sequences = assemble(program_of(Sequence(seed, 64).text() for seed in range(200)), 64)
    for more in [], ["--subgroups"]:
        yield ["compile", save(folder, sequences), *options(64), *more]

    root, rays = HLSL / "root.dxil", HLSL / "rays.dxil"
    yield ["compile", root, "--root-signature", root, "--root-block"]
    yield ["compile", rays, "--root-signature", HLSL / "rays-local.dxil"]
    yield ["compile", HLSL / "arrays.dxil", "--robust-arrays"]
    yield ["compile", HLSL / "waterfalls-return.dxil", "--keep-waterfall-exits"]
    yield ["compile", EXAMPLES / "materials.dxil", "-s", "dispatch"]


def output_of(build, command):
    words = [build / "leapfrog", *command, "-o", "-"]
    return subprocess.run(list(map(str, words)), capture_output=True, check=False).stdout


def test_both_give_the_same_bytes(folder):
    skip_if_sanitized("this would only be the same again")
    own = json.loads((BUILD / "meson-info/intro-compilers.json").read_text())["host"]["c"]["id"]
    other = {"gcc": "clang", "clang": "gcc"}[own]
    settings = [
        "--buildtype=plain",
        "-Ddefault_library=static",
        "-Dtool=enabled",
        "-Ddrivers=false",
    ]
    run("meson", "setup", folder, ROOT, *settings, env={"CC": other})
    run("ninja", "-C", folder, "leapfrog", timeout=900)

    results = [
        (output_of(BUILD, words), output_of(folder, words), words) for words in commands(folder)
    ]
    assert sum(bool(first) for first, _, _ in results) > 150
    assert not [words for first, second, words in results if first != second]
