# SPDX-License-Identifier: MIT
"""The HTML report, in headless Chromium."""

import html
import json
import re
import shutil

from harness import EXAMPLES, ODD_NAMES, RAYS, Skipped, ab, leapfrog, run

HELPERS = """
const all = (query) => [...document.querySelectorAll(query)];
const texts = (query) => all(query).map((node) => node.textContent);
const column = (n) => texts(`#shaders td:nth-child(${n})`);
const tell = (result) => (document.body.textContent = `RESULT ${JSON.stringify(result)} END`);
async function follow(link) {
  location.hash = link.getAttribute("href");
  await navigate();
}
"""


def look(page, script):
    """Runs the body of a function in the page, and returns its result."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        raise Skipped("Chromium is not installed")

    with page.open("a") as file:
        file.write(f"<script>{HELPERS} (async () => {{ {script} }})().catch(String).then(tell)")
        file.write("</script>")
    dom = run(
        *(browser, "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"),
        *("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"),
        *(f"--user-data-dir={page.parent}/profile", "--virtual-time-budget=60000"),
        *("--dump-dom", page.as_uri()),
    ).stdout
    return json.loads(html.unescape(re.search(r">RESULT (.*) END<", dom)[1]))


def test_the_overview_sorts_and_filters(folder):
    saved = ab(EXAMPLES, "--html", folder / "page.html")
    totals, points, rising, falling, filtered = look(
        folder / "page.html",
        """all("#changed")[0].click();
        const seen = [all("#totals tr").map((row) => [...row.cells].map((td) => td.textContent))];
        seen.push(all("#plot circle").length);
        for (let i = 0; i < 2; i++) {
          all("#shaders th button")[2].click();
          seen.push(column(3));
        }
        all("#filter")[0].value = "BLUR";
        all("#filter")[0].dispatchEvent(new Event("input"));
        return [...seen, column(1)];""",
    )

    total = saved["comparisons"][0]["totals"]["Instrs"]
    assert ["Instrs", f"{total['before']:,}", f"{total['after']:,}"] in [row[:3] for row in totals]
    sizes = sorted(item["results"][1]["executables"][0]["Instrs"] for item in saved["items"])
    assert rising == falling[::-1] == [f"{size:,}" for size in sizes]
    assert points == len(sizes) and filtered == [str(EXAMPLES / "blur.dxil")]


def test_details_show_both_listings(folder):
    leapfrog("ab", RAYS, "--html", folder / "page.html")
    pictures, marked, *listings = look(
        folder / "page.html",
        """await follow(all("#shaders a")[0]);
        while (all(".fold button").length) all(".fold button")[0].click();
        const side = (n) => texts(`.diff:last-child td:nth-child(${n})`);
        return [texts(".pictures h3"), all(".diff .added").length, side(1), side(2)];""",
    )

    assert pictures[0].startswith("Input: ") and pictures[1:] == ["mesa", "levels"] and marked
    for name, shown in zip(["mesa", "levels"], listings):
        isa = leapfrog("compile", RAYS, "-s", name, "--emit", "isa", "-o", "-").stdout
        opcodes = [re.findall(r"^\t(\w+)", text, re.M) for text in (isa, "\n".join(shown))]
        assert opcodes[0] and opcodes[0] == opcodes[1]


def test_names_stay_text(folder):
    for name, shader in zip(ODD_NAMES, sorted(EXAMPLES.glob("*.dxil"))):
        shutil.copy(shader, folder / name)
    missing = "</script><b>"
    leapfrog(
        "ab",
        *ODD_NAMES,
        missing,
        "-s",
        "levels,dispatch",
        "--html",
        "page.html",
        cwd=folder,
        status=1,
    )
    names, titles, failures, strays = look(
        folder / "page.html",
        """all("#changed")[0].click();
        const titles = [];
        for (const link of all("#shaders a")) {
          await follow(link);
          titles.push(texts("#details h2")[0]);
        }
        return [column(1), titles, texts("#failures li"), all("img, b").length];""",
    )
    assert sorted(names) == sorted(titles) == sorted(ODD_NAMES)
    assert failures[0].startswith(missing + ": ") and not strays


def test_5000_shaders_come_a_page_at_a_time(folder):
    saved = ab(RAYS)
    saved["items"] = [{**saved["items"][0], "file": f"s{i}", "hash": f"{i:x}"} for i in range(5000)]
    (folder / "run").write_text(json.dumps(saved))
    leapfrog("ab", folder / "run", "--html", folder / "page.html")
    assert look(
        folder / "page.html",
        """const first = column(1).length;
        all("#more")[0].click();
        return [first, column(1).length, texts("#count")[0]];""",
    ) == [200, 1200, "1200 of 5000 shown"]
