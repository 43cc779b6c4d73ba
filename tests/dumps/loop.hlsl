// dxc -T cs_6_6
// Blocks, phis and the loop's hint stay as they are.
RWByteAddressBuffer data : register(u0);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { [loop] do data.Store(0, i); while (i *= 2); }
