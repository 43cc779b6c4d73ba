# SPDX-License-Identifier: MIT
"""A program with a window runs on the drivers that the set-up builds."""

import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from harness import cases, leapfrog


@pytest.fixture
def display(folder):
    """An X server of the test's own, whose screen is the file Xvfb_screen0."""
    command = ["Xvfb", "-displayfd", "1", "-fbdir", folder, "-screen", "0", "640x640x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@cases(["--cpu", "--gpu=navi21", "--gpu=a630"])
def test_each_driver_has_surfaces(folder, device):
    said = leapfrog("exec", device, "--", "env", "-u", "DISPLAY", "vulkaninfo").stdout
    for extension in "xcb_surface", "xlib_surface", "wayland_surface", "swapchain":
        assert f"VK_KHR_{extension} " in said


def test_vkcube_draws(folder, display):
    def count_colors():
        return len(
            set(memoryview((folder / "Xvfb_screen0").read_bytes()[-640 * 640 * 4 :]).cast("I"))
        )

    assert count_colors() == 1
    with ThreadPoolExecutor() as pool:
        words = ["exec", "--cpu", "--all", "--", "vkcube", "--c", "200"]
        cube, colors = pool.submit(leapfrog, *words, env={"DISPLAY": display}), 0
        while colors < 500 and not wait([cube], timeout=0.02).done:
            colors = count_colors()
        cube.result()
    assert colors >= 500
