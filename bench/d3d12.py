#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Runs vkd3d-proton's tests under two configurations of `leapfrog exec`, and compares them.

Each test has a process of its own. A test that finds no device exits with 0, so a test is judged by
the assertions that it counts. The exit status is 1 if a test that passes before fails or skips
more after, or if none passes after. On a simulated chip nothing runs, so there a test passes if it
gets to its end and neither it nor vkd3d-proton reports that a pipeline could not be created.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests/cases"

SETTINGS = {
    # lavapipe's own is 6.0.
    "VKD3D_SHADER_MODEL": "6_8",
    # The cases' answers are for subgroups of 8.
    "LP_NATIVE_VECTOR_WIDTH": "256",
    # Neither a cached shader nor another structurizer may hide a failure.
    "VKD3D_SHADER_CACHE_PATH": "0",
    "MESA_SHADER_CACHE_DISABLE": "true",
    "LEAPFROG_NO_FALLBACK": "true",
}

SUMMARY = re.compile(r": (\d+) tests executed \((\d+) failures(?:.*?(\d+) skipped)?")
NO_DEVICE = re.compile(r"Test skipped: Failed to create (\w+ )?device", re.IGNORECASE)
NO_PIPELINE = re.compile(
    r"Test failed.*Failed to create .*(pipeline|PSO|state)|:err:.*Failed to create .*pipeline",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Result:
    outcome: str
    assertions: int = 0
    skips: int = 0

    def __str__(self) -> str:
        skips = f", {self.skips} skipped" if self.skips else ""
        return self.outcome + (f" ({self.assertions} assertions{skips})" if self.assertions else "")

    def is_lost_in(self, new: Result) -> bool:
        return self.outcome == "passed" and (new.outcome != "passed" or new.skips > self.skips)


def judge(log: str, status: int, is_simulated: bool) -> Result:
    summary = SUMMARY.search(log)
    if not summary or status not in (0, 1):
        return Result("crashed")

    assertions, failures, skips = map(int, summary.groups("0"))
    if NO_PIPELINE.search(log) if is_simulated else failures:
        return Result("failed", assertions)
    if not assertions or NO_DEVICE.search(log):
        return Result("skipped")
    return Result("passed", assertions, skips)


class Side:
    def __init__(self, name: str, suite: Path, options: argparse.Namespace) -> None:
        self.name, self.suite, self.options = name, suite.resolve(), options
        self.words = shlex.split(getattr(options, name))
        self.is_simulated = any(word.startswith("--gpu") for word in self.words)
        self.exec = [options.leapfrog, "exec", *self.words, "--"]

        # The libraries are beside the program, or where its build leaves them.
        folders = (".", "../libs/d3d12", "../libs/d3d12core")
        path = [str(self.suite.parent / folder) for folder in folders]
        path += filter(None, [os.environ.get("LD_LIBRARY_PATH")])
        self.env = {**SETTINGS, **os.environ, "LD_LIBRARY_PATH": ":".join(path)}

    def list_tests(self) -> list[str]:
        """This also builds the drivers, which no test's time limit should include."""
        command = [*self.exec, self.suite, "--list-tests"]
        result = subprocess.run(command, env=self.env, stdout=subprocess.PIPE, check=False)
        if result.returncode:
            sys.exit(f"cannot list the tests of {self.suite}")
        return result.stdout.decode().split()

    def run(self, test: str) -> Result:
        command = [str(self.suite)]
        if self.options.cases:
            command = [sys.executable, str(ROOT / "bench/d3d12_case.py"), str(CASES / test)]

        with tempfile.TemporaryFile() as file:
            try:
                status: int | None = subprocess.run(
                    self.exec + command,
                    env={**self.env, "VKD3D_TEST_MATCH": test},
                    stdout=file,
                    stderr=file,
                    timeout=self.options.timeout,
                    check=False,
                ).returncode
            except subprocess.TimeoutExpired:
                status = None
            file.seek(0)
            log = file.read().decode(errors="replace")

        if self.options.logs:
            (self.options.logs / f"{Path(test).stem}.{self.name}.log").write_text(log)
        return Result("timed out") if status is None else judge(log, status, self.is_simulated)

    def run_all(self, tests: list[str]) -> list[Result]:
        with ThreadPoolExecutor(self.options.jobs) as pool:
            results = list(pool.map(self.run, tests))

        counts = Counter(result.outcome for result in results)
        assertions = sum(result.assertions for result in results if result.outcome == "passed")
        others = "".join(f", {n} {name}" for name, n in sorted(counts.items()) if name != "passed")
        print(
            f"{shlex.join(self.words)}: {counts['passed']} of {len(tests)} passed",
            f"with {assertions} assertions{others}",
            flush=True,
        )
        return results


def choose_tests(options: argparse.Namespace, known: list[str]) -> list[str]:
    if options.cases:
        return sorted(str(file.relative_to(CASES)) for file in CASES.glob("*/*.dxil"))
    if not options.tests:
        return known

    tests: list[str] = options.tests.read_text(encoding="utf-8-sig").split()
    if unknown := [test for test in tests if test not in known]:
        sys.exit(f"the suite has no {', '.join(unknown)}")
    return tests


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="vkd3d-proton's program tests/d3d12")
    parser.add_argument("other", type=Path, nargs="?", help="another build of it, for after")
    parser.add_argument("--before", default="--cpu -s source", metavar="OPTIONS", help="of exec")
    parser.add_argument("--after", default="--cpu -s levels --all", metavar="OPTIONS")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--tests", type=Path, metavar="FILE", help="run only the tests that it names"
    )
    which.add_argument("--cases", action="store_true", help="run our own DXIL cases instead")
    parser.add_argument("--logs", type=Path, metavar="FOLDER", help="keep each test's output")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS", help="of a test")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--leapfrog", default=str(ROOT / "leapfrog"), metavar="PROGRAM")
    options = parser.parse_args()

    if options.tests and not options.tests.is_file():
        parser.error(f"{options.tests} is not a file")
    if options.logs:
        options.logs.mkdir(parents=True, exist_ok=True)

    before = Side("before", options.suite, options)
    after = Side("after", options.other or options.suite, options)
    known = set(after.list_tests())
    tests = choose_tests(options, [test for test in before.list_tests() if test in known])

    rows = list(zip(tests, before.run_all(tests), after.run_all(tests)))
    for test, old, new in rows:
        if old != new:
            print(f"   {test}: {old} -> {new}")

    has_lost = any(old.is_lost_in(new) for _, old, new in rows)
    sys.exit(has_lost or not any(new.outcome == "passed" for _, _, new in rows))


if __name__ == "__main__":
    main()
