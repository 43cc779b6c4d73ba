#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: tests/run.py BUILD_DIR [SUITE...]

Runs the tests of tests/test_SUITE.py, or of all suites, on every core.
"""

import importlib
import os
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness


def run_one(test):
    name, function, arguments = test
    with tempfile.TemporaryDirectory(prefix="leapfrog-") as folder:
        try:
            function(Path(folder), *arguments)
        except harness.Skipped as reason:
            print(f"SKIPPED {name}: {reason}", flush=True)
            return None
        except Exception:  # noqa: BLE001
            print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
            return False
    return True


def collect(suite):
    module = importlib.import_module("test_" + suite.replace("-", "_"))
    for name, function in vars(module).items():
        if name.startswith("test_"):
            for arguments in getattr(function, "cases", [()]):
                words = [a.name if isinstance(a, Path) else str(a)[:40] for a in arguments]
                yield " ".join([f"{suite}.{name}", *words]), function, arguments


def main():
    files = sorted(Path(__file__).parent.glob("test_*.py"))
    known = [file.stem.removeprefix("test_").replace("_", "-") for file in files]
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(known):
        print(f"{__doc__}The suites are: {', '.join(known)}", file=sys.stderr)
        return 2

    harness.BUILD = Path(sys.argv[1]).resolve()
    results = []
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        # All are queued at once, so that no core waits for a suite's last test.
        queued = {suite: pool.map(run_one, collect(suite)) for suite in sys.argv[2:] or known}
        try:
            for suite, pending in queued.items():
                outcomes = list(pending)
                print(f"{suite}: {outcomes.count(True)} of {len(outcomes)}", flush=True)
                results += outcomes
        finally:
            pool.shutdown(cancel_futures=True)

    print(*harness.NOTES, sep="\n", end="\n" * bool(harness.NOTES))
    passed, failed, skipped = map(results.count, (True, False, None))
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
