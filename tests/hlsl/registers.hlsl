// dxc high: -T cs_6_0 -E high
// dxc static: -T cs_6_0 -E unbounded
ByteAddressBuffer low : register(t2);
ByteAddressBuffer folds_onto_it : register(t4000002050);
ByteAddressBuffer highest : register(t4294967294);
RWStructuredBuffer<uint> results : register(u858993459);

[numthreads(1, 1, 1)]
void high() { results[0] = low.Load(0) + 10 * folds_onto_it.Load(0) + 100 * highest.Load(0); }

Texture2D<float4> plane : register(t0);
SamplerState samplers[] : register(s0, space1);
RWStructuredBuffer<float> texels : register(u0);

[RootSignature("DescriptorTable(SRV(t0), UAV(u0)), StaticSampler(s0, space = 1), StaticSampler(s1, space = 1)")]
[numthreads(2, 1, 1)]
void unbounded(uint lane : SV_GroupIndex) { texels[lane] = plane.SampleLevel(samplers[lane], 0.3, 0).x; }
