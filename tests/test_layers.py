# SPDX-License-Identifier: MIT
"""tools/layers.py, which ci/lint runs on the source."""

from harness import ROOT, cases, run


def check(folder, files, status):
    """Each file is a path, and the headers that it includes."""
    for name, *headers in map(str.split, files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(f'#include "{header}"\n' for header in headers))
    return run(ROOT / "tools/layers.py", folder, status=status).stderr


def test_arrows_that_point_down(folder):
    files = ["base/a.h", "dxil/x/b.h base/a.h", "dxil/y/c.c dxil/x/b.h leapfrog/leapfrog.h"]
    assert not check(folder, files, 0)


@cases(["dxil/b.h", "../dxil/b.h"])
def test_a_command_that_goes_round_the_api(folder, header):
    assert "src/cli/a.c:1: dxil/b.h" in check(folder, ["dxil/b.h", f"cli/a.c {header}"], 1)


def test_a_circle_of_subfolders(folder):
    files = ["lab/x/a.h", "lab/y/b.h lab/x/a.h", "lab/z/c.h lab/y/b.h", "lab/x/a.c lab/z/c.h"]
    assert check(folder, files, 1).count("circle") == 3


def test_a_folder_without_a_rule(folder):
    assert "what src/new may use" in check(folder, ["base/a.h", "new/b.c base/a.h"], 1)
