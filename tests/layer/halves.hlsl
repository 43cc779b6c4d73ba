// dxc -T cs_6_4 -enable-16bit-types
StructuredBuffer<float> numbers : register(t0);
RWStructuredBuffer<float2> results : register(u0);

// Each of the two products alone is too small to change the sum.
[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float16_t2 ones = float16_t(numbers[4]);
    precise float sum = dot2add(ones, ones, numbers[5]);
    results[lane] = float2(float16_t(numbers[lane]), sum);
}
