#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Usage: bench/page.py LEAPFROG [SHADERS]

Times the HTML report of 50,000 made-up shaders on 2 sides and on 6, in headless Chromium: opening
it, and each step from a key or a click until the page is painted. Beside each time stands that of a
page with a tenth of the shaders. "Bare" is a page that only parses the same data.
"""

from __future__ import annotations

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tools"))

from browser import Browser, find_chromium  # noqa: E402

RUNS = 3
DATA = re.compile(r'<script type="application/json" id="run">(.*?)</script>', re.S)
GPUS = {2: "navi21", 6: "navi21,navi31,gfx1201"}


def vary(result: Any, scale: float, stage: str) -> Any:
    def scaled(row: Any) -> Any:
        return {k: round(v * scale) if type(v) is int else v for k, v in row.items()}

    rows = [{**scaled(row), "name": stage, "stages": [stage]} for row in result["executables"]]
    return {**scaled(result), "executables": rows}


def grow(run: Any, count: int) -> str:
    """The run's shaders over and over, in 40 applications. Each side changes half of them."""
    generator = random.Random(1)
    items = []
    for i in range(count):
        model, group = run["items"][i % len(run["items"])], f"game{generator.randrange(40)}"
        size = generator.lognormvariate(0, 1)
        stage = generator.choice(["vertex", "fragment", "compute"])
        results = [
            vary(
                model["results"][0],
                size * generator.choice([1, generator.lognormvariate(0, 0.05)]),
                stage,
            )
            for _ in run["sides"]
        ]
        file = f"dumps/{group}/{generator.getrandbits(64):016x}.dxil"
        item = {**model, "file": file, "group": group, "results": results}
        items.append(json.dumps(item, separators=(",", ":")))
    return json.dumps({**run, "items": []}).replace('"items": []', f'"items":[{",".join(items)}]')


def time_steps(browser: Browser, page: Path, bare: Path) -> dict[str, float]:
    times = {}

    def step(name: str, action: Callable[[str], None], argument: str) -> None:
        start = time.perf_counter()
        action(argument)
        browser.wait_while_busy()
        browser.wait_for_paint()
        times[name] = time.perf_counter() - start

    def focus(query: str) -> None:
        browser.evaluate(f"document.querySelector('{query}').focus()")
        browser.wait_for_paint()

    for name, path in ("Bare", bare), ("Open", page):
        browser.open("about:blank")
        browser.call("HeapProfiler.collectGarbage")
        step(name, browser.open, path.as_uri())

    for name, control, key in [
        ("Sort by name", "#sort-name", "Enter"),
        ("Sort by change", "#sort-difference", "Enter"),
        ("Another measure", "#measure", "ArrowDown"),
        ("Another comparison", "#help", "c"),
        ("Filter, keeping all", "#filter", "g"),
        ("Filter by stage", "#stage", "ArrowDown"),
    ]:
        focus(control)
        step(name, browser.press, key)
    if browser.errors or not browser.evaluate("document.querySelector('#shaders a') !== null"):
        sys.exit(f"the page shows no shaders: {browser.errors}")
    if browser.evaluate("document.querySelector('#comparison').length") == 1:
        del times["Another comparison"]
    return times


def measure(browser: Browser, template: str, count: int, folder: Path) -> dict[str, float]:
    match = DATA.search(template)
    assert match
    start, end = template[match.start() : match.start(1)], template[match.end(1) :]
    data = grow(json.loads(match[1]), count)

    page, bare = folder / "page.html", folder / "bare.html"
    page.write_text(template[: match.start(1)] + data + end, "utf-8")
    parse = "<script>JSON.parse(run.textContent)</script>"
    bare.write_text(f"<meta charset=utf-8>{start}{data}</script>{parse}", "utf-8")

    runs = [time_steps(browser, page, bare) for _ in range(RUNS)]
    least = {f"{name}, s": min(times[name] for times in runs) for name in runs[0]}
    return {"File, MB": page.stat().st_size / 1e6, **least}


def main() -> None:
    if len(sys.argv) not in (2, 3) or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 50000
    browser = Browser(find_chromium() or sys.exit("Chromium is not installed"))
    try:
        for sides, gpus in GPUS.items():
            shaders = sorted(map(str, (ROOT / "examples").glob("*.dxil")))
            command = [sys.argv[1], "ab", *shaders, "--gpu", gpus, "--details", "0", "--html", "-"]
            template = subprocess.run(command, check=True, capture_output=True).stdout.decode()
            with tempfile.TemporaryDirectory() as folder:
                small, large = (
                    measure(browser, template, size, Path(folder)) for size in (count // 10, count)
                )
            print(f"{f'{sides} sides':24}{count // 10:>10,}{count:>10,}{'Ratio':>8}")
            for name, value in large.items():
                print(f"{name:24}{small[name]:10.2f}{value:10.2f}{value / small[name]:8.1f}")
    finally:
        browser.close()


if __name__ == "__main__":
    main()
