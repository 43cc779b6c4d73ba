# SPDX-License-Identifier: MIT
"""libleapfrog, as a layer or an emulator meets it."""

import re
import shutil
from pathlib import Path

from harness import (
    BLUR,
    EXAMPLES,
    ROOT,
    TESTS,
    built,
    cases,
    copy_source,
    leapfrog,
    note,
    run,
    skip_if_sanitized,
    structurize,
    tool,
    validate,
)

HEADERS = sorted(ROOT.glob("include/leapfrog/*.h"))
EXAMPLE = EXAMPLES / "library/translate.c"

# Nothing here prints, exits, opens a file or keeps state.
ALLOWED_IMPORTS = re.compile(
    r"calloc|realloc|free|_*(mem|str)(?!tok|error)[a-z_]+|_*v?snprintf(_chk)?|_*(set|long)jmp(_chk)?"
    r"|bcmp|qsort|__isoc\d+_strtoull|__stack_chk_fail|__assert_fail|_ITM_\w+|__cxa_finalize|__gmon_start__"
)


def symbols(*arguments):
    lines = run("nm", "--portability", *arguments).stdout.splitlines()
    return [(words[0].split("@")[0], words[1]) for words in map(str.split, lines) if len(words) > 1]


def test_the_api(folder):
    assert "leapfrog " + run(tool("api"), cwd=TESTS).stdout == leapfrog("--version").stdout


def test_each_allocation_may_fail(folder):
    count = int(run(tool("starve"), cwd=TESTS).stdout)
    assert count > 200
    note(f"failed each of {count} allocations in turn")


def test_threads(folder):
    assert not run(tool("threads"), cwd=TESTS).stderr


def test_threads_under_thread_sanitizer(folder):
    skip_if_sanitized("this would only be the same again")
    options = ["-Dtool=disabled", "-Ddefault_library=static", "-Db_sanitize=thread"]
    run("meson", "setup", folder, ROOT, "--optimization=0", *options)
    run("ninja", "-C", folder, "libleapfrog.a")
    sources = [TESTS / "tools/threads.c", TESTS / "tools/client.c", EXAMPLES / "plugin/sweep.c"]
    flags = ["-fsanitize=thread", "-I", ROOT / "include", "-o", "threads"]
    run("cc", *flags, *sources, "libleapfrog.a", cwd=folder)

    # Its runtime cannot start where addresses are too random.
    start = [] if run("setarch", "-R", "true", status=None).returncode else ["setarch", "-R"]
    assert not run(*start, folder / "threads", cwd=TESTS).stderr


def test_exactly_the_header_s_functions_are_exported(folder):
    declared = re.findall(
        r"^LF_API [^(]*?(\w+)\(", "".join(map(Path.read_text, HEADERS)), re.MULTILINE
    )
    exported = [name for name, _ in symbols("-D", "--defined-only", built("libleapfrog.so"))]
    assert sorted(exported) == sorted(declared) and "lf_translate" in declared


def test_it_needs_little_and_keeps_no_state(folder):
    skip_if_sanitized("the library has their calls and data")
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", built("libleapfrog.so")).stdout)
    assert needed == ["libc.so.6"]
    imports = [name for name, _ in symbols("-D", "--undefined-only", built("libleapfrog.so"))]
    assert "calloc" in imports
    assert not [name for name in imports if not ALLOWED_IMPORTS.fullmatch(name)]

    archive = built("libleapfrog.a")
    assert " GLOBAL DEFAULT " not in re.sub(r".* UND .*", "", run("readelf", "-sW", archive).stdout)
    assert all(name.startswith("lf_") for name, _ in symbols("-g", "--defined-only", archive))
    sizes = re.findall(
        r"^\.t?(?:data|bss)(?:\.rel|\.rel\.local)? +(\d+)",
        run("size", "-A", archive).stdout,
        re.MULTILINE,
    )
    assert set(sizes) == {"0"}


@cases(HEADERS, [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++11")])
def test_each_header_compiles_alone(folder, header, compiler, language, standard):
    flags = [standard, "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror", "-fsyntax-only"]
    text = f"#include <leapfrog/{header.name}>\n"
    run(compiler, *flags, "-I", ROOT / "include", "-x", language, "-", input=text)


def check_example(folder, program, **options):
    run(program, BLUR, folder / "out.spv", **options)
    validate(folder / "out.spv")
    assert (folder / "out.spv").read_bytes() == structurize(folder, BLUR).read_bytes()


def test_installed_alone_and_found_by_pkg_config(folder):
    skip_if_sanitized("this would only be the same again")
    assert len(EXAMPLE.read_text().splitlines()) <= 30
    prefix = folder / "prefix"
    options = [f"--prefix={prefix}", "--libdir=lib", "--buildtype=plain", "-Dtool=disabled"]
    run("meson", "setup", folder / "build", ROOT, *options)
    run("meson", "install", "-C", folder / "build")
    shutil.rmtree(folder / "build")

    env = {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig"), "LD_LIBRARY_PATH": str(prefix / "lib")}
    for linking in [], ["--static"]:
        flags = run(
            "pkg-config", "--cflags", "--libs", *linking, "leapfrog", env=env
        ).stdout.split()
        run("cc", *linking, EXAMPLE, *flags, "-o", folder / "translate")
        check_example(folder, folder / "translate", env={} if linking else env)

    text = "#include <leapfrog/leapfrog.h>\nint main() { return !lf_version(); }"
    run("c++", "-x", "c++", "-", *flags, "-o", folder / "version", input=text)
    run(folder / "version", env=env)


def test_as_a_subproject(folder):
    skip_if_sanitized("this would only be the same again")
    copy_source(folder / "subprojects/leapfrog")
    shutil.copy(EXAMPLE, folder)
    (folder / "meson.build").write_text(
        "project('layer', 'c')\n"
        "leapfrog = dependency('leapfrog', fallback : 'leapfrog')\n"
        "executable('translate', 'translate.c', dependencies : leapfrog)\n"
    )
    run("meson", "setup", "build", "--buildtype=plain", "--force-fallback-for=leapfrog", cwd=folder)
    run("ninja", "-C", "build", cwd=folder)
    check_example(folder, folder / "build/translate")
    assert not (folder / "build/subprojects/leapfrog/leapfrog").exists()
