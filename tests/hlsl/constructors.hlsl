// dxc -T lib_6_3 -validator-version 1.5
// An older validator's version says that the entry points may not call the constructors themselves.
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint> results : register(u0);
static uint steps[3] = {given[11] * 2, given[12] * 2, given[13] * 2};

[shader("raygeneration")]
void Launch() { uint lane = DispatchRaysIndex().x, x = given[lane]; results[lane] = steps[x % 3] + x; }
