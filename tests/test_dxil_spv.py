# SPDX-License-Identifier: MIT
"""dxil-spirv's C interface: blobs, settings, forwarding, and the build for vkd3d-proton."""

import re
import shutil

from converter import (
    HEADER,
    OPTIONS,
    STORAGE,
    bound,
    convert,
    find_shader,
    option,
    try_to_convert,
)
from harness import (
    EXAMPLES,
    ROOT,
    TESTS,
    assert_refused,
    built,
    cases,
    copy_source,
    leapfrog,
    run,
    skip_if_sanitized,
    tool,
)
from test_layer_resources import RAY_WORDS

STAND_IN = {"_REAL": tool("stand_in.so")}
WAVES = ["waves", bound("u0", 0, STORAGE), bound("u1", 1, STORAGE), bound("t0", 2, STORAGE)]
RAYS = ["rays", "entry:Start", *RAY_WORDS]


def test_a_library_s_contents(folder):
    lines = convert(folder, "subobjects", "entry:Closest").lines
    assert sorted(line for line in lines if line.startswith("export")) == [
        "export Closest 8",
        "export Start 11",
    ]
    subobjects = dict(line.split(" ", 2)[1:] for line in lines if line.startswith("subobject"))
    signatures = {name: subobjects.pop(name) for name in ("Global", "Local")}
    assert subobjects == {
        "Config": "0 0 1 0",
        "Association": "8 0 0 0 [Local] [Start] [Closest]",
        "Default": "8 0 0 0 [Global]",
        "Sizes": "9 0 24 8",
        "Depth": "10 0 3 0",
        "Skips": "12 0 5 256",
        "Group": "11 1 0 0 [] [Closest] [Box]",
    }

    offset, size = map(int, signatures["Global"].removeprefix("1 0 0 0 ").split("+"))
    (folder / "global").write_bytes(find_shader("subobjects").read_bytes()[offset:][:size])
    shader = find_shader("compute-ballot")
    assert (
        "root descriptor" in leapfrog("info", shader, "--root-signature", folder / "global").stdout
    )
    assert signatures["Local"].startswith("2 ")


@cases(
    [
        ("sets", ["group 32 1 1", "waves 8 8 0", "suggested 32 32"]),
        ("compute-ballot", ["group 64 1 1", "waves 0 0 0", "suggested 0 32"]),
        ("compute-minimum", ["suggested 0 0", "export minimum 6"]),
    ]
)
def test_facts_of_a_compute_shader(folder, name, facts):
    assert set(facts) <= set(convert(folder, name, *WAVES[1:], bound("t1", 3, STORAGE)).lines)


def test_each_structurizer(folder):
    def module(choice):
        words = [TESTS / "cases/programs/p0001.dxil", *WAVES[1:]]
        return try_to_convert(folder, *words, settings={"": choice}, status=0).module.read_bytes()

    modules = [module(choice) for choice in ("levels", "dispatch", "none", tool("sweep.so"))]
    assert len(set(modules)) == 4 and module("") == modules[0]


@cases([("Levels", 'is "Levels", not levels'), ("./missing.so", "cannot load ./missing.so")])
def test_a_wrong_choice_is_not_left_to_the_real_one(folder, choice, cause):
    assert_refused(try_to_convert(folder, *WAVES, settings={"": choice, **STAND_IN}), cause)


@cases(["fragment", "0xcafe", "pixel;vertex"])
def test_a_misspelt_shader_to_forward(folder, word):
    result = try_to_convert(folder, *WAVES, settings={"_FORWARD": f"hull,{word}", **STAND_IN})
    assert_refused(result, f'"{word}", which is neither a stage')


def logged(folder, *words, **settings):
    log = folder / "log"
    log.unlink(missing_ok=True)
    result = try_to_convert(folder, *words, settings={"_LOG": log, **settings})
    return result, log.read_text()


@cases(
    [
        ([*RAYS, "threads=4"], "raygeneration"),
        (["mesh-mesh"], "pixel, MESH"),
        (["tessellation-domain", "patch=3"], "abc1"),
        (["graphics-stream", "stream.ROW1=0,8,20"], "vertex"),
        (["graphics-colour", "swizzles=0x27", option("DUAL_SOURCE_BLENDING")], "pixel,"),
    ],
    ["by name", "all"],
)
def test_the_real_one_is_told_everything(folder, words, name, how):
    words = [*words, "source:abc123.dxil"]
    own, log = logged(folder, *words, _FORWARD="hull,abd", **STAND_IN)
    assert own.returncode == 0 and re.match(r"leapfrog abc123.dxil \w+: levels\n", log)

    choice = {"_FORWARD": name} if how == "by name" else {"": "real"}
    forwarded, log = logged(folder, *words, **choice, **STAND_IN)
    assert forwarded.module.read_bytes() == own.module.read_bytes()
    assert forwarded.returncode == 0 and forwarded.lines == own.lines
    assert all(
        re.match(r"dxil-spirv abc123.dxil \S+: LEAPFROG_", line) for line in log.splitlines()
    )


def test_an_output_s_remapper_is_asked_once_though_we_fail_after_it(folder):
    result = try_to_convert(
        folder, "refused-gather", *[bound(r, 0) for r in ("t0", "s0", "s1")], settings=STAND_IN
    )
    assert result.returncode == 1 and "and the real dxil-spirv failed" in result.stderr

    hull = try_to_convert(
        folder, "blocks-vertex", *(f"b{i}.push=9" for i in range(4)), settings=STAND_IN
    )
    outputs = [line for line in hull.lines if line.startswith("in.")]
    assert "real dxil-spirv failed" in hull.stderr and outputs and len(set(outputs)) == len(outputs)


def manual_s_rows():
    text = (ROOT / "docs/vkd3d-proton.md").read_text()
    rows = re.findall(r"^\| (`.*?) \| (Implemented|Not needed|Forwarded) \|", text, re.MULTILINE)
    return {name: status for names, status in rows for name in re.findall(r"`(\w+)`", names)}


@cases([name for name in OPTIONS if name != "INVALID"])
def test_each_option_does_what_the_manual_says(folder, name):
    words = {
        "OUTPUT_SWIZZLE": ["swizzles=0x27"],
        "SHADER_SOURCE_FILE": ["source:name"],
        "STRICT_HELPER_LANE_WAVE_OPS": [option(name, "?", False)],
        "VIEW_INSTANCING": [option(name, "??II", True, False, 1, 2)],
        "BINDLESS_OFFSET_BUFFER_LAYOUT": [option(name, "III", 0, 1, 2)],
        "EXTENDED_ROBUSTNESS": [option(name, "???", False, True, True)],
    }.get(name, [option(name)])
    result, log = logged(folder, "graphics-colour", *words)
    if manual_s_rows()[name] == "Forwarded":
        cause = "quirk 1 " if name == "SHADER_QUIRK" else f"option {name} "
        assert_refused(result, cause, "set LEAPFROG_DXIL_SPV_REAL")
        assert log.startswith("failed - colour: ") and cause in log
    else:
        assert result.returncode == 0 and log.startswith("leapfrog "), result.stderr


def test_a_later_option_replaces_an_earlier_one_but_not_a_quirk(folder):
    heap, quirk = "DESCRIPTOR_HEAP_ROBUSTNESS", "SHADER_QUIRK"
    convert(folder, "graphics-colour", option(heap), option(heap, "?", False))
    words = [option(quirk, "I", 13), option(quirk, "I", 0)]
    result = try_to_convert(folder, "graphics-colour", *words, settings=STAND_IN)
    assert result.stderr.count("quirk 13 is not implemented") == 2


def test_an_unknown_option_is_refused(folder):
    assert_refused(
        try_to_convert(folder, "graphics-colour", "option=52,1"), "option 52 is not known"
    )


def test_a_remapper_s_refusal_is_final(folder):
    result, log = logged(folder, *WAVES[:2], **STAND_IN)
    assert_refused(result, "gives t0 no usable place")
    assert log.startswith("failed ") and "dxil-spirv" not in log


def test_what_needs_the_real_one_fails_with_the_cause(folder):
    old = folder / "old.dxbc"
    old.write_bytes((EXAMPLES / "materials.dxil").read_bytes().replace(b"DXIL", b"SHEX"))
    assert_refused(try_to_convert(folder, old), "shader model 4 or 5", "set LEAPFROG_DXIL_SPV_REAL")
    assert_refused(try_to_convert(folder, "refused-node"), "work graph", "LEAPFROG_DXIL_SPV_REAL")
    assert_refused(try_to_convert(folder, old, settings={"_REAL": folder / "no"}), "cannot load")

    ourselves = {"_REAL": built("src/dxil_spv/libleapfrog-dxil-spv.so")}
    assert_refused(try_to_convert(folder, old, settings=ourselves), "does not define dxil_spv_")


def test_a_log_that_cannot_be_written_is_reported(folder):
    result = try_to_convert(folder, *WAVES, settings={"_LOG": folder / "no/log"}, status=0)
    assert "cannot write the log" in result.stderr


def test_threads_share_a_blob_and_the_log(folder):
    result, log = logged(folder, *RAYS, "threads=16")
    assert result.returncode == 0 and log == "leapfrog - Start: levels\n" * 161


def test_exactly_the_header_s_functions_are_exported(folder):
    declared = re.findall(r"^DXIL_SPV_API[^(]*?(\w+)\(", HEADER.read_text(), re.MULTILINE)
    table = run("nm", "-D", "--defined-only", built("src/dxil_spv/libleapfrog-dxil-spv.so")).stdout
    assert sorted(table.split()[2::3]) == sorted(declared) and len(declared) > 50


@cases(
    [
        ("", "", "0 of "),
        ("UAV = 1,", "UAV = 7,", "DXIL_SPV_RESOURCE_CLASS_UAV is 1 in ours, and 7"),
        ("unsigned offset, stride,", "unsigned stride, offset,", "stream_output, stride) is 4"),
        ("unsigned max_tess_factor", "char max_tess_factor", "->max_tess_factor) is 4"),
        ("unsigned count);", "int count);", "declares it otherwise"),
    ]
)
def test_the_comparison_of_headers(folder, old, new, message):
    assert old in HEADER.read_text()
    (folder / "other.h").write_text(HEADER.read_text().replace(old, new))
    result = run(ROOT / "tools/compare-dxil-spv.py", folder / "other.h", status=int(bool(old)))
    assert message in result.stdout + result.stderr


def test_in_the_place_of_a_subproject_and_under_thread_sanitizer(folder):
    skip_if_sanitized("this would only be the same again")
    copy_source(folder / "subprojects/leapfrog")
    shutil.copytree(EXAMPLES / "vkd3d-proton", folder / "subprojects/dxil-spirv")
    headers = run("pkg-config", "--variable=includedir", "SPIRV-Headers").stdout.strip()
    shutil.copytree(f"{headers}/spirv", folder / "khronos/SPIRV-Headers/include/spirv")
    shutil.copy(TESTS / "tools/convert.c", folder)
    (folder / "meson.build").write_text(
        "project('layer', 'c')\n"
        "translator = subproject('dxil-spirv').get_variable('dxil_spirv_dep')\n"
        "executable('convert', 'convert.c', dependencies : [translator, dependency('threads')])\n"
    )
    options = ["--buildtype=plain", "-Db_sanitize=thread"]
    run("meson", "setup", "build", *options, cwd=folder, env={"PKG_CONFIG_LIBDIR": "/nowhere"})
    run("ninja", "-C", "build", cwd=folder)

    # Its runtime cannot start where addresses are too random.
    start = [] if run("setarch", "-R", "true", status=None).returncode else ["setarch", "-R"]
    words = [find_shader(RAYS[0]), "out.spv", *RAYS[1:], "threads=16"]
    assert not run(*start, "build/convert", *words, cwd=folder).stderr
    assert (folder / "out.spv").read_bytes() == convert(folder, *RAYS).module.read_bytes()
