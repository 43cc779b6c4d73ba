# SPDX-License-Identifier: MIT
"""The verifier takes right plans and names what is wrong with broken ones."""

from harness import assert_refused, cases, run, tool

KINDS = "block leave set if equal below else switch select case loop break continue end".split()
KINDS.append("among")

DIAMOND = "0 -> 1 2; 1 -> 3; 2 -> 3; 3"
FAN = "0 -> 1 2 3; 1; 2; 3"
LOOP = "0 -> 1; 1 convergent -> 1 2; 2 convergent"
NEST = "0 -> 1; 1 convergent -> 1 2; 2 -> 0 3; 3"
TWO_LATCHES = "0 -> 0 1; 1 convergent -> 0 2; 2"
AMONG = (
    "block 0; among 0 {}; if 0 1; block 2; leave 2; end; block 3; leave 3; end; block 1; leave 1"
)
TANGLE = "0 -> 1 2; 1 convergent -> 2; 2 convergent -> 1 3; 3 convergent"
TANGLE_PLAN = (
    "block 0; if 0 0; set 0 1; else; set 0 2; end; loop 1; equal 0 1; block 1; set 0 2; "
    "else; block 2; if 2 0; set 0 1; else; {}; end; end; end; {}"
)

RIGHT = [
    (DIAMOND, "block 0; if 0 1; block 2; else; block 1; end; block 3; leave 3"),
    (
        DIAMOND,
        "block 0; loop 0; if 0 0; block 1; break; end; block 2; break; end; block 3; leave 3",
    ),
    (LOOP, "block 0; loop 1; block 1; if 1 0; continue; end; break; end; block 2; leave 2"),
    (TANGLE, TANGLE_PLAN.format("break", "block 3; leave 3")),
    (FAN, AMONG.format(1 | 2 << 16)),
    (
        LOOP.removesuffix(" convergent"),
        "block 0; loop 1; block 1; if 1 1; block 2; leave 2; end; end",
    ),
]

BROKEN = [
    # A `continue` of the outer loop is lost, as it is by Mesa's pass without our patches.
    (
        "0 -> 1; 1 -> 2; 2 -> 3; 3 -> 4 5; 4 -> 2 5; 5 -> 1 6; 6",
        "block 0; loop 1; block 1; loop 2; block 2; block 3; if 3 1; break; end; "
        "block 4; if 4 1; break; end; end; block 5; break; end; block 6; leave 6",
        "from block 5 to block 1 leads to block 6",
    ),
    (DIAMOND, "", "the way to block 0 runs off the end"),
    (DIAMOND, "block 1; block 0", "the way to block 0 leads to block 1"),
    (
        DIAMOND,
        "block 0; if 0 0; block 2; else; block 1; end; block 3; leave 3",
        "from block 0 to block 1 leads to block 2",
    ),
    (
        DIAMOND,
        "block 0; if 0 0; block 1; end; block 3; leave 3",
        "from block 0 to block 2 leads to block 3",
    ),
    (
        DIAMOND,
        "block 0; if 0 0; block 1; leave 3; end; block 2; block 3; leave 3",
        "from block 1 to block 3 leaves the function",
    ),
    (
        DIAMOND,
        "block 0; if 0 0; block 1; else; block 2; end; block 3",
        "the way out by block 3 runs off",
    ),
    (
        DIAMOND,
        "block 0; if 0 0; block 1; block 3; leave 3; end; block 2; block 3; leave 3",
        "block 3 appears twice",
    ),
    (
        DIAMOND,
        "block 0; if 0 0; block 1; end; if 0 1; block 2; end; block 3; leave 3",
        "meets a test of block 0's branch",
    ),
    (
        DIAMOND,
        "set 0 0; block 0; if 0 0; block 1; set 0 1; end; "
        "equal 0 0; block 2; end; block 3; leave 3",
        "selector 0 without having set it",
    ),
    (DIAMOND, "block 0; loop 0; end", "from block 0 to block 1 goes round a loop"),
    (DIAMOND, "block 4", "op 0 of the plan names a block that does not exist"),
    (DIAMOND, "block 0; leave 0", "op 1 of the plan leaves by a block that has successors"),
    (DIAMOND, "block 0; if 0 2; end", "tests a branch that does not exist"),
    (DIAMOND, "block 0; if 0 0", "op 1 of the plan has no END"),
    (DIAMOND, "block 0; end", "END with nothing to end"),
    (DIAMOND, "block 0; break", "outside any loop"),
    (DIAMOND, "block 0; if 0 0; else; else; end", "ELSE without an IF"),
    (DIAMOND, "block 0; set 4000000000 0", "too high a selector"),
    (DIAMOND, "block 0; 99", "of no known kind"),
    (DIAMOND, "loop 0; " * 1024 + "end; " * 1024, "nest 1024 deep"),
    (
        FAN,
        "block 0; switch 0; case 0; block 1; case 2; block 3; end",
        "one CASE for each successor",
    ),
    (FAN, "block 0; switch 0; case 1; case 0; case 2; end", "CASE out of order"),
    (FAN, AMONG.format(0 | 1 << 16), "from block 0 to block 1 leads to block 3"),
    *((FAN, AMONG.format(b), "some of a block's branches") for b in (2, 2 << 16, 1 | 3 << 16)),
    (FAN, "block 0; switch 0; block 1; end", "should be the first CASE"),
    (
        LOOP,
        "block 0; loop 1; block 1; if 1 1; block 2; leave 2; end; end",
        "block 2 is convergent, but is inside a loop that does not hold it",
    ),
    (
        TANGLE,
        TANGLE_PLAN.format("block 3; leave 3", ""),
        "block 3 is convergent, but is inside a loop",
    ),
    (
        NEST,
        "set 0 0; loop 0; equal 0 0; block 0; end; block 1; if 1 0; set 0 1; continue; end; "
        "block 2; if 2 1; break; end; set 0 0; end; block 3; leave 3",
        "block 1 is convergent, but does not run in step with the loop at block 1",
    ),
    (
        TWO_LATCHES,
        "loop 0; loop 0; block 0; if 0 1; break; end; end; "
        "block 1; if 1 1; break; end; end; block 2; leave 2",
        "block 1 is convergent, but does not run in step with the loop at block 0",
    ),
]


def verify(graph, plan):
    numbers = []
    for op in filter(str.strip, plan.split(";")):
        kind, *operands = op.split()
        numbers += [KINDS.index(kind) if kind in KINDS else kind, *operands, 0, 0][:3]
    text = "leapfrog-graph 1\n" + graph.replace(";", "\n")
    return run(tool("verify"), text, *numbers, status=None)


@cases(RIGHT)
def test_right_plan(folder, graph, plan):
    result = verify(graph, plan)
    assert result.returncode == 0, result.stderr


@cases(BROKEN)
def test_broken_plan(folder, graph, plan, complaint):
    assert_refused(verify(graph, plan), complaint)


# Block 2 is on no cycle, but lies in the loop that block 1 declares with the merge block 4.
DECLARED = "0 -> 1; 1 -> 2 3; 2 convergent -> 4; 3 -> 1; 4 convergent"
PINNED = "merge 1 4; block 0; loop 1; block 1; if 1 0; {}; end; block 3; end; {}"


def test_the_final_plan_keeps_pinned_blocks_in_their_loop(folder):
    assert verify(DECLARED, PINNED.format("block 2; break", "block 4; leave 4")).returncode == 0
    result = verify(DECLARED, PINNED.format("break", "block 2; block 4; leave 4"))
    assert_refused(result, "block 2 is convergent")
    result = verify(DECLARED, PINNED.format("block 2; block 4; leave 4", ""))
    assert_refused(result, "block 4 is convergent")
