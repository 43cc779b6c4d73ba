# SPDX-License-Identifier: MIT
"""What `run` gives a shader besides plain buffers, on lavapipe."""

import random
import re
import struct

from harness import (
    EXAMPLES,
    HLSL,
    PIXELS,
    ab,
    assert_refused,
    assert_rows,
    cases,
    glsl,
    leapfrog,
    pack,
    plane_texel,
    run,
)
from test_images import texture_row

PLANE = pack("f", range(80))


def save(folder, **files):
    for name, content in files.items():
        (folder / name).write_bytes(content)


def load(folder, name, letter):
    return [value for (value,) in struct.iter_unpack("<" + letter, (folder / name).read_bytes())]


def run_shader(folder, shader, line, **options):
    env = {"LP_NATIVE_VECTOR_WIDTH": "256", **options.pop("env", {})}
    return leapfrog("run", shader, "--cpu", *line.split(), cwd=folder, env=env, **options)


def test_textures_of_each_shape(folder):
    save(folder, line=pack("f", range(10, 14)), plane=PLANE, layers=pack("i", range(0, -48, -1)))
    save(folder, volume=pack("f", range(32)), cube=pack("f", range(50, 56)))
    save(folder, depths=pack("f", (i / 16 for i in range(16))))
    line = """--buffer zeros:1216 --sampler s0=wrap --sampler s1=linear,wrap
        --sampler s2=less,wrap --texture t1=4:line --texture t2=4x4,levels=2:plane
        --texture t3=4x4,layers=3:layers --texture t4=4x4x2:volume --texture t5=1x1:cube
        --texture t6=4x4,R32_FLOAT:depths --texture u7=2x2:zeros --texture u8=4x4x2:volume
        -o u0=results -o u7=counts -o canvas"""
    assert (
        "t2 is taken as R32G32B32A32_FLOAT"
        in run_shader(folder, HLSL / "textures.dxil", line).stderr
    )

    assert_rows(load(folder, "results", "f"), [texture_row(x, y) for x, y in PIXELS], 1e-4)
    assert load(folder, "counts", "I") == [10, 18, 42, 50]
    assert load(folder, "canvas", "f") == [*range(16), *(4 * x + y + 0.5 for x, y in PIXELS)]


@cases([("R32_FLOAT", "f", 1), ("R16_FLOAT", "e", 1), ("R32G32B32A32_FLOAT", "f", 4)])
def test_textures_with_several_samples(folder, form, letter, channels):
    text = """layout(binding = 0) uniform sampler2DMSArray source;
        layout(binding = 1) writeonly uniform image2DMS copy;
        void main() {
           ivec3 id = ivec3(gl_WorkGroupID);
           imageStore(copy, id.xy, id.z, texelFetch(source, ivec3(id.xy, 1), 3 - id.z));
        }"""
    save(folder, source=pack(letter, range(48 * channels)))
    line = f"""--texture source=3x2,{form},samples=4,layers=2:source --sampler source=point
        --texture copy=3x2,{form},samples=4:zeros --groups 3,2,4 -o out"""
    run_shader(folder, glsl(folder, "comp", text), line)
    expected = [(24 + (i ^ 3)) * channels + k for i in range(24) for k in range(channels)]
    assert load(folder, "out", letter) == expected

    result = run_shader(folder, "comp.spv", line + " -o first -o last.dds", status=1)
    assert_refused(result, "DDS has neither samples")
    assert not (folder / "first").exists()


@cases(["", "R64_UINT:", "r32g32_uint:"])
def test_64_bit_atomics_on_texels(folder, form):
    """D3D's view for them has two words, and Vulkan's has one number."""
    save(folder, numbers=pack("I", [*range(15), 100]))
    line = f"--buffer t0=numbers --buffer u0=zeros:64 --buffer u1={form}zeros:8 -o u0=out -o depth"
    run_shader(folder, HLSL / "typed-atomics-64.dxil", line)
    assert load(folder, "out", "I") == [10015] * 16
    assert load(folder, "depth", "Q") == [100 << 32 | 15]


def test_heaps(folder):
    """The shader uses elements 1 and 2 as several kinds, so each kind is given."""
    save(folder, numbers=pack("I", [3, 5, 7, 9]), plane=PLANE, page=pack("I", range(20, 24)))
    save(folder, texels=pack("h", range(0, -4, -1)), counter=pack("I", [10]))
    line = """--buffer heap[0]=R16_SINT:texels --buffer heap[1]=numbers --buffer heap[2]=page
        --buffer ResourceDescriptorHeap[3]=zeros:64 --buffer heap[3].counter=counter
        --texture heap[1]=1x1:zeros --texture heap[2]=4x4,levels=2:plane --sampler heap[3]=point
        -o heap[3]=results -o heap[3].counter=counter -o 7.2[1]=counts"""
    run_shader(folder, HLSL / "heap.dxil", line)

    rows = [[3 + 2 * i, plane_texel(1, 1, 1), 20 + i if i % 2 else 3 + 2 * i, -i] for i in range(4)]
    assert_rows(load(folder, "results", "i"), rows)
    assert load(folder, "counter", "I") == [14] and load(folder, "counts", "I") == [6]


ARRAYS = """#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform utexture2D flat_maps[];
layout(binding = 0) uniform utexture3D volumes[];
layout(binding = 1) readonly buffer I { uvec2 picks[]; };
layout(binding = 2) buffer O { uint sum; } sums[3];
void main() {
   uvec2 pick = picks[gl_WorkGroupID.x];
   sums[gl_WorkGroupID.x].sum += texelFetch(flat_maps[pick.x], ivec2(0), 0).x +
                                 texelFetch(volumes[pick.y], ivec3(0), 0).x;
}"""


@cases([("", [11, 22, 1]), ("--texture flat_maps=1x1,R8_UINT:other", [11, 22, 101])])
def test_arrays_that_share_a_binding(folder, rest, expected):
    """An element that is not given reads as zero."""
    save(folder, picks=pack("I", [5, 2000, 6, 7, 9, 8]), ten=b"\12", one=b"\1", other=b"\144")
    save(folder, start=pack("I", [0]), twenty=pack("I", [20]))
    line = f"""--groups 3 --buffer 0.1=picks --buffer sums[1]=twenty --buffer sums=start
        --texture 0.0[5]=1x1,R8_UINT:ten --texture volumes[2000]=1x1x1,R8_UINT:one
        --texture 0.0[6]=1x1,R8_UINT:one --texture 0.0[7]=1x1x1,R8_UINT:one
        --texture 0.0[8]=1x1x1,R8_UINT:one {rest} -o sums[0]=0 -o sums[1]=1 -o sums[2]=2"""
    run_shader(folder, glsl(folder, "comp", ARRAYS), line)
    assert [load(folder, name, "I")[0] for name in "012"] == expected


@cases(["buffers", "buffers-6.6", "buffers-debug"])
def test_typed_buffers_counters_and_the_registers_of_an_array(folder, name):
    save(folder, texels=pack("f", range(68)), totals=pack("i", [0, -100, *[0] * 16]))
    save(folder, counter=pack("I", [2]))
    save(folder, **{f"page{n}": pack("I", range(1000 * n, 1000 * n + 16)) for n in range(3)})
    line = """--buffer T5,space1000=page0 --buffer t6,space1000=page1 --buffer t5,space1000[]=page2
        --buffer t2=texels --buffer u2=totals --buffer u1.counter=counter --fill zeros
        -o u0=words -o u2=totals -o u1.counter=counter"""
    run_shader(folder, HLSL / f"{name}.dxil", line)

    words = load(folder, "words", "I")
    assert words[4:128:8] == [4 * lane + 2 for lane in range(16)]
    assert words[5:128:8] == [1000 * (lane % 3) + lane for lane in range(16)]
    assert load(folder, "totals", "i")[:2] == [-12, -5] and load(folder, "counter", "I") == [10]


COPY = """layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba32f) writeonly uniform image2D copy;
void main() {
   vec2 place = (vec2(gl_WorkGroupID.xy) + 0.5) / vec2(textureSize(source, 0));
   imageStore(copy, ivec2(gl_WorkGroupID.xy), textureLod(source, place, 0));
}"""

# One texel, or a block of 4x4, whose colour is red 1, green 0, blue 0 and alpha 1.
RED = {
    "R8G8B8A8_UNORM": b"\xff\0\0\xff",
    "DXGI_FORMAT_B8G8R8A8_UNORM_SRGB": b"\0\0\xff\xff",
    "vk_format_r16g16_sfloat": pack("e", [1, 0]),
    "R10G10B10A2_UNORM": pack("I", [3 << 30 | 1023]),
    "R11G11B10_FLOAT": pack("I", [15 << 6]),
    "B5G6R5_UNORM": pack("H", [0xF800]),
    "R8_SNORM": b"\x7f",
    "BC1_UNORM": pack("H", [0xF800, 0, 0, 0]),
    "BC4_UNORM": b"\xff" + bytes(7),
}


def copy_texture(folder, source, size="1x1", **options):
    line = f"--texture source={source} --sampler source=point --texture copy={size}:zeros -o out"
    return run_shader(
        folder, glsl(folder, "comp", COPY), f"{line} --groups {size.replace('x', ',')}", **options
    )


@cases(list(RED))
def test_formats(folder, name):
    save(folder, red=RED[name])
    copy_texture(folder, f"1x1,{name}:red")
    assert load(folder, "out", "f") == [1, 0, 0, 1]


def dds(width, height, texels, code=b"", masks=(0, 0, 0, 0), dxgi=None):
    header = b"DDS " + pack("I", [124, 0x1007, height, width, *[0] * 14, 32, 4 if code else 0x41])
    header += code.ljust(4, b"\0") + pack("I", [0 if code else 32, *masks, 0x1000, 0, 0, 0, 0])
    return header + (pack("I", [dxgi, 3, 0, 1, 0]) if dxgi else b"") + texels


@cases(
    [
        (dds(1, 1, RED["BC1_UNORM"], b"DXT1"),),
        (dds(1, 1, b"\0\0\xff\xff", masks=(0xFF0000, 0xFF00, 0xFF, 0xFF000000)),),
        (dds(1, 1, RED["R11G11B10_FLOAT"], b"DX10", dxgi=26),),
    ]
)
def test_dds_is_read(folder, file):
    save(folder, red=file)
    copy_texture(folder, "red")
    assert load(folder, "out", "f") == [1, 0, 0, 1]


def test_dds_is_written_and_read_again(folder):
    save(folder, texels=pack("f", range(24)))
    line = "--fill zeros --texture source=3x2:texels -o source=saved.DDS"
    run_shader(folder, glsl(folder, "comp", COPY), line)
    header = struct.unpack("<37I", (folder / "saved.DDS").read_bytes()[:148])
    assert (header[3], header[4], header[32]) == (2, 3, 2)
    copy_texture(folder, "saved.DDS", "3x2")
    assert load(folder, "out", "f") == list(range(24))


def test_a_damaged_dds_file_is_read_or_refused(folder):
    good, numbers = dds(4, 4, bytes(64), b"DX10", dxgi=28), random.Random(1)
    for word in [3, 4, 6, 7, 20, 21, 28, 32, 33, 34, 35]:
        value = numbers.choice([0, 4, 40, 0x200000, 0xFFFFFFFF])
        save(folder, bad=good[: 4 * word] + pack("I", [value]) + good[4 * word + 4 :])
        result = copy_texture(folder, "bad", status=None)
        assert result.returncode == 0 or re.search("DDS|0.0: the", result.stderr), result.stderr
    save(folder, bad=good[:-1])
    assert_refused(copy_texture(folder, "bad", status=1), "bad", "ends at byte 211")


@cases([("wrap", 1), ("mirror", 4), ("clamp", 4), ("border", 0), ("linear,wrap", 1.25)])
def test_samplers(folder, state, expected):
    text = """layout(binding = 0) uniform sampler1D line;
        layout(binding = 1) buffer B { float x; };
        void main() { x = textureLod(line, 1.1875, 0).x; }"""
    save(folder, line=pack("f", [1, 2, 3, 4]))
    line = f"--texture line=4,R32_FLOAT:line --sampler line={state} --buffer zeros:4 -o out"
    run_shader(folder, glsl(folder, "comp", text), line)
    assert load(folder, "out", "f") == [expected]


def test_a_scene(folder):
    text = """#version 460
        #extension GL_EXT_ray_query : require
        layout(binding = 0) uniform accelerationStructureEXT scene;
        layout(binding = 1) buffer B { vec2 hit; };
        void main() {
           rayQueryEXT q;
           rayQueryInitializeEXT(q, scene, 0, 255, vec3(0.25, 0.25, 0), 0, vec3(0, 0, 1), 99);
           rayQueryProceedEXT(q);
           hit = vec2(rayQueryGetIntersectionTEXT(q, true),
                      rayQueryGetIntersectionPrimitiveIndexEXT(q, true));
        }"""
    command = ["glslangValidator", "--stdin", "--target-env", "vulkan1.2", "-S", "comp"]
    run(*command, input=text, cwd=folder)
    save(folder, two=pack("f", [n for z in (7, 3) for n in (0, 0, z, 1, 0, z, 0, 1, z)]))
    run_shader(folder, "comp.spv", "--scene scene=two --buffer zeros:8 -o out")
    assert load(folder, "out", "f") == [3, 1]


def test_fill_gives_the_same_every_time(folder):
    outputs = []
    for fill in ["random", "random", "zeros"]:
        line = f"--fill {fill} --groups 64,64 --texture t9=1x1:zeros -o out"
        result = run_shader(folder, glsl(folder, "comp", COPY), line)
        assert "no use for --texture t9" in result.stderr
        outputs.append(load(folder, "out", "f"))
    assert outputs[0] == outputs[1] and set(outputs[2]) == {0}
    assert len(set(outputs[0])) > 16000 and 0 <= min(outputs[0]) < max(outputs[0]) < 1


CONSTANTS = """struct Item { uint n; float x; };
    layout(binding = 0) uniform U {
       uint count; vec2 scale; Item items[2]; mat2 turn; uvec4 words[2];
    };
    layout(push_constant) uniform P { float gain; int mode; };
    layout(binding = 1) buffer O { uint out_[12]; };
    #define BITS floatBitsToUint
    void main() {
       out_ = uint[](count, items[1].n, words[1].x, words[1].y, mode,
          BITS(scale.y), BITS(items[0].x), BITS(items[1].x), BITS(turn[1][1]), BITS(gain),
          BITS(uintBitsToFloat(words[1].z) / 2), BITS(uintBitsToFloat(words[0]).w / 2));
    }"""


def test_random_constants_are_small_integers_or_fractions(folder):
    shader = glsl(folder, "comp", CONSTANTS)
    run_shader(folder, shader, "--fill random -o out")
    assert max(load(folder, "out", "I")[:5]) in range(1, 16)
    assert all(1e-6 < x < 1 for x in load(folder, "out", "f")[5:12])


@cases(["buffers", "heap", "textures"])
def test_the_validation_layer_accepts_what_fill_makes_up(folder, name):
    env = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", **layer_log(folder)}
    run_shader(folder, HLSL / f"{name}.dxil", "--fill random", env=env)
    said = re.findall(r"VUID-[\w-]+", (folder / "log").read_text())
    assert not [rule for rule in said if not re.search(NOT_RESOURCES, rule)]


# An old layer does not know all of the device's extensions, nor the SPIR-V that they allow.
NOT_RESOURCES = "DeviceCreateInfo|PhysicalDevice|ShaderModuleCreateInfo"


def layer_log(folder):
    settings = ["debug_action = VK_DBG_LAYER_ACTION_LOG_MSG", f"log_filename = {folder}/log"]
    (folder / "vk_layer_settings.txt").write_text(
        "".join(f"khronos_validation.{s}\n" for s in settings)
    )
    return {"VK_LAYER_SETTINGS_PATH": str(folder / "vk_layer_settings.txt")}


@cases(
    [
        ("textures", "", "no --texture is given for t1 and t2"),
        ("heap", "", "no --sampler is given for heap[3]"),
        ("heap", "--fill zeros -o heap=out", "one element"),
        ("heap", "--fill zeros -o heap[99]=out", "only if it is given"),
        ("heap", "--fill zeros --buffer heap[x]=five", "an index is a number"),
        ("heap", "--fill zeros --buffer heap[0]=five", "not whole texels of R32_SINT"),
        ("buffers", "--fill zeros --buffer t5,space1000[3]=five", "the last is t5, space1000[2]"),
        ("textures", "--fill zeros --texture t2=4x4:five", "5 bytes, and the texture takes 256"),
        ("textures", "--fill zeros --texture t2=4:zeros", "2D texture"),
        ("textures", "--fill zeros --texture t2=4x4,layers=2:zeros", "no array"),
        ("textures", "--fill zeros --texture t2=4x4,levels=4:zeros", "too small"),
        ("textures", "--fill zeros --texture t2=4x4,samples=4:zeros", "one sample"),
        ("textures", "--fill zeros --texture t2=4x4,R8_UINT:zeros", "not R8_UINT"),
        ("textures", "--fill zeros --texture t2=65536x65536:zeros", "4 GiB"),
        ("textures", "--fill zeros --texture t1=65536:zeros", "at most"),
        ("textures", "--fill zeros --texture t5=4x2:zeros", "cube"),
        ("textures", "--fill zeros --texture u8=4x4x4,BC1_UNORM:zeros", "BC1_UNORM"),
        ("textures", "--fill zeros --texture t2=five", "not DDS"),
        ("textures", "--fill zeros --sampler s2=linear", "comparison"),
        ("textures", "--fill zeros --buffer u0=R8_UINT:five", "takes no format"),
        ("queries", "--fill zeros --scene t0=five", "triangles"),
        ("root", f"--fill zeros --root-signature {HLSL}/root.dxil", "root descriptor"),
    ]
)
def test_what_does_not_suit_the_shader(folder, name, line, cause):
    save(folder, five=bytes(5))
    assert_refused(run_shader(folder, HLSL / f"{name}.dxil", line, status=1), cause)
    assert not list(folder.glob("out*"))


@cases(
    [
        ("--texture 4x4:zeros", "a name"),
        ("--texture t2=zeros", "a size"),
        ("--texture t2=4x0:zeros", "side"),
        ("--texture t2=4x4,RGBA:zeros", "RGBA"),
        ("--texture t2=4x4,mips=2:zeros", "levels"),
        ("--texture t2=4x4,samples=3:zeros", "power of two"),
        ("--buffer t2=R32_FLAOT:zeros:4", "no format"),
        ("--sampler s0=cubic", "linear"),
        ("--sampler s0=wrap,clamp", "one address mode"),
        ("--fill ones", "zeros or random"),
    ]
)
def test_a_wrong_option(folder, line, cause):
    assert cause in run_shader(folder, HLSL / "textures.dxil", line, status=2).stderr


def test_ab_times_shaders_with_any_resources(folder):
    shaders = [HLSL / "textures.dxil", EXAMPLES / "blur.dxil", HLSL / "offsets.dxil"]
    saved = ab(*shaders, "-s", "levels,mesa", "--cpu", "--fill", "random", "--repeat", 2)
    results = [result for item in saved["items"] for result in item["results"]]
    assert len(results) == 6 and all(result["GPUTime"] > 0 for result in results)


def test_ab_compares_textures(folder):
    """`dispatch` keeps no convergence, so its ballots are wrong."""
    text = """#version 450
        #extension GL_KHR_shader_subgroup_ballot : require
        layout(local_size_x = 8) in;
        layout(binding = 0, r32ui) uniform uimage1D seen;
        void main() {
           int lane = int(gl_LocalInvocationIndex);
           for (int i = 0; i < lane; i++)
              imageAtomicAdd(seen, lane + 8, 1);
           imageStore(seen, lane, subgroupBallot(true));
        }"""
    command = ["glslangValidator", "--stdin", "--target-env", "vulkan1.2", "-S", "comp"]
    run(*command, input=text, cwd=folder)
    line = "ab comp.spv -s levels,dispatch --cpu --texture seen=16:zeros"
    result = leapfrog(*line.split(), cwd=folder, status=1)
    assert "with dispatch, texture 0.0 differs at byte 0 from that of levels\n" in result.stderr


def test_ab_says_when_a_shader_disagrees_with_itself(folder):
    text = """#extension GL_ARB_shader_clock : require
        layout(binding = 0) buffer B { uvec2 now; };
        void main() { now = clock2x32ARB(); }"""
    module = glsl(folder, "comp", text)
    result = leapfrog("ab", module, "-s", "levels,source", "--cpu", "--fill", "zeros", status=1)
    assert "which itself varies from run to run" in result.stderr
