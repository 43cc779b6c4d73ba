// dxc -T cs_6_0
// The tiled status of resources that are not sparse.
RWStructuredBuffer<uint2> results : register(u0);
Texture2D<float> plane : register(t1);
ByteAddressBuffer tiled : register(t2);

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint status;
    results[lane].x = plane.Load(int3(lane, 1, 0), 0, status) + 100 * CheckAccessFullyMapped(status);
    results[lane].y = tiled.Load2(4 * lane, status).y + 100 * CheckAccessFullyMapped(status);
}
