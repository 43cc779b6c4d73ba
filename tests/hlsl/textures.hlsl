// dxc -T cs_6_0
RWStructuredBuffer<float> results : register(u0);
SamplerState nearest : register(s0);
Texture1D<float> line_map : register(t1);
SamplerState blended : register(s1);
Texture2D<float4> plane : register(t2);
SamplerComparisonState less : register(s2);
Texture2DArray<int> layers : register(t3);
Texture3D<float> volume : register(t4);
TextureCube<float> cube : register(t5);
Texture2D<float> depths : register(t6);
RWTexture2D<uint> counts : register(u7);
RWTexture3D<float> canvas : register(u8);

[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    float2 uv = (id.xy + 0.5) / 4;
    float3 axes[3] = {float3(1, 0, 0), float3(0, 1, 0), float3(0, 0, 1)};
    uint width, height, levels, count;
    plane.GetDimensions(1, width, height, levels);
    uint size = width * 100 + height * 10 + levels;
    layers.GetDimensions(width, height, count);
    float4 greens = plane.GatherGreen(nearest, 0.25 + id.xy % 2 * 0.5);

    float all[] = {
        line_map.Load(int2(id.x, 0)),
        plane.Load(int3(id.xy, 0)).w,
        plane.Load(int3(id.xy / 2, 1)).y,
        plane.Load(int3(id.xy / 2, 0), int2(2, 1)).x,
        layers.Load(int4(id.xy, lane % 3, 0)),
        volume.SampleLevel(nearest, float3(uv, 0.75), 0),
        plane.SampleLevel(nearest, uv, 0, int2(-1, 1)).z,
        plane.SampleLevel(blended, float2(0.5, uv.y), 0).x,
        plane.SampleGrad(nearest, uv, float2(0.5, 0), float2(0, 0.5)).x,
        cube.SampleLevel(nearest, axes[lane % 6 / 2] * (lane % 2 ? -1 : 1), 0),
        depths.SampleCmpLevelZero(less, uv, 0.47),
        depths.GatherCmp(less, float2(0.5, 0.5), lane / 16.0 + 0.01).x,
        greens.x, greens.y, greens.z, greens.w,
        plane.GatherRed(nearest, float2(0.25, 0.25), int2(id.xy % 3)).w,
        size, count,
    };
    [unroll] for (uint i = 0; i < 19; i++)
        results[lane * 19 + i] = all[i];

    InterlockedAdd(counts[id.xy / 2], lane);
    canvas[uint3(id.xy, 1)] = canvas[uint3(id.yx, 0)] + 0.5;
}
