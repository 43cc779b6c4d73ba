// dxc -T cs_6_9 -enable-16bit-types
typedef vector<uint, 7> uint7;
typedef vector<float, 7> float7;
struct Row { uint mark; vector<uint16_t, 6> halves; vector<uint64_t, 5> wide; };

RWByteAddressBuffer numbers : register(u0);
RWByteAddressBuffer results : register(u1);
RWStructuredBuffer<Row> rows : register(u2);
groupshared uint7 shared_rows[4];

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint7 a = numbers.Load<uint7>(4 * lane), b = numbers.Load<uint7>(4 * lane + 20);
    uint at = 256 * lane;

    uint7 sum = 0;
    for (uint i = 0; i <= lane; i++)
        sum += select(a > 3, a * b, b >> 1);
    shared_rows[lane] = sum;
    GroupMemoryBarrierWithGroupSync();

    results.Store(at, shared_rows[3 - lane]);
    results.Store(at + 28, max(a, 5) + countbits(b));
    results.Store(at + 56, uint7(floor(sqrt(float7(b)) * 10)));
    results.Store(at + 84, WaveActiveSum(a));
    results.Store(at + 112, uint7(isnan(sqrt(float7(a) - 2))));
    results.Store4(at + 140, uint4(dot(float7(a), float7(b)), all(a), any(a > 8), a[numbers.Load(4 * lane + 8)]));
    results.Store(at + 156, WaveMatch(a / 9).x);

    rows[lane].halves = rows[lane].halves * 3 + uint16_t(lane);
    rows[lane].wide += 0x1ffffffffull;
}
