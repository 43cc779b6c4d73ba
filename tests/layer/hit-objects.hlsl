// dxc -T lib_6_9
// dxc loop: -T lib_6_9 -DLOOP
// dxc query: -T lib_6_9 -DQUERY
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float> results : register(u0);

struct [raypayload] Payload { float value : read(caller, closesthit, miss) : write(caller, closesthit, miss); };

[shader("raygeneration")]
void Start() {
    uint lane = DispatchRaysIndex().x;
    RayDesc ray = {float3(1, 2, -1), 0.25, float3(0, 0, 1), 50};
    Payload payload = {0};
    dx::HitObject hit = dx::HitObject::MakeNop();

#if defined(LOOP)
    for (uint i = 0; i < lane; i++) {
        dx::HitObject next = dx::HitObject::TraceRay(scene, 0, 0xff, i, 0, 0, ray, payload);
        results[i] = hit.GetRayTCurrent();
        hit = next;
    }
#elif defined(QUERY)
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 0xff, ray);
    query.Proceed();
    hit = dx::HitObject::FromRayQuery(query);
#else
    if (lane == 1)
        hit = dx::HitObject::MakeMiss(0, 1, ray);
    else if (lane > 1)
        hit = dx::HitObject::TraceRay(scene, 0, 0xff, 0, 0, 1, ray, payload);
    if (hit.IsMiss())
        hit.SetShaderTableIndex(0);
#endif
    dx::MaybeReorderThread(hit, lane, 2);
    dx::HitObject::Invoke(hit, payload);

    BuiltInTriangleIntersectionAttributes attributes;
    hit.GetAttributes(attributes);
    results[lane] = payload.value + attributes.barycentrics.y + hit.IsHit() + hit.IsNop() + hit.GetRayFlags() +
        hit.GetRayTMin() + hit.GetRayTCurrent() + hit.GetWorldRayOrigin().x + hit.GetWorldRayDirection().y +
        hit.GetObjectRayOrigin().z + hit.GetObjectRayDirection().x + hit.GetObjectToWorld3x4()[1][1] +
        hit.GetWorldToObject3x4()[2][3] + hit.GetGeometryIndex() + hit.GetInstanceIndex() + hit.GetInstanceID() +
        hit.GetPrimitiveIndex() + hit.GetHitKind() + hit.GetShaderTableIndex() + hit.LoadLocalRootTableConstant(8);
}
