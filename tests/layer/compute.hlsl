// dxc views: -T cs_6_0 -E views
// dxc counters: -T cs_6_0 -E counters
// dxc minimum: -T cs_6_0 -E minimum
// dxc feedback: -T cs_6_5 -E feedback
// dxc ballot: -T cs_6_0 -E ballot
RWByteAddressBuffer results : register(u0);

Buffer<uint> typed : register(t0);
ByteAddressBuffer raw : register(t1);
RWStructuredBuffer<uint> words : register(u1);
RWBuffer<uint> texels : register(u2);

[numthreads(4, 1, 1)]
void views(uint lane : SV_GroupIndex) {
    uint sizes[4], stride, old;
    typed.GetDimensions(sizes[0]);
    raw.GetDimensions(sizes[1]);
    words.GetDimensions(sizes[2], stride);
    texels.GetDimensions(sizes[3]);

    InterlockedAdd(texels[lane], 100, old);
    results.Store4(32 * lane, uint4(typed[lane], raw.Load2(4 * lane), words[lane]));
    results.Store3(32 * lane + 16, uint3(sizes[lane], old, texels[lane]));
    words[lane] = 50 + lane;
    InterlockedAdd(words[lane], 10);
}

RWStructuredBuffer<uint> counted[2] : register(u3);

[numthreads(2, 1, 1)]
void counters(uint lane : SV_GroupIndex) {
    results.Store(8 * lane, counted[NonUniformResourceIndex(lane)].IncrementCounter());
}

static const min16float table[] = {0.5, -1024, 0.00001, 3};

// A half cannot hold 2049, or the square of 300.
[numthreads(4, 1, 1)]
void minimum(uint lane : SV_GroupIndex) {
    min16float x = min16float(asfloat(raw.Load(4 * lane)));
    results.Store2(8 * lane, asuint(float2(x * x + 1, table[lane])));
}

Texture2D<float4> plane : register(t2);
FeedbackTexture2D<SAMPLER_FEEDBACK_MIP_REGION_USED> map : register(u5);
SamplerState state : register(s0);

[numthreads(1, 1, 1)]
void feedback() {
    float4 given = asfloat(raw.Load4(0));
    if (given.w)
        map.WriteSamplerFeedbackGrad(plane, state, given.xy, float2(given.w, 0), 0);
    else
        map.WriteSamplerFeedbackLevel(plane, state, given.xy, given.z);
}

[numthreads(64, 1, 1)]
void ballot(uint lane : SV_GroupIndex) { results.Store(4 * lane, WaveActiveBallot(lane % 2).x); }
