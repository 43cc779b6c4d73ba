// dxc vertex: -T vs_6_8 -E vertex
// dxc layers: -T gs_6_0 -E layers
// dxc streams: -T gs_6_0 -E streams
// dxc pixel: -T ps_6_1 -E pixel
// dxc dots: -T ps_6_1 -E dots
struct Seed {
    float4 position : SV_Position;
    int3 values[2] : VALUES;
    float clip : SV_ClipDistance;
    uint layer : SV_RenderTargetArrayIndex;
};

struct Corner {
    float4 position : SV_Position;
    nointerpolation float2 values : VALUES;
    uint primitive : SV_PrimitiveID;
    uint layer : SV_RenderTargetArrayIndex;
};

Seed vertex(uint id : SV_VertexID, int first : SV_StartVertexLocation, uint instance : SV_StartInstanceLocation) {
    Seed s = {float4(id, 0, 0, 1), int3(id, first, instance), int3(-1, -2, -10 * id), id + 0.5, id % 2};
    return s;
}

// Each line becomes a row of pixels, once in each layer.
[instance(2)] [maxvertexcount(8)]
void layers(line Seed ends[2], uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID, inout TriangleStream<Corner> stream) {
    for (uint side = 0; side < 2; side++) {
        Corner c;
        c.values = float2(ends[side].values[side].z + 100 * ends[side].values[0].y, ends[side].clip + ends[side].position.x);
        c.primitive = primitive + 7;
        c.layer = instance ^ ends[1].layer;
        for (uint i = 0; i < 4; i++) {
            c.position = float4(side + i % 2 - 1.0, (primitive + instance + i / 2) * 0.5 - 1, 0, 1);
            stream.Append(c);
        }
        stream.RestartStrip();
    }
}

float4 pixel(Corner c) : SV_Target { return float4(c.values, c.primitive, c.layer); }

struct Dot { float4 position : SV_Position; float value : VALUE; };
struct Other { float4 values : OTHER; float more : MORE; };

[maxvertexcount(2)]
void streams(point Seed seeds[1], inout PointStream<Dot> drawn, inout PointStream<Other> captured) {
    Other other = {9, 9, 9, 9, 9};
    Dot dot = {seeds[0].position.x * 0.5 - 0.75, -0.75, 0, 1, seeds[0].clip};
    captured.Append(other);
    drawn.Append(dot);
}

float4 dots(Dot dot, uint view : SV_ViewID) : SV_Target { return float4(dot.value, view, 0, 0); }
