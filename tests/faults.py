#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: tests/faults.py FOLDER MESON_OPTION...

Breaks each rule of root offsets in turn, in a copy of the source under FOLDER, and checks that
the tests which draw then fail. ci/faults runs this.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import harness
import test_root_offsets as suite
from harness import copy_source, run

HELPER = "include/leapfrog/root.h"
DECISION = "src/dxil/pipeline.c"
LOWERING = "src/dxil/interface/root_arguments.c"
PATCHER = "src/api/patch_shader.c"
LAYER = "examples/renderer/commands.c"

CLEARS = "step.clears_start_instance = kind != LF_DRAW_DIRECT;"
REACH = "const bool is_in_reach = "


def without_fallback(name):
    return DECISION, f"return LF_FALLBACK_{name};", "(void)0;"


# Each is a file, a text that is in it once, and what takes its place.
FAULTS = {
    "no fallback for per-instance data": without_fallback("INSTANCE_DATA"),
    "no fallback for SV_StartInstanceLocation": without_fallback("START_INSTANCE"),
    "predicated draws keep their start instance": (
        HELPER,
        CLEARS,
        "step.clears_start_instance = kind == LF_DRAW_INDIRECT;",
    ),
    "predicated draws of every pipeline start at 0": (
        HELPER,
        "{true, false, start_instance}",
        "{true, kind == LF_DRAW_PREDICATED, start_instance}",
    ),
    "indirect draws keep their start instance": (
        HELPER,
        CLEARS,
        "step.clears_start_instance = kind == LF_DRAW_PREDICATED;",
    ),
    "the offset is added twice": (LOWERING, "(e, LF_ROOT_STEP)", "(e, 2 * LF_ROOT_STEP)"),
    "no fallback when the location is taken": (
        DECISION,
        "   return LF_NONE;\n}",
        "   return is_fixed ? state->location : limit - 1;\n}",
    ),
    "the shader lowering is left out": (
        LOWERING,
        "if (l->options->root_path == LF_ROOT_OFFSET) {",
        "if (false) {",
    ),
    "always bind": (HELPER, REACH, REACH + "false && "),
    "no fallback for derivatives": without_fallback("DERIVATIVES"),
    "the derivative rule cannot be turned off": (DECISION, "LF_PIPELINE_ALLOW_DERIVATIVES", "0"),
    "the window starts too late": (HELPER, "block >= state->base", "block > state->base"),
    "the window starts too early": (
        HELPER,
        REACH,
        REACH + "(state->has_base && state->base - block == 48) || ",
    ),
    "the window ends too late": (HELPER, "< LF_ROOT_WINDOW", "<= LF_ROOT_WINDOW"),
    "the window ends too early": (HELPER, "< LF_ROOT_WINDOW", "< LF_ROOT_WINDOW - 16"),
    "a misaligned block gets an offset": (HELPER, "distance % LF_ROOT_STEP == 0", "true"),
    "the base is stale after a bind on the old path": (
        HELPER,
        "else if (step.binds)",
        "else if (step.binds && path == LF_ROOT_OFFSET)",
    ),
    "the base is stale after push constants": (HELPER, "      lf_root_forget(state);", ";"),
    "the base is stale after a dispatch": (LAYER, "lf_root_note_bind(&l->root, block.address)", ""),
    "the base is stale in a new command buffer": (
        LAYER,
        "bound. */\n   lf_root_forget(&l->root);",
        "*/",
    ),
    "no fallback for tessellation": without_fallback("TESSELLATION"),
    "no fallback for a geometry shader": without_fallback("GEOMETRY"),
    "no fallback for an emulated rasterizer": without_fallback("EMULATED_RASTERIZER"),
    "the pixel shader is sent no offset": (
        LOWERING,
        "Output), offset)",
        "Output), lf_uint(l->e, 0))",
    ),
    "the address loses its carry": (
        LOWERING,
        "lf_bool_to_word(e, carries)",
        "lf_uint(e, 0 * carries)",
    ),
    "the predicate has 32 bits": (PATCHER, "predicate, lf_uint(w->e, 1)", "predicate, zero"),
}

TESTS = [
    suite.test_the_edges_of_the_window,
    suite.test_the_base_is_never_stale,
    suite.test_an_offset_carries_into_the_high_word,
    suite.test_mixed_draws,
]


def first_failure():
    run("ninja", "-C", harness.BUILD, "leapfrog", "tests/replay")
    for test in TESTS:
        with tempfile.TemporaryDirectory() as folder:
            try:
                test(Path(folder))
            except AssertionError as error:
                text = str(error)
                cause = "the program died" if " gave " in text else text.partition(":")[0]
                return f"{test.__name__}: {cause}"
    return None


def main():
    source, harness.BUILD = Path(sys.argv[1], "source"), Path(sys.argv[1], "build").resolve()
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    copy_source(source)
    run("meson", "setup", harness.BUILD, source, *sys.argv[2:])
    if failure := first_failure():
        sys.exit(f"the tests fail with no fault: {failure}")

    caught = 0
    for name, (file, old, new) in FAULTS.items():
        text = (source / file).read_text()
        assert text.count(old) == 1, f"{file} must have `{old}` once, for the fault: {name}"
        (source / file).write_text(text.replace(old, new))
        failure = first_failure()
        (source / file).write_text(text)

        caught += failure is not None
        print(f"{name:50} {failure or 'NOT CAUGHT'}", flush=True)

    print(f"faults: {caught} of {len(FAULTS)} caught")
    return caught != len(FAULTS)


if __name__ == "__main__":
    sys.exit(main())
