// dxc -T cs_6_0
// dxc 6.6: -T cs_6_6
// dxc debug: -T cs_6_2 -Zi -Qembed_debug
// dxc unoptimized: -T cs_6_0 -Od
struct Item { uint key; float2 place; };

cbuffer Constants : register(b0) { uint4 table[4]; float scale; double wide; };
StructuredBuffer<Item> items : register(t0);
RWByteAddressBuffer words : register(u0);
ByteAddressBuffer bytes : register(t1);
RWStructuredBuffer<uint> queue : register(u1);
Buffer<float4> texels : register(t2);
RWBuffer<int> totals : register(u2);
StructuredBuffer<uint> pages[3] : register(t5, space1000);

[numthreads(16, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint num_items, stride, num_bytes, num_texels, old;
    items.GetDimensions(num_items, stride);
    bytes.GetDimensions(num_bytes);
    texels.GetDimensions(num_texels);

    uint2 pair = bytes.Load2(4 * id);
    words.Store4(32 * id, uint4(table[id / 4][id % 4], items[id].key, items[id].place.y * scale, pair.x + pair.y));
    words.Store3(32 * id + 16, uint3(texels[id].z, pages[NonUniformResourceIndex(id % 3)][id], wide * id));
    words.Store(32 * id + 28, num_items * 1000000 + num_bytes * 1000 + num_texels);

    words.InterlockedAdd(512, id);
    words.InterlockedOr(516, 1u << id);
    words.InterlockedXor(520, id * 3);
    words.InterlockedAnd(524, ~(2u << id));
    words.InterlockedMax(528, id * 0x10000000);
    words.InterlockedMin(532, id + 7);
    words.InterlockedCompareExchange(536 + 4 * id, id % 2, 77, old);
    words.InterlockedExchange(600 + 4 * id, old + 5, old);
    InterlockedMin(totals[0], 3 - int(id));
    InterlockedMax(totals[1], int(id) - 20);
    totals[2 + id] = -int(old);
    if (id % 2)
        queue[queue.IncrementCounter()] = id;
}
