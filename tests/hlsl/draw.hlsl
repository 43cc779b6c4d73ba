// dxc vertex: -T vs_6_0 -E vertex
// dxc inputs: -T ps_6_0 -E inputs
// dxc sampling: -T ps_6_0 -E sampling
// dxc helpers: -T ps_6_6 -E helpers
struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float slope : TEXCOORD1;
    noperspective float ramp : RAMP;
    nointerpolation uint2 ids : IDS;
    nointerpolation int tag : TAG;
    float clip : SV_ClipDistance;
};

// One triangle covers the target. Its last row is clipped away.
Varyings vertex(float4 corner : CORNER, int tag : TAG, uint vertex_id : SV_VertexID, uint instance_id : SV_InstanceID) {
    Varyings v;
    v.position = float4(corner.xy * corner.w, 0, corner.w);
    v.uv = corner.xy * 0.5 + 0.5;
    v.slope = v.ramp = v.uv.x;
    v.ids = uint2(vertex_id, instance_id);
    v.tag = tag;
    v.clip = (0.5 - corner.y) * corner.w;
    return v;
}

float4 inputs(Varyings v, bool is_front : SV_IsFrontFace) : SV_Target {
    return float4(v.position.w, v.slope, v.ramp, v.position.x + 10 * v.ids.x + 100 * v.ids.y + 1000 * v.tag + (is_front ? 0 : 0.25));
}

Texture2D<float4> plane : register(t0);
SamplerState nearest : register(s0);

float4 sampling(Varyings v) : SV_Target {
    return float4(plane.Sample(nearest, v.uv).x, plane.SampleBias(nearest, v.uv, 1).x,
                  plane.CalculateLevelOfDetail(nearest, v.uv * 2), ddx(v.uv.x) + 10 * ddy_fine(v.uv.y));
}

// Odd columns are discarded. Derivatives still see them, and wave operations do not.
float4 helpers(Varyings v) : SV_Target {
    uint column = v.position.x;
    if (column % 2)
        discard;
    return float4(ddx_fine(v.position.x * v.position.x) + 100 * ddx_fine(float(IsHelperLane())), WaveActiveBitOr(column) % 2, WaveActiveAllTrue(column % 2 == 0), WaveReadLaneFirst(column) % 2);
}
