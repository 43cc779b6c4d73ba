// dxc -T cs_6_0
// One row of a depth-aware blur. Each side stops at the first edge that it meets.

#define GROUP  64
#define RADIUS 8

cbuffer Settings : register(b0) { float edge_depth; float falloff; };
Texture2D<float4> color : register(t0);
Texture2D<float> depth : register(t1);
RWTexture2D<float4> blurred : register(u0);

groupshared float4 row[GROUP + 2 * RADIUS];

[numthreads(GROUP, 1, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    for (uint i = lane; i < GROUP + 2 * RADIUS; i += GROUP) {
        int2 from = int2(pixel.x - lane + i - RADIUS, pixel.y);
        row[i] = float4(color[from].rgb, depth[from]);
    }
    GroupMemoryBarrierWithGroupSync();

    float4 centre = row[lane + RADIUS];
    float4 sum = float4(centre.rgb, 1);
    for (int side = -1; side <= 1; side += 2) {
        for (int step = 1; step <= RADIUS; step++) {
            float4 tap = row[lane + RADIUS + side * step];
            if (abs(tap.w - centre.w) > edge_depth)
                break;
            sum += exp2(-falloff * step * step) * float4(tap.rgb, 1);
        }
    }
    blurred[pixel] = sum / sum.w;
}
