// dxc amd: -T cs_6_0 -E amd
// dxc amd-6.6: -T cs_6_6 -E amd
// dxc amd-unoptimized: -T cs_6_0 -E amd -Od
// dxc nvidia: -T cs_6_0 -E nvidia
// dxc nvidia-6.6: -T cs_6_6 -E nvidia
// dxc nvidia-unoptimized: -T cs_6_0 -E nvidia -Od
// dxc disguised: -T cs_6_0 -E nvidia -DPADDING=uint
#include "vendors.hlsli"

StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> results : register(u0);

// Lane 2 of each wave sits out.
[numthreads(16, 1, 1)]
void amd(uint lane : SV_GroupIndex) {
    uint x = given[lane];
    if (lane % 8 == 2)
        return;

    uint row[] = {
        ags(1, x), ags(2 | 5 << 8, x), ags(3), ags(0x19), ags(0x1d, x, 7 - lane % 2),
        ags(4 | 0x041f << 8, x), ags(4 | 0x003c << 8, x), ags(4 | 0x8039 << 8, x),
        ags(5, x % 2), ags(5 | 1 << 24, x % 2), ags(6, 0x55, 0),
        ags(0x12 | 3 << 8, x), ags(0x12 | 8 << 8, 4 - x), uint(asfloat(ags(0x12 | 1 << 8, asuint(float(x))))),
        ags(0x13 | 0x103 << 8, x), ags(0x13 | 0x20f << 8, x),
    };
    [unroll] for (uint i = 0; i < 16; i++)
        results[16 * lane + i] = row[i];
}

[numthreads(16, 1, 1)]
void nvidia(uint lane : SV_GroupIndex) {
    uint x = given[lane], width_4 = 28 << 8 | 31, either;
    [branch] if (lane < 8)
        either = nvapi(7, x % 2);
    else
        either = nvapi(6, x % 2);

    uint at = channel.IncrementCounter();
    channel[at].sources[0].xy = uint2(x % 2, x / 8);
    channel[at].sources[1].x = 2;
    channel[at].opcode = 21;
    uint alike = channel.IncrementCounter();

    uint row[] = {
        nvapi(1, x, 5, 31), nvapi(1, x, 5, width_4), nvapi(2, x, 1, 28 << 8), nvapi(3, x, 2, width_4), nvapi(4, x, 3, 31),
        nvapi(5, x < 8), nvapi(6, x == 3), nvapi(7, x % 3), nvapi(8, 0), nvapi(19, 4), either, alike,
        nvapi(33, x, lane % 8, 3), channel.IncrementCounter(),
    };
    [unroll] for (uint i = 0; i < 14; i++)
        results[14 * lane + i] = row[i];
}
