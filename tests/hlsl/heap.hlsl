// dxc -T cs_6_6
struct Constants { uint4 numbers; };

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    ConstantBuffer<Constants> constants = ResourceDescriptorHeap[1];
    Texture2D<float4> plane = ResourceDescriptorHeap[2];
    SamplerState nearest = SamplerDescriptorHeap[3];
    RWStructuredBuffer<uint4> results = ResourceDescriptorHeap[constants.numbers.x];
    ByteAddressBuffer page = ResourceDescriptorHeap[NonUniformResourceIndex(1 + lane % 2)];
    Buffer<int> texels = ResourceDescriptorHeap[0];
    RWTexture2D<uint> counts = ResourceDescriptorHeap[1];

    results[lane] = uint4(constants.numbers[lane], plane.SampleLevel(nearest, 0.375, 0).y, page.Load(4 * lane), texels[lane]);
    results.IncrementCounter();
    InterlockedAdd(counts[uint2(0, 0)], lane);
}
