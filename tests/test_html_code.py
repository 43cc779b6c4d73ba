# SPDX-License-Identifier: MIT
"""The HTML report in Chromium: a shader's graph, structure and listings."""

import random
import re

from harness import RAYS, cases, leapfrog
from page import Page, details, item, made_up, report
from test_origins import MARK, compile_shader, find_marks


def listings(folder, before, after, view="isa", **more):
    """The page of two listings, which are given as lines."""
    sides = {
        (0, k): details(**{view: "\n".join(lines)}, **more)
        for k, lines in enumerate([before, after])
    }
    return made_up(folder, [item("a", 1, 2)], listings=sides, fragment=f"#shader=0&view={view}")


def constants(count):
    return [f"\ts_mov_b32 s0, {i}" for i in range(count)]


def test_the_listings_are_the_drivers(folder):
    page = report(folder, RAYS)
    page.press("j", "Enter")
    assert page.texts(".heads span[title]") == ["mesa", "levels"] and page.texts(".added")
    page.click("#expand")
    for view in "isa", "nir":
        page.click(f"#tab-{view}")
        for side, name in enumerate(["mesa", "levels"]):
            text = leapfrog("compile", RAYS, "-s", name, "--emit", view, "-o", "-").stdout
            lines = [
                re.sub(r" ;( \w{8})+$", "", line).strip() for line in text.rstrip().split("\n")
            ]
            assert page.code(side) == dict(enumerate(lines, 1))


def test_only_equal_lines_are_folded(folder):
    before = constants(4000) + ["\ts_nop 0"] * 100
    page = listings(folder, before, [line.replace("mov", "not") for line in before])
    assert page.ask("document.querySelectorAll('.added').length") == 4000
    assert page.ask("document.querySelectorAll('.removed').length") == 4000
    assert page.texts(".fold") == ["⋯ 97 equal lines ⋯"]


def test_long_listings_pair_up_again_after_a_long_insertion(folder):
    generator = random.Random(1)
    start, inserted, end = (generator.choices("acdefghijk", k=size) for size in (50, 4000, 3000))
    page = listings(folder, start + end, start + inserted + end)
    assert page.ask("document.querySelectorAll('.added, .removed, .moved').length") < 4020


def test_moved_lines_are_told_from_new_ones(folder):
    lines = constants(50)
    page = listings(folder, lines, [*lines[10:], "\ts_barrier", *lines[:10]])
    assert page.texts(".moved") == [line.strip() for line in lines[:10]] * 2
    assert page.texts(".added, .removed") == ["s_barrier"]


def test_folds_open_one_by_one_or_all_at_once(folder):
    before = constants(300)
    page = listings(folder, before, [*before[:100], "\ts_barrier", *before[100:]])
    assert page.texts(".fold") == ["⋯ 97 equal lines ⋯", "⋯ 197 equal lines ⋯"]
    assert "".join(page.texts(".chunk")) == "".join(page.texts(".chunk > *"))
    assert list(page.code(0)) == [*range(98, 104)] and page.code(1)[101] == "s_barrier"

    page.click(".fold", "197")
    assert list(page.code(0)) == [*range(98, 301)] and len(page.texts(".fold")) == 1
    page.press("e")
    assert list(page.code(1)) == [*range(1, 302)] and page.each("#expand", "e.checked") == [True]
    page.press("e")
    assert len(page.texts(".fold")) == 2


def test_what_counts_as_a_difference(folder):
    # Before, after, and the words that are marked after.
    rows = [
        ("v_add_f32_e32 v1, v2, v3   ; 06020702", "v_add_f32_e32 v7, v8, v9 ; 060e1308", None),
        ("v_mul_f32_e32 v1, s2, v3", "v_mul_f32_e32 v4, v2, v5", ["v2"]),
        ("s_cbranch_scc0 BB3", "s_cbranch_scc0 BB17", None),
        ("load v0, s[4:5], v[0:1]", "load v9, v[4:5], v[2:5]", ["v[4:5]", "v[2:5]"]),
        ("add.f r0.x, r1.y, hr2.z", "add.f r3.w, r0.x, hr0.x", None),
        ("mul.f r0.x, r48.y, r2.z", "mul.f r3.w, r0.x, hr0.x", ["r0.x", "hr0.x"]),
        ("con 32 %5 = iadd %1, %2 (0x4)", "  div 32   %9 = iadd %3, %4 (0x8)", ["div", "0x8"]),
    ]
    before, after, marks = zip(*rows)
    page = listings(folder, before, after)
    marked = (
        "e.matches('.added') ? [...e.querySelectorAll('mark')].map((m) => m.textContent) : null"
    )
    assert page.each('.code[data-side="1"]', marked) == list(marks)

    page = listings(folder, before[:1], after[:1])
    assert page.text("#place") == "Only the numbering differs"
    page.press("x")
    assert page.texts(".added mark") == ["v7", "v8", "v9"]


def test_random_listings_lose_no_line_and_match_all_that_they_can(folder):
    generator = random.Random(1)
    before, after = ([generator.choice("acdef") for _ in range(size)] for size in (300, 260))
    longest = [0] * (len(after) + 1)
    for word in before:
        last = longest[:]
        for j, other in enumerate(after):
            longest[j + 1] = last[j] + 1 if word == other else max(last[j + 1], longest[j])

    page = listings(folder, before, after)
    page.press("e")
    assert [list(page.code(k).values()) for k in (0, 1)] == [before, after]
    assert len(page.texts('[data-side="0"]:is(.removed, .moved)')) == len(before) - longest[-1]


@cases(["", "e"])
def test_the_next_difference_by_key_and_by_button(folder, keys):
    before = constants(3000)
    after = [f"{line} neg" if i % 50 == 49 else line for i, line in enumerate(before)]
    page = listings(folder, before, after)
    page.press(*keys)
    assert page.text("#place") == "60 differences"

    def assert_at(number):
        assert page.text("#place") == f"Difference {number} of 60"
        assert page.texts(".current .line") == [str(50 * number)] * 2
        for part in ".current", "#tab-nir", "#next", "#name", ".heads":
            assert page.is_in_sight(part)

    page.press(*"n" * 12)
    assert_at(12)
    page.press("p")
    assert_at(11)
    page.click("#next")
    page.click("#next")
    page.click("#previous")
    assert_at(12)
    page = page.reopen()
    assert_at(12)

    # After scrolling, the next one is the first in sight.
    page.ask("scrollTo(0, 0)")
    page.press("n")
    assert_at(1)


def test_a_branch_leads_to_its_label_and_back(folder):
    def code(first):
        return ["BB0:", first, "\ts_branch BB7", *constants(500), "BB7:", *constants(99)]

    page = listings(folder, code("\ts_nop 0"), code("\ts_nop 1"))
    page.click('[data-side="1"] a', "BB7")
    assert page.texts(".current .code") == ["BB7:"] * 2 and page.is_in_sight(".current")
    page.go(-1)
    assert page.texts(".current .code") == ["s_branch BB7"] * 2 and page.is_in_sight(".current")


def test_sides_with_different_graphs_keep_their_blocks_apart(folder):
    graphs = [[[0, 1], [0]], [[0, 1, 2], [1, 2], [0]]]
    plans = [[[0, block, 0] for block in range(len(graph))] for graph in graphs]
    sides = {(0, k): details(functions=[{"graph": graphs[k], "plan": plans[k]}]) for k in (0, 1)}
    page = made_up(folder, [item("a", 1, 2)], listings=sides, fragment="#shader=0&view=graph")
    assert page.texts("#details h3") == ["A: function 1, 2 blocks", "B: function 1, 3 blocks"]
    page.click(".graph .convergent")
    assert page.text("#block") == "Block #1 of function 1 · convergent · from #0 · to #2 · clear"
    page.press("3")
    assert page.each(".code.chosen", "e.dataset.side") == ["1"]
    page.press("4")
    assert page.texts("#details p") == [f"The driver of {name} gave no NIR." for name in "AB"]


def test_a_test_of_several_successors_names_them(folder):
    graph = [[0, 1, 2, 3], [0], [0], [0]]
    plan = [[0, 0, 0], [14, 0, 1 | 2 << 16], [0, 2, 0], [13, 0, 0], [0, 1, 0]]
    sides = {(0, k): details(functions=[{"graph": graph, "plan": plan}]) for k in (0, 1)}
    page = made_up(folder, [item("a", 1, 2)], listings=sides, fragment="#shader=0&view=graph")
    page.press("3")
    assert "if #0 → #2 or #3 {" in [text.strip() for text in page.texts(".code")]


def test_counts_stand_beside_their_lines(folder):
    lines = ["BB0:", "\ts_nop 0", "\ts_endpgm"]
    sides = {
        (0, 0): details("\n".join(lines[::2])),
        (0, 1): details("\n".join(lines), "a\nb", counts=[None, 12345, 0]),
    }
    page = made_up(folder, [item("a", 1, 2)], listings=sides, fragment="#shader=0")
    assert page.each(".row .runs", "[e.textContent, e.nextSibling.textContent]") == [
        ["", "BB0:"],
        ["12,345", "s_nop 0"],
        ["0", "s_endpgm"],
    ]
    page.press("4")
    assert page.code(1) == {1: "a", 2: "b"} and not page.texts(".runs")


def test_damaged_listings_are_called_that(folder):
    page = listings(folder, ["a"], ["b"])
    page.path.write_text(re.sub('(details-0-1">).{8}', r"\1AAAAAAAA", page.path.read_text()))
    assert page.reopen().text("#details").startswith("The listings cannot be read")


def test_a_block_is_followed_through_all_views(folder):
    module = compile_shader(folder)
    leapfrog("ab", module, "-s", "levels,dispatch", "--html", folder / "page.html")
    function, block = find_marks(module)["0x7a0005"]
    page = Page(folder / "page.html", "#shader=0&view=graph")

    page.click(f'.graph a[href$="block={function}.{block}"]')
    page.press("3")
    assert page.texts(".code.chosen") == [f"block #{block}"] * 2
    for view in "45":
        page.press(view)
        assert page.is_in_sight(".code.chosen")
        for side in 0, 1:
            chosen = "\n".join(page.texts(f'.code.chosen[data-side="{side}"]'))
            assert set(MARK.findall(chosen)) == {"0x7a0005"}

    page.click(".origin a", "#0")
    page.press("2")
    assert page.text(".graph a.chosen") == "0"
