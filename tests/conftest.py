# SPDX-License-Identifier: MIT
"""Gives pytest the harness's cases, folders and notes, and fails a skip that is not listed."""

import inspect
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

import harness  # noqa: E402
import skips  # noqa: E402

# These suites run large shaders briefly, so most of their time would go to LLVM's optimizer in
# lavapipe. The others keep it, as it brings out undefined values in what the product wrote.
LARGE_SHADERS = {"cases", "docs", "graphs", "rays", "rdna", "rdna_lanes", "rdna_round_trip"}


def label(value):
    """Part of a test's id. It is the same in each process, and needs no quoting by itself."""
    if isinstance(value, Path):
        return re.sub("^tests/", "", str(value).removeprefix(f"{harness.ROOT}/"))
    text = getattr(value, "__name__", str(value))
    return re.sub(r"[^\w.+/-]+", "_", re.sub(r" at 0x\w+", "", text), flags=re.ASCII)[:40].strip(
        "_"
    )


def pytest_generate_tests(metafunc):
    if rows := getattr(metafunc.function, "cases", None):
        names = [
            name
            for name, parameter in inspect.signature(metafunc.function).parameters.items()
            if name != "folder" and parameter.default is parameter.empty
        ]
        metafunc.parametrize(names, rows, ids=["-".join(map(label, row)) for row in rows])


@pytest.fixture
def folder():
    """Unlike tmp_path's, its name has no word of the test's, which a message could match."""
    with tempfile.TemporaryDirectory(prefix="leapfrog-") as name:
        yield Path(name)


@pytest.fixture(autouse=True)
def quick_lavapipe(request, monkeypatch):
    if request.path.stem.removeprefix("test_") in LARGE_SHADERS:
        monkeypatch.setenv("GALLIVM_PERF", "nopt")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    report = (yield).get_result()
    report.user_properties += [("note", text) for text in harness.NOTES]
    harness.NOTES.clear()

    if report.skipped:
        cause = cause_of(report)
        if not skips.is_expected(f"{item.path.name}::{item.name}", cause):
            report.outcome = "failed"
            report.longrepr = f"tests/skips.py does not list this skip: {cause}"


def cause_of(report):
    return report.longrepr[2].removeprefix("Skipped: ")


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    report = (yield).get_result()
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"a whole suite may not be skipped: {cause_of(report)}"


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        for name, text in report.user_properties:
            if name == "note":
                terminalreporter.write_line(text)

    causes = Counter(map(cause_of, terminalreporter.getreports("skipped")))
    for cause, count in sorted(causes.items()):
        terminalreporter.write_line(f"{count} skipped: {cause}")


@pytest.fixture
def display(folder):
    """An X server of the test's own, whose screen is the file Xvfb_screen0."""
    command = ["Xvfb", "-displayfd", "1", "-fbdir", folder, "-screen", "0", "640x640x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
