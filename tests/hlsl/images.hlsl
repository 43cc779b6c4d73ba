// dxc -T cs_6_8 -enable-16bit-types
RWStructuredBuffer<float> results : register(u0);
Texture2D<float> depths : register(t1);
SamplerComparisonState less : register(s1);
SamplerState nearest : register(s2);
Texture2D<uint> words : register(t3);
Texture2D<uint64_t> pairs : register(t4);
RWTexture2DMS<float> samples : register(u5);
Texture2DMS<float> pattern : register(t6);
RWTexture2D<uint64_t> wide : register(u7);
RWTexture2D<float> reals : register(u8);
Texture2D<float> missing : register(t9);
groupshared uint64_t total;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint at = lane * 13, status;
    float2 uv = float2(lane * 0.25 + 0.125, 0.125);

    results[at++] = depths.SampleCmpLevel(less, uv, 0.9, 1);
    results[at++] = depths.SampleCmpGrad(less, uv, 0.1, float2(0.25, 0), float2(0, 0.25));
    results[at++] = depths.SampleCmpBias(less, uv, 0.9, 4);
    results[at++] = depths.SampleCmp(less, float2(0.125 + lane % 2 * 0.25, 0.125), 0.03);
    results[at++] = dot(depths.GatherCmp(less, float2(0.25, 0.25), lane * 0.1 - 0.05), float4(1, 2, 4, 8));
    results[at++] = words.GatherRaw(nearest, float2(0.5, 0.5))[lane];
    uint64_t raw = pairs.GatherRaw(nearest, float2(0.5, 0.5))[lane];
    results[at++] = uint(raw >> 32) * 100 + uint(raw);

    samples.sample[lane][uint2(1, 2)] = lane + 0.5;
    Barrier(results, GROUP_SCOPE);
    Barrier(UAV_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    results[at++] = samples.sample[3 - lane][uint2(1, 2)];
    float2 position = pattern.GetSamplePosition(lane + 1);
    results[at++] = position.x;
    results[at++] = position.y;

    total = 0;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    InterlockedAdd(total, 0xc0000000);
    InterlockedMax(wide[uint2(0, 0)], uint64_t(lane) << 40 | 7 - lane);
    Barrier(ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
    results[at++] = uint(total >> 32);

    float old;
    InterlockedExchange(reals[uint2(lane, 0)], 2.5, old);
    results[at++] = old;
    missing.SampleLevel(nearest, uv, 0, 0, status);
    results[at++] = CheckAccessFullyMapped(status);
}
