// dxc -T cs_6_0
StructuredBuffer<uint2> pairs : register(t0);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint a = pairs[id].x, b = pairs[id].y;
    int sa = a, sb = b, divisor = sb == 0 || sb == -1 ? 3 : sb;
    uint64_t wide = uint64_t(a) << 32 | b;
    uint64_t product = wide * (wide + 1), reversed = reversebits(wide);
    uint all[] = {
        a + b, a - b, a * b, a / b, a % b, sa / divisor, sa % divisor,
        a << b, a >> b, sa >> sb, a & b, a | b, a ^ b,
        a < b, a >= b, sa < sb, sa >= sb, (a == b) != (a > 5),
        min(a, b), max(a, b), min(sa, sb), max(sa, sb), mad(a, b, a), mad(sa, sb, sb),
        countbits(a), reversebits(a), firstbitlow(a), firstbithigh(a), firstbithigh(sa),
        countbits(wide), firstbitlow(wide), firstbithigh(wide), firstbithigh(int64_t(wide)),
        uint(product >> 32), uint(reversed >> 32), uint(reversed), uint(int64_t(sa) * 3 >> 32),
    };
    [unroll] for (uint i = 0; i < 37; i++)
        results[id * 37 + i] = all[i];
}
