// dxc vertex: -T vs_6_0 -E vertex
// dxc each: -T ps_6_0 -E each
// dxc edge: -T ps_6_0 -E edge
// dxc depth: -T ps_6_0 -E depth
// dxc ordered: -T ps_6_0 -E ordered
// dxc barycentric: -T ps_6_4 -E barycentric
struct Corner {
    float4 position : SV_Position;
    float2 place : PLACE;
    centroid float2 inner : INNER;
    sample float2 exact : EXACT;
    nointerpolation uint id : ID;
};
struct Plain { float4 position : SV_Position; float2 place : PLACE; centroid float2 inner : INNER; };
RWStructuredBuffer<float4> results : register(u0);
RasterizerOrderedStructuredBuffer<uint> history : register(u0);

// Each triangle is the same, and needs no clipping. The varyings are in pixels.
Corner vertex(uint id : SV_VertexID) {
    float2 place = id % 3 == 0 ? float2(3.25, 0) : id % 3 == 1 ? float2(3.25, 4) : float2(0, 4);
    Corner c = {float4(place * 0.5 - 1, 0.75, 1), place, place, place, id};
    return c;
}

void each(Corner c, uint index : SV_SampleIndex) {
    uint2 pixel = c.position.xy;
    results[(pixel.y * 4 + pixel.x) * 4 + index] = float4(c.exact, GetRenderTargetSamplePosition(index));
}

void edge(Plain c, uint coverage : SV_Coverage) {
    uint2 pixel = c.position.xy;
    uint at = (pixel.y * 4 + pixel.x) * 2;
    results[at] = float4(EvaluateAttributeSnapped(c.place, int2(-3, 16 + 5)), EvaluateAttributeAtSample(c.place, 1));
    results[at + 1] = float4(EvaluateAttributeCentroid(c.place).x, c.inner.x, coverage, GetRenderTargetSampleCount());
}

float depth(noperspective centroid float4 position : SV_Position, float2 place : PLACE) : SV_DepthLessEqual { return place.y / 8; }

void ordered(Plain c, sample float2 exact : EXACT, nointerpolation uint id : ID) {
    uint2 pixel = c.position.xy;
    history[pixel.y * 4 + pixel.x] = history[pixel.y * 4 + pixel.x] * 10 + id / 3 + 1;
}

float4 barycentric(Corner c, float3 weights : SV_Barycentrics, noperspective float3 affine : SV_Barycentrics1, uint rate : SV_ShadingRate,
                   uint inner : SV_InnerCoverage, out uint stencil : SV_StencilRef) : SV_Target {
    stencil = rate + inner;
    return float4(weights.y, affine.z, GetAttributeAtVertex(c.id, 2), c.id);
}
