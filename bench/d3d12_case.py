#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Runs one DXIL file of tests/cases through D3D12, and reports as vkd3d-proton's tests do.

bench/d3d12.py starts this under `leapfrog exec`. The numbers are those of Microsoft's d3d12.h.
"""

from __future__ import annotations

import ctypes
import os
import struct
import sys
import uuid
from ctypes import byref, c_int32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

IIDS = {
    "Device": "189819f1-1db6-4b57-be54-1821339b85f7",
    "CommandQueue": "0ec870a6-5d7e-4c22-8cfc-5baae07616ed",
    "CommandAllocator": "6102dee4-af59-4b09-b999-b44d73f09b24",
    "CommandList": "5b160d0f-ac1b-4185-8ba8-b3ae42a5a455",
    "ComputePipelineState": "765a30f3-f624-4c6f-a828-ace948622445",
    "RootSignature": "c54a6b66-72df-4ee8-8be5-a946a1429214",
    "CommittedResource": "696442be-a72e-4059-bc79-5b5c98040fad",
    "Fence": "0a753dcf-c4d8-4b91-adf6-be5a60d95a76",
}

# Each method's place in the table of its interface.
SLOTS = {
    "GetBufferPointer": 3,
    "GetBufferSize": 4,
    "CreateCommandQueue": 8,
    "CreateCommandAllocator": 9,
    "CreateComputePipelineState": 11,
    "CreateCommandList": 12,
    "CheckFeatureSupport": 13,
    "CreateRootSignature": 16,
    "CreateCommittedResource": 27,
    "CreateFence": 36,
    "Map": 8,
    "GetGPUVirtualAddress": 11,
    "Close": 9,
    "Dispatch": 14,
    "SetComputeRootSignature": 29,
    "SetComputeRootUnorderedAccessView": 41,
    "ExecuteCommandLists": 10,
    "Signal": 14,
    "SetEventOnCompletion": 9,
}

FEATURE_LEVEL_11_0 = 0xB000
FEATURE_OPTIONS1 = 8
ROOT_PARAMETER_UAV = 4
HEAP_CUSTOM, PAGE_WRITE_BACK, POOL_L0 = 4, 3, 1
DIMENSION_BUFFER, LAYOUT_ROW_MAJOR, ALLOW_UNORDERED_ACCESS = 1, 1, 4
GROUPS = 4


def call(this: c_void_p, method: str, *arguments: Any, returns: Any = None) -> Any:
    table = ctypes.cast(this, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
    return ctypes.CFUNCTYPE(returns)(table[SLOTS[method]])(this, *arguments)


def iid(name: str) -> bytes:
    return uuid.UUID(IIDS[name]).bytes_le


def address_of(data: bytes) -> int:
    return ctypes.cast(ctypes.c_char_p(data), c_void_p).value or 0


def finish(assertions: int, failure: str = "") -> None:
    """Nothing is released, so the library's threads must not see it unloaded."""
    if failure:
        print(f"Test failed: {failure}")
    print(f"case: {assertions} tests executed ({int(bool(failure))} failures)", flush=True)
    os._exit(bool(failure))


def create(device: c_void_p, name: str, *arguments: Any) -> c_void_p:
    made = c_void_p()
    if call(device, f"Create{name}", *arguments, iid(name), byref(made), returns=c_int32) < 0:
        finish(1, f"Failed to create a {name}")
    return made


def make_root_signature(library: ctypes.CDLL, device: c_void_p) -> c_void_p:
    """u0 and u1 are root descriptors."""
    parameters = b"".join(struct.pack("<I4xII8xI4x", ROOT_PARAMETER_UAV, u, 0, 0) for u in (0, 1))
    description = struct.pack("<I4xQ24x", 2, address_of(parameters))
    blob = c_void_p()
    library.D3D12SerializeRootSignature(description, 1, byref(blob), None)

    data = c_void_p(call(blob, "GetBufferPointer", returns=c_void_p))
    size = c_uint64(call(blob, "GetBufferSize", returns=c_uint64))
    return create(device, "RootSignature", 0, data, size)


def make_buffer(device: c_void_p, content: bytes) -> tuple[c_uint64, c_void_p]:
    """Returns its addresses on the GPU and on the CPU."""
    heap = struct.pack("<5I", HEAP_CUSTOM, PAGE_WRITE_BACK, POOL_L0, 0, 0)
    description = struct.pack(
        "<I4xQQIHHIIIII4x",
        *(DIMENSION_BUFFER, 0, len(content), 1, 1, 1, 0, 1, 0),
        *(LAYOUT_ROW_MAJOR, ALLOW_UNORDERED_ACCESS),
    )
    resource = create(device, "CommittedResource", heap, 0, description, 0, None)
    mapped = c_void_p()
    call(resource, "Map", 0, None, byref(mapped))
    ctypes.memmove(mapped, content, len(content))
    return c_uint64(call(resource, "GetGPUVirtualAddress", returns=c_uint64)), mapped


def find_answer(device: c_void_p, case: Path) -> bytes:
    """A case that depends on the wave size is skipped at a size for which it has no answer."""
    answers = {8: case.with_suffix(".expected"), 32: case.with_suffix(".expected32")}
    if not answers[32].exists():
        return answers[8].read_bytes()

    options = (c_int32 * 6)()
    call(device, "CheckFeatureSupport", FEATURE_OPTIONS1, options, ctypes.sizeof(options))
    least, most = options[1:3]
    if least != most or least not in answers:
        finish(0)
    return answers[least].read_bytes()


def main() -> None:
    case = Path(sys.argv[1])
    code = case.read_bytes()

    library = ctypes.CDLL("libvkd3d-proton-d3d12.so")
    device = c_void_p()
    if library.D3D12CreateDevice(None, FEATURE_LEVEL_11_0, iid("Device"), byref(device)) < 0:
        finish(0)

    expected = find_answer(device, case)
    root = make_root_signature(library, device)
    description = struct.pack("<QQQ32x", root.value, address_of(code), len(code))
    pipeline = create(device, "ComputePipelineState", description)
    source, _ = make_buffer(device, (case.parent.parent / "input.bin").read_bytes())
    target, output = make_buffer(device, bytes(len(expected)))

    commands = create(device, "CommandList", 0, 0, create(device, "CommandAllocator", 0), pipeline)
    call(commands, "SetComputeRootSignature", root)
    call(commands, "SetComputeRootUnorderedAccessView", 0, source)
    call(commands, "SetComputeRootUnorderedAccessView", 1, target)
    call(commands, "Dispatch", GROUPS, 1, 1)
    call(commands, "Close")

    queue = create(device, "CommandQueue", bytes(16))
    fence = create(device, "Fence", c_uint64(0), 0)
    call(queue, "ExecuteCommandLists", 1, byref(commands))
    call(queue, "Signal", fence, c_uint64(1))
    call(fence, "SetEventOnCompletion", c_uint64(1), None)  # without an event it waits

    is_right = ctypes.string_at(output, len(expected)) == expected
    finish(1, "" if is_right else "the output is wrong")


if __name__ == "__main__":
    main()
