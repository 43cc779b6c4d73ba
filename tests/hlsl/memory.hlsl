// dxc -T cs_6_0
// dxc 6.6: -T cs_6_6
RWStructuredBuffer<uint> results : register(u0);

struct Cell { float weight; uint count; };

static const uint primes[2][4] = {{2, 3, 5, 7}, {11, 13, 17, 19}};
groupshared Cell cells[4][8];
groupshared uint histogram[4];
groupshared int lowest;

[numthreads(8, 4, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 local : SV_GroupThreadID, uint lane : SV_GroupIndex) {
    cells[local.y][local.x].weight = lane * 0.5;
    cells[local.y][local.x].count = id.x;
    if (lane < 4)
        histogram[lane] = 0;
    if (lane == 0)
        lowest = 100;
    GroupMemoryBarrierWithGroupSync();

    uint old;
    InterlockedAdd(histogram[lane % 3], lane);
    InterlockedMin(lowest, 5 - int(lane));
    InterlockedCompareExchange(histogram[3], 0, 9, old);
    GroupMemoryBarrierWithGroupSync();

    uint squares[6];
    [loop] for (uint i = 0; i < 6; i++)
        squares[i] = (i + lane) * (i + lane);

    uint at = (group.x * 32 + lane) * 6;
    Cell mirrored = cells[3 - local.y][7 - local.x];
    results[at] = mirrored.weight * 2;
    results[at + 1] = mirrored.count;
    results[at + 2] = histogram[lane % 4];
    results[at + 3] = lowest;
    results[at + 4] = primes[lane % 2][local.y];
    results[at + 5] = squares[lane % 6];
}
