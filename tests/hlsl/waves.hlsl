// dxc -T cs_6_0
StructuredBuffer<int> numbers : register(t0);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    int x = numbers[id];
    uint at = id * 25;
    results[at] = WaveGetLaneCount();
    results[at + 1] = QuadReadAcrossX(x) + 10 * QuadReadAcrossY(x) + 100 * QuadReadAcrossDiagonal(x);
    results[at + 2] = QuadReadLaneAt(x, 2) + 10 * QuadReadLaneAt(x, (id + 1) % 4);
    results[at + 3] = WaveReadLaneAt(x, WaveGetLaneIndex() ^ 3);
    if (id % 3 == 0)
        return;

    uint all[] = {
        WaveGetLaneIndex(), WaveIsFirstLane(), WaveActiveAnyTrue(x > 3), WaveActiveAllTrue(x > -4),
        WaveActiveAllEqual(x / 5), WaveActiveBallot(x > 0).x, WaveReadLaneFirst(x),
        WaveActiveSum(x), WaveActiveProduct(x | 1), WaveActiveMin(x), WaveActiveMax(x),
        WaveActiveMin(uint(x)), WaveActiveMax(uint(x)), int(WaveActiveMax(x * 0.5) * 2),
        WaveActiveBitAnd(uint(x)), WaveActiveBitOr(uint(x)), WaveActiveBitXor(uint(x)),
        WavePrefixSum(x), WavePrefixProduct(x | 1), WaveActiveCountBits(x < 0), WavePrefixCountBits(x < 0),
    };
    [unroll] for (uint i = 0; i < 21; i++)
        results[at + 4 + i] = all[i];
}
