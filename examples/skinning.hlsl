// dxc -T vs_6_0
// Skinning that stops at the first bone with no weight.

cbuffer Camera : register(b0) { float4x4 view_projection; };
StructuredBuffer<float3x4> bones : register(t0);

struct Output { float4 position : SV_Position; float3 normal : NORMAL; };

Output main(float3 position : POSITION, float3 normal : NORMAL, uint4 indices : BONES, float4 weights : WEIGHTS) {
    float3x4 skin = 0;
    for (uint i = 0; i < 4 && weights[i] > 0; i++)
        skin += weights[i] * bones[indices[i]];

    Output output;
    output.position = mul(view_projection, float4(mul(skin, float4(position, 1)), 1));
    output.normal = normalize(mul((float3x3)skin, normal));
    return output;
}
