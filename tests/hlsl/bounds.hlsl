// dxc -T cs_6_0
StructuredBuffer<uint> indices : register(t0);
RWStructuredBuffer<uint4> items : register(u0);

[numthreads(6, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    items[indices[id]] = 7;
}
