# SPDX-License-Identifier: MIT
"""A program with a window runs on the drivers that the set-up builds."""

import ctypes
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from harness import cases, leapfrog, run, skip_if_sanitized
from vulkan_layer import ON_STOCK, VALIDATED, through_layer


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


@pytest.fixture
def backdrop(display):
    """A window without a background, which keeps what another last showed over it."""
    x = ctypes.CDLL("libX11.so.6")
    x.XOpenDisplay.restype = ctypes.c_void_p
    server = ctypes.c_void_p(x.XOpenDisplay(display.encode()))
    numbers = [x.XDefaultRootWindow(server), 0, 0, 640, 640, 0, 0, 0, 0, 0, 0]
    x.XMapWindow(server, ctypes.c_long(x.XCreateWindow(server, *map(ctypes.c_long, numbers))))
    x.XSync(server, False)
    yield
    x.XCloseDisplay(server)


def test_vkcube_draws_the_same_through_the_layer(folder, display, backdrop):
    def take_picture():
        """A run of another length then replaces it."""
        picture = (folder / "Xvfb_screen0").read_bytes()[-640 * 640 * 4 :]
        run("vkcube", "--c", 2, env={**ON_STOCK, "DISPLAY": display})
        assert not (folder / "Xvfb_screen0").read_bytes().endswith(picture)
        return picture

    skip_if_sanitized("the layer needs their runtime in the program")
    run("vkcube", "--c", 20, env={**ON_STOCK, "DISPLAY": display})
    expected = take_picture()
    for name in "levels", "dispatch", "mesa":
        env = {**VALIDATED, "DISPLAY": display}
        assert (
            "leapfrog"
            not in through_layer(["--all", "-s", name], "vkcube", "--c", 20, env=env).stderr
        )
        assert take_picture() == expected
