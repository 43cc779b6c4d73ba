// dxc -T cs_6_6
// Division by zero gives all ones.
RWByteAddressBuffer data : register(u0);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { data.Store(0, 100 / i); }
