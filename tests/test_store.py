# SPDX-License-Identifier: MIT
"""`ab --db` resumes after any stop, redoes only what has changed, and merges."""

import contextlib
import json
import os
import pty
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from pathlib import Path

import harness
from harness import (
    BLUR,
    CASES,
    EXAMPLES,
    RAYS,
    TESTS,
    ab,
    assert_refused,
    built,
    cases,
    leapfrog,
    read_terminal,
)
from test_ab import ONE_BLOCK, without_times
from test_saved_runs import sample, save
from test_sides import NOOPT, PROGRAM, RUN

HANG = harness.tool("hang.so")


def query(path, sql):
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as store, store:
        return store.execute(sql).fetchall()


def count_results(path):
    try:
        return query(f"{path}", "SELECT count(*) FROM results")[0][0] if path.exists() else 0
    except sqlite3.OperationalError:
        return 0


def work_of(*words, **options):
    """How many results were in the store, and how many are new."""
    said = leapfrog("ab", *words, **options).stderr
    found = re.search(r"(\d+) results were in the store, and (\d+) are new", said)
    return found and tuple(map(int, found.groups()))


def totals(run):
    return without_times(run["comparisons"])


def make_graphs(folder, count):
    """Different shaders that are quick to compile."""
    for i in range(count):
        lines = [f"{k} -> {k + 1} {k + 2}" for k in range(i % 8)] + [f"{i % 8} -> {i % 8 + 1}"]
        lines += [f"{k} -> {k + 1}" for k in range(i % 8 + 1, i % 8 + 1 + i // 8)]
        text = "\n".join(["leapfrog-graph 1", *lines, str(len(lines))])
        (folder / f"{i}.graph").write_text(text)
    return [folder / f"{i}.graph" for i in range(count)]


def start(*words, **options):
    """`ab` would go on ignoring SIGHUP if the tests were run under nohup."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, **options}
    options["preexec_fn"] = lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    return subprocess.Popen(
        [built("leapfrog"), "ab", *map(str, words)], text=True, start_new_session=True, **options
    )


def test_a_second_run_compiles_nothing(folder):
    words = [EXAMPLES, "--db", folder / "db"]
    report = leapfrog("ab", *words).stdout
    assert work_of(*words) == (12, 0)
    for again in words, words[1:], words[2:]:
        assert leapfrog("ab", *again).stdout == report
    assert os.listdir(folder) == ["db"]
    assert query(folder / "db", "PRAGMA user_version") == [(1,)]


def test_only_what_has_changed_is_compiled(folder):
    shader, plugin = shutil.copy(BLUR, folder), shutil.copy(harness.tool("sweep.so"), folder)
    words = [shader, RAYS, "--db", folder / "db", "--side", "a", "--side", "b", "-s", plugin]
    leapfrog("ab", *words)
    assert work_of(*words, "--env", NOOPT) == (2, 2)
    assert work_of(*words, "--gpu", "gfx1201") == (2, 2)
    assert work_of(*words) == (4, 0)

    shutil.copy(harness.tool("two_way.so"), plugin)
    assert work_of(*words) == (2, 2)
    shutil.copy(ONE_BLOCK, shader)
    assert work_of(*words) == (2, 2)
    assert work_of(*words, env={"RADV_PERFTEST": "cswave32"}) is None
    assert totals(ab(*words)) == totals(ab(*words[:2], *words[4:]))


def test_a_limit_holds_only_until_it_is_raised(folder):
    words = [RAYS, "-s", f"levels,{HANG}", "--db", folder / "db", "--timeout"]
    leapfrog("ab", *words, 2, status=1)
    assert work_of(*words, 2, status=1) == (2, 0)
    assert work_of(*words, 3, status=1) == (1, 1)


def test_killed_at_twenty_moments(folder):
    """Results are never written twice, so what a kill costs is only what was being compiled."""
    chance, store = random.Random(16), folder / "db"
    words = [*make_graphs(folder, 120), "-j2"]
    kept = []

    for turn in range(20):
        with start(*words, "--db", store) as process:
            # Some die as they start, or make the store.
            goal = len(kept) + chance.randint(1, 6) if turn % 4 else 0
            while count_results(store) < goal and process.poll() is None:
                time.sleep(0.002)
            time.sleep(chance.random() * (0.01 if goal else 0.15))
            stop = chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGHUP, signal.SIGTERM])
            with contextlib.suppress(ProcessLookupError):
                chance.choice([os.kill, os.killpg])(process.pid, stop)

        sql = "SELECT rowid, * FROM results WHERE result NOT LIKE '%was killed%' ORDER BY rowid"
        now = query(store, sql) if count_results(store) else []
        assert set(kept) <= set(now)
        kept = now

    assert work_of(*words, "--db", store) == (len(kept), 240 - len(kept))
    assert totals(ab(store)) == totals(ab(*words))
    assert query(store, "PRAGMA integrity_check") == [("ok",)]


def test_after_a_full_disk(folder):
    """Once its worker has started, no file of the program may grow."""
    # It then ignores SIGXFSZ, as Python does.
    store, words = folder / "db", [*make_graphs(folder, 120), "-j1", "-s", "levels"]
    with start(*words, "--db", store, restore_signals=False) as process:
        while not count_results(store) and process.poll() is None:
            time.sleep(0.002)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
        assert "once there is room the same command goes on" in process.stderr.read()

    kept = count_results(store)
    assert process.returncode == 1 and work_of(*words, "--db", store) == (kept, 120 - kept)
    assert totals(ab(store)) == totals(ab(*words))


def interrupt(folder, stop, *words):
    """The larger shader goes first, and the other hangs. Returns what the terminal has shown."""
    graph = folder / "graph"
    graph.write_text("leapfrog-graph 1\n0 -> 1 2\n1\n2")
    ours, terminal = pty.openpty()
    env = {**os.environ, "TMPDIR": str(folder)}
    with start(ONE_BLOCK, graph, "-j1", "-s", HANG, *words, stderr=terminal, env=env) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"1 of 2, \d+:\d\d, \d+:\d\d left", shown):
            shown += os.read(ours, 1000)
        process.send_signal(stop)
        shown += read_terminal(ours)
    os.close(ours)
    return shown.decode()


@cases([signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
def test_without_a_store_it_says_how_to_go_on(folder, stop):
    store = re.search(r"add --db (\S+) to the same command", interrupt(folder, stop))[1]
    words = [ONE_BLOCK, folder / "graph", "-s", HANG, "--db", store, "--timeout=1"]
    assert work_of(*words, status=1) == (1, 1)


def test_a_full_disk_does_not_cost_an_interrupted_run(folder):
    shown = interrupt(folder, signal.SIGINT, "--json", "/dev/full")
    assert count_results(Path(re.search(r"add --db (\S+) to", shown)[1])) == 1


def test_a_killed_run_s_store_is_not_taken_for_a_whole_one(folder):
    interrupt(folder, signal.SIGKILL, "--db", folder / "db")
    result = leapfrog("ab", folder / "db", status=1)
    assert "1 of 2 shaders" in result.stdout and "was interrupted" in result.stderr


@cases(["text", "shader", "database", "newer", "folder"])
def test_what_is_not_our_store_is_left_alone(folder, kind):
    path = folder / "db"
    if kind == "newer":
        leapfrog("ab", BLUR, "--db", path)
        query(path, "PRAGMA user_version = 2")
    elif kind == "database":
        query(path, "CREATE TABLE results (name)")
    elif kind == "folder":
        path.mkdir()
    else:
        path.write_bytes(BLUR.read_bytes() if kind == "shader" else b"notes\n")
    before = path.is_dir() or path.read_bytes()

    assert_refused(leapfrog("ab", RAYS, "--db", path, status=1), str(path))
    assert (path.is_dir() or path.read_bytes()) == before and os.listdir(folder) == ["db"]


@cases(
    [
        ("typo --db db", 1),
        ("--json db", 2),
        ("--db new --html ./new", 2),
        ("--db db --baseline db", 2),
    ]
)
def test_a_slip_costs_no_store(folder, line, status):
    leapfrog("ab", BLUR, "--db", folder / "db")
    before = (folder / "db").read_bytes()
    leapfrog("ab", RAYS, *line.split(), status=status, cwd=folder)
    assert (folder / "db").read_bytes() == before


@cases([[EXAMPLES / "blur.hlsl"], [RAYS, "-s", "source"]])
def test_a_run_that_compiles_nothing_leaves_the_old_one(folder, words):
    report = leapfrog("ab", BLUR, "--db", folder / "db").stdout
    leapfrog("ab", *words, "--db", folder / "db", status=1)
    assert leapfrog("ab", "--db", folder / "db").stdout == report


def test_the_user_s_drirc_is_part_of_the_key(folder):
    words = [BLUR, "-s", "levels", "--db", folder / "db", "--env", f"HOME={folder}"]
    leapfrog("ab", *words)
    assert work_of(*words) == (1, 0)
    (folder / ".drirc").write_text("<driconf></driconf>")
    assert work_of(*words) is None


def test_a_shard_of_other_shaders_is_not_kept(folder):
    for shaders, shard in (EXAMPLES, "1/2"), (EXAMPLES, "2/2"), (CASES / "waves", "1/2"):
        leapfrog("ab", shaders, "-s", "levels,mesa", "--shard", shard, "--db", folder / "db")
    assert "shard" in leapfrog("ab", "--db", folder / "db", "--threshold", 99, status=1).stderr


def test_a_saved_result_does_not_pass_for_another_side_s(folder):
    (folder / "graph").write_text("leapfrog-graph 1\n0 -> 1 2\n1 -> 2\n2")
    side = [folder / "graph", "--side", "x", "-s"]
    leapfrog("ab", *side, "levels", "--json", folder / "old")
    result = leapfrog("ab", folder / "old", *side, HANG, "--timeout", 1, status=1)
    assert "took more than" in result.stderr and "saved result is kept" not in result.stderr


def test_a_killed_worker_s_failure_is_not_imported_for_good(folder):
    leapfrog("ab", BLUR, "-s", "levels", "--db", folder / "db")
    failure = json.dumps({"conditions": "once", "error": "the driver was killed (Terminated)"})
    query(folder / "db", f"UPDATE results SET result = '{failure}'")
    leapfrog("ab", folder / "db", "--json", folder / "run", status=1)
    leapfrog("ab", folder / "run", "--db", folder / "new", status=1)
    leapfrog("ab", BLUR, "-s", "levels", "--db", folder / "new")


def test_listings_need_shaders(folder):
    leapfrog("ab", BLUR, "--db", folder / "db")
    assert (
        "needs the shaders" in leapfrog("ab", "--db", folder / "db", "--listings", status=2).stderr
    )


def test_a_damaged_store_is_refused(folder):
    leapfrog("ab", EXAMPLES, "--db", folder / "db")
    (folder / "cut").write_bytes((folder / "db").read_bytes()[:9000])
    assert_refused(leapfrog("ab", folder / "cut", status=1), "cannot read the store")


@cases(["{}.db", "shared.db"])
def test_shards_under_gnu_parallel(folder, name):
    words = [EXAMPLES, CASES / "waves"]
    command = [built("leapfrog"), "ab", *words, "--shard", "{}/3", "--db", name]
    harness.run("parallel", "-q", "-j3", *command, ":::", 1, 2, 3, cwd=folder)
    stores = sorted(folder.glob("*.db"))

    leapfrog("ab", *stores, "--db", folder / "all", "--threshold", 99)
    assert totals(ab(folder / "all")) == totals(ab(*words))
    assert work_of(*words, "--db", folder / "all")[1] == 0


def test_merging_adds_to_the_store(folder):
    for shader in BLUR, RAYS:
        leapfrog("ab", shader, "--json", folder / "run")
        leapfrog("ab", folder / "run", "--db", folder / "db")
    assert totals(ab(folder / "db")) == totals(ab(BLUR, RAYS))


def test_runs_in_different_environments_do_not_merge(folder):
    leapfrog("ab", BLUR, "--db", folder / "a")
    leapfrog("ab", RAYS, "--db", folder / "b", "--env", NOOPT)
    assert_refused(leapfrog("ab", folder / "a", folder / "b", status=1), "another environment")


def test_a_released_run_goes_into_a_store_whole(folder):
    released = TESTS / "formats/ab-1.json"
    leapfrog("ab", released, "--db", folder / "db", status=1)
    assert ab(folder / "db", status=1)["items"] == json.loads(released.read_text())["items"]


def test_a_released_run_merges_with_a_new_one(folder):
    leapfrog("ab", RAYS, "--db", folder / "db")
    assert "2 of 2 shaders" in leapfrog("ab", *save(folder, sample()), folder / "db").stdout


def test_a_baseline_has_the_listings_that_it_kept(folder):
    for name, more in ("with", ["--listings"]), ("without", []):
        leapfrog("ab", RAYS, "-s", "levels", "--db", folder / name, *more)
        words = [RAYS, "-s", "levels", "--env", NOOPT, "--baseline", folder / name]
        page = leapfrog("ab", *words, "--html", "-").stdout
        assert re.findall(r'id="details-0-(\d)"', page) == ["0", "1"][: 1 + len(more)]


def test_a_store_keeps_the_listings_of_its_page(folder):
    page = leapfrog("ab", RAYS, "--db", folder / "db", "--html", "-").stdout
    leapfrog("ab", folder / "db", "--db", folder / "merged")
    assert leapfrog("ab", folder / "merged", "--html", "-").stdout == page
    assert page.count('id="details-0-') == 2


def test_times_on_a_device_are_kept_among_the_same_rivals(folder):
    words = [PROGRAM, *RUN, "--db", folder / "db", "-s"]
    report = leapfrog("ab", *words, "source,levels").stdout
    assert leapfrog("ab", *words, "source,levels").stdout == report
    assert work_of(*words, "source,levels", "--groups", 2) is None
    assert work_of(*words, "source,mesa") is None


def test_a_store_of_version_1_opens_whole(folder):
    with contextlib.closing(sqlite3.connect(folder / "db")) as store:
        store.executescript((TESTS / "formats/store-1.sql").read_text())
    run = ab(folder / "db")
    kept = [json.loads(text) for (text,) in query(folder / "db", "SELECT result FROM results")]
    assert sorted(map(str, run["items"][0]["results"])) == sorted(map(str, kept))
    assert [side["label"] for side in run["sides"]] == ["mesa", "levels"]
