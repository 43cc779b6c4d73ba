// dxc hull: -T hs_6_0 -E hull
// dxc domain: -T ds_6_0 -E domain
// dxc few: -T ds_6_0 -E few
// All 32 rows of a patch's constants. The stages disagree on which of them are arrays.
struct Point { float2 place : PLACE; float weight : WEIGHT; };
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
struct Written { Factors factors; float4 rows[26] : ROW; };
struct Read { Factors factors; float4 first : ROW0; float4 second : ROW1; float4 rest[23] : ROW2; float4 last : ROW25; };
struct Few { Factors factors; float4 first : ROW0; float4 next[2] : ROW1; };
struct Corner { float4 position : SV_Position; float square : SQUARE; nointerpolation float3 facts : FACTS; };

Written constants(InputPatch<Point, 4> given) {
    Written p;
    p.factors = (Factors)1;
    [loop] for (uint i = 0; i < 26; i++)
        p.rows[i] = 100 + i * given[1].weight;
    return p;
}

[domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 4> given, uint id : SV_OutputControlPointID) { return given[id]; }

[domain("quad")]
Corner domain(Read patch, OutputPatch<Point, 4> points, float2 uv : SV_DomainLocation) {
    uint two = points[2].weight;
    Corner c = {float4(uv * 2 - 1, 0, 1), patch.first.x - 2 * patch.second.y, patch.rest[two].z + 1000 * patch.rest[20].w,
                patch.rest[two + 20].x, patch.last.y};
    return c;
}

[domain("quad")]
Corner few(Few patch, float2 uv : SV_DomainLocation) {
    Corner c = {float4(uv * 2 - 1, 0, 1), patch.first.x, patch.next[0].y, patch.next[1].z, 1};
    return c;
}
