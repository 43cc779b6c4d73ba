// dxc -T cs_6_0
// dxc 1.0: -T rootsig_1_0 -E LAYOUT
// dxc short: -T rootsig_1_1 -E SHORT
#define SHORT "RootConstants(num32BitConstants=6, b0)"
#define LAYOUT SHORT ", CBV(b1), DescriptorTable(SRV(t1, numDescriptors=2), UAV(u1, offset=0)), " \
    "SRV(t0), UAV(u0), DescriptorTable(SRV(t3)), StaticSampler(s0), SRV(t0, space=1, visibility=SHADER_VISIBILITY_PIXEL)"

cbuffer Inline : register(b0) { uint4 first; uint2 second; };
cbuffer Addressed : register(b1) { uint4 rows[4]; };
StructuredBuffer<uint2> pairs : register(t0);
ByteAddressBuffer page : register(t2);
Texture2D<float4> plane : register(t3);
RWByteAddressBuffer results : register(u0);
RWStructuredBuffer<uint> marks : register(u1);
SamplerState nearest : register(s0);

[RootSignature(LAYOUT)]
[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    results.Store4(16 * lane, uint4(first.w + second.y, rows[lane].z, pairs[lane].y, page.Load(4 * lane)));
    results.InterlockedAdd(64, plane.SampleLevel(nearest, 0.375, 0).y);
    marks[lane] = lane + 1;
}
