# SPDX-License-Identifier: MIT
"""What the lowering leaves out or rearranges for the sake of shorter code changes no result."""

import math
import operator
import random
import re
import struct

from bitcode import FLOAT, HALF, HANDLE, I1, I16, I32, Shader
from harness import HLSL, buffer, cases, disassemble, dispatch, leapfrog, pack, signed, structurize

LANES = 64
WORD = 2**32
ELEMENTS = 64
DEVICES = ["lavapipe", "navi21", "vangogh"]


def run_on(device, folder, shader, *inputs):
    """Returns what the shader leaves in its last buffer, for each lane."""
    file, size = shader.write(folder / "shader.dxil"), LANES * shader.strides[-1]
    if device == "lavapipe":
        results = buffer(size)
        dispatch(folder, file, 1, [*map(buffer, inputs), results])
        data = results.data
    else:
        words = []
        for i, content in enumerate([*inputs, bytes(size)]):
            (folder / f"in{i}").write_bytes(content)
            words += ["--buffer", folder / f"in{i}"]
        leapfrog("run", file, "--simulate", "--gpu", device, *words, "-o", folder / "out")
        data = (folder / "out").read_bytes()
    return [list(row) for row in struct.iter_unpack(f"<{shader.strides[-1] // 4}I", data)]


def store_all(shader, words):
    for i, word in enumerate(words):
        shader.store(len(shader.strides) - 1, shader.id, 4 * i, word)


def edge_words(rng, stride):
    """Indices that are just in or out of bounds, or whose offsets would wrap round into them."""
    near = [0, 0, 0, ELEMENTS, WORD // 2, WORD // 4, WORD // stride, WORD // stride * 3, WORD // 16]
    return [(rng.choice(near) + rng.randint(-9, 9)) % WORD for _ in range(LANES)]


def divide(a, b):
    return math.trunc(signed(a) / signed(b))


ON_WORDS = {
    "add": (operator.add, [1, 2, 5, -1, -3, 40, 2**18, 2**30, -(2**30), 2**31]),
    "sub": (operator.sub, [1, 7]),
    "mul": (operator.mul, [2, 3, 4, 12, 2**16, 2**28]),
    "udiv": (operator.floordiv, [2, 3]),
    "urem": (operator.mod, [7, 2**30 + 3]),
    "div": (divide, [2, 4, 3, 2**30, -4]),
    "rem": (lambda a, b: a - b * divide(a, b), [2, 8, 5, 2**30]),
    "shl": (lambda a, b: a << b % 32, [1, 2, 3, 26, 30, 33]),
    "lshr": (lambda a, b: a >> b % 32, [1, 2, 26, 34]),
    "and": (operator.and_, [3, 0x3F, -4, -8, 2**30 + 15, 2**31 - 1]),
    "or": (operator.or_, [1, 2, 3, 8, 2**30]),
    "xor": (operator.xor, [1, 2**31]),
}


# These two need robust buffer access, which the simulator's code lacks.
@cases(range(12))
def test_an_index_never_wraps_into_bounds(folder, seed):
    rng = random.Random(seed)
    stride = [4, 12, 16, 48][seed % 4]
    inputs, count = edge_words(rng, stride), 60
    shader = Shader([4, stride, 8 * count])
    values = [(shader.load(0, shader.id), inputs), (shader.id, range(LANES))]

    for _ in range(count):
        name = rng.choice([*ON_WORDS, "add", "add", "add", "or", "shl"])
        function, constants = ON_WORDS[name]
        a, left = rng.choice(values[: rng.choice([1, 2, 8, count])])
        b = rng.choice(constants) % WORD
        right = [b] * LANES
        if "div" not in name and "rem" not in name and rng.random() < 0.3:
            b, right = rng.choice(values)
        values.append((shader.binary(name, a, b), [function(*x) % WORD for x in zip(left, right)]))

    store_all(shader, [x for v, _ in values[2:] for x in (v, shader.load(1, v, stride - 4))])
    data = pack("I", (1 + i // (stride // 4) for i in range(ELEMENTS * stride // 4)))
    assert run_on("lavapipe", folder, shader, pack("I", inputs), data) == [
        [x for _, v in values[2:] for x in (v[lane], v[lane] + 1 if v[lane] < ELEMENTS else 0)]
        for lane in range(LANES)
    ]


COMPARISONS = {"eq": operator.eq, "ne": operator.ne, "ult": operator.lt, "uge": operator.ge}
COMPARISONS["slt"] = lambda a, b: signed(a) < signed(b)


@cases(
    [
        (0, 1, "eq", 9, False),
        (2, 3, "ne", 11, True),
        (0, 2, "ult", 7, True),
        (1, 1, "slt", 6, True),
        (0, 1, "uge", 5, False),
        # These pass their bounds, or start beyond them.
        (0, 2**30, "uge", 2**31 + 5, False),
        (0, 2**30 + 1, "ne", 4, True),
        (2**30 + 2, 2**30, "ne", 2, True),
        (-3, 1, "slt", 3, True),
        (2**30, 1, "ult", 4, True),
        (2, 2**30, "ult", 5, False),
    ]
)
def test_a_counter_as_an_index(folder, first, step, predicate, end, repeats_if):
    inputs = edge_words(random.Random(1), 4)
    shader = Shader([4, 4, 4])
    base = shader.load(0, shader.id)
    shader.branch(1)
    (i, add_to_i), (total, add_to_total) = shader.phi(I32), shader.phi(I32)
    after = shader.binary("add", total, shader.load(1, shader.binary("add", i, base)))
    after = shader.binary("add", after, shader.load(1, i))
    following = shader.binary("add", i, step)
    shader.branch(*([2, 3] if repeats_if else [3, 2]), shader.compare(predicate, following, end))
    shader.branch(1)
    for add, pair in (add_to_i, (first, following)), (add_to_total, (0, after)):
        add(pair[0], 0)
        add(pair[1], 2)
    store_all(shader, [after])

    counts = [first % WORD]
    while COMPARISONS[predicate]((counts[-1] + step) % WORD, end) == repeats_if:
        counts.append((counts[-1] + step) % WORD)
    data = pack("I", range(1, ELEMENTS + 1))
    assert run_on("lavapipe", folder, shader, pack("I", inputs), data) == [
        [sum(k + 1 for i in counts for k in (i, (i + x) % WORD) if k < ELEMENTS)] for x in inputs
    ]


@cases(range(8))
def test_sums_of_products(folder, seed):
    """The numbers are small and whole, so every order of adding them is exact."""
    rng = random.Random(seed)
    inputs = [[rng.randint(-9, 9) for _ in range(8)] for _ in range(LANES)]
    shader = Shader([32, 4 * 24])
    leaves = [
        (shader.cast("sitofp", shader.load(0, shader.id, 4 * i), FLOAT), [row[i] for row in inputs])
        for i in range(8)
    ] + [(1.0, [1] * LANES), (-2.0, [-2] * LANES)]

    def total(*terms):
        return [sum(a[lane] * b[lane] for (_, a), (_, b) in terms) for lane in range(LANES)]

    def make(depth):
        kind = rng.choice(["mul", "dot", "leaf"] + ["add", "sub", "mad"] * depth)
        a, b, one = rng.choice(leaves), rng.choice(leaves), leaves[8]
        if kind == "leaf":
            return a
        if kind == "mul":
            return shader.binary("mul", a[0], b[0]), total((a, b))
        if kind == "dot":
            n = rng.randint(2, 4)
            factors = rng.choices(leaves, k=2 * n)
            dot = shader.call(f"dot{n}.f32", FLOAT, 52 + n, *(value for value, _ in factors))
            return dot, total(*zip(factors[:n], factors[n:]))

        c = make(depth - 1)
        if kind == "mad":
            return shader.call("tertiary.f32", FLOAT, 46, a[0], b[0], c[0]), total((a, b), (c, one))
        d = make(depth - 1)
        sign = (None, [1 if kind == "add" else -1] * LANES)
        return shader.binary(kind, c[0], d[0]), total((c, one), (d, sign))

    sums = [make(1 + i % 3) for i in range(24)]
    store_all(shader, [shader.cast("fptosi", shader.value(value), I32) for value, _ in sums])
    found = run_on("lavapipe", folder, shader, pack("i", sum(inputs, [])))
    assert found == [[lanes[lane] % WORD for _, lanes in sums] for lane in range(LANES)]


FLOATS = [math.nan, math.inf, 0.0, 0.75, 1.5, 1e-7, 127.5, 255.5, 1e10, 3e38, 65519.0, 1 + 2**-11]
FLOATS += [2.0**n * near for n in (15, 16, 31, 32) for near in (1, 1 - 2**-24, 1 + 2**-23)]
FLOATS = (FLOATS + [-x for x in FLOATS] + [0.0] * LANES)[:LANES]


def saturate(number, bits, is_signed):
    least = -(2 ** (bits - 1)) * is_signed
    return 0 if math.isnan(number) else int(min(max(number, least), least + 2**bits - 1))


def conversions(shader, number):
    words = [shader.cast(name, number, I32) for name in ("fptoui", "fptosi")]
    words.append(shader.cast("zext", shader.cast("fptoui", number, I16), I32))
    return [*words, shader.cast("sext", shader.cast("fptosi", number, I16), I32)]


@cases(DEVICES, [False, True])
def test_floats_saturate(folder, device, is_half):
    numbers = [math.copysign(math.inf, x) if is_half and abs(x) > 65504 else x for x in FLOATS]
    form = "e" if is_half else "f"
    numbers = struct.unpack(f"{LANES}{form}", pack(form, numbers))
    shader = Shader([4, 32])
    number = shader.cast("bitcast", shader.load(0, shader.id), FLOAT)
    store_all(
        shader, conversions(shader, shader.cast("fptrunc", number, HALF) if is_half else number)
    )

    # The same again, where the driver knows that it is uniform.
    uniform = shader.cast("bitcast", shader.load(0, 8), FLOAT)
    for i, word in enumerate(conversions(shader, uniform)):
        shader.store(1, shader.id, 16 + 4 * i, word)

    assert run_on(device, folder, shader, pack("f", numbers)) == [
        [
            saturate(y, bits, sign) % WORD
            for y in (x, numbers[8])
            for bits in (32, 16)
            for sign in (0, 1)
        ]
        for x in numbers
    ]


def ranged_floats(shader, rng):
    """Random arithmetic on clamped numbers, with constants near the ends of integers' ranges."""
    number = shader.cast("bitcast", shader.load(0, shader.id), FLOAT)
    values = [number, shader.call("unary.f32", FLOAT, 7, number)]
    short = shader.cast("trunc", shader.binary("mul", shader.id, 0x421), I16)
    values += [
        shader.cast(name, x, FLOAT) for name in ("uitofp", "sitofp") for x in (shader.id, short)
    ]
    constants = [0.0, 0.5, 1.0, -1.0, -0.75, 255.0, 32767.5, 65535.0, 65536.0, 2.0**31, -(2.0**31)]
    for _ in range(60):
        a, b, c = rng.choice(values), *rng.choices(constants * 5 + values, k=2)
        values.append(
            rng.choice(
                [
                    lambda a=a, b=b: shader.binary(rng.choice(["add", "sub", "mul"]), a, b),
                    lambda a=a, b=b: shader.call("binary.f32", FLOAT, rng.choice([35, 36]), a, b),
                    lambda a=a: shader.call("unary.f32", FLOAT, rng.choice([7, 26, 27, 28, 29]), a),
                    lambda a=a, b=b, c=c: shader.call("tertiary.f32", FLOAT, 46, a, b, c),
                ]
            )()
        )
    return values


@cases(range(8))
def test_only_a_float_that_is_in_range_loses_its_clamp(folder, seed):
    shader = Shader([4, 20 * 66])
    values = ranged_floats(shader, random.Random(seed))
    store_all(
        shader,
        [w for x in values for w in (shader.cast("bitcast", x, I32), *conversions(shader, x))],
    )
    finite = [x if abs(x) < 1e9 else 0.25 for x in FLOATS]

    for row in run_on("navi21", folder, shader, pack("f", finite)):
        for at in range(0, len(row), 5):
            (x,) = struct.unpack("f", pack("I", [row[at]]))
            assert row[at + 1 : at + 5] == [
                saturate(x, n, sign) % WORD for n in (32, 16) for sign in (0, 1)
            ]

    text = disassemble(structurize(folder, folder / "shader.dxil"))
    assert 0 < text.count("OpFOrdLessThan") < text.count("OpConvertFTo") - 20


def test_a_divisor_cancels_even_if_it_is_zero(folder):
    shader = Shader([4, 12])
    a, b = (shader.cast("uitofp", x, FLOAT) for x in (shader.id, shader.load(0, shader.id)))
    results = [shader.binary("mul", b, shader.binary("div", a, b))]
    results.append(shader.binary("div", shader.binary("mul", b, a), b))
    results.append(shader.binary("mul", shader.binary("div", b, 2.0), b))
    store_all(shader, [shader.cast("fptoui", x, I32) for x in results])
    divisors = [2 * (lane % 3) for lane in range(LANES)]
    assert run_on("lavapipe", folder, shader, pack("I", divisors)) == [
        [lane, lane, x * x // 2] for lane, x in enumerate(divisors)
    ]


def truncated_half(number):
    if not math.isinf(number) and number:
        unit = 2.0 ** (max(math.frexp(number)[1], -13) - 11)
        number = math.copysign(min(abs(number) // unit * unit, 65504), number)
    return struct.unpack("H", struct.pack("e", number))[0]


def pack_halves(shader, low, high):
    low, high = (shader.call("legacyF32ToF16", I32, 130, x) for x in (low, high))
    return shader.binary("or", shader.binary("shl", high, 16), low)


@cases(DEVICES[:2])
def test_halves_are_truncated_and_packed(folder, device):
    numbers = [0.0 if math.isnan(x) else x for x in FLOATS]
    shader = Shader([4, 8])
    a, b = (shader.cast("bitcast", shader.load(0, at), FLOAT) for at in (shader.id, 4))
    small = shader.cast("uitofp", shader.id, FLOAT)
    widened = [shader.cast("fpext", shader.cast("fptrunc", x, HALF), FLOAT) for x in (b, small)]
    store_all(shader, [pack_halves(shader, a, b), pack_halves(shader, *widened)])
    assert run_on(device, folder, shader, pack("f", numbers)) == [
        [truncated_half(x) | 0x3E00 << 16, 0x3E00 | truncated_half(float(lane)) << 16]
        for lane, x in enumerate(numbers)
    ]


def test_a_word_through_a_float_is_rounded_unless_it_is_small(folder):
    inputs = [2**24 - 32 + i for i in range(LANES)]
    shader = Shader([4, 8])
    words = shader.load(0, shader.id), shader.id
    store_all(shader, [shader.cast("fptoui", shader.cast("uitofp", x, FLOAT), I32) for x in words])
    rounded = struct.unpack(f"{LANES}f", pack("f", inputs))
    assert run_on("navi21", folder, shader, pack("I", inputs)) == [
        [int(x), lane] for lane, x in enumerate(rounded)
    ]


@cases(DEVICES[:2])
def test_a_constant_buffer_by_bytes(folder, device):
    shader = Shader([4])
    address = shader.binary("shl", shader.id, 2)
    store_all(shader, [shader.call("cbufferLoad.i32", I32, 58, shader.handle(2, 0), address, 4)])
    words = [7 * i + 1 for i in range(LANES)]
    assert run_on(device, folder, shader, pack("I", words)) == [[word] for word in words]


def instructions(folder, shader):
    isa = leapfrog("compile", shader.write(folder / "shader.dxil"), "--emit", "isa", "-o", "-")
    return re.findall(r"^\s+([a-z]+_\w+?)(?:_e32|_e64)?\s", isa.stdout, re.MULTILINE)


def test_radv_needs_no_guard_to_convert(folder):
    shader = Shader([4, 20])
    number = shader.cast("bitcast", shader.load(0, shader.id), FLOAT)
    words = [shader.binary("mul", word, 77) for word in conversions(shader, number)]
    store_all(shader, [*words, pack_halves(shader, number, number)])
    found = instructions(folder, shader)
    assert [name for name in found if re.match("v_cmp|v_cndmask|v_max_f32", name)] == []
    assert found.count("v_cvt_pkrtz_f16_f32") == 1


@cases(["add", "or"])
def test_radv_loads_neighbours_at_once(folder, name):
    shader = Shader([4, 4, 16])
    base = shader.binary("shl", shader.load(0, shader.id), 2)
    store_all(
        shader, [shader.load(1, shader.binary(name, base, i) if i else base) for i in range(4)]
    )
    loads = [name for name in instructions(folder, shader) if name.startswith("buffer_load")]
    assert loads == ["buffer_load_dword", "buffer_load_dwordx4"]


def test_a_handle_that_is_set_on_one_path_is_uniform(folder):
    assert "NonUniform" not in disassemble(structurize(folder, HLSL / "heap-undef.dxil"))


@cases([False, True])
def test_a_handle_from_a_loop_is_not(folder, has_loop):
    shader = Shader([4])
    shader.branch(1, 2, shader.compare("ne", shader.id, 0))
    i, add_to_i = shader.phi(I32)
    handle = shader.call("createHandleFromHeap", HANDLE, 218, i, *[shader.constant(0, I1)] * 2)
    add_to_i(0, 0)
    if has_loop:
        add_to_i(shader.binary("add", i, 1), 1)
    shader.branch(*([1, 2, shader.compare("ult", i, shader.id)] if has_loop else [2]))
    _, add_to_handle = shader.phi(HANDLE)
    add_to_handle(handle, 1)
    add_to_handle(shader.constant(0, HANDLE), 0)
    module = structurize(folder, shader.write(folder / "shader.dxil"))
    assert ("NonUniform" in disassemble(module)) == has_loop


def test_nor_is_a_choice_of_two_handles_with_one_index(folder):
    shader = Shader([4])
    index, no = shader.binary("and", shader.id, 1), shader.constant(0, I1)
    shader.branch(1, 2, shader.compare("eq", index, 0))
    handles = []
    for _ in range(2):
        handles.append(shader.call("createHandleFromHeap", HANDLE, 218, index, no, no))
        shader.branch(3)
    _, add = shader.phi(HANDLE)
    add(handles[0], 1)
    add(handles[1], 2)
    assert "NonUniform" in disassemble(structurize(folder, shader.write(folder / "shader.dxil")))
