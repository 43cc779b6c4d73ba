// dxc -T cs_6_6
// A float is clamped to the integer's range, and NaN gives 0.
RWByteAddressBuffer data : register(u0);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { data.Store(0, int(asfloat(i))); }
