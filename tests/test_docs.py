# SPDX-License-Identifier: MIT
"""The manual's commands work as they are written, and its links lead somewhere."""

import re

from harness import BUILD, ROOT, cases, copy_source, leapfrog, run, skip_if_sanitized

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]

# These take minutes, change the machine, or need a GPU or other projects.
NOT_RUN = re.compile(
    r"ci/|tools/series|bench/|apt-get|build/install|build/bench|meson dist|--groups 4096"
)

# The pages whose commands must have run before a page's.
BEFORE = {"library.md": "install.md"}


def commands_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    return [line for line in lines if not NOT_RUN.search(line)]


def run_in_checkout(folder, lines):
    skip_if_sanitized("this would only be the same again")
    checkout = copy_source(folder / "checkout")
    (checkout / "leapfrog").unlink()
    (checkout / "leapfrog").symlink_to(BUILD / "leapfrog")
    (checkout / "build").mkdir()
    (checkout / "build/test").symlink_to(BUILD)
    run("bash", "-euxo", "pipefail", "-c", "\n".join(lines), cwd=checkout)


@cases([page for page in PAGES if commands_of(page) and page.name not in BEFORE.values()])
def test_commands(folder, page):
    before = commands_of(page.with_name(BEFORE[page.name])) if page.name in BEFORE else []
    run_in_checkout(folder, before + commands_of(page))


@cases(["ab", "compile", "fuzz", "info", "pipeline", "run"])
def test_the_example_in_the_help(folder, command):
    """Those of exec and reduce need a display and a plugin."""
    run_in_checkout(folder, ["./" + leapfrog(command, "--help").stdout.split("Example: ")[1]])


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


@cases(PAGES)
def test_links(folder, page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text()
