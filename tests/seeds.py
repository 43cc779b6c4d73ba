#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: tests/seeds.py TARGET FOLDER

Writes the valid inputs from which a target of tests/fuzzers starts.
"""

import hashlib
import struct
import sys
import tempfile
import zlib
from pathlib import Path

import test_archives as archives
from harness import CASES, EXAMPLES, TESTS, glsl, pack, run

MAX_SIZE = 32768


def containers():
    files = [*TESTS.glob("hlsl/*.dxil"), *EXAMPLES.rglob("*.dxil"), *CASES.glob("waves/*.dxil")]
    return [path.read_bytes() for path in sorted(files)]


def parts(name):
    for data in containers():
        (count,) = struct.unpack_from("<I", data, 28)
        for offset in struct.unpack_from(f"<{count}I", data, 32):
            found, size = struct.unpack_from("<4sI", data, offset)
            if found == name:
                yield data[offset + 8 : offset + 8 + size]


def bitcode():
    return [part[part.index(b"BC\xc0\xde") :] + bytes(4) for part in parts(b"DXIL")]


def root_signatures():
    return list(parts(b"RTS0"))


def spirv():
    modules = [path.read_bytes() for path in sorted(CASES.rglob("*.spv"))]
    modules += [(TESTS / f"opencl/{name}.spv").read_bytes() for name in ("features", "library")]
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder) / "module"
        for source in sorted(TESTS.glob("spirv/*.spvasm")):
            run("spirv-as", "--target-env", "vulkan1.3", source, "-o", module)
            modules.append(module.read_bytes())
        for stage, text in ("vert", archives.VERTEX), ("frag", archives.PIXEL):
            modules.append(glsl(Path(folder), stage, text).read_bytes())
    return modules


def rdna2():
    files = sorted(TESTS.glob("rdna/compiled/*"))
    return [pack("I", [path.suffix == ".wave64"]) + path.read_bytes() for path in files]


def without_checksums(archive):
    """A changed entry is then still read. All but the first are stored plain."""
    out, at = bytearray(archive[:16]), 16
    while at < len(archive):
        stored, form, _, size = struct.unpack_from("<4I", archive, at + 40)
        payload = archive[at + 56 : at + 56 + stored]
        if form == 2 and at > 16:
            form, payload = 1, zlib.decompress(payload)
        out += archive[at : at + 40] + pack("I", [len(payload), form, 0, size]) + payload
        at += 56 + stored
    return bytes(out)


def foz():
    with tempfile.TemporaryDirectory() as folder:
        stages = {
            3: ("vert", archives.VERTEX),
            4: ("frag", archives.PIXEL),
            6: ("comp", archives.COUNTED),
        }
        shader = {n: archives.shader(n, glsl(Path(folder), *stage)) for n, stage in stages.items()}
    constants = {"mapEntries": [{"constantID": 3, "offset": 0, "size": 4}], "data": "BAAAAA=="}
    application = (
        b'{"applicationInfo":{"engineName":"vkd3d"},"physicalDeviceFeatures":{"pNext":[{}]}}'
    )
    start = archives.HEADER + archives.layout()
    subgroups = {"sType": 1000225001, "requiredSubgroupSize": 32}
    endings = [
        shader[6] + archives.compute(9, 6, specializationInfo=constants),
        shader[6] + archives.compute(9, 6, pNext=[subgroups]),
        shader[3] + shader[4] + archives.render_pass() + archives.graphics(9, 15),
        shader[6]
        + archives.raw_entry(archives.APPLICATION, 0, application)
        + archives.compute(9, 6),
    ]
    return [without_checksums(start + ending) for ending in endings]


def graphs():
    return [
        b"leapfrog-graph 1\n# A loop.\n0 -> 1 2\n1 convergent unroll -> 1 2\n2\n",
        b"leapfrog-graph 1\r\n0 flatten -> 1, 2, 3\r\n1 -> 2 4\r\n2 -> 1 3\r\n3 -> 0 4\r\n4",
        b"\xef\xbb\xbfleapfrog-graph 1\n7 dont-unroll dont-flatten -> 7 9\n9 -> 9\n",
    ]


TARGETS = {
    "container": containers,
    "bitcode": bitcode,
    "root_signature": root_signatures,
    "spirv": spirv,
    "rdna2": rdna2,
    "foz": foz,
    "graph": graphs,
}


def seeds(target):
    return [seed for seed in TARGETS[target]() if len(seed) <= MAX_SIZE]


if __name__ == "__main__":
    for content in seeds(sys.argv[1]):
        (Path(sys.argv[2]) / hashlib.sha1(content).hexdigest()).write_bytes(content)
