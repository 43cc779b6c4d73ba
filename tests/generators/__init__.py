# SPDX-License-Identifier: MIT
"""Makes the shaders of tests/cases, and works out their answers without running them."""
