# SPDX-License-Identifier: MIT
"""What was built against the headers of version 0.1, which released/ keeps, still runs."""

import re

from harness import BLUR, BUILD, EXAMPLES, ROOT, TESTS, run, skip_if_sanitized, structurize

RELEASED = TESTS / "released"


def test_a_program(folder):
    skip_if_sanitized("this would only be the same again")
    program, source = folder / "translate", EXAMPLES / "library/translate.c"
    run("cc", "-I", RELEASED, source, "-L", BUILD, "-lleapfrog", "-o", program)
    run(program, BLUR, folder / "out.spv", env={"LD_LIBRARY_PATH": str(BUILD)})
    assert (folder / "out.spv").read_bytes() == structurize(folder, BLUR).read_bytes()


def test_a_plugin(folder):
    plugin = folder / "old.so"
    flags = ["-shared", "-fPIC", "-DLF_PLUGIN_TAKES_SWITCHES=0"]
    run("cc", *flags, "-I", RELEASED, EXAMPLES / "plugin/sweep.c", "-o", plugin)
    old = structurize(folder, BLUR, str(plugin)).read_bytes()
    assert old == structurize(folder, BLUR, "sweep.so").read_bytes()


def released_expressions():
    """The value of each enumerator, and the offset and size of each field."""
    text = "".join(header.read_text() for header in RELEASED.glob("leapfrog/*.h"))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    for body in re.findall(r"^enum \w+ {(.*?)^};", text, re.DOTALL | re.MULTILINE):
        yield from re.findall(r"^ +(LF_\w+)", body, re.MULTILINE)
    for name, body in re.findall(r"^(struct \w+) {(.*?)^};", text, re.DOTALL | re.MULTILINE):
        body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body, flags=re.DOTALL)
        for field in re.findall(r"(\w+)(?:\[\w+\])?[,;]", body):
            yield f"offsetof({name}, {field})"
            yield f"sizeof((({name} *)0)->{field})"


def test_no_field_or_enumerator_has_moved(folder):
    lines = [f'printf("{text} %lld\\n", (long long){text});' for text in released_expressions()]
    source = "#include <leapfrog/leapfrog.h>\n#include <stdio.h>\n"
    source += "int main(void) {\n" + "\n".join(lines) + "\n}\n"

    def layout(headers):
        run("cc", "-I", headers, "-x", "c", "-", "-o", folder / "layout", input=source)
        return run(folder / "layout").stdout.splitlines()

    assert len(lines) > 200 and layout(ROOT / "include") == layout(RELEASED)
