# SPDX-License-Identifier: MIT
"""Bad input gets one line that names the cause, exit status 1, and no output file."""

from harness import CASES, EXAMPLES, TESTS, assert_refused, cases, leapfrog

DXIL = (EXAMPLES / "materials.dxil").read_bytes()
SPIRV = (CASES / "graphs/nest.spv").read_bytes()
BITCODE = DXIL[DXIL.rindex(b"BC\xc0\xde") :]
SAMPLES = {"dxil": DXIL, "spirv": SPIRV, "bitcode": BITCODE}


def compile_bytes(folder, data):
    (folder / "input").write_bytes(data)
    (folder / "output").unlink(missing_ok=True)
    result = leapfrog("compile", "input", "-o", "output", status=None, cwd=folder)
    if result.returncode:
        assert_refused(result)
        assert result.stderr.startswith("input: ")
        assert [path.name for path in folder.iterdir()] == ["input"]
    return result


FOREIGN = {
    "empty": (b"", "the file is empty"),
    "png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither DXIL nor SPIR-V"),
    "hlsl": ((EXAMPLES / "blur.hlsl").read_bytes(), "compile it with DXC"),
    "assembly": ((TESTS / "spirv/opaque.spvasm").read_bytes(), "spirv-as"),
    "model-5": (DXIL.replace(b"DXIL", b"SHEX"), "shader model 4 or 5"),
    "no-code": (DXIL.replace(b"DXIL", b"PRIV"), "no DXIL part"),
    "short": (DXIL[:912], f"ends at byte 912, but its header promises {len(DXIL)}"),
    "root-signature": (
        (TESTS / "hlsl/root-short.dxil").read_bytes(),
        "root signature without a shader",
    ),
    **{
        name: ((TESTS / f"hlsl/refused-{name}.dxil").read_bytes(), cause)
        for name, cause in {
            "node": "work graphs",
            "feedback": "sampler feedback",
            "gather": "GatherCmp",
            "patches": "take patches",
            "functions": "has no shader",
            "unlinked": "elsewhere is not in this file",
        }.items()
    },
}


@cases(FOREIGN)
def test_the_cause_is_named(folder, name):
    data, cause = FOREIGN[name]
    assert_refused(compile_bytes(folder, data), cause)


@cases(SAMPLES)
def test_truncated(folder, kind):
    data = SAMPLES[kind]
    assert compile_bytes(folder, data).returncode == 0
    for size in [*range(1, 44), *range(44, len(data), 52), len(data) - 4, len(data) - 1]:
        assert compile_bytes(folder, data[:size]).returncode == 1, size


def test_an_old_output_survives_a_refusal(folder):
    (folder / "output").write_text("old")
    assert_refused(
        leapfrog("compile", folder / "missing", "-o", folder / "output", status=1), "No such file"
    )
    assert (folder / "output").read_text() == "old"


@cases(
    [("/dev/full", "No space left"), ("missing/output", "No such file"), (".", "Is a directory")]
)
def test_unwritable_output(folder, path, cause):
    assert_refused(
        leapfrog("compile", EXAMPLES / "blur.dxil", "-o", path, status=1, cwd=folder), cause
    )
    assert not list(folder.iterdir())


def test_source_needs_structure(folder):
    result = leapfrog("compile", EXAMPLES / "blur.dxil", "-s", "source", "-o", "-", status=1)
    assert_refused(result, "needs structured SPIR-V")
