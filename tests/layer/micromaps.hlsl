// dxc -T cs_6_9
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float> results : register(u0);

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = {float3(1, 2, -1), 0.25, float3(0, 0, 1), 50};
    RayQuery<RAY_FLAG_FORCE_OPAQUE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, 0, 0xff, ray);
    while (query.Proceed()) {}
    results[0] = query.CommittedRayT();
}
