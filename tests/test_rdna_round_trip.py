# SPDX-License-Identifier: MIT
"""RADV compiles a shader, we translate its machine code back, and lavapipe runs that."""

import math
import random
import re

from harness import (
    CASES,
    RGBA32_SFLOAT,
    UNDRAWN,
    VIEW_2D,
    assert_rows,
    buffer,
    cases,
    describe,
    execute,
    float_of,
    glsl,
    image,
    pack,
    sampler,
    setting,
    structurize,
    target,
    thinned,
    validate,
)
from rdna.round_trip import as_input, capture, go_round
from rdna.simulator import RAW

SHADERS = sorted([*CASES.glob("*/*.dxil"), *CASES.glob("*/*.spv")])
PROGRAMS = sorted(CASES.glob("programs/*.dxil"))


@cases(thinned(SHADERS), [32, 64])
def test_case(folder, shader, wave):
    """Only the programs have an answer that does not depend on the size of a wave."""
    answer = shader.with_suffix(".expected").read_bytes()
    buffers = [(CASES / "input.bin").read_bytes(), bytes(len(answer))]
    _, outputs = go_round(folder, shader, wave, 4, buffers)

    validate(folder / "translated.spv")
    assert outputs["translated"] == outputs["simulated"] and any(outputs["translated"][-1])
    if shader.parent.name == "programs":
        assert outputs["translated"][-1] == outputs["direct"][-1] == answer
    elif wave == 32 and shader.with_suffix(".expected32").exists():
        assert outputs["translated"][-1] == shader.with_suffix(".expected32").read_bytes()


@cases([32, 64])
def test_most_programs_run_with_lanes_apart(folder, wave):
    ways = [go_round(folder, program, wave, 0)[0].stdout for program in PROGRAMS]
    assert len(ways) == 40 and ways.count("apart\n") >= 36


HEADER = """#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_KHR_shader_subgroup_clustered : enable
#extension GL_KHR_shader_subgroup_quad : enable
#extension GL_KHR_shader_subgroup_shuffle : enable
#extension GL_KHR_shader_subgroup_vote : enable
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_EXT_samplerless_texture_functions : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
"""
COMPUTE = """layout(local_size_x = {0}, local_size_y = {1}, local_size_z = {2}) in;
layout(binding = 0) readonly buffer I {{ uint given[]; }};
layout(binding = 1) coherent buffer O {{ uint words[]; }};
const uint size = {0} * {1} * {2};
{declarations}
void main() {{
   uint own = gl_LocalInvocationIndex, t = gl_WorkGroupID.x * size + own, x = given[t];
   vec4 f = unpackUnorm4x8(x) * 0.8 + 0.1;
   {body}
}}"""


def go_round_glsl(folder, body, wave, size=(64, 1, 1), declarations="", **options):
    """Returns how its lanes ran, and the words of all that it may write by who ran it."""
    text = HEADER + COMPUTE.format(*size, declarations=declarations, body=body)
    data = random.Random(0).randbytes(2048)
    shader = glsl(folder, "comp", text)
    result, outputs = go_round(folder, shader, wave, 2, [data, bytes(8192)], **options)
    validate(folder / "translated.spv")
    words = {who: buffer(b"".join(files)).read("I") for who, files in outputs.items()}
    assert len(set(words["simulated"])) > 1
    return result.stdout.strip(), words


@cases([32, 64])
def test_noise_is_exact_where_the_host_has_the_same_arithmetic(folder, wave):
    """The last bit of the sine decides much of such a hash."""
    body = "words[t] = floatBitsToUint(fract(sin(dot(f, f.yzwx) * 78.233) * 43758.5453));"
    _, words = go_round_glsl(folder, body, wave, simulate=True)
    assert words["translated"] == words["simulated"]


SHARED = "shared uint near[size];"
WAIT = "memoryBarrierBuffer(); barrier();"


@cases(
    [
        # ACO has no s_barrier in a group of one wave.
        (f"words[t] = x; {WAIT} words[256 + t] = words[t ^ 63u];", "", 64),
        (f"words[t] = x; {WAIT} words[256 + t] = words[t ^ 63u];", "", 128),
        ("near[own] = x; barrier(); words[t] = near[size - 1 - own];", SHARED, 64),
        (
            "near[own] = x; for (uint n = 64; n > 0; n /= 2) { barrier();"
            "if (own < n && own + n < size) near[own] += near[own + n]; }"
            "barrier(); words[t] = near[0] ^ x;",
            SHARED,
            100,
        ),
        ("atomicAdd(words[x % 7], x); atomicMax(words[8], x);", "", 96),
        (
            "uint kept[40]; for (int i = 0; i < 40; i++) kept[i] = given[i] + t;"
            "kept[x % 40] = 7; barrier(); words[t] = kept[x / 64 % 40];",
            "",
            128,
        ),
        (
            "words[t] = table[x % 50] + table[given[0] % 50];",
            f"const uint table[] = {{ {', '.join(f'{i**5}u' for i in range(50))} }};",
            64,
        ),
    ],
    [32, 64],
)
def test_lanes_that_share_memory(folder, body, declarations, size, wave):
    _, words = go_round_glsl(folder, body, wave, (size, 1, 1), declarations)
    assert words["translated"] == words["simulated"] == words["direct"]


@cases([(4, 4, 4), (8, 8, 1), (3, 5, 7), (1, 1, 9)], [32, 64], [False, True])
def test_ids_in_three_dimensions(folder, x, y, z, wave, together):
    body = "uvec3 id = gl_GlobalInvocationID; words[t] = id.x | id.y << 8 | id.z << 16;"
    body += "words[256 + t] = subgroupAdd(x);" * together
    way, words = go_round_glsl(folder, body, wave, (x, y, z))
    assert words["translated"] == words["simulated"] and (way != "apart") == together
    assert words["translated"][-2048:][x * y * z - 1] == x - 1 | y - 1 << 8 | z - 1 << 16


@cases(
    [
        "subgroupAdd(x) + subgroupExclusiveXor(x) + subgroupInclusiveMin(x)",
        "subgroupClusteredMax(x, 8) ^ subgroupQuadSwapDiagonal(x) ^ subgroupShuffleXor(x, 1)",
        "subgroupShuffle(x, x % subgroupBallotBitCount(subgroupBallot(true)))",
        "x % 3 == 0 ? subgroupBallotBitCount(subgroupBallot(x > 99999999)) : subgroupOr(x % 77)",
        "subgroupBroadcastFirst(x) + (subgroupAny(x % 50 == 0) ? gl_SubgroupID : gl_NumSubgroups)",
    ],
    [(32, 20), (32, 128), (64, 64), (64, 152)],
)
def test_waves_on_a_host_with_smaller_subgroups(folder, expression, wave, size):
    """The barriers make the waves take several turns."""
    body = f"near[own] = {expression}; barrier(); x = near[size - 1 - own]; barrier();"
    body += f"near[own] = {expression}; barrier(); words[t] = near[(own + 40) % size];"
    way, words = go_round_glsl(folder, body, wave, (size, 1, 1), SHARED)
    assert words["translated"] == words["simulated"] and way != "apart"


def floats(*expressions):
    return "".join(
        f"for (int i = 0; i < 4; i++) words[{512 * k} + 4 * t + i] = floatBitsToUint(vec4({e})[i]);"
        for k, e in enumerate(expressions)
    )


def uniform(declaration, layout="", binding=2):
    return f"layout(binding = {binding}{layout}) uniform {declaration};"


# By the index of the lane, so that no two write the same texel.
TEXEL = "ivec2(t % 16, t / 16)"


@cases(
    [
        (floats("textureLod(s, f.xy, 1.0)", "textureLod(s, f.xy, 0)"), uniform("sampler2D s")),
        (
            floats("textureLodOffset(s, f.xy, 0, ivec2(-2, 3))", "textureGather(s, f.xy, 2)"),
            uniform("sampler2D s"),
        ),
        (floats("textureGrad(s, f.xy, vec2(1e-4), vec2(1e-4))"), uniform("sampler2D s")),
        (floats("textureLod(s, f.x, 0)"), uniform("sampler1D s")),
        (floats("textureLod(s, f.xyz, 0)", "textureSize(s, 0).xyzz"), uniform("sampler3D s")),
        (floats("textureLod(s, vec3(f.xy, x % 3), 0)"), uniform("sampler2DArray s")),
        (floats("textureLod(s, f.xyz - 0.51, 0)"), uniform("samplerCube s")),
        (floats("textureLod(s, f.xyz, 0)"), uniform("sampler2DShadow s")),
        (
            floats(f"texelFetch(s, {TEXEL}, 0)", "textureSize(s, 0), textureQueryLevels(s), 1"),
            uniform("utexture2D s"),
        ),
        (floats(f"texelFetch(s, {TEXEL}, 0)"), uniform("itexture2D s")),
        (floats("texelFetch(s, int(x % 16))"), uniform("textureBuffer s")),
        (
            floats("textureLod(sampler2D(s[nonuniformEXT(x % 3)], p), f.xy, 0)"),
            uniform("texture2D s[3]") + uniform("sampler p", binding=3),
        ),
        (
            floats("given[1] % 2 == 0 ? textureLod(a, f.xy, 0) : textureLod(b, f.xy, 0)"),
            uniform("sampler2D a") + uniform("sampler2D b", binding=3),
        ),
        (
            floats("b[nonuniformEXT(x % 3)].v[x % 4]"),
            "layout(binding = 2) readonly buffer B { uvec4 v[]; } b[3];",
        ),
        (
            f"imageStore(s, {TEXEL}, f + imageLoad(s, {TEXEL}));",
            uniform("image2D s", ", rgba32f"),
        ),
        (
            f"words[t] = imageAtomicAdd(s, {TEXEL}, x); imageAtomicMax(s, ivec2(20), x);",
            uniform("uimage2D s", ", r32ui"),
        ),
        (
            floats("f16vec4(f) * f16vec4(f.wzyx) + 0.5hf", "unpackHalf2x16(x & ~0x40004000), f.xy"),
            "",
        ),
    ]
)
def test_images_and_descriptors(folder, body, declarations):
    """A word that is no float must be the same."""
    _, words = go_round_glsl(folder, body, 32, declarations=declarations)
    for who in "simulated", "direct":
        assert len(words["translated"]) == len(words[who])
        for i, (a, b) in enumerate(zip(words["translated"], words[who])):
            are_close = a >> 23 & b >> 23 and math.isclose(float_of(a), float_of(b), abs_tol=0.02)
            assert a == b or are_close, f"word {i} is {a:#x}, but {b:#x} if {who}"


VERTEX = """layout(location = 0) in vec4 corner;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 normal;
layout(location = 2) flat out uint instance;
layout(location = 3) noperspective out float along;
layout(binding = 0) uniform U { mat4 transform; };
void main() {
   gl_Position = transform * corner;
   uv = corner.xy * 0.8 + 0.3;
   normal = normalize(corner.xyw);
   instance = gl_InstanceIndex;
   along = corner.x;
"""
PIXEL = """layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in uint instance;
layout(location = 3) noperspective in float along;
layout(set = 1, binding = 0) uniform texture2D albedo;
layout(set = 1, binding = 1) uniform sampler smoothly;
layout(location = 0) out vec4 color;
#define T sampler2D(albedo, smoothly)
void main() {
"""
LIT = """vec3 n = normalize(normal), light = vec3(0.36, 0.48, 0.8);
   color = texture(T, uv) * max(dot(n, light), 0.1) + pow(max(reflect(-light, n).z, 0), 8);"""

# A triangle that covers some of the pixels, in perspective. The runner draws from vertex 2.
CORNERS = pack("f", [9] * 8 + [-1, -1, 0.2, 1, 2.6, -1.4, 0.9, 2, -1.2, 1.3, 0.5, 1.5])
TRANSFORM = pack("f", [1, 0.1, 0, 0, -0.05, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])

# Their formats are four floats. Each vertex is one record, and the image has 4x4 texels.
VERTICES = [0x30000, 16 << 16, 5, 0x11000FAC | 77 << 12]
CONSTANTS = [0x40000, 0, 64, RAW]
TEXTURE = [0x500, 77 << 20 | 3 << 30, 3 << 14, 9 << 28 | 1 << 16 | 0xFAC, 0, 0, 0, 0]


def albedo():
    generator = random.Random(0)
    texels = pack("f", [generator.random() for _ in range(80)])
    return image(RGBA32_SFLOAT, VIEW_2D, (4, 4, 1), texels, levels=2)


def bind_as_guest(facts, descriptors):
    """`descriptors` has the words and the resource of each, in the order in which they are used."""
    tables, resources = {}, []
    for binding in facts["bindings"]:
        if place := re.fullmatch(r"by byte (\d+) of binding (\d+)", binding["name"]):
            words, resource = descriptors.pop(0)
            start, table = int(place[1]), tables[int(place[2])]
            table.data[start : start + 4 * len(words)] = pack("I", words)
        else:
            resource = tables[binding["binding"]] = buffer(256)
            resource.data = bytearray(resource.data)
        resources.append(resource)
    return resources


def draw_both(folder, pixel, vertex=""):
    """Returns the pixels of the translated shaders, and of the shaders themselves."""
    modules = [
        glsl(folder, "vert", f"{HEADER}{VERTEX}{vertex}}}"),
        glsl(folder, "frag", f"{HEADER}{PIXEL}{pixel}}}"),
    ]
    direct, translated = target(), target()
    resources = [
        setting("vertices", buffer(CORNERS)),
        buffer(TRANSFORM),
        albedo(),
        sampler(linear=1),
    ]
    command = ["draw", ",".join(map(str, modules)), 3]
    execute(folder, command, [direct, *resources], "source", "spirv")

    capture(folder, *modules)
    descriptors = {
        "vertex": [(VERTICES, buffer(CORNERS)), (CONSTANTS, buffer(TRANSFORM))],
        "pixel": [(TEXTURE, albedo()), ([0] * 4, sampler(linear=1))],
    }
    modules, resources = [], []
    for number, stage in enumerate(descriptors):
        code, *words = [*as_input(folder, stage), "--set", number]
        modules.append(structurize(folder, code, "levels", *words))
        resources += bind_as_guest(describe(code, *words), descriptors[stage])

    command = ["draw", ",".join(map(str, modules)), 3]
    execute(folder, command, [translated, *resources], "source", "spirv")
    return translated.read("f"), direct.read("f")


@cases(
    [
        LIT,
        f"{LIT} if (color.r < 0.4) discard;",
        "color = vec4(along, instance, gl_FrontFacing, gl_FragCoord.x * gl_FragCoord.w);",
        "color = vec4(gl_SubgroupInvocationID & 3);",
        "color = vec4(dFdxFine(uv), dFdyFine(normal.xy));",
        "color = texture(T, uv * 3, 0.4) + textureLodOffset(T, uv, 1, ivec2(1, 0));",
        "for (color = vec4(0); color.x < gl_FragCoord.y;) "
        "color += textureLod(T, color.yx, 0) + 0.3;",
        "if (along > 0) discard; color = vec4(uv, gl_FragCoord.zw);",
        # Any lanes may share a wave, and so the picture must not depend on which do.
        "uint n = uint(gl_FragCoord.x) + 1;"
        "color = vec4(subgroupMin(instance), subgroupMax(instance),"
        "(subgroupOr(n) & n) == n,"
        "subgroupAdd(1) == subgroupBallotBitCount(subgroupBallot(true)));",
    ]
)
def test_a_draw(folder, pixel):
    found, expected = draw_both(folder, pixel)
    assert_rows(found, [expected], tolerance=2e-3)
    assert 3 <= sum(expected[i : i + 4] != UNDRAWN for i in range(0, 64, 4)) < 16


def test_a_draw_with_a_clip_distance(folder):
    pixel = "color = vec4(uv, normal.xy);"
    found, expected = draw_both(folder, pixel, "gl_ClipDistance[0] = 0.1 - corner.x;")
    assert_rows(found, [expected], tolerance=1e-5)
    assert expected != draw_both(folder, pixel)[1]
