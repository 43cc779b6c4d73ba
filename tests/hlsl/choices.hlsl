// dxc -T cs_6_6
// dxc unoptimized: -T cs_6_6 -Od
// dxc library: -T lib_6_6
// dxc library-unoptimized: -T lib_6_6 -Od
// Resources from the heap, in variables of every kind.
RWStructuredBuffer<uint4> results : register(u0);

struct Pair { ByteAddressBuffer words; uint offset; };
static ByteAddressBuffer remembered;

ByteAddressBuffer page(uint i) { return ResourceDescriptorHeap[NonUniformResourceIndex(i)]; }

[shader("compute")] [numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    ByteAddressBuffer listed[3] = {page(3), page(1), page(lane % 4)};
    Pair pairs[2] = {{page(2), 4}, {page(0), 8}};

    ByteAddressBuffer sometimes;
    [branch] if (lane % 2)
        sometimes = page(lane / 2);
    remembered = page(0);

    uint sum = 0;
    [loop] for (uint i = 0; i < lane % 4; i++) {
        sum += remembered.Load(0);
        remembered = page(i + 1);
    }

    uint odd = 0;
    [branch] if (lane % 2)
        odd = sometimes.Load(12);
    results[lane] = uint4(listed[lane % 3].Load(0), pairs[lane % 2].words.Load(pairs[lane % 2].offset), sum, odd);
}
