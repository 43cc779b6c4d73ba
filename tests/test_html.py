# SPDX-License-Identifier: MIT
"""The HTML report in Chromium: its overview, its address and its keys."""

import json
import shutil

from harness import BLUR, CASES, EXAMPLES, ODD_NAMES, ab, cases
from page import Page, details, executable, item, made_up, measure, report
from test_archives import archive, compute, drawing, graphics, shader

PROGRAMS = [CASES / f"programs/p000{i}.spv" for i in (1, 2, 3)]

GAMES = [
    item("race/water.spv", 1000, 500, 1000),
    item("race/sky.spv", 200, 200, 100),
    item("maze/water.spv", 100, 130, 100),
    item("maze/wall blur.spv", 50, 60, 40),
]


def assert_same_totals(page, comparison):
    """The page works its totals out by itself. `ab` saved those of the comparison."""
    shown, unchanged = page.totals(), page.text("#unchanged")
    expected = {k: v for k, v in comparison["totals"].items() if v["before"] or v["after"]}
    assert "Instrs" in expected and shown.keys() <= expected.keys() | {f"{k}*" for k in expected}
    for name, total in expected.items():
        if "ratio" in total:
            assert_same_time(page, name, total)
        elif name in shown:
            assert shown[name][:2] == [f"{total['before']:,}", f"{total['after']:,}"]
        else:
            assert total["before"] == total["after"] and f"{name} {total['after']:,}" in unchanged


def assert_same_time(page, name, total):
    def percent(ratio):
        return f"{ratio - 1:+.{2 if ratio < 2 else 0}%}"

    rows = page.rows("#totals") + [[""]]
    at = [row[0] for row in rows].index(name)
    assert abs(float(rows[at][3].rstrip("%")) - 100 * (total["ratio"] - 1)) <= 0.005 + (
        total["ratio"] >= 2
    )
    if total["low"] is None:
        assert "CI" not in rows[at + 1][0]
    elif min(abs(total[end] - 1) for end in ("low", "high")) > 1e-4:
        assert f"95% CI {percent(total['low'])} to {percent(total['high'])}" in rows[at + 1][0]


def test_totals_are_those_of_the_saved_run_with_a_filter_too(folder):
    page = report(folder, EXAMPLES)
    saved = page.saved
    assert_same_totals(page, saved["comparisons"][0])
    assert f"{saved['comparisons'][0]['affected']} changed" in page.text("#headline")

    saved["items"] = [entry for entry in saved["items"] if "renderer/" not in entry["file"]]
    (folder / "fewer").write_text(json.dumps(saved))
    page.filter("-renderer/")
    assert_same_totals(page, ab(folder / "fewer")["comparisons"][0])


def test_a_game_that_got_worse_shows(folder):
    page = made_up(folder, GAMES)
    assert page.text("#headline") == (
        "4 of 4 compiled, 3 changed. Instrs -34.07%: 1 helped, 2 hurt. Worse in maze (+26.67%)."
    )
    assert page.totals()["Instrs"] == ["1,350", "890", "-34.07%", "-40.00%", "1", "2"]
    assert page.rows("#groups")[1:] == [
        ["maze", "2", "+26.67%", "·", "2"],
        ["race", "2", "-41.67%", "1", "·"],
    ]
    assert len(page.texts("#plot circle")) == 4

    for narrow in (lambda: page.click("#groups a", "maze")), (lambda: page.filter("MAZE")):
        narrow()
        assert page.text("#headline").startswith("2 of 4 match. 2 of 2 compiled")
        assert page.texts("#headline .bad") == ["+26.67%"] and not page.texts("#totals .good")
        assert page.totals()["Instrs"][:3] == ["150", "190", "+26.67%"]
        assert page.each("#plot circle", "e.classList.value") == ["bad", "bad"]
        if "group" in page.address():
            page.go(-1)
            assert len(page.names()) == 3


def test_a_filter_has_several_words(folder):
    page = made_up(folder, GAMES, fragment="#all=1")
    for words, names in {
        "water  maze": ["maze/water.spv"],
        "race -sky": ["race/water.spv"],
        "sky|blur -": ["maze/wall blur.spv", "race/sky.spv"],
        '"l b"': ["maze/wall blur.spv"],
        "w.*r": [],
    }.items():
        page.filter(words)
        assert page.names() == names
    page.click("#notes a", "Clear the filters")
    assert len(page.names()) == 4 and page.each("#filter", "e.value") == [""]


def test_the_stage_filter_takes_a_pipeline_apart(folder):
    def stages(vertex, fragment):
        return [executable("vertex", Instrs=vertex), executable("fragment", Instrs=fragment)]

    page = made_up(
        folder, [item("a", stages(10, 100), stages(12, 50)), item("b", stages(5, 7), stages(5, 8))]
    )
    page.choose("#stage", "vertex")
    assert page.totals()["Instrs"][:3] == ["15", "17", "+13.33%"]
    assert page.rows("#shaders")[1:] == [["a", "vertex", "10", "12", "+2", "+20.00%"]]
    assert len(page.texts("#plot .bad")) == len(page.texts("#plot .same")) == 1


def test_the_plot_has_shaders_with_0_on_one_side(folder):
    spills = {"new": (0, 12), "gone": (30, 0), "more": (4, 8), "none": (0, 0)}
    page = made_up(folder, [item(name, *counts) for name, counts in spills.items()])
    assert page.names() == ["new", "more", "gone"]
    assert {"from 0", "to 0"} <= set(page.texts("#plot text"))
    assert "1 shader with 0 on both sides" in page.text("#plot p")
    new, gone, more = page.each("#plot circle", "e.cy.baseVal.value")
    assert 0 < new < more < gone

    page.browser.point(*page.locate("#plot circle"))
    assert page.text("#plot p") == "new: 0 → 12 (from 0)"
    page.click("#plot circle")
    assert page.text("#name") == "new"


def test_the_sort_stays_on_its_column_and_keeps_the_focus(folder):
    def sized(*rows):
        return [[executable(Instrs=a, VGPRs=b, MaxWaves=c)] for a, b, c in rows]

    items = [
        item("x", *sized((10, 10, 8), (30, 9, 8))),
        item("y", *sized((10, 10, 8), (20, 30, 4))),
        item("z", *sized((10, 10, 8), (5, 20, 16))),
    ]
    measures = [measure("MaxWaves", more_is_better=True), measure("Instrs"), measure("VGPRs")]
    page = made_up(folder, items, measures)
    assert page.names() == ["x", "y", "z"]

    page.click("#shaders th button", "VGPRs")
    for name in "MaxWaves", "VGPRs", "Instrs":
        page.choose("#measure", name)
        assert page.texts("th[aria-sort=descending]") == ["VGPRs"]
        assert page.names() == ["y", "z", "x"]

    page.click("#shaders th button", "MaxWaves")
    assert page.names() == ["y", "x", "z"]
    page.press("Enter")
    assert page.names() == ["z", "x", "y"] and page.focused() == "sort-change:MaxWaves"
    page.press("Shift+Tab", " ")
    assert page.texts("th[aria-sort]") == ["VGPRs"] and page.focused() == "sort-change:VGPRs"


def test_the_address_holds_everything(folder):
    listings = {(i, k): details(nir=f"{i} {k}") for i in range(4) for k in range(3)}
    page = made_up(folder, GAMES, listings=listings)
    page.choose("#comparison", "A → C on navi21")
    page.choose("#group", "race")
    page.filter("spv")
    page.click("#changed")
    page.click("#sort-name")
    page.click("#sort-name")
    page.click("#shaders a", "sky")
    page.click("#tab-nir")

    page = page.reopen()
    assert page.text("#name") == "race/sky.spv" and page.text("[aria-selected=true]") == "NIR"
    assert page.texts(".code") == ["1 0", "1 2"]
    page.click("#back")
    assert page.names() == ["race/water.spv", "race/sky.spv"]
    assert page.each("#filter, #group", "e.value") == ["spv", "race"]
    assert page.totals()["Instrs"][:2] == ["1,200", "1,100"]


def test_short_and_wrong_addresses(folder):
    page = made_up(folder, GAMES, fragment="#1/2")
    assert page.text("#name") == "maze/water.spv" and page.text("#summary") == "Instrs 100"

    page = Page(page.path, "#compare=length&shader=99&sort=%&measure=no&view=x&block=.&line=1")
    assert len(page.names()) == 3
    page.ask("new Promise((end) => { onhashchange = () => end(); location.hash = 'shader=1'; })")
    assert page.text("#name") == "race/sky.spv"


def test_another_comparison_keeps_the_shader_and_the_view(folder):
    items = [item("a", 1, 2, 3), item("b", 5, 6, {"error": "the driver crashed"})]
    listings = {(i, k): details(nir=f"side {k}") for i, k in [(0, 0), (0, 1), (0, 2), (1, 0)]}
    page = made_up(folder, items, listings=listings, fragment="#shader=0&view=nir")
    page.choose("#comparison", "A → C on navi21")
    assert page.text("#name") == "a" and page.texts(".code") == ["side 0", "side 2"]
    page.go(-1)
    assert page.texts(".code") == ["side 0", "side 1"]

    page.press("j", "c")
    assert page.text("#name") == "b" and page.text("#summary") == "With C, the driver crashed"
    assert page.texts(".code") == ["side 0"]
    page.press("1")
    assert page.rows("#details") == [["", "A"], ["Instrs", "5"]]


def test_back_during_a_slow_load(folder):
    listings = {(i, k): details(f"shader {i}") for i in (2, 3) for k in (0, 1)}
    page = made_up(folder, GAMES, listings=listings)

    def open_slowly(name):
        page.ask(
            """{ const json = Response.prototype.json, reads = [];
            const gate = new Promise((end) => (window.go = end));
            Response.prototype.json = function () {
              reads.push(gate.then(() => json.call(this)));
              if (reads.length === 2) Response.prototype.json = json;
              return reads.at(-1);
            };
            window.finish = () => (go(), Promise.all(reads).then(() => 0)); }"""
        )
        page.browser.click(*page.locate("#shaders a", name))
        assert page.text("#details") == "Unpacking…"
        page.go(-1)

    open_slowly("maze/water")
    page.ask("finish()")
    assert len(page.names()) == 3 and not page.texts("#details")

    open_slowly("blur")
    page.click("#shaders a", "maze/water")
    page.ask("finish()")
    assert page.texts(".code") == ["shader 2"] * 2


def test_by_keyboard_alone(folder):
    page = made_up(folder, [item(f"g{i % 9}/s{i:03}", 1000, 2000 - i, 1) for i in range(300)])
    page.press("Tab", "Tab")
    assert page.focused() == "filter"
    page.press(*"s1", "Enter", "j", "ArrowDown", "k")
    assert page.focused() == "shader-101"
    page.press("Enter", "j")
    assert page.text("#name") == "g3/s102" and "3 of 100" in page.text("#neighbours")

    page.press("Tab")
    assert page.focused() == "tab-statistics"
    page.press("ArrowLeft")
    assert page.focused() == "tab-isa" and page.address()["view"] == "isa"
    page.press("?")
    assert "Next and previous difference" in page.text("#keys")
    page.press("Escape")
    assert not page.texts("#keys") and page.texts("#name")
    page.press("Escape")
    assert page.focused() == "shader-102" and page.is_in_sight("#shader-102")

    # Neither the plot nor the tables of totals stand between the filter and the list.
    page.press("/")
    for _ in range(15):
        page.press("Tab")
        if page.focused() == "shader-100":
            break
    assert page.focused() == "shader-100"


def test_a_long_list_comes_in_parts_and_back_returns_to_the_place(folder):
    page = made_up(folder, [item(f"s{i}", 10000, 20000 - i) for i in range(5000)])
    assert len(page.names()) == 200
    page.click("#more")
    assert page.text("#count") == "1,200 of 5,000 shown" and page.focused() == "shader-200"

    page.locate("#shader-700")
    place = page.ask("scrollY")
    assert page.is_in_sight("#sort-name") and page.is_in_sight("#filter")
    page.click("#shader-700")
    page.go(-1)
    assert page.ask("scrollY") == place > 0 and page.focused() == "shader-700"

    # In a run of this size the filter waits for a pause in the typing, or for Enter.
    page.filter("s49")
    assert page.text("#count") == "111 of 111 shown"
    for key in "9", "9", "Enter":
        page.browser.press(key)
    assert page.names() == ["s4999"] and page.focused() == "shader-4999"


@cases([960, 700])
def test_names_have_room_in_a_narrow_window(folder, width):
    names = "Instrs VGPRs MaxWaves CodeSize SpillVGPRs SALU Branches Latency InvThroughput".split()
    results = [
        [executable(stage, **dict.fromkeys(names, n)) for stage in ("vertex", "fragment")]
        for n in (12345, 23456)
    ]
    files = [f"{app}/fozpipelinesv6/steam_pipeline_cache.{'f' * 16}.foz" for app in (570, 1091500)]
    items = [item(file, *results) for file in files]
    page = made_up(folder, items, [measure(name) for name in names], width=width)

    assert min(page.each("#shaders td:first-child", "e.clientWidth")) > 250
    assert max(page.each("#shaders tr", "e.clientHeight")) < 70
    for key in "j", "Enter", "5":
        page.press(key)
        assert page.ask("document.documentElement.scrollWidth <= innerWidth")


def test_each_side_says_what_it_was(folder):
    sides = ["--side", "plain", "--side", "noopt", "-s", "levels", "--env", "ACO_DEBUG=noopt"]
    page = report(folder, PROGRAMS[0], *sides)
    driver = page.saved["sides"][0]["driver"]
    assert page.text("#comparison") == "plain → noopt on navi21"
    plain, noopt, both = page.texts("#sides p")
    assert plain.startswith("plain: structured SPIR-V as it is")
    assert noopt == "noopt: structurizer levels · ACO_DEBUG=noopt"
    assert both.startswith(f"Both: navi21 · radv {driver['version']} · ") and "=mesa" not in both
    assert f"build {driver['build']} · assertions on" in both


def test_what_a_side_cannot_take_is_no_failure(folder):
    page = report(folder, PROGRAMS[0], BLUR, "-s", "source,levels")
    assert page.text("#notes") == "source skipped 1 shader: `source` takes only structured SPIR-V."
    assert not page.text("#failures") and "Selectors" not in page.totals()


def test_pipelines(folder):
    path = archive(folder, drawing(folder), graphics(8), shader(6, PROGRAMS[0]), compute(9, 6))
    page = report(folder, path, "-s", "source,dispatch")
    assert page.names() == [f"game.foz:{9:016x}"]
    assert_same_totals(page, page.saved["comparisons"][0])
    page.choose("#stage", "fragment")
    rows = [row for entry in page.saved["items"] for row in entry["results"][1]["executables"]]
    total = sum(row["Instrs"] for row in rows if "fragment" in row["stages"])
    assert page.totals()["Instrs"][1] == f"{total:,}"

    page.click("#changed")
    page.press("j", "Enter", "1")
    titles = [title.split(",")[0] for title in page.texts("#details h3")]
    assert titles[0] == "All stages" and "fragment" in titles


def test_a_baseline(folder):
    (folder / "old").write_text(json.dumps(ab(*PROGRAMS[:2], "-s", "dispatch")))
    page = report(folder, *PROGRAMS, "-s", "levels", "--baseline", folder / "old")
    assert_same_totals(page, page.saved["comparisons"][0])
    assert page.text("#comparison") == "saved dispatch → levels on navi21"
    assert page.text("#notes") == "saved dispatch has no result for 1 shader."

    page.press("j", "Enter")
    assert "--db with --listings keeps them" in page.text("#details .note")
    assert page.text(".heads") == "levels" and "s_endpgm" in page.code(1).values()
    assert not page.texts(".added, .removed, .fold")


def test_one_side_alone(folder):
    page = report(folder, *PROGRAMS, "-s", "levels")
    sizes = [entry["results"][0]["executables"][0]["Instrs"] for entry in page.saved["items"]]
    assert page.totals()["Instrs"] == [f"{sum(sizes):,}"]
    assert [row[1] for row in page.rows("#shaders")[1:]] == [f"{n:,}" for n in sorted(sizes)[::-1]]


def test_gpu_times(folder):
    buffers = ["--buffer", CASES / "input.bin", "--buffer", "zeros:4096", "--groups", "4"]
    page = report(folder, *PROGRAMS[:2], "--run", "--cpu", "--repeat", "3", *buffers)
    saved = page.saved
    index = [saved["sides"][c["after"]]["run"] for c in saved["comparisons"]].index(True)
    page.choose("#comparison", page.ask(f"document.querySelector('#comparison')[{index}].text"))
    assert page.text("#headline").startswith("2 of 2 ran. GPUTime ")
    assert list(page.totals()) == ["GPUTime"] and len(page.names()) == 2
    assert_same_time(page, "GPUTime", saved["comparisons"][index]["totals"]["GPUTime"])

    # One shader's interval comes from its own dispatches.
    saved["items"] = saved["items"][:1]
    (folder / "one").write_text(json.dumps(saved))
    page.filter(saved["items"][0]["file"][-9:])
    assert_same_time(page, "GPUTime", ab(folder / "one")["comparisons"][index]["totals"]["GPUTime"])


def test_an_interrupted_run(folder):
    saved = ab(*PROGRAMS, "-s", "levels,dispatch")
    saved["interrupted"] = True
    saved["items"][0]["results"][1] = None
    saved["items"][1]["results"] = [None, None]
    (folder / "run").write_text(json.dumps(saved))

    page = report(folder, folder / "run", status=None)
    assert page.text("#headline").startswith("The run was interrupted. 1 of 3 compiled")
    assert page.texts("#notes p") == [
        "levels has no result for 1 shader.",
        "dispatch has no result for 2 shaders.",
    ]
    assert_same_totals(page, page.saved["comparisons"][0])
    page.press("j", "Enter", "5")
    assert page.text("#details") == "The run was interrupted before the listings were made."


def test_another_drivers_executables_pair_by_stage(folder):
    ours = [executable("vertex", Instrs=10), executable("fragment", Instrs=5)]
    theirs = [{**entry, "name": entry["name"].upper()} for entry in ours[::-1]]
    sides = [{"label": name, "driver": {"name": name, "build": name}} for name in "AB"]
    page = made_up(folder, [item("a", ours, theirs), item("b", ours, ours[:1])], sides=sides)
    assert page.names() == ["b"] and page.totals()["Instrs"][:2] == ["30", "25"]
    assert page.text("#notes").startswith("In 1 shader, an executable is on one side only")


def test_times_that_mislead(folder):
    def page_of(began):
        items = [
            item(
                f"s{i}",
                {"executables": [], "CompileTime": time, "run_began": 1},
                {"executables": [], "CompileTime": 2 * time, "run_began": began},
            )
            for i, time in enumerate([10**6, 8 * 10**6, 10**6])
        ]
        return made_up(folder, items, [measure("CompileTime", "item", time=True)])

    assert page_of(2).text(".remark") == "one shader takes 80% of it"
    page = page_of(1)
    assert page.totals()["CompileTime"][:3] == ["10.0 ms", "20.0 ms", "+100%"]
    assert page.text(".remark").startswith("95% CI ")
    page.click(".remark a")
    assert page.text("#name") == "s1"


def test_any_statistics(folder):
    measures = [
        measure("Cycles"),
        measure("Slack", more_is_better=True),
        measure("Lanes", hidden=True),
        measure("Slots", hidden=True),
        measure("Active", ratio_of=["Lanes", "Slots"], more_is_better=True),
    ]
    items = [
        item(
            "a",
            [executable(Cycles=0.5, Slack=-4, Lanes=10, Slots=100)],
            [executable(Cycles=0.75, Slack=-2, Lanes=10, Slots=20)],
        ),
        item(
            "b",
            [executable(Cycles=7, Slack=1, Lanes=90, Slots=300)],
            [executable(Slack=1, Lanes=90, Slots=300)],
        ),
    ]
    page = made_up(folder, items, measures)
    assert page.each("#measure", "[...e].map((o) => o.text)") == [["Cycles", "Slack", "Active"]]
    assert {name: row[:3] for name, row in page.totals().items()} == {
        "Cycles": ["0.5", "0.75", "+50.00%"],
        "Slack": ["-3", "-1", "+66.67%"],
        "Active": ["25%", "31.25%", "+25.00%"],
    }
    assert page.texts("#totals td:nth-child(4).good") == ["+66.67%", "+25.00%"]
    page.choose("#measure", "Active")
    assert [row[:3] for row in page.rows("#shaders")[1:]] == [["a", "10%", "50%"]]


def test_names_stay_text(folder):
    for name, example in zip(ODD_NAMES, sorted(EXAMPLES.glob("*.dxil"))):
        shutil.copy(example, folder / name)
    missing = "</script><b>"
    page = report(folder, *ODD_NAMES, missing, "-s", "levels,dispatch", cwd=folder, status=1)
    page.click("#changed")
    assert sorted(page.names()) == sorted(ODD_NAMES)
    assert page.texts("#failures li")[0].startswith(missing + ": ")

    for name in page.names():
        page.click("#shaders a", name)
        assert page.text("#name") == name and not page.ask("document.images.length")
        page.go(-1)


def test_all_other_text_stays_text(folder):
    odd = "<img src=x>&amp;#%2F=+"
    before, after = ({"executables": [executable(odd, **{odd: n})], "file": odd} for n in (1, 2))
    items = [item(f"{odd}/a", before, after), item("b/b", before, {"error": "", "skipped": odd})]
    side = {"label": odd, "environment": [odd], "driver": {"name": odd, "build": odd}}
    functions = [{"name": odd, "graph": [[0, 1], [0]], "plan": [[0, 0, 0], [0, 1, 0]]}]
    listings = {(0, k): details(odd, odd, functions) for k in (0, 1)}
    page = made_up(folder, items, [measure(odd)], listings, [side, side])
    assert page.text("#notes") == f"{odd} skipped 1 shader: {odd}."

    page.choose("#group", odd)
    page.filter(odd)
    page = page.reopen()
    assert page.names() == [f"{odd}/a"] and page.totals()[odd][:2] == ["1", "2"]
    page.press("j", "Enter")
    for view in "12345":
        page.press(view)
        assert odd in page.text("#details") and not page.ask("document.images.length")
