// dxc -T cs_6_0
// dxc index: -T ps_6_0 -E Indexed
// dxc streams: -T gs_6_0 -E Streams
StructuredBuffer<float> numbers : register(t0);
RWStructuredBuffer<float4> results : register(u0);
cbuffer Short : register(b0) { float4 rows[2]; };
groupshared float passed[4];

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float x = numbers[lane];
    float3 direction = normalize(float3(numbers[4], numbers[4], abs(x)));
    passed[lane] = x;
    results[lane] = float4(exp2(log2(x)), sqrt(8 - 8 * direction.z), rows[lane].x, passed[lane ^ 1]);
}

struct Material { float4 colour; };
ConstantBuffer<Material> materials[] : register(b1);

float4 Indexed(nointerpolation uint which : WHICH) : SV_Target {
    return materials[which + 1].colour + materials[uint(rows[0].x)].colour;
}

struct Corner { float4 position : SV_Position; };
struct Other { float4 value : VALUE; };

[maxvertexcount(2)]
void Streams(point Corner given[1], inout PointStream<Other> first, inout PointStream<Corner> second) {
    Other other = {given[0].position};
    first.Append(other);
    second.Append(given[0]);
}
