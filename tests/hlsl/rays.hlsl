// dxc -T lib_6_5 -enable-16bit-types
// dxc 6.6: -T lib_6_6 -enable-16bit-types
// dxc local: -T rootsig_1_1 -E LOCAL
// dxc global: -T rootsig_1_1 -E GLOBAL
#define LOCAL "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants=1, b0), SRV(t1)"
#define GLOBAL "SRV(t0), UAV(u0), DescriptorTable(SRV(t2, numDescriptors=2))"

cbuffer Record : register(b0) { uint miss_value; };
RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<float4> results : register(u0);
StructuredBuffer<float> factors : register(t1);
ByteAddressBuffer pages[2] : register(t2);

struct Payload { float4 rows[5]; uint16_t visits; float16_t extra; };
struct Argument { float2 values; };
struct BoxAttributes { uint code; float depth; };

[shader("raygeneration")]
void Start() {
    uint lane = DispatchRaysIndex().x;
    RayDesc ray = {lane == 3 ? float3(11, 0.5, -1) : float3(lane == 4 ? -5 : 1, 2, -1), 0.25, float3(0, 0, 1), 50};
    Payload payload = (Payload)0;
    payload.extra = float16_t(lane);
    TraceRay(scene, lane == 2 ? RAY_FLAG_FORCE_OPAQUE : 0, 0xff, 0, 0, 1, ray, payload);

    for (uint i = 0; i < 5; i++)
        results[lane * 6 + i] = payload.rows[i];
    results[lane * 6 + 5] = float4(payload.visits, payload.extra, DispatchRaysDimensions().x, pages[lane % 2].Load(0));
}

void describe(inout Payload payload, float2 attributes) {
    payload.rows[0] = float4(RayTMin(), RayTCurrent(), attributes);
    payload.rows[1] = float4(InstanceID(), InstanceIndex(), GeometryIndex(), PrimitiveIndex());
    payload.rows[2] = float4(WorldRayOrigin().x, WorldRayDirection().z, ObjectRayOrigin().xz);
    payload.rows[3] = float4(ObjectToWorld3x4()[0][3], ObjectToWorld3x4()[2][3], WorldToObject3x4()[0][0], ObjectRayDirection().z);
    payload.rows[4] = float4(HitKind(), RayFlags(), 0, 0);
}

// Ray 0 passes through the first geometry. Ray 1 passes through the second, and stops at the first.
[shader("anyhit")]
void TriangleAny(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    if (GeometryIndex() == DispatchRaysIndex().x)
        IgnoreHit();
    payload.visits++;
    if (DispatchRaysIndex().x == 1)
        AcceptHitAndEndSearch();
}

[shader("closesthit")]
void TriangleClosest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { describe(payload, hit.barycentrics); }

[shader("intersection")]
void BoxIntersection() {
    BoxAttributes far = {1, 9}, near = {77, 1.5};
    ReportHit(100, 3, far);
    ReportHit(1.5, 4, near);
}

[shader("closesthit")]
void BoxClosest(inout Payload payload, BoxAttributes hit) {
    Argument argument = {hit.code, hit.depth};
    CallShader(0, argument);
    describe(payload, argument.values);
}

[shader("callable")]
void Scale(inout Argument argument) { argument.values = argument.values.yx * factors[1]; }

[shader("miss")]
void MissA(inout Payload payload) { payload.rows[0] = -1; }

[shader("miss")]
void MissB(inout Payload payload) {
    payload.rows[0] = float4(miss_value, RayTCurrent(), 0, 0);
    payload.extra *= 2;
}
