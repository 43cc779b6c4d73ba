# SPDX-License-Identifier: MIT
"""The Vulkan layer: each way in, what it cannot take, caches, dumps and threads."""

import json
import re
import shutil

from harness import (
    CASES,
    EXAMPLES,
    HLSL,
    ROOT,
    built,
    cases,
    glsl,
    leapfrog,
    pack,
    prepare,
    run,
    skip_if_sanitized,
    structurize,
    structurizer_named,
    thinned,
    tool,
)
from vulkan_layer import ON_STOCK, VALIDATED, through_layer

EXTENSION = b"SPV_FROG_unstructured_control_flow"
PROGRAM = CASES / "programs/p0003.spv"
SHADERS = sorted([*CASES.glob("*/*.dxil"), *CASES.glob("*/*.spv")])

# It lets the tests see what reaches a patched driver.
BELOW = "MESA_SPIRV_CAPTURE_PATH"


def unstructure(folder, shader):
    leapfrog("compile", shader, "--emit", "unstructured", "-o", folder / "unstructured.spv")
    return folder / "unstructured.spv"


def run_case(folder, shader, module, *options, env=VALIDATED):
    """Returns the output."""
    output = folder / "output"
    output.write_bytes(bytes(shader.with_suffix(".expected").stat().st_size))
    buffers = [f"buffer:{shutil.copy(CASES / 'input.bin', folder)}", f"buffer:{output}"]

    assert not through_layer(
        options, tool("runner"), "dispatch", module, 4, *buffers, env=env
    ).stderr
    return output.read_bytes()


@cases(thinned(SHADERS))
def test_case(folder, shader):
    module = prepare(folder, shader, None, "driver")
    found = run_case(folder, shader, module, "--all")
    assert found == shader.with_suffix(".expected").read_bytes()
    if shader.parent.name != "programs":
        assert found == run_case(folder, shader, module, "--all", "--cpu", env=ON_STOCK)


@cases(
    ["mesa", "dispatch", "sweep.so"],
    [PROGRAM, PROGRAM.with_suffix(".dxil"), CASES / "waves/waterfall.dxil"],
)
def test_other_structurizers(folder, name, shader):
    module = prepare(folder, shader, None, "driver")
    found = run_case(folder, shader, module, "--all", "-s", structurizer_named(name))
    assert found == shader.with_suffix(".expected").read_bytes()


LEAVING = """
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { uint data[8], result[8]; };
uint outer;
uint count(bool b) { return subgroupBallotBitCount(subgroupBallot(b)); }
uint f(uint key) { %s }
void main() { result[gl_LocalInvocationIndex] = f(data[gl_LocalInvocationIndex]); }
"""
KEYS = [3, 1, 3, 0, 7, 1, 3, 4]
FIRST = "bool hit = subgroupBroadcastFirst(key) == key;"
WAYS_OUT = {
    "variable": (
        f"uint n; for (;;) {{ {FIRST} n = count(hit); if (hit) break; }} return n;",
        KEYS.count,
    ),
    "global": (
        f"for (;;) {{ {FIRST} outer = count(hit); if (hit) break; }} return outer;",
        KEYS.count,
    ),
    "return": (f"for (;;) {{ {FIRST} if (hit) return count(true); }}", KEYS.count),
    "load": ("uint i = 0, n; do n = data[i]; while (i++ < key); return n;", KEYS.__getitem__),
    "product": ("uint i = 0, n; do n = i * i; while (++i <= key); return n;", lambda key: key**2),
    "nested": (
        "uint i = 0, n; do { uint k = 0; do n = data[k]; while (k++ < i); } while (i++ < key);"
        "return n;",
        KEYS.__getitem__,
    ),
    "inner": (
        "uint sum = 0; for (uint i = 0; i < data[0]; i++) {"
        "uint k = 0, n; do n = data[k]; while (k++ < key); sum += n; } return sum;",
        lambda key: KEYS[0] * KEYS[key],
    ),
    "counted": (
        "uint i = 0, n; do { n = data[i % 8]; if (i == key) break; } while (++i < 100); return n;",
        KEYS.__getitem__,
    ),
    # That driver ends loops after 65,535 rounds in all, so the inner one must still be unrolled.
    "unrolled": (
        "uint n = 0; for (uint i = 0; i < 10000; i++)"
        "for (uint k = 0; k < 8; k++) { if (data[k] == 1000 + key) break; n++; } return n;",
        lambda key: 80000,
    ),
    "folded": (
        "uint m = 0, n = 0; for (uint i = 0; i < 8; i++) m++;"
        "for (uint i = 0; i < 10000; i++) for (uint k = 0; k < m; k++) n += data[k]; return n;",
        lambda key: 10000 * sum(KEYS),
    ),
    "endless": (
        "uint i = 0, n; while (true) { n = data[i]; if (i++ == key) break; } return n;",
        KEYS.__getitem__,
    ),
    "condition": (
        "uint i = 0, n; while ((n = data[i]) >= 0 && i < key) i++; return n;",
        KEYS.__getitem__,
    ),
}


@cases(list(WAYS_OUT), ["levels", "mesa"])
def test_each_lane_keeps_what_it_takes_out_of_a_loop(folder, way, name):
    """Before Mesa 23.3, lavapipe needs guards for this."""
    code, answer = WAYS_OUT[way]
    module, file = glsl(folder, "comp", LEAVING % code), folder / "buffer"
    file.write_bytes(pack("I", KEYS + [0] * 8))
    command = [tool("runner"), "dispatch", module, 1, f"buffer:{file}"]

    assert not through_layer(["--all", "-s", name], *command).stderr
    assert file.read_bytes() == pack("I", [*KEYS, *map(answer, KEYS)])


def test_the_validation_layer_is_below(folder):
    env = {**VALIDATED, "VK_LOADER_DEBUG": "layer"}
    shader = PROGRAM
    said = through_layer([], tool("ways"), "module", shader, shader, env=env).stderr
    stack = said.partition("vkCreateDevice layer callstack")[2]
    assert re.findall(r"VK_LAYER_(LEAPFROG|KHRONOS)", stack)[:2] == ["LEAPFROG", "KHRONOS"]


def give(folder, way, options, shader=PROGRAM, code=None, device="--cpu", **more):
    """Returns the result, and the modules that have reached the driver."""
    code = code or unstructure(folder, shader)
    files = [CASES / "input.bin", folder / "output"] * (shader == PROGRAM and device == "--cpu")
    below = folder / "below"
    shutil.rmtree(below, ignore_errors=True)
    below.mkdir()

    command = [tool("ways"), way, structurize(folder, shader), code, *files]
    result = through_layer(
        [device, *options], *command, env={BELOW: str(below)}, cwd=folder, **more
    )
    return result, [file.read_bytes() for file in below.iterdir()]


@cases(["module", "chained", "object"], ["levels", "dispatch"])
def test_each_way_of_a_compute_shader(folder, way, name):
    _, modules = give(folder, way, ["-s", name])
    assert (folder / "output").read_bytes() == PROGRAM.with_suffix(".expected").read_bytes()
    assert not any(EXTENSION in module for module in modules)
    assert structurize(folder, folder / "unstructured.spv", name).read_bytes() in modules


@cases(
    [
        HLSL / "draw-vertex.dxil",
        HLSL / "draw-inputs.dxil",
        EXAMPLES / "shadow-rays.dxil",
        HLSL / "rays.dxil",
    ]
)
def test_code_that_is_chained_to_libraries_and_ray_tracing(folder, shader):
    _, modules = give(folder, "chained", [], shader, device="--gpu=navi21")
    assert structurize(folder, shader).read_bytes() in modules
    assert not any(EXTENSION in module for module in modules)


@cases([([], False), (["--all"], True)])
def test_a_structured_module_changes_only_with_all(folder, options, changes):
    code = PROGRAM
    _, modules = give(folder, "chained", options, code=code)
    assert (code.read_bytes() not in modules) == changes


FAULTS = [
    ("module", "refusal.so", ""),
    ("chained", "plan.so", ""),
    ("object", "crash.so", "the plugin crashed"),
    ("module", "version.so", "99"),
    ("stranger", "levels", "after a structure that the layer does not know"),
]


def lines_of(result):
    return [line for line in result.stderr.splitlines() if line.startswith("leapfrog: ")]


def give_to_faulty(folder, way, name, code, *options, **more):
    """`exec` would not start with a plugin of another version."""
    choice = f"LEAPFROG_LAYER_STRUCTURIZER={structurizer_named(name)}"
    files = [structurize(folder, PROGRAM), code, CASES / "input.bin", folder / "output"]
    return through_layer(
        ["--cpu", *options], "env", choice, tool("ways"), way, *files, env={}, **more
    )


@cases(FAULTS)
def test_a_structured_module_that_cannot_be_taken_is_passed_on(folder, way, name, cause):
    lines = lines_of(give_to_faulty(folder, way, name, PROGRAM, "--all"))
    assert (folder / "output").read_bytes() == PROGRAM.with_suffix(".expected").read_bytes()
    assert lines and all("is passed on unchanged" in line and cause in line for line in lines)


@cases([*FAULTS, ("module", "source", "`source` needs structured SPIR-V")])
def test_an_unstructured_one_fails_its_call(folder, way, name, cause):
    result = give_to_faulty(folder, way, name, unstructure(folder, PROGRAM), status=1)
    (line,) = lines_of(result)
    call = {"module": "ShaderModule", "object": "ShadersEXT"}.get(way, "ComputePipelines")
    assert f"vkCreate{call} fails" in line and cause in line


@cases([24, 60, 200, -4])
def test_a_module_that_is_cut_short(folder, size):
    whole = unstructure(folder, PROGRAM).read_bytes()
    (folder / "cut").write_bytes(
        whole[: max(size, whole.index(EXTENSION) + 36) if size > 0 else size]
    )
    (line,) = lines_of(give_to_faulty(folder, "module", "levels", folder / "cut", status=1))
    assert "vkCreateShaderModule fails" in line


@cases(["identifier", "binary"], [["-s", "dispatch"], ["--all"], ["--dump", "dump"]])
def test_what_was_saved_is_only_for_the_same_settings(folder, way, others):
    def load(options):
        command = [
            tool("ways"),
            way,
            structurize(folder, PROGRAM),
            unstructure(folder, PROGRAM),
        ]
        return through_layer(
            ["--gpu=navi21", *options], *command, env={}, cwd=folder
        ).stdout.split()

    uuids = load([])
    assert load([]) == ["hit", *uuids]
    outcome, *other_uuids = load(others)
    assert outcome == "miss" and all(a != b for a, b in zip(uuids, other_uuids, strict=True))


@cases(["module", "chained", "object"])
def test_a_dump_is_that_of_the_patched_driver(folder, way):
    code = unstructure(folder, PROGRAM)
    command = [tool("ways"), way, structurize(folder, PROGRAM), code]
    leapfrog("exec", "--cpu", "--dump", folder / "driver", "--", *command)
    through_layer(["--cpu", "--dump", folder / "layer"], *command, env={})

    theirs, ours = (
        {f.name: f.read_bytes() for f in (folder / n).iterdir()} for n in ("driver", "layer")
    )
    assert ours == theirs and code.read_bytes() in ours.values()


@cases([64, 1024, 1028, 2048, 3072, 4100, 70000])
def test_the_names_of_a_dump(folder, size):
    """About these sizes the hash's tree changes. A driver also names what it never reads."""
    shader, code = PROGRAM, folder / "code"
    code.write_bytes(pack("I", [0x07230203, *range(size // 4 - 1)]))
    env = {BELOW: str(folder)}
    through_layer(
        ["--cpu", "--dump", folder / "layer"], tool("ways"), "unused", shader, code, env=env
    )
    assert {file.name for file in (folder / "layer").iterdir()} == {
        file.name for file in folder.glob("*.spv")
    }


@cases(
    [
        ([], "levels"),
        (["--cpu", "-s", "dispatch"], "dispatch"),
        (["-s", "mesa"], "mesa"),
        (["-s", tool("sweep.so")], "plugin"),
        (["--cpu", "-s", "source"], None),
    ]
)
def test_driver_info(folder, options, name):
    skip_if_sanitized("the layer needs their runtime in the program")
    said = through_layer(options, "env", "-u", "DISPLAY", "vulkaninfo", env=ON_STOCK).stdout
    infos = re.findall(r"driverInfo += (.*)", said)
    assert infos and "VK_KHR_pipeline_binary" not in said
    assert all(re.findall(r"SPV_FROG\w+=(\w+)", info) == [name] * bool(name) for info in infos)


def test_it_is_off_unless_it_is_named(folder):
    code, env = PROGRAM, {**ON_STOCK, "LEAPFROG_LAYER_DUMP": "dump"}
    env |= {"VK_ADD_LAYER_PATH": str(built("src/layer")), "LSAN_OPTIONS": "detect_leaks=0"}
    run(tool("ways"), "module", code, code, env=env, cwd=folder)
    assert not list(folder.iterdir())

    env["VK_INSTANCE_LAYERS"] = "VK_LAYER_LEAPFROG_structurize"
    run(tool("ways"), "module", code, code, env=env, cwd=folder)
    assert [file.read_bytes() for file in folder.glob("dump/*")] == [code.read_bytes()]


@cases(
    [
        ("STRUCTURIZER=level", 'not "level"'),
        ("STRUCTURIZER=mesa", "needs LEAPFROG_LAYER_MESA_PLUGIN"),
        ("STRUCTURIZER=./none.so", "cannot load the plugin"),
        ("ALL=perhaps", 'is 1 or 0, not "perhaps"'),
        ("DUMP=/dev/null/dump", "cannot write to the folder"),
    ]
)
def test_a_variable_that_is_wrong(folder, setting, cause):
    code = PROGRAM
    command = ["env", f"LEAPFROG_LAYER_{setting}", tool("ways"), "module", code, code]
    (line,) = lines_of(through_layer([], *command, status=1))
    assert cause in line


def test_it_exports_only_the_loader_s_entry(folder):
    (manifest,) = built("src/layer").glob("*.json")
    library = manifest.parent / json.loads(manifest.read_text())["layer"]["library_path"]
    symbols = run("nm", "-D", "--defined-only", library).stdout.split()[2::3]
    assert symbols == ["vkNegotiateLoaderLayerInterfaceVersion"]
    assert "libvulkan" not in run("readelf", "-d", library).stdout


def test_threads_under_thread_sanitizer(folder):
    """lavapipe is not instrumented, so what happens inside it is left out."""
    skip_if_sanitized("this would only be the same again")
    options = ["-Ddrivers=false", "-Dtests=true", "-Ddefault_library=static", "-Db_sanitize=thread"]
    run("meson", "setup", folder / "build", ROOT, "--optimization=0", *options)
    run(
        "ninja",
        "-C",
        folder / "build",
        "tests/ways",
        "src/layer/libVkLayer_LEAPFROG_structurize.so",
    )

    env = {
        **ON_STOCK,
        "TSAN_OPTIONS": "ignore_noninstrumented_modules=1",
        "VK_ADD_LAYER_PATH": "build/src/layer",
        "VK_INSTANCE_LAYERS": "VK_LAYER_LEAPFROG_structurize",
        **{f"LEAPFROG_LAYER_{name}": "1" for name in ("ALL", "DUMP", "TIMES", "PIPELINES")},
    }
    shader = CASES / "programs/p0008.spv"
    command = [
        "build/tests/ways",
        "threads",
        structurize(folder, shader),
        unstructure(folder, shader),
    ]

    # Its runtime cannot start where addresses are too random.
    start = [] if run("setarch", "-R", "true", status=None).returncode else ["setarch", "-R"]
    assert not run(*start, *command, env=env, cwd=folder).stderr
    assert "".join(file.read_text() for file in folder.glob("1/*.times")).count("\nran 0 1 ") == 64
