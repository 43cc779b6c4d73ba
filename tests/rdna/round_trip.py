# SPDX-License-Identifier: MIT
"""Gets machine code from RADV, through tools/round_trip.c and tools/capture.c."""

from harness import leapfrog, tool

ON_NAVI21 = ["exec", "--gpu", "navi21", "-s", "levels", "--"]


def go_round(folder, shader, wave, groups, buffers=(), simulate=False, **options):
    """Returns how the lanes run, and by who ran the shader, its writable resources."""
    files = [folder / f"buffer{i}" for i in range(len(buffers))]
    for file, content in zip(files, buffers):
        file.write_bytes(content)

    host = ["--simulate"] if simulate else []
    command = [*ON_NAVI21, tool("round_trip"), *host, shader, wave, groups, folder, *files]
    result = leapfrog(*command, **options)
    outputs = {
        who: [file.read_bytes() for file in sorted(folder.glob(f"[0-9]*.{who}"))]
        for who in ("simulated", "translated", "direct")
    }
    return result, outputs


def capture(folder, vertex, pixel, **options):
    """The folder gets the machine code of both. RADV's NGG shaders are not translated."""
    command = [*ON_NAVI21, tool("capture"), vertex, pixel, folder]
    return leapfrog(*command, env={"RADV_DEBUG": "nongg"}, **options)


def as_input(folder, name):
    """The arguments for `compile` or `info` that give that code."""
    options = folder / ("options" if name == "code" else f"{name}.options")
    return [folder / name, "--from", "rdna2", *options.read_text().split()]
