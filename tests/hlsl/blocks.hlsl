// dxc vertex: -T vs_6_0 -E vertex
// dxc instanced: -T vs_6_0 -E vertex -DINSTANCED
// dxc start: -T vs_6_8 -E vertex -DSTART
// dxc crowded: -T vs_6_0 -E vertex -DCROWDED
// dxc hull: -T hs_6_0 -E hull
// dxc domain: -T ds_6_0 -E domain
// dxc geometry: -T gs_6_0 -E geometry
// dxc pixel: -T ps_6_0 -E pixel -DREADS
// dxc plain: -T ps_6_0 -E pixel
// dxc slope: -T ps_6_0 -E pixel -DREADS -DSLOPE
// dxc plain-slope: -T ps_6_0 -E pixel -DSLOPE
// dxc crowded-pixel: -T ps_6_0 -E pixel -DREADS -DCROWDED
// dxc compute: -T cs_6_0 -E compute
// Each instance paints 2x2 of 128x128 pixels with what it finds through every kind of root argument.
#define LAYOUT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), RootConstants(num32BitConstants=5, b0), CBV(b1), " \
    "DescriptorTable(SRV(t1, numDescriptors=2)), SRV(t0), UAV(u0)"

cbuffer Constants : register(b0) { uint2 cell; uint a, b, c; };
cbuffer Addressed : register(b1) { uint4 rows[4]; };
StructuredBuffer<uint> numbers : register(t0);
ByteAddressBuffer pages[2] : register(t1);
RWStructuredBuffer<uint> copy : register(u0);

struct Corner {
    float4 position : SV_Position;
    nointerpolation uint2 found : FOUND;
#ifdef CROWDED
    nointerpolation uint4 crowd[30] : CROWD;
#endif
};

[RootSignature(LAYOUT)]
Corner vertex(uint4 corner : CORNER,
#ifdef INSTANCED
              uint4 data : DATA,
#endif
#ifdef START
              uint start : SV_StartInstanceLocation,
#endif
              uint instance : SV_InstanceID) {
    Corner o;
    const uint2 at = cell + corner.xy + uint2(instance, corner.w);
    o.position = float4(at.x / 32.0 - 1, 1 - at.y / 32.0, 0, 1);
    o.found = uint2(a + rows[instance % 4].y + pages[1].Load(4) + corner.z, instance);
#ifdef INSTANCED
    o.found.y += data.x;
#endif
#ifdef START
    o.found.y += 256 * start;
#endif
#ifdef CROWDED
    [unroll] for (uint i = 0; i < 30; i++)
        o.crowd[i] = i + uint4(0, 1, 2, 3);
#endif
    return o;
}

struct Factors { float outer[3] : SV_TessFactor; float inner : SV_InsideTessFactor; };

Factors factors() {
    const Factors ones = { 1, 1, 1, 1 };
    return ones;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Corner hull(InputPatch<Corner, 3> patch, uint i : SV_OutputControlPointID) {
    Corner o = patch[i];
    o.found.x += b;
    return o;
}

[domain("tri")]
Corner domain(Factors unused, float3 at : SV_DomainLocation, OutputPatch<Corner, 3> patch) {
    Corner o = patch[0];
    o.position = at.x * patch[0].position + at.y * patch[1].position + at.z * patch[2].position;
    o.found.x += c;
    return o;
}

[maxvertexcount(3)]
void geometry(triangle Corner corners[3], inout TriangleStream<Corner> stream) {
    for (uint i = 0; i < 3; i++) {
        Corner o = corners[i];
        o.found.x += 2 * c;
        stream.Append(o);
    }
}

uint4 pixel(Corner i) : SV_Target {
    const uint2 at = uint2(i.position.xy) % 2;
    uint4 o = uint4(i.found, 1, 0);
#ifdef READS
    // The first read of a root argument dominates none of the others.
    [branch] if (at.y)
        o.z = b + rows[1].x;
    else
        o.z = c + numbers[at.x];
    o.w = pages[0].Load(8);
#endif
#ifdef SLOPE
    o.w += uint(ddx_fine(3 * i.position.x));
#endif
#ifdef CROWDED
    [unroll] for (uint k = 0; k < 30; k++)
        o.w += dot(i.crowd[k], uint4(1, 2, 3, 4));
#endif
    return o;
}

// Makes the arguments of indirect draws, so that the host never has them where they are read.
[RootSignature(LAYOUT)]
[numthreads(8, 1, 1)]
void compute(uint i : SV_DispatchThreadID) {
    copy[i] = numbers[i] ^ a;
}
