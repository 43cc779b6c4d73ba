// dxc -T cs_6_0
// Where D3D defines what Vulkan leaves open.
StructuredBuffer<float> numbers : register(t0);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(16, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float a = numbers[id], two = numbers[16];
    precise float unfused = mad(numbers[17], numbers[17], -numbers[18]);
    uint all[] = {
        uint(a), int(a), asuint(min(a, two)), asuint(max(two, a)), asuint(saturate(a)),
        isnan(a), isinf(a), isfinite(a), a < two, a != two, asuint(unfused),
    };
    [unroll] for (uint i = 0; i < 11; i++)
        results[id * 11 + i] = all[i];
}
