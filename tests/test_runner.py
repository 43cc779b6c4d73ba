# SPDX-License-Identifier: MIT
"""What conftest.py and ci/test add to pytest, on a made-up suite."""

import shutil
import sys

from harness import ROOT, TESTS, cases, run

SUITE = """
from harness import CASES, Skipped, cases, note

@cases([CASES / "input.bin"], [(print, "two words"), (len, 2)])
def test_named(folder, path, function, word, unused=0):
    assert not list(folder.iterdir())
    note(f"saw {word}")

@cases(["listed", "other"])
def test_skips(folder, name):
    raise Skipped("a cause")
"""


def run_pytest(folder, suite, *arguments, status):
    tests = folder / "tests"
    tests.mkdir()
    for name in "conftest.py", "harness.py", "skips.py":
        shutil.copy(TESTS / name, tests)
    with (tests / "skips.py").open("a") as file:
        file.write('EXPECTED["a cause"] = ["test_it.py::test_skips[listed]"]')
    (tests / "test_it.py").write_text(suite)
    shutil.copy(ROOT / "pytest.ini", folder)
    return run(sys.executable, "-m", "pytest", *arguments, cwd=folder, status=status).stdout


def test_one_case_can_be_named(folder):
    name = "tests/test_it.py::test_named[cases/input.bin-print-two_words]"
    report = run_pytest(folder, SUITE, name, status=0)
    assert " 1 passed in " in report and report.count("saw two words\n") == 1


def test_a_skip_that_is_not_listed_fails(folder):
    report = run_pytest(folder, SUITE, "-n1", status=1)
    assert "1 failed, 2 passed, 1 skipped" in report
    assert "FAILED tests/test_it.py::test_skips[other]" in report
    assert "1 skipped: a cause\n" in report and "saw 2\n" in report


@cases(["pytest.importorskip('absent')", "raise harness.Skipped('absent')"])
def test_a_whole_suite_may_not_be_skipped(folder, line):
    report = run_pytest(folder, f"import harness, pytest; {line}", status=2)
    assert "may not be skipped" in report and "absent" in report


def test_an_unknown_suite_is_refused(folder):
    message = run(ROOT / "ci/test", "-k", "word", "cli", "nothing", status=2).stderr
    assert "there is no suite nothing, only ab " in message and " rdna-opcodes " in message
