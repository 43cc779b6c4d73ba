// dxc -T cs_6_5
// dxc array: -T cs_6_5 -DARRAY
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float4> results : register(u0);

#define DESCRIBE(q, Which, at) \
    results[at] = float4(q.Which##InstanceID(), q.Which##InstanceIndex(), q.Which##GeometryIndex(), q.Which##PrimitiveIndex()); \
    results[at + 1] = float4(q.Which##ObjectRayOrigin().xz, q.Which##ObjectRayDirection().z, q.Which##InstanceContributionToHitGroupIndex()); \
    results[at + 2] = float4(q.Which##ObjectToWorld3x4()[0][3], q.Which##ObjectToWorld3x4()[2][3], q.Which##WorldToObject3x4()[0][0], 0)

// Lane 0 takes the second geometry, lane 1 takes the box, and lane 2 gives up at the box.
[numthreads(3, 1, 1)]
void main(uint lane : SV_GroupIndex) {
#ifdef ARRAY
    RayQuery<RAY_FLAG_CULL_OPAQUE> queries[2];
#define q queries[lane % 2]
#else
    RayQuery<RAY_FLAG_CULL_OPAQUE> q;
#endif
    RayDesc ray = {lane ? float3(11, 0.5, -1) : float3(1, 2, -1), 0.25, float3(0, 0, 1), 50};
    uint at = lane * 10;
    q.TraceRayInline(scene, RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 0xff, ray);

    while (q.Proceed()) {
        if (q.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE) {
            DESCRIBE(q, Candidate, at);
            results[at + 3] = q.CandidateProceduralPrimitiveNonOpaque();
            if (lane == 1)
                q.CommitProceduralPrimitiveHit(1.5);
            else
                q.Abort();
        } else if (q.CandidateGeometryIndex() == 1) {
            DESCRIBE(q, Candidate, at);
            results[at + 3] = float4(q.CandidateTriangleRayT(), q.CandidateTriangleBarycentrics(), q.CandidateTriangleFrontFace());
            q.CommitNonOpaqueTriangleHit();
        }
    }

    results[at + 4] = float4(q.CommittedStatus(), q.RayFlags(), q.RayTMin(), q.WorldRayOrigin().x + q.WorldRayDirection().z);
    if (q.CommittedStatus() != COMMITTED_NOTHING) {
        DESCRIBE(q, Committed, at + 5);
        results[at + 8] = q.CommittedRayT();
    }
    if (q.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
        results[at + 9] = float4(q.CommittedTriangleBarycentrics(), q.CommittedTriangleFrontFace(), 0);
}
