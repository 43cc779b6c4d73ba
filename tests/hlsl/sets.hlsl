// dxc -T cs_6_7
StructuredBuffer<int> numbers : register(t0);
RWStructuredBuffer<int> results : register(u0);

[numthreads(32, 1, 1)] [WaveSize(8)]
void main(uint lane : SV_GroupIndex) {
    int x = numbers[lane];
    uint at = lane * 11;
    results[at++] = QuadAny(x > 5);
    results[at++] = QuadAll(x > 1);
    if (lane % 5 == 0)
        return;

    uint4 set = WaveMatch(x % 3);
    results[at++] = set.x;
    results[at++] = WaveMatch(x > 4 ? asfloat(x * 0 + numbers[32]) : x % 2).x;
    results[at++] = WaveMultiPrefixSum(x, set);
    results[at++] = WaveMultiPrefixProduct(x + 0.0, set);
    results[at++] = WaveMultiPrefixBitAnd(x, set);
    results[at++] = WaveMultiPrefixBitOr(x, set);
    results[at++] = WaveMultiPrefixBitXor(x, set);
    results[at++] = WaveMultiPrefixCountBits(x > 2, set);
    // A mask may name lanes that are not active.
    results[at++] = WaveMultiPrefixSum(x, uint4(lane % 2 ? 0xaa : 0x55, 0, 0, 0));
}
