# SPDX-License-Identifier: MIT
"""The skips that are expected. Any other skip is a failure.

Whether a test is skipped may depend on the machine or the kind of build, and never on what the
product says: a fault in the product could then hide the test that would catch it.
"""

SANITIZED = "under the sanitizers, "

# By cause: suites, tests, or single cases of a test.
EXPECTED = {
    "apt is not installed": ["test_download.py"],
    "Chromium is not installed": [
        "test_html.py",
        "test_html_code.py",
        "test_opencl.py::test_the_page_opens_at_the_nir",
        "test_simulated_ab.py::test_the_page_shows_the_counts",
    ],
    SANITIZED + "workers have none": ["test_ab.py::test_a_worker_has_a_memory_limit"],
    SANITIZED + "their shadow is beyond any limit": [
        "test_ab.py::test_too_little_memory_for_the_driver_is_called_that",
        "test_saved_runs.py::test_a_lack_of_memory_is_called_that",
    ],
    SANITIZED + "the allocator is theirs": [
        "test_hostile.py::test_each_allocation_of_the_program_may_fail"
    ],
    SANITIZED + "the layer needs their runtime in the program": [
        "test_program.py::test_the_frames_of_vkcube",
        "test_surfaces.py::test_vkcube_draws_the_same_through_the_layer",
        "test_vulkan_layer.py::test_driver_info",
    ],
    SANITIZED + "the library has their calls and data": [
        "test_library.py::test_it_needs_little_and_keeps_no_state"
    ],
    SANITIZED + "this would only be the same again": [
        "test_compilers.py",
        "test_docs.py::test_commands",
        "test_docs.py::test_the_example_in_the_help",
        "test_download.py",
        "test_dxil_spv.py::test_in_the_place_of_a_subproject_and_under_thread_sanitizer",
        "test_install.py::test_it_runs_without_its_source_and_its_cache",
        "test_library.py::test_as_a_subproject",
        "test_library.py::test_installed_alone_and_found_by_pkg_config",
        "test_library.py::test_threads_under_thread_sanitizer",
        "test_released.py::test_a_program",
        "test_series.py",
        "test_trees.py",
        "test_vulkan_layer.py::test_threads_under_thread_sanitizer",
    ],
}


def is_expected(test, cause):
    """`test` is of the form FILE::FUNCTION or FILE::FUNCTION[CASE]."""
    return not {test, test.partition("[")[0], test.partition("::")[0]}.isdisjoint(
        EXPECTED.get(cause, [])
    )
