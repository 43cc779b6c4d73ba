# SPDX-License-Identifier: MIT
"""What ACO makes of each kind of operation, in the simulator, against lavapipe or a model."""

import functools
import math
import operator
import random
import struct

from harness import buffer, cases, leapfrog, pack, run

EXTENSIONS = """EXT_shader_explicit_arithmetic_types EXT_shader_16bit_storage
    EXT_shader_8bit_storage EXT_scalar_block_layout EXT_shader_atomic_int64 EXT_shader_atomic_float
    EXT_shader_atomic_float2 EXT_shader_image_load_formatted EXT_spirv_intrinsics
    KHR_memory_scope_semantics KHR_shader_subgroup_arithmetic KHR_shader_subgroup_ballot
    KHR_shader_subgroup_clustered KHR_shader_subgroup_quad KHR_shader_subgroup_shuffle
    KHR_shader_subgroup_shuffle_relative KHR_shader_subgroup_vote
    EXT_shader_subgroup_extended_types_int16 EXT_shader_subgroup_extended_types_int64
    EXT_shader_subgroup_extended_types_float16"""

LETTERS = {
    **dict(int8_t="b", uint8_t="B", int16_t="h", uint16_t="H", int="i", uint="I"),
    **dict(int64_t="q", uint64_t="Q", float16_t="e", float="f", double="d"),
}
LANES = 64


def compile_glsl(folder, text):
    head = "".join(f"#extension GL_{name} : require\n" for name in EXTENSIONS.split())
    command = ["glslangValidator", "--stdin", "--target-env", "vulkan1.3", "-S", "comp"]
    run(*command, "-o", folder / "shader.spv", input=f"#version 460\n{head}{text}")
    return folder / "shader.spv"


def output(folder, shader, letter, *words):
    leapfrog("run", shader, *words, "-o", folder / "out", cwd=folder)
    return buffer((folder / "out").read_bytes()).read(letter)


def evaluate(folder, kind, expressions, data, is_uniform=False, prelude="", ways=()):
    """A lane has six numbers: a, b, c, and the pairs p, q and r. Returns the results of each way.

    A uniform shader has one lane in each group, so that ACO uses scalar instructions.
    """
    letter, pair = LETTERS[kind], kind[0] + str(8 * struct.calcsize(LETTERS[kind])) + "vec2"
    pair = pair.replace("d64", "f64")
    stores = "".join(
        f"{{ P x = P({text}); out_[i * {len(expressions)} + {k}] = x; }}\n"
        for k, text in enumerate(expressions)
    )
    shader = compile_glsl(
        folder,
        f"""#define T {kind}
        #define P {pair}
        layout(local_size_x = {1 if is_uniform else LANES}) in;
        layout(binding = 0, scalar) readonly restrict buffer I {{ P in_[]; }};
        layout(binding = 1, scalar) buffer O {{ P out_[]; }};
        {prelude}
        void main() {{
           uint i = gl_GlobalInvocationID.x;
           P p = in_[3 * i], q = in_[3 * i + 1], r = in_[3 * i + 2];
           T a = p.x, b = q.y, c = r.x;
           {stores}
        }}""",
    )
    (folder / "in").write_bytes(pack(letter, data))
    size = 2 * LANES * len(expressions) * struct.calcsize(letter)
    words = ["--buffer", "in", "--buffer", f"zeros:{size}", "--groups", LANES if is_uniform else 1]
    return [
        output(folder, shader, letter, *words, *way) for way in ways or (["--simulate"], ["--cpu"])
    ]


def compare(expressions, data, found, expected, tolerance=0):
    assert len(found) == len(expected) and len(set(expected)) > 2
    for i, (x, y) in enumerate(zip(found, expected)):
        lane, k = divmod(i // 2, len(expressions))
        is_close = tolerance and math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance)
        assert x == y or is_close, (expressions[k], x, y, data[6 * lane :][:6])


def integers(kind):
    generator, bits = random.Random(kind), 8 * struct.calcsize(LETTERS[kind])
    edges = [0, 1, 2, 7, -1, -2, 1 << bits - 1, (1 << bits - 1) - 1, 1 << bits // 2]
    numbers = [
        generator.choice([*edges, *[generator.getrandbits(bits)] * 9]) for _ in range(6 * LANES)
    ]
    raw = b"".join((n % (1 << bits)).to_bytes(bits // 8, "little") for n in numbers)
    return buffer(raw).read(LETTERS[kind])


def split(text):
    return [part.strip() for part in text.split(";")]


INTEGERS = """a + b; a - b; a * b; a * b + c; -a; ~a; a & ~b; a | ~b; ~(a ^ b); ~(a & b); ~(a | b);
    a << (b & M); a >> (b & M); a / (b & T(63) | T(2)); (a & T(127)) % (b & T(63) | T(1)); a / T(7);
    min(a, b); max(a, b); min(min(a, b), c); max(max(a, b), c); clamp(a, T(3), T(100));
    a < b; a <= b; a > b ? c : a; a >= T(5); a == b; a != c; (a & T(1) << (b & M)) != T(0);
    a | T(1) << (b & M); a & ~(T(1) << (b & M)); (a >> 3) & T(15); (T(1) << (b & M)) - T(1);
    p + q; p - q.yx; p * q; p * q + r; p << (q & M); p >> (q & M); min(p, q); max(p, q.yx);
    p + P(1, -2); P(a, c) ^ q; int8_t(a); uint8_t(b); int16_t(a); uint16_t(a); int64_t(a) >> 9;
    uint(a) * uint(b) + uint(c); int(a) * int(b) + int(c); float(a >> 4 & T(63)) * 0.5"""
SIGNED = "abs(a); abs(p); sign(a); abs(a / T(4) - b / T(4))"
WORDS = """bitCount(a); findLSB(a); findMSB(a); bitfieldReverse(a); bitfieldExtract(a, int(b & 15),
    int(c & 15)); bitfieldInsert(a, b, int(c & 15), 7); (a << 2) + b; (a ^ b) + c; a & b | c;
    (a & 0xffffff) * (b & 0xffffff); (a << 8 >> 8) * (b << 8 >> 8); uint(a) >> 8 | uint(b) << 24;
    a & 0xffff | b << 16; uint(a) >> 16 | b & 0xffff0000; int64_t(a) * int64_t(b) >> 32;
    uint64_t(uint(a)) * uint(b) >> 32; uint(a) + uint(b) < uint(a) ? T(-1) : a + b;
    a > b ? a - b : T(0); pack32(unpack8(a).wxzy); pack32(unpack8(a) + unpack8(b));
    a > b ? int(c) >> 16 : int(p.y); a > b ? int(p.y) : int(int8_t(c)); findLSB(~a); bitCount(~a);
    32 - bitCount(a); signed_dot4(a, b, 0)"""
DOTS = """spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"],
    capabilities = [6018, 6019], id = 4450) T signed_dot4(T a, T b, spirv_literal int format);"""


@cases([kind for kind in LETTERS if "int" in kind], [False, True])
def test_integers(folder, kind, is_uniform):
    bits, data = 8 * struct.calcsize(LETTERS[kind]), integers(kind)
    expressions = split(INTEGERS) + split(SIGNED) * (kind[0] == "i") + split(WORDS) * (bits == 32)
    prelude = f"#define M T({bits - 1})\n{DOTS * (bits == 32)}"
    compare(expressions, data, *evaluate(folder, kind, expressions, data, is_uniform, prelude))


FLOATS = """a + b; a - b; a * b; fma(a, b, c); a / b; -abs(a) * b; (a + b) * T(2); a * b * T(0.5);
    a * b + T(3.25); a * T(3.25) + b; clamp(a * b, T(0), T(1)); min(a, b); max(a, -b);
    min(min(a, b), c); max(max(a, b), c); clamp(a, T(-1.5), T(2.5)); floor(a); ceil(a); trunc(a);
    roundEven(a); fract(a); sign(a); sqrt(abs(a)); inversesqrt(abs(a)); ldexp(a, int(b));
    mantissa(a); a < b; a <= b; a > b ? c : a; !(a >= b); a == b; a != c; isnan(a);
    isinf(a / floor(b / T(4))); p + q; p * -q.yx; fma(p, q, r); min(p, q); max(p, q.yx);
    clamp(p + q, T(0), T(1)); dot(p, q); p * P(0.5, 2); P(a, -c); int(a); uint(abs(a)); int16_t(a);
    uint16_t(abs(a)); int64_t(a); uint8_t(i); int(i) - 9; int16_t(i) - int16_t(9); float16_t(a);
    float(a) * float(b) + float(c); double(a) * b; float16_t(a) * float16_t(b);
    unpackHalf2x16(packHalf2x16(vec2(p))); unpackSnorm2x16(packSnorm2x16(vec2(p) / 8));
    unpackUnorm2x16(packUnorm2x16(vec2(p) / 8)); unpackUnorm4x8(packUnorm4x8(vec4(p, q) / 8.5)).yw;
    unpackSnorm4x8(packSnorm4x8(vec4(p, q) / 8.5)).xz"""
FUNCTIONS = "sin(a); cos(a); exp2(a); log2(abs(a)); pow(abs(a), b / T(4))"
MANTISSA = "P mantissa(T x) { int e; T m = frexp(x, e); return P(m, e); }"


@cases([("float16_t", 2e-2), ("float", 1e-5), ("double", 1e-7)], [False, True])
def test_floats(folder, kind, tolerance, is_uniform):
    """Sums and products of these numbers are exact."""
    generator = random.Random(1)
    data = [generator.choice([-1, 1]) * generator.randint(1, 31) / 4 for _ in range(6 * LANES)]
    expressions = split(FLOATS) + split(FUNCTIONS) * (kind != "double")
    results = evaluate(folder, kind, expressions, data, is_uniform, MANTISSA)
    compare(expressions, data, *results, tolerance)


def test_halves_are_rounded_once_to_nearest(folder):
    generator = random.Random(2)
    data = buffer(
        pack(
            "H",
            [
                generator.randrange(0x5800) | generator.getrandbits(1) << 15
                for _ in range(6 * LANES)
            ],
        )
    ).read("e")
    expressions = ["p + q", "p * q", "fma(p, r, q)", "P(a + b, a * b)"]
    (found,) = evaluate(folder, "float16_t", expressions, data, ways=[["--simulate"]])

    expected = []
    for lane in range(LANES):
        a, a2, b1, b, c, c2 = data[6 * lane :][:6]
        expected += [a + b1, a2 + b, a * b1, a2 * b, a * c + b1, a2 * c2 + b, a + b, a * b]
    compare(expressions, data, found, buffer(pack("e", expected)).read("e"))


OPERATORS = {"Add": operator.add, "Min": min, "Max": max}


def subgroup_models(size):
    """By expression: a function of the wave's active values, by lane, and of one's own lane."""

    def fold(function, wanted):
        return lambda xs, own: functools.reduce(
            function, (x for i, x in xs.items() if wanted(i, own))
        )

    models = {}
    for name, function in OPERATORS.items():
        models[f"subgroup{name}(a)"] = fold(function, lambda i, own: True)
        models[f"subgroupInclusive{name}(a)"] = fold(function, operator.le)
        for n in (2, 4, 8, 16, 32):
            models[f"subgroupClustered{name}(a, {n})"] = fold(
                function, lambda i, own, n=n: i // n == own // n
            )
    models["subgroupExclusiveAdd(a)"] = lambda xs, own: sum(x for i, x in xs.items() if i < own)
    models["subgroupBroadcastFirst(a)"] = lambda xs, own: xs[min(xs)]
    models["subgroupBroadcast(a, 17)"] = lambda xs, own: xs[17]
    models["subgroupQuadBroadcast(a, 2)"] = lambda xs, own: xs[own & ~3 | 2]
    models["subgroupQuadSwapDiagonal(a)"] = lambda xs, own: xs[own ^ 3]
    models["subgroupShuffle(a, (i * 7 + 3) % gl_SubgroupSize & ~4)"] = lambda xs, own: xs[
        (own * 7 + 3) % size & ~4
    ]
    for mask in (1, 3, 8, 11, 16, 27, size // 2 + 2):
        models[f"subgroupShuffleXor(a, {mask})"] = lambda xs, own, mask=mask: xs[own ^ mask]
    models["subgroupBallotBitCount(subgroupBallot(a > T(3)))"] = lambda xs, own: sum(
        x > 3 for x in xs.values()
    )
    models["subgroupBallotExclusiveBitCount(subgroupBallot(true))"] = lambda xs, own: sum(
        i < own for i in xs
    )
    models["subgroupBallotFindMSB(subgroupBallot(a > T(3)))"] = lambda xs, own: max(
        i for i in xs if xs[i] > 3
    )
    models["subgroupAll(a < T(9))"] = lambda xs, own: max(xs.values()) < 9
    models["subgroupClusteredOr(a > T(8), 4)"] = lambda xs, own: any(
        xs[own & ~3 | i] > 8 for i in range(4)
    )
    models["gl_SubgroupID * 4 + gl_NumSubgroups"] = None
    return models


@cases(["int", "int16_t", "int64_t", "float", "float16_t", "double"], [32, 64])
def test_subgroups(folder, kind, wave):
    """Of every eight lanes, the last four are inactive."""
    generator, models = random.Random(3), subgroup_models(wave)
    data = [generator.randint(-9, 9) for _ in range(6 * LANES)]
    is_on = [lane & 4 == 0 for lane in range(LANES)]
    expressions = [f"(i & 4) == 0 ? T({text}) : T(0)" for text in models]
    (found,) = evaluate(folder, kind, expressions, data, ways=[["--simulate", "--wave", wave]])

    expected = []
    for lane in range(LANES):
        first = lane - lane % wave
        xs = {i: data[6 * (first + i)] for i in range(wave) if is_on[i]}
        for model in models.values():
            place = lane // wave * 4 + LANES // wave
            expected += 2 * [is_on[lane] and (model(xs, lane % wave) if model else place)]
    compare(expressions, data, found, expected)


ATOMICS = "Add Min Max And Or Xor Exchange".split()


@cases(["int", "uint", "int64_t", "uint64_t", "float"], ["shared", "buffer"])
def test_atomics(folder, kind, storage):
    """Each lane has its own place, and gives what was there before and after."""
    names = (
        ["Min", "Max", "Exchange"] + ["Add"] * (storage == "shared") if kind == "float" else ATOMICS
    )
    calls = [f"atomic{name}(cell[i], b)" for name in names]
    if kind != "float":
        calls += ["atomicCompSwap(cell[i], a, c)", "atomicCompSwap(cell[i], b, c)"]
    expressions = [f"(cell[i] = a, barrier(), {call}), (barrier(), cell[i])" for call in calls]
    prelude = (
        f"shared T cell[{LANES}];"
        if storage == "shared"
        else "layout(binding = 1, scalar) coherent buffer C { T cell[]; };"
    )
    if storage == "buffer":
        expressions = [
            text.replace("cell[i]", f"cell[2 * (i * {len(calls)} + {k})]")
            for k, text in enumerate(expressions)
        ]
    data = [x / 4 for x in integers("int8_t")] if kind == "float" else integers(kind)
    compare(expressions, data, *evaluate(folder, kind, expressions, data, prelude=prelude))


@cases(["uint8_t", "int16_t", "uint", "uint64_t"], [32, 64])
def test_group_memory_and_scratch_memory(folder, kind, wave):
    prelude = f"""shared P tile[{3 * LANES}];
        shared uint counter;
        P exchange(uint i, P p, P q) {{
           tile[i] = p, tile[i + {2 * LANES}] = q, counter = 0;
           barrier();
           atomicAdd(counter, 1);
           barrier();
           return P(tile[i ^ 37].y + T(counter), tile[(i ^ 5) + {2 * LANES}].x) + tile[i ^ 9];
        }}
        P look_up(T a, T b) {{
           T table[300];
           for (uint k = 0; k < 300; k++)
              table[(k * 7 + uint(b) % 300) % 300] = a + T(k);
           return P(table[uint(a) % 300], table[uint(b) % 299 + 1]);
        }}
        const T constants[] = {{{", ".join(f"T({n * n % 101})" for n in range(100))}}};"""
    expressions = ["exchange(i, p, q)", "look_up(a, b)", "constants[uint(a) % 100]"]
    data, ways = integers(kind), [["--simulate", "--wave", wave], ["--cpu"]]
    compare(
        expressions, data, *evaluate(folder, kind, expressions, data, prelude=prelude, ways=ways)
    )


def compare_on_textures(folder, declarations, expressions, *words, tolerance=1e-4):
    """`u` is four numbers from -0.5 to 1.5, which are no multiples of a texel's half."""
    generator = random.Random(4)
    (folder / "in").write_bytes(
        pack("f", [(generator.randrange(-64, 192) + 0.37) / 128 for _ in range(4 * LANES)])
    )
    stores = "".join(
        f"out_[i * {len(expressions)} + {k}] = vec4({text});\n"
        for k, text in enumerate(expressions)
    )
    shader = compile_glsl(
        folder,
        f"""layout(local_size_x = {LANES}) in;
        layout(binding = 0) {declarations};
        layout(binding = 1) readonly buffer I {{ vec4 in_[]; }};
        layout(binding = 2) buffer O {{ vec4 out_[]; }};
        void main() {{
           uint i = gl_GlobalInvocationID.x;
           vec4 u = in_[i];
           ivec2 at = ivec2(i % 8, i / 8);
           {stores}
        }}""",
    )
    words = [*words, "--buffer", "0.1=in", "--buffer", f"0.2=zeros:{16 * LANES * len(expressions)}"]
    found, expected = (output(folder, shader, "f", *words, way) for way in ("--simulate", "--cpu"))
    assert len(set(expected)) > 1
    for i, (x, y) in enumerate(zip(found, expected)):
        is_close = math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance)
        assert is_close or math.isnan(x) and math.isnan(y), (
            expressions[i // 4 % len(expressions)],
            i // 4 // len(expressions),
            x,
            y,
        )


SHAPES = {
    "1D": ("16,levels=3", "u.x", "0.25", "1"),
    "1DArray": ("16,layers=3,levels=3", "vec2(u.x, u.y * 3)", "0.25", "1"),
    "2D": ("16x8,levels=4", "u.xy", "vec2(0.25, 0)", "ivec2(1, -2)"),
    "2DArray": ("8x8,layers=3,levels=3", "u.xyz * vec3(1, 1, 3)", "vec2(0, 0.25)", "ivec2(-3, 2)"),
    "3D": ("8x4x4,levels=3", "u.xyz", "vec3(0.25, 0, 0)", "ivec3(1, 0, -1)"),
    "Cube": ("4x4,levels=2", "u.xyz - 0.5", None, None),
    "CubeArray": ("4x4,layers=12,levels=2", "vec4(u.xyz - 0.5, u.w)", None, None),
}


@cases(list(SHAPES), ["point,clamp", "linear,wrap", "linear,mirror", "linear,border"])
def test_sampling(folder, shape, state):
    size, place, gradient, offset = SHAPES[shape]
    expressions = [f"textureLod(t, {place}, {level})" for level in ("0", "1", "u.w * 3")]
    if offset:
        expressions += [f"textureLodOffset(t, {place}, 0, {offset})"]
        expressions += [f"textureGrad(t, {place}, {gradient}, {gradient} / 2)"]
    if shape[:2] in ("2D", "Cu"):
        expressions += [f"textureGather(t, {place}, 2)"]
    words = ["--texture", f"t={size}:random", "--sampler", f"t={state}"]
    compare_on_textures(folder, f"uniform sampler{shape} t", expressions, *words)


@cases(["D32_FLOAT", "D16_UNORM"], ["less", "linear,greater-equal", "greater,border"])
def test_comparing_depths(folder, form, state):
    expressions = ["textureLod(t, u.xyz, 0)", "textureGather(t, u.xy, u.z)"]
    words = ["--texture", f"t=8x8,{form}:random", "--sampler", f"t={state}"]
    compare_on_textures(folder, "uniform sampler2DShadow t", expressions, *words)


def prefix(form):
    return "u" if "UINT" in form else "i" if "SINT" in form else ""


PLAIN = {
    **{
        f"{channels}_{numbers}": len(channels) // 2
        for channels in ("R8", "R8G8B8A8")
        for numbers in ("UNORM", "SNORM", "UINT", "SINT")
    },
    **{f"R16G16_{numbers}": 4 for numbers in ("UNORM", "SNORM", "UINT", "SINT", "FLOAT")},
    **dict(R8G8_UNORM=2, R16_FLOAT=2, R16G16B16A16_FLOAT=8, R32G32_SINT=8, B8G8R8A8_UNORM=4),
    **dict(R10G10B10A2_UNORM=4, R10G10B10A2_UINT=4, R11G11B10_FLOAT=4),
}
ONLY_READ = dict(R8G8B8A8_UNORM_SRGB=4, R9G9B9E5_SHAREDEXP=4, B5G6R5_UNORM=2)
BLOCKS = """BC1_UNORM BC1_UNORM_SRGB BC2_UNORM BC3_UNORM BC4_UNORM BC4_SNORM BC5_UNORM BC5_SNORM
    BC6H_UF16 BC6H_SF16 BC7_UNORM""".split()


@cases([*PLAIN, *ONLY_READ, *BLOCKS])
def test_reading_formats(folder, form):
    """A lane reads a texel of each of 16 blocks. A decoder of BC1 to BC5 may round to 8 bits."""
    size = {**PLAIN, **ONLY_READ}.get(form, 0.5 if form[2] in "14" else 1)
    data = bytearray(random.Random(form).randbytes(int(128 * 128 * size)))
    for block in range(1024 * (form == "BC7_UNORM")):
        data[16 * block] = (data[16 * block] | 1) << block % 8 & 255
    (folder / "texels").write_bytes(data)

    fetches = [
        f"texelFetch(t, at * 16 + ivec2({k % 4 * 5}, {k // 4 * 4} + i % 4), 0)" for k in range(16)
    ]
    words = ["--texture", f"t=128x128,{form}:texels", "--sampler", "t=point"]
    tolerance = 2e-2 if form[:3] in ("BC1", "BC2", "BC3", "BC4", "BC5") or "SRGB" in form else 1e-6
    compare_on_textures(
        folder, f"uniform {prefix(form)}sampler2D t", fetches, *words, tolerance=tolerance
    )


@cases(list(PLAIN), ["2D", "Buffer"])
def test_writing_formats(folder, form, shape):
    kind, place = prefix(form) + "vec4", "at" if shape == "2D" else "int(i)"
    value = f"{kind}(abs(u) * vec4(2, 40, 6, 2))" if prefix(form) else "u"
    narrow = {"": "f16vec4", "u": "u16vec4", "i": "i16vec4"}[prefix(form)]
    expressions = [
        f"(imageStore(t, {place}, {value}), imageLoad(t, {place}))",
        f"(imageStore(t, {place}, {kind}({narrow}({value}).yxzw)), "
        f"{narrow}(imageLoad(t, {place})))",
        f"imageLoad(t, {place} + 1000).x",
    ]
    words = (
        ["--texture", f"t=8x8,{form}:zeros"]
        if shape == "2D"
        else ["--buffer", f"t={form}:zeros:{LANES * PLAIN[form]}"]
    )
    tolerance = 4e-2 if "R11" in form else 1e-2 if "8_" in form else 2e-3
    compare_on_textures(
        folder,
        f"coherent uniform {prefix(form)}image{shape} t",
        expressions,
        *words,
        tolerance=tolerance,
    )


def test_addresses_of_16_bits(folder):
    """RADV packs coordinates and gradients that were halves."""
    place, step = "vec2(f16vec2(u.xy))", "vec2(f16vec2(u.z > 9 ? 1 : 0.25, u.z > 9))"
    expressions = [
        f"textureLod(t, {place}, float(float16_t(u.w)))",
        f"f16vec4(textureGrad(t, {place}, {step}, {step}.yx))",
        "texelFetch(t, ivec2(u16vec2(at)), 0)",
        f"f16vec4(textureGather(t, {place}))",
    ]
    words = ["--texture", "t=8x8,levels=3:random", "--sampler", "t=linear,wrap"]
    compare_on_textures(folder, "uniform sampler2D t", expressions, *words, tolerance=2e-3)
