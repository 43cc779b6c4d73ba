// dxc -T ps_6_0
// Layers of a material, with a switch that falls through and a loop that takes
// one texture at a time for the whole wave.

struct Layer { uint kind, map; float amount, cutoff; };

cbuffer Material : register(b0) { uint num_layers; };
StructuredBuffer<Layer> layers : register(t0);
Texture2D<float4> maps[] : register(t0, space1);
SamplerState filtered : register(s0);

float4 fetch(uint map, float2 uv, float2 dx, float2 dy) {
    for (;;) {
        uint first = WaveReadLaneFirst(map);
        if (first == map)
            return maps[first].SampleGrad(filtered, uv, dx, dy);
    }
}

float4 main(float2 uv : TEXCOORD, nointerpolation uint first_layer : LAYER) : SV_Target {
    float2 dx = ddx(uv), dy = ddy(uv);
    float4 color = 1;
    for (uint i = 0; i < num_layers; i++) {
        Layer layer = layers[first_layer + i];
        float4 texel = fetch(layer.map, uv, dx, dy);
        switch (layer.kind) {
        case 0:
            if (texel.a < layer.cutoff)
                discard;
        case 1:
            color *= texel;
            break;
        case 2:
            if (texel.a > layer.cutoff || layers[first_layer + i + 1].kind == 2)
                continue;
        case 3:
            color = lerp(color, texel, layer.amount);
            break;
        default:
            return color;
        }
        color.a = saturate(color.a);
    }
    return color;
}
