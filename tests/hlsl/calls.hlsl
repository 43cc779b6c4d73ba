// dxc -T cs_6_6 -enable-16bit-types
// dxc library: -T lib_6_3 -enable-16bit-types
RWStructuredBuffer<int> results : register(u0);
groupshared int cells[8];

struct Mixed { int16_t small; int64_t large; int middle; int16_t3 others; };

[noinline] int collatz(int n, out int peak) {
    peak = n;
    [loop] for (int steps = 0; steps < 100; steps++) {
        if (n == 1)
            return steps;
        n = n % 2 ? 3 * n + 1 : n / 2;
        peak = max(peak, n);
    }
    return -1;
}

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
#define CALLED [noinline] export
#else
#define CALLED
#endif

CALLED int3 rotate(int3 v, int by) {
    [loop] for (int i = 0; i < by; i++)
        v = v.yzx + int3(1, 0, 0);
    return v;
}

CALLED void advance(inout Mixed m, int lane) {
    m.small += int16_t(lane);
    m.large <<= lane;
    m.others[lane % 3] = 9;
}

[shader("compute")] [numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    int peak, other, at = lane * 7;
    results[at++] = collatz(lane + 1, peak) + collatz(7, other);
    results[at++] = peak;
    results[at++] = dot(rotate(int3(1, 2, 3), lane), int3(100, 10, 1));

    Mixed m = {-3, 0x80000000, 5, 1, 2, 3};
    advance(m, lane);
    results[at++] = m.small * m.middle;
    results[at++] = m.large >> 32;
    results[at++] = m.others.x * 100 + m.others.y * 10 + m.others.z;

    cells[lane] = lane * lane;
    GroupMemoryBarrierWithGroupSync();
    results[at++] = lane % 2 ? cells[2] : cells[7 - lane];
}
