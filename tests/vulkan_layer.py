# SPDX-License-Identifier: MIT
"""Runs programs through the layer, on the distribution's own lavapipe."""

import re
from pathlib import Path

from harness import leapfrog

(STOCK,) = sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))[-1:]

# The answers in cases/ are for subgroups of 8.
ON_STOCK = {"VK_DRIVER_FILES": str(STOCK), "LP_NATIVE_VECTOR_WIDTH": "256"}
VALIDATED = {**ON_STOCK, "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"}

# The tests' programs may use structures that are newer than the validation layer.
VALIDATED["VK_LAYER_MESSAGE_ID_FILTER"] = ":".join(
    f"VUID-Vk{name}-pNext-pNext" for name in ("DeviceCreateInfo", "PhysicalDeviceProperties2")
)


def through_layer(options, *command, env=VALIDATED, **more):
    """The validation layer is below ours, and prints on standard output."""
    result = leapfrog("exec", "--layer", *options, "--", *command, env=env, **more)
    assert not re.search(r"Validation [A-Z]\w+:", result.stdout), result.stdout[:2000]
    return result
