# SPDX-License-Identifier: MIT
"""OpenCL's kernels and libraries. tests/compile-opencl makes the SPIR-V of opencl/."""

import csv
import ctypes
import random
import re
import shutil
from itertools import product
from pathlib import Path

from generators import kernels
from harness import (
    BLUR,
    RAYS,
    TESTS,
    ab,
    assert_refused,
    cases,
    describe,
    leapfrog,
    run,
    structurizer_named,
)
from nir_text import read_kernels
from page import report
from test_sides import own_manifest

OPENCL = TESTS / "opencl"
GOTOS, RANDOM = OPENCL / "gotos-O2.spv", OPENCL / "random-O2.spv"
FEATURES, BUILTINS, LIBRARY = (
    OPENCL / f"{name}.spv" for name in ("features", "builtins", "library")
)
RUNNABLE = sorted([*OPENCL.glob("gotos-*.spv"), *OPENCL.glob("random-*.spv")])
LIBCLC = "spirv64-mesa3d-.spv"

WORK_ITEMS = 64
INPUT = [*random.Random(1).choices(range(1 << 32), k=64), 0]

AS_PLAIN_C = """
typedef unsigned uint;
#define kernel
#define global
uint work_item;
#define get_global_id(dimension) work_item
"""


def run_on_host(folder, source):
    """What each kernel writes, when the host's compiler builds it as C."""
    text, built = source.read_text(), folder / "kernels.so"
    run("gcc", "-shared", "-fPIC", "-x", "c", "-", "-o", built, input=AS_PLAIN_C + text)
    library, answers = ctypes.CDLL(str(built)), {}
    work_item = ctypes.c_uint32.in_dll(library, "work_item")

    for name in re.findall(r"^(?:KERNEL\(|kernel void )(\w+)", text, re.MULTILINE):
        words, out = (ctypes.c_uint32 * len(INPUT))(*INPUT), (ctypes.c_uint32 * WORK_ITEMS)()
        for work_item.value in range(WORK_ITEMS):
            library[name](words, out)
        answers[name] = list(out)
    return answers


def nir_of(module, structurizer="levels", **options):
    return leapfrog("compile", module, "-s", structurizer, "--emit", "nir", "-o", "-", **options)


def run_nir(module, structurizer):
    found = read_kernels(nir_of(module, structurizer_named(structurizer)).stdout)
    return {name: kernel.run(WORK_ITEMS, INPUT, [0] * WORK_ITEMS) for name, kernel in found.items()}


def source_of(module):
    return module.with_name(module.name.partition("-")[0] + ".cl")


def executables(saved, side, item=0):
    return {row["name"]: row for row in saved["items"][item]["results"][side]["executables"]}


def totals_of(saved):
    return saved["comparisons"][0]["totals"]


@cases([*product(RUNNABLE, ["mesa", "levels"]), (GOTOS, "dispatch"), (GOTOS, "sweep.so")])
def test_the_nir_computes_what_c_does(folder, module, structurizer):
    expected = run_on_host(folder, source_of(module))
    assert expected and all(len(set(words)) > 8 for words in expected.values())
    assert run_nir(module, structurizer) == expected


@cases(RUNNABLE, ["mesa", "levels"])
def test_a_kernel_can_be_structurized_to_spirv(folder, module, structurizer):
    leapfrog("compile", module, "-s", structurizer, "-o", folder / "structured.spv")
    assert run_nir(folder / "structured.spv", "levels") == run_on_host(folder, source_of(module))


def test_the_random_kernels_can_be_made_again(folder):
    assert kernels.make_source() == source_of(RANDOM).read_text()


def test_info(folder):
    info = describe(GOTOS)
    assert (info["environment"], info["structured"], info["features"]) == ("OpenCL", False, [])
    assert {entry["stage"] for entry in info["entry_points"]} == {"kernel"}
    assert info["graph"]["irreducible_loops"] and describe(BLUR)["environment"] == "Vulkan"

    assert describe(LIBRARY)["entry_points"] == []
    text = leapfrog("info", LIBRARY).stdout
    assert re.search(r"for OpenCL\n  library +2 functions\n  graph +unstructured", text)


def test_a_library_that_is_cut_short_is_refused(folder):
    content = LIBRARY.read_bytes()
    for size in range(20, len(content), 4):
        (folder / f"{size}.spv").write_bytes(content[:size])
    result = leapfrog("info", folder, status=1)
    assert not result.stdout and result.stderr.count("\n") == len(range(20, len(content), 4))


def test_each_kernel_is_an_executable(folder):
    saved = ab(GOTOS)
    names = [entry["name"] for entry in describe(GOTOS)["entry_points"]]

    for side, structurizer in enumerate(["mesa", "levels"]):
        rows = executables(saved, side)
        assert list(rows) == names and all(row["stages"] == ["kernel"] for row in rows.values())
        assert saved["items"][0]["results"][side]["StructurizeTime"] > 0

        for name, kernel in read_kernels(nir_of(GOTOS, structurizer).stdout).items():
            blocks = kernel.blocks.values()
            assert rows[name]["NIRPhis"] == sum(len(block.phis) for block in blocks)
            assert rows[name]["NIRIfs"] == sum(bool(block.condition) for block in blocks)


@cases([GOTOS, RANDOM])
def test_levels_is_shorter(folder, module):
    total = totals_of(ab(module))["NIRInstrs"]
    assert 0 < total["after"] < total["before"]


def test_each_function_of_a_library_is_an_executable(folder):
    saved = ab(LIBRARY)
    assert list(executables(saved, 0)) == ["collatz", "_Z3tanf"]
    assert saved["comparisons"][0]["affected"] == 1

    collatz, _, tan = nir_of(LIBRARY).stdout.partition("impl _Z3tanf")
    instructions = re.findall(r"%\d+ = (?!load_const)|@store", tan)
    assert executables(saved, 1)["_Z3tanf"]["NIRInstrs"] == len(instructions)
    assert "call imported" in collatz


def test_images_barriers_and_printf(folder):
    saved = ab(FEATURES, "-s", "mesa,levels,dispatch")
    assert list(executables(saved, 2)) == ["reduce", "march", "vertex"]


def test_recursion_is_refused(folder):
    result = leapfrog("ab", OPENCL / "refused/recursion.spv", status=1)
    assert_refused(result, "the kernel recurse has recursion")


def test_a_built_in_function_needs_libclc(folder):
    env, store = {"LEAPFROG_LIBCLC": str(folder)}, folder / "ab.db"
    assert_refused(leapfrog("ab", BUILTINS, "--db", store, env=env, status=1), "_Z3tanf", LIBCLC)
    ab(GOTOS, env=env)

    shutil.copy(OPENCL / "gotos-32.spv", folder / LIBCLC)
    assert_refused(nir_of(BUILTINS, env=env, status=1), LIBCLC, "64 bits")
    shutil.copy(GOTOS, folder / LIBCLC)
    assert_refused(nir_of(BUILTINS, env=env, status=1), "libclc has no function _Z3tanf")

    shutil.copy(LIBRARY, folder / LIBCLC)
    assert "call _Z3tanf" in nir_of(BUILTINS, env=env).stdout
    ours, real = ab(BUILTINS, "--db", store, env=env), ab(BUILTINS)
    assert executables(ours, 1) == executables(real, 1)
    assert totals_of(ours)["Selectors"] == totals_of(real)["Selectors"]


def test_libclc(folder):
    libclc = min(Path("/usr").glob(f"*/clc/{LIBCLC}"))
    (comparison,) = ab(libclc)["comparisons"]
    assert comparison["executables"] >= describe(libclc)["graph"]["functions"] > 1000
    assert comparison["affected"]


def test_shaders_and_kernels_are_summed_apart(folder):
    mixed = totals_of(ab(RAYS, GOTOS))
    assert mixed["Instrs"] == totals_of(ab(RAYS))["Instrs"]
    assert mixed["NIRInstrs"] == totals_of(ab(GOTOS))["NIRInstrs"]

    text = leapfrog("ab", RAYS, GOTOS).stdout
    assert "\nInstrs helped: 1" in text and "\nNIRInstrs helped: " in text
    assert f"{GOTOS} (scanner): " in text
    assert "\nInstrs" not in leapfrog("ab", RAYS, GOTOS, "--stages", "kernel").stdout
    assert "NIR" not in leapfrog("ab", RAYS, GOTOS, "--stages", "compute,fragment").stdout


@cases([[], [BLUR]])
def test_a_threshold_covers_kernels(folder, others):
    leapfrog("ab", GOTOS, *others, "--threshold", "1")
    result = leapfrog("ab", GOTOS, *others, "-s", "levels,mesa", "--threshold", "1", status=1)
    assert_refused(result, "NIRInstrs is ")


@cases(["--json", "--db"])
def test_a_saved_run_gives_the_same_report(folder, option):
    text = leapfrog("ab", RAYS, GOTOS, LIBRARY, option, folder / "saved").stdout
    assert leapfrog("ab", folder / "saved").stdout == text
    leapfrog("ab", GOTOS, "--baseline", folder / "saved", "--threshold", "0")


def test_csv(folder):
    leapfrog("ab", BLUR, FEATURES, "--csv", folder)
    shader, *rows = csv.DictReader((folder / "levels.csv").read_text().splitlines())
    assert shader["Instructions"] and not shader["NIRInstrs"]
    assert [row["RADV executable name"] for row in rows] == ["reduce", "march", "vertex"]
    assert len({row["Pipeline hash"] for row in rows}) == 3
    for row in rows:
        assert (row["Pipeline type"], row["Executable name"]) == ("COMPUTE", "Compute Shader")
        assert int(row["NIRInstrs"]) and not row["Instructions"]


def test_the_page_opens_at_the_nir(folder):
    page = report(folder, GOTOS)
    assert "NIRInstrs" in page.totals()
    page.press("j", "Enter")
    assert page.text("[role=tab][aria-selected=true]") == "NIR" and page.texts(".added")
    page.click("#tab-isa")
    assert page.text("#details") == "OpenCL is compiled only as far as NIR."
    page.click("#tab-structure")
    assert "two_entries" in page.text("#details")


def test_a_side_without_a_structurizer_takes_levels(folder):
    saved = ab(BLUR, GOTOS, "-j", "1", "--side", "auto", "--side", "named", "-s", "levels")
    assert executables(saved, 0, 1) == executables(saved, 1, 1)


def test_sides_that_cannot_take_kernels_leave_them_out(folder):
    result = leapfrog("ab", GOTOS, "-s", "levels,mesa,source")
    assert "`source` takes only structured SPIR-V" in result.stderr
    result = leapfrog("ab", BLUR, GOTOS, "--driver", own_manifest())
    assert f"left out {GOTOS}, as only a Mesa with Leapfrog's patches" in result.stderr


@cases([("refusal.so", "spirv_to_nir refuses the kernel search at byte "), ("crash.so", "crashed")])
def test_a_plugin_that_fails(folder, plugin, cause):
    assert_refused(nir_of(GOTOS, structurizer_named(plugin), status=1), cause)


@cases(
    [GOTOS, LIBRARY],
    [
        ["compile", "--emit", "isa", "-o", "-"],
        ["compile", "--emit", "nir", "--wave", "32", "-o", "-"],
        ["run", "--cpu"],
        ["run", "--simulate"],
        ["ab", "--run", "--cpu"],
    ],
)
def test_what_needs_machine_code_is_refused(folder, module, command):
    assert_refused(leapfrog(command[0], module, *command[1:], status=1), "this is OpenCL")


def test_simulating_passes_over_kernels(folder):
    cause = "1 not simulated: OpenCL is compiled only as far as NIR"
    assert cause in leapfrog("ab", BLUR, GOTOS, "--simulate").stderr
    assert cause in leapfrog("ab", GOTOS, "--simulate", status=1).stderr
