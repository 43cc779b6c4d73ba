// dxc -T cs_6_6
// An index that differs between lanes marks the pointer too.
[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
    RWByteAddressBuffer data = ResourceDescriptorHeap[NonUniformResourceIndex(i)];
    data.Store(0, 1);
}
