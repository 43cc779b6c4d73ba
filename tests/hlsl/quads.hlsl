// dxc square: -T cs_6_6 -DWIDTH=4 -DHEIGHT=4
// dxc row: -T cs_6_6 -DWIDTH=16 -DHEIGHT=1
// dxc odd: -T cs_6_6 -DWIDTH=4 -DHEIGHT=3 -Vd
Texture2D<float4> plane : register(t0);
RWStructuredBuffer<float4> results : register(u0);
SamplerState nearest : register(s0);

[numthreads(WIDTH, HEIGHT, 1)]
void main(uint2 thread : SV_GroupThreadID, uint lane : SV_GroupIndex) {
    float value = lane * lane;
    // Each step within a quad is two texels, so level 1 is sampled.
    float2 uv = (HEIGHT % 2 ? uint2(lane % 2, lane / 2 % 2) : thread % 2) * 0.5 + 0.25;
    results[2 * lane] = float4(ddx_fine(value), ddy_fine(value), QuadReadAcrossY(value), plane.Sample(nearest, uv).x);
    results[2 * lane + 1] = float4(ddx_coarse(uv.x), ddy_coarse(uv.y), 0, 0);
}
