// dxc -T cs_6_0
StructuredBuffer<float2> pairs : register(t0);
RWStructuredBuffer<float> results : register(u0);

[numthreads(16, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float a = pairs[id].x, b = pairs[id].y;
    uint low, high;
    asuint(fma(double(a), double(b), 0.125), low, high);
    float all[] = {
        a + b, a - b, a * b, a / b, a % b, mad(a, b, a), abs(a), frac(a), saturate(a),
        sin(a), cos(a), tan(a / 4), asin(a / 4), acos(a / 4), atan(a), sinh(a), cosh(a), tanh(a),
        exp2(a), log2(b), sqrt(b), rsqrt(b), round(a), floor(a), ceil(a), trunc(a),
        dot(float2(a, b), float2(b, 2)), dot(float3(a, b, 1), float3(b, 2, a)),
        dot(float4(a, b, 1, a), float4(b, 2, a, a)),
        f16tof32(f32tof16(a)), float(asdouble(low, high)), float(int(id) - 8), float(id),
    };
    [unroll] for (uint i = 0; i < 33; i++)
        results[id * 33 + i] = all[i];
}
