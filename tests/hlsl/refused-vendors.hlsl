// dxc median: -T cs_6_0 -DCALL=ags(9,1,2)
// dxc unknown: -T cs_6_0 -DCALL=ags(0xf0)
// dxc computed: -T cs_6_0 -DCALL=ags(lane)
// dxc load: -T cs_6_0 -DCALL=ags_channel.Load(0)
// dxc atomic: -T cs_6_0 -DCALL=nvapi(13,lane)
// dxc timer: -T cs_6_0 -DCALL=nvapi(19,9)
#include "vendors.hlsli"

RWStructuredBuffer<uint> results : register(u0);

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) { results[lane] = CALL; }
