// dxc geometry: -T gs_6_0 -E geometry
// dxc heap: -T cs_6_6 -E heap
struct Point { float4 position : SV_Position; };

[maxvertexcount(1)]
void geometry(point Point points[1], inout PointStream<Point> stream) {
    stream.Append(points[0]);
}

#if __SHADER_TARGET_MINOR >= 6
[numthreads(1, 1, 1)]
void heap() {
    RWByteAddressBuffer buffer = ResourceDescriptorHeap[0];
    buffer.Store(0, 1);
}
#endif
