// dxc -T cs_6_7
Texture2D<float4> plane : register(t0);
RWStructuredBuffer<float> results : register(u0);
SamplerState nearest : register(s0);

// Only an offset's low four bits count.
[numthreads(4, 1, 1)]
void main(int lane : SV_GroupIndex) {
    results[lane] = plane.SampleLevel(nearest, 0.375, 0, int2(lane + 15, 1 - lane)).x;
}
