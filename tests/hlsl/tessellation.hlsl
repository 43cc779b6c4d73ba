// dxc vertex: -T vs_6_0 -E vertex
// dxc hull: -T hs_6_0 -E hull
// dxc domain: -T ds_6_0 -E domain
// dxc bare: -T ds_6_0 -E bare
// dxc pixel: -T ps_6_0 -E pixel
struct Point { float2 place : PLACE; float weight : WEIGHT; };
struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float2 sums : SUMS;
};
struct Corner {
    float4 position : SV_Position;
    float square : SQUARE;
    nointerpolation float3 facts : FACTS;
};

Point vertex(uint id : SV_VertexID) {
    Point p = {id % 2 * 2.0 - 1, id / 2 % 2 * 2.0 - 1, id};
    return p;
}

// The second patch is culled, and the first is cut in two each way.
Patch constants(InputPatch<Point, 4> given, OutputPatch<Point, 4> made, uint patch : SV_PrimitiveID) {
    Patch p = (Patch)0;
    for (uint i = 0; i < 4; i++) {
        p.edges[i] = patch ? sqrt(-given[0].weight) : 16;
        p.sums += float2(given[i].weight, made[i].weight);
    }
    p.inside[0] = p.inside[1] = 16;
    return p;
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)]
[patchconstantfunc("constants")] [maxtessfactor(2)]
Point hull(InputPatch<Point, 4> given, uint id : SV_OutputControlPointID) {
    Point p = {given[id].place, given[3 - id].weight * 10};
    return p;
}

[domain("quad")]
Corner domain(Patch patch, OutputPatch<Point, 4> points, float2 uv : SV_DomainLocation) {
    Corner c;
    c.position = float4(lerp(points[0].place, points[3].place, uv), 0, 1);
    c.square = uv.x * uv.x;
    c.facts = float3(patch.sums.x + patch.sums.y, points[1].weight, patch.edges[2] + patch.inside[1]);
    return c;
}

// It does not say how many rows the control points have.
[domain("quad")]
Corner bare(Patch patch, float2 uv : SV_DomainLocation) {
    Corner c = {float4(uv * 2 - 1, 0, 1), uv.x * uv.x, patch.sums.x + patch.sums.y, 20, patch.edges[2] + patch.inside[1]};
    return c;
}

float4 pixel(Corner c, bool is_front : SV_IsFrontFace) : SV_Target { return float4(c.square, c.facts.xy, is_front ? c.facts.z : -c.facts.z); }
