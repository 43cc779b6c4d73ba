// dxc vertex: -T vs_6_0 -E vertex
// dxc pixel: -T ps_6_0 -E pixel
// One square for each draw. Both stages read root arguments.
#define LAYOUT "RootConstants(num32BitConstants=8, b0), CBV(b1)"

cbuffer Tile : register(b0) { float2 centre; float2 axis; float4 colour; };
cbuffer Frame : register(b1) { float zoom; };

[RootSignature(LAYOUT)]
float4 vertex(uint id : SV_VertexID) : SV_Position {
    const float2 corner = float2(0x16u >> id & 1, 0x34u >> id & 1) * 2 - 1;
    return float4(zoom * (centre + corner.x * axis + corner.y * float2(-axis.y, axis.x)), 0, 1);
}

[RootSignature(LAYOUT)]
float4 pixel() : SV_Target {
    return colour;
}
