# SPDX-License-Identifier: MIT
"""Runs the other suites' tests of compute shaders again, with the simulator in lavapipe's place."""

import importlib

import harness
import pytest
import test_images
from harness import cases, describe, leapfrog

FORMATS = {
    harness.R32_UINT: "R32_UINT",
    harness.R32_SINT: "R32_SINT",
    harness.R32_SFLOAT: "R32_FLOAT",
    harness.RG32_UINT: "R32G32_UINT",
    harness.RGBA32_SFLOAT: "R32G32B32A32_FLOAT",
    harness.D32_SFLOAT: "D32_FLOAT",
}
UNBOUNDED = 4

# In images.hlsl. An atomic sees them as integers, and `run` wants to be told so.
EXCHANGED_FLOATS = "images", "0.42"


def places(module):
    """The names of its descriptors, in the order in which tools/runner.c takes them."""
    counts = {(b["set"], b["binding"]): b["count"] for b in describe(module)["bindings"]}
    for (number, binding), count in sorted(counts.items()):
        for element in range(count or UNBOUNDED):
            yield f"{number}.{binding}" + (f"[{element}]" if count != 1 else "")


def option(shader, resource, name, file):
    kind, *numbers = resource.description.split(":")
    numbers = list(map(int, numbers))
    if kind == "sampler":
        return ["--sampler", f"{name}=wrap" + ",linear" * numbers[0] + ",less" * numbers[1]]
    if kind != "image":
        return ["--buffer", f"{name}={''.join(FORMATS[form] + ':' for form in numbers)}{file}"]

    form, view, *size, layers, levels = numbers
    form = harness.R32_UINT if (shader, name) == EXCHANGED_FLOATS else form
    sides = {harness.VIEW_1D: 1, harness.VIEW_3D: 3}.get(view, 2)
    shape = f"{'x'.join(map(str, size[:sides]))},{FORMATS[form]}"
    if not levels or not layers:
        return ["--texture", f"{name}={shape}{'' if levels else ',samples=4'}:zeros"]
    return ["--texture", f"{name}={shape},layers={layers},levels={levels}:{file}"]


def simulator_of(wave):
    def execute(folder, command, resources, structurizer, route):
        _, module, groups = command
        # sets.hlsl asks for lavapipe's wave size.
        module.write_bytes(module.read_bytes().replace(b"LF_wave_size 8", b"no_wave_size 8"))

        names, words, files = places(module), [], {}
        for i, resource in enumerate(resources):
            file = folder / f"resource{i}"
            file.write_bytes(resource.data or b"")
            if resource.description.startswith("push="):
                words += ["--push", file]
            elif (name := next(names)) and resource.description != "none":
                words += option(module.name.split(".")[0], resource, name, file)
                if resource.data is not None:
                    words += ["-o", f"{name}={file}.out"]
                    files[resource] = file.with_suffix(".out")

        choice = ["-s", structurizer if route == "driver" else "source", "--wave", wave]
        leapfrog("run", module, "--simulate", *choice, "--groups", groups, *words)
        for resource, file in files.items():
            resource.data = file.read_bytes()
        return wave

    return execute


# Those of root signatures are left out, since they have addresses in their push constants.
TESTS = {
    "dxil": """integers floats float_edges 16_bits buffers variables_and_group_memory waves
        precise_keeps_nan_and_the_sign_of_zero structured_indices_do_not_wrap""",
    "operations": """packed_numbers bit_fields_and_other_converted_operations
        calls_vectors_and_structs hints_change_no_result sets_of_lanes""",
    "vendors": "amd_s_first_lane amd nvidia",
    "waterfalls": """a_sum_before_a_return an_exit_that_branches an_exit_whose_branches_join_again
        a_sum_before_a_break_needs_no_option a_loop_that_dxc_deleted_cannot_be_kept""",
    "images": """textures comparisons_samples_atomics_and_tiles offsets_that_are_not_constant
        derivatives_in_compute""",
    "bindings": """heaps registers_too_high_for_five_times_their_number
        an_unbounded_array_on_a_static_sampler""",
    "choices": """resources_of_the_heap_in_variables a_choice_between_bound_resources
        a_resource_that_is_set_on_one_path_only a_local_array_of_resources
        a_phi_of_an_operation_s_struct robust_arrays_of_words robust_arrays_of_other_types""",
    "producers": """compare_exchange_in_the_old_record integers_of_odd_widths
        a_series_that_is_summed_in_33_bits a_switch_as_a_table_of_20_bits
        the_converter_s_tables_group_memory_and_registers""",
}


def rows():
    for suite, names in TESTS.items():
        for name in names.split():
            test = getattr(importlib.import_module(f"test_{suite}"), f"test_{name}")
            yield from ((test, i) for i in range(len(getattr(test, "cases", [()]))))


@cases(list(rows()), [32, 64])
def test_again(folder, test, index, wave):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(harness, "execute", simulator_of(wave))
        patch.setattr(harness, "WAVE_SIZE", wave)

        # The last word is whether a texture is resident. Here it is, as none is sparse.
        row = test_images.image_row
        patch.setattr(test_images, "image_row", lambda lane: [*row(lane)[:-1], 1])
        test(folder, *getattr(test, "cases", [()])[index])
