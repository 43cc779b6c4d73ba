// dxc return: -T cs_6_0 -E by_return
// dxc branches: -T cs_6_0 -E branches
// dxc election: -T cs_6_0 -E election
// dxc break: -T cs_6_0 -E by_break
// dxc uniform: -T cs_6_0 -E all_together
// dxc vertex: -T vs_6_0 -E vertex
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> results : register(u0);
groupshared uint shared_sums[16];

// DXC deletes a loop that gives nothing, so this one counts its rounds.
uint sum_of_peers(uint key, uint value, bool has_branch) {
    for (uint round = 0;; round++) {
        if (WaveReadLaneFirst(key) == key) {
            uint sum = WaveActiveSum(value);
            [branch] if (has_branch && value % 2)
                sum += 1000 * WaveActiveCountBits(true);
            return sum + 10000 * round;
        }
    }
}

// What follows the barrier is for all lanes again.
[numthreads(16, 1, 1)]
void by_return(uint lane : SV_GroupIndex) {
    uint x = given[lane];
    shared_sums[lane] = sum_of_peers(x % 3, x, false);
    GroupMemoryBarrierWithGroupSync();
    results[lane] = shared_sums[lane] + 1000 * WaveActiveCountBits(true);
}

[numthreads(16, 1, 1)]
void branches(uint lane : SV_GroupIndex) { results[lane] = sum_of_peers(given[lane] % 3, given[lane], true); }

// The first lane of each round loads for the others.
uint share(uint key) {
    for (;;) {
        uint first = WaveReadLaneFirst(key), loaded = 0;
        if (first == key) {
            [branch] if (WaveIsFirstLane())
                loaded = given[first + 11];
            return WaveReadLaneFirst(loaded) + 100 * WavePrefixCountBits(true);
        }
    }
}

[numthreads(16, 1, 1)]
void election(uint lane : SV_GroupIndex) { results[lane] = share(given[lane] % 3); }

[numthreads(16, 1, 1)]
void by_break(uint lane : SV_GroupIndex) {
    uint x = given[lane];
    for (;;) {
        if (WaveReadLaneFirst(x % 3) == x % 3) {
            results[lane] = WaveActiveSum(x);
            break;
        }
    }
}

[numthreads(16, 1, 1)]
void all_together(uint lane : SV_GroupIndex) {
    uint x = given[lane];
    while (WaveActiveAnyTrue(x > 3))
        x /= 2;
    results[lane] = WaveActiveSum(x);
}

float4 vertex(uint id : SV_VertexID) : SV_Position { return sum_of_peers(id % 3, id, false); }
