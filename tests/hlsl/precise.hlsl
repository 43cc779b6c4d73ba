// dxc -T cs_6_0
// dxc vertex: -T vs_6_0 -E vertex
StructuredBuffer<float> numbers : register(t0);
RWStructuredBuffer<float3> results : register(u0);

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float x = numbers[id];
    precise float3 kept = float3(x * 0, x - x, x + 0);
    results[id] = kept;
}

float4 vertex(float4 position : POSITION) : SV_Position {
    precise float4 moved = position * 3 + 1;
    return moved;
}
