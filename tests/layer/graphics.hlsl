// dxc vertex: -T vs_6_1 -E vertex
// dxc stream: -T vs_6_0 -E stream
// dxc colour: -T ps_6_0 -E colour
// dxc red: -T ps_6_0 -E red
// dxc sources: -T ps_6_0 -E sources
// dxc facts: -T ps_6_1 -E facts
// dxc votes: -T ps_6_7 -E votes
// dxc feedback: -T ps_6_5 -E feedback
struct Corner { float4 position : SV_Position; nointerpolation uint view : VIEW; };

// One triangle that covers the target.
Corner vertex(uint id : SV_VertexID, uint view : SV_ViewID) {
    Corner c = {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), view};
    return c;
}

struct Streamed {
    float4 position : SV_Position;
    uint2 pair : PAIR;
    float3 rows[2] : ROW;
    float clip : SV_ClipDistance;
};

Streamed stream(uint id : SV_VertexID) {
    Streamed s = (Streamed)0;
    s.position = float4(id, 2, 3, 4);
    s.pair = uint2(10 + id, 20);
    s.rows[id % 2] = float3(5, 6, 7) + id;
    s.clip = 0.5 * id;
    return s;
}

float4 colour() : SV_Target { return float4(1, 2, 3, 4); }

float red() : SV_Target { return 7; }

void sources(out float4 first : SV_Target0, out float4 second : SV_Target1, out float4 third : SV_Target2) {
    first = float4(1, 2, 3, 4);
    second = float4(0.5, 0.25, 1, 0.75);
    third = 9;
}

float4 facts(Corner c, uint view : SV_ViewID) : SV_Target { return float4(c.view, view, GetRenderTargetSampleCount(), 0); }

float4 votes(Corner c) : SV_Target { return QuadAny(c.position.x < 1); }

Texture2D<float4> plane : register(t0);
FeedbackTexture2D<SAMPLER_FEEDBACK_MIP_REGION_USED> map : register(u0);
SamplerState state : register(s0);

// A pixel is one texel of the finest level.
void feedback(Corner c) {
    float2 uv = (c.position.xy + 1) / 16;
    map.WriteSamplerFeedback(plane, state, uv);
    map.WriteSamplerFeedbackBias(plane, state, uv, 1);
}
