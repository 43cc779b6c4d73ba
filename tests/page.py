# SPDX-License-Identifier: MIT
"""Uses an HTML report as a reader does, and makes up runs for it to show."""

import atexit
import base64
import functools
import json
import re
import sys
import zlib

from harness import ROOT, TESTS, Skipped, leapfrog

sys.path.append(str(ROOT / "tools"))

from browser import Browser, find_chromium  # noqa: E402

RUN = re.compile(r'(?<=id="run">).*?(?=</script>)', re.S)


@functools.cache
def shared_browser():
    if not find_chromium():
        raise Skipped("Chromium is not installed")
    browser = Browser(find_chromium())
    atexit.register(browser.close)
    return browser


class Page:
    """Every step fails if the page has thrown an exception."""

    def __init__(self, path, fragment="", width=1280):
        self.path = path
        self.browser = shared_browser()
        self.browser.errors.clear()
        self.browser.resize(width, 800)
        self.browser.open(path.as_uri() + fragment)
        self.settle()

    def settle(self):
        self.browser.wait_while_busy()
        assert not self.browser.errors

    @property
    def saved(self):
        return json.loads(RUN.search(self.path.read_text())[0])

    def ask(self, expression):
        return self.browser.evaluate(expression)

    def each(self, query, expression):
        """The expression's value for each element `e` that the query finds and that is shown."""
        found = f"[...document.querySelectorAll({json.dumps(query)})]"
        return self.ask(f"{found}.filter((e) => e.checkVisibility()).map((e) => {expression})")

    def texts(self, query):
        return self.each(query, "e.textContent")

    def text(self, query):
        (text,) = self.texts(query)
        return text

    def rows(self, table):
        return self.each(f"{table} tr", "[...e.cells].map((cell) => cell.textContent)")

    def totals(self, table="#totals"):
        """By measure: before, after, change and so on."""
        return {row[0]: row[1:] for row in self.rows(table)[1:] if len(row) > 1}

    def names(self):
        return self.texts("#shaders td:first-child")

    def box(self, query):
        (box,) = self.each(query, "e.getBoundingClientRect().toJSON()")
        return box

    def is_in_sight(self, query):
        """Whether the first such element is in the window, with nothing over it."""
        self.browser.wait_for_paint()
        return self.ask(
            f"""{{ const e = document.querySelector({json.dumps(query)});
            const {{x, y, width, height}} = e.getBoundingClientRect();
            e.contains(document.elementFromPoint(x + width / 2, y + height / 2)) }}"""
        )

    def focused(self):
        """The id of the element with the focus, or else its text."""
        return self.ask("document.activeElement.id || document.activeElement.textContent")

    def address(self):
        return self.ask("Object.fromEntries(new URLSearchParams(location.hash.slice(1)))")

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)
            self.settle()

    def filter(self, text):
        self.ask("document.activeElement.blur()")
        self.press("/", "Backspace", *text)

    def locate(self, query, text=""):
        """Scrolls to the first such element that has the text, and returns its middle."""
        self.ask(
            f"""window.target = [...document.querySelectorAll({json.dumps(query)})]
              .find((e) => e.checkVisibility() && e.textContent.includes({json.dumps(text)}));
            target.scrollIntoView({{block: "nearest"}})"""
        )
        self.browser.wait_for_paint()
        box = self.ask("target.getClientRects()[0].toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, query, text=""):
        self.browser.click(*self.locate(query, text))
        self.settle()

    def choose(self, menu, text):
        """Takes the menu to that choice with the arrow keys."""
        steps = self.ask(
            f"""{{ const e = document.querySelector({json.dumps(menu)}); e.focus();
            [...e].map((o) => o.text).indexOf({json.dumps(text)}) - e.selectedIndex }}"""
        )
        self.press(*["ArrowDown" if steps > 0 else "ArrowUp"] * abs(steps))
        assert self.each(menu, "e.selectedOptions[0].text") == [text]

    def go(self, step):
        self.browser.go(step)
        self.settle()

    def reopen(self):
        """As someone does who is sent the address."""
        return Page(self.path, self.ask("location.hash"))

    def code(self, side):
        """The lines of a listing that are not folded, by their numbers."""
        lines = self.each(
            f'.code[data-side="{side}"]',
            f"""[+e.parentElement.querySelector('[data-line^="{side}."]').textContent,
            [...e.childNodes].filter((n) => n.className !== "origin")
              .map((n) => n.textContent).join("")]""",
        )
        return dict(lines)


def report(folder, *arguments, **options):
    leapfrog("ab", *arguments, "--html", folder / "page.html", **options)
    return Page(folder / "page.html")


def read_details(text):
    """What a page holds for each item and side."""
    blocks = re.findall(r'id="details-(\d+)-(\d+)">([^<]*)', text)
    return {
        (int(item), int(side)): json.loads(zlib.decompress(base64.b64decode(packed)))
        for item, side, packed in blocks
    }


def measure(name, of="executable", **more):
    return {"name": name, "of": of, "time": False, "more_is_better": False, **more}


def executable(stage="compute", **statistics):
    return {"name": stage, "subgroup_size": 64, "stages": [stage], **statistics}


def item(file, *results):
    """A result is a number of instructions, a list of executables, or as a saved run has it."""
    results = [[executable(Instrs=r)] if isinstance(r, int) else r for r in results]
    results = [{"executables": r} if isinstance(r, list) else r for r in results]
    group = file.rpartition("/")[0]
    return {
        **{"file": file, "kind": "shader", "hash": "0", "group": group, "copies": []},
        "results": results,
    }


def details(isa="", nir="", functions=(), **more):
    return {"functions": functions, "nir": nir, "isa": isa, **more}


@functools.cache
def template():
    return leapfrog("ab", TESTS / "formats/ab-1.json", "--html", "-", status=None).stdout


def made_up(folder, items, measures=(), listings=None, sides=None, fragment="", width=1280):
    """The page of a run in which each side is compared with the first.

    `listings` maps (item, side) to its details.
    """
    sides = sides or [{"label": label} for label in "ABC"[: len(items[0]["results"])]]
    usual = {"structurizer": "levels", "gpu": "navi21", "run": False, "baseline": False}
    measures = measures or [measure("Instrs")]
    # The page reads no more from the saved totals than which measures have any.
    totals = {entry["name"]: {"before": 1, "after": 1} for entry in measures}
    run = {
        **{"interrupted": False, "shard_count": 1, "shards": [1], "items": items},
        "measures": measures,
        "sides": [{**usual, **side} for side in sides],
        "comparisons": [{"before": 0, "after": k, "totals": totals} for k in range(1, len(sides))],
    }
    text = json.dumps(run).replace("<", "\\u003c")
    for (index, side), content in (listings or {}).items():
        packed = base64.b64encode(zlib.compress(json.dumps(content).encode())).decode()
        text += f'</script><script type="text/plain" id="details-{index}-{side}">{packed}'

    (folder / "page.html").write_text(RUN.sub(lambda _: text, template(), count=1))
    return Page(folder / "page.html", fragment, width)
