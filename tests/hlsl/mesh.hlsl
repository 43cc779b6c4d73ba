// dxc shared: -T as_6_5 -E from_group -enable-16bit-types
// dxc local: -T as_6_5 -E from_thread -enable-16bit-types
// dxc mesh: -T ms_6_5 -E mesh -enable-16bit-types
// dxc pixel: -T ps_6_5 -E pixel -enable-16bit-types
struct Payload { float16_t rows[4]; uint count; uint64_t wide; };
struct Corner { float4 position : SV_Position; float ramp : RAMP; float clips[2] : SV_ClipDistance; };
struct Face { uint2 facts : FACTS; uint id : SV_PrimitiveID; bool is_culled : SV_CullPrimitive; };
groupshared Payload payload;

[numthreads(4, 1, 1)]
void from_group(uint lane : SV_GroupIndex) {
    payload.count = 0;
    payload.wide = 0x500000000;
    GroupMemoryBarrierWithGroupSync();
    payload.rows[lane] = float16_t(lane * 3);
    InterlockedAdd(payload.count, lane);
    GroupMemoryBarrierWithGroupSync();
    DispatchMesh(3, 1, 1, payload);
}

[numthreads(4, 1, 1)]
void from_thread() {
    Payload own = {0, 3, 6, 9, 6, 0x500000000};
    DispatchMesh(3, 1, 1, own);
}

// A group draws one row with the first triangle. The second would hide it.
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint lane : SV_GroupIndex, uint row : SV_GroupID, in payload Payload given,
          out vertices Corner corners[3], out indices uint3 triangles[2], out primitives Face faces[2]) {
    SetMeshOutputCounts(3, 2);
    corners[lane].position = float4(lane == 1 ? 7 : -1, (row + (lane == 2)) * 0.5 - 1, 0, 1);
    corners[lane].ramp = lane == 1 ? 16 : 0;
    corners[lane].clips[0] = 1;
    corners[lane].clips[1] = 100;
    if (lane < 2) {
        Face face = {uint2(given.rows[row], given.count * 10 + uint(given.wide >> 32)), 20 + lane, lane == 1};
        faces[lane] = face;
        triangles[lane] = uint3(0, 1, 2);
    }
}

// Its inputs are in another order than the mesh's outputs.
float4 pixel(uint2 facts : FACTS, uint id : SV_PrimitiveID, float ramp : RAMP, float clip : SV_ClipDistance1) : SV_Target { return float4(ramp + clip, facts, id); }
