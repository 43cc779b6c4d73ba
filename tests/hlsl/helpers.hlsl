// dxc -T ps_6_0
// dxc vertex: -T vs_6_0 -E vertex
float4 vertex(uint id : SV_VertexID) : SV_Position { return float4(id % 2 * 4.0 - 1, id / 2 * 4.0 - 1, 0, 1); }

// Only helpers take the branch. Outside the loop they count for nothing, and the loop must end all the same.
float4 main(float4 position : SV_Position) : SV_Target {
    uint corner = (uint(position.x) & 1) + 2 * (uint(position.y) & 1);
    float4 seen = 0;
    [branch] if (corner != 3) {
        discard;
        seen.x = WaveIsFirstLane() + 2 * any(WaveActiveBallot(true)) + 4 * WaveActiveMax(corner + 1);
        for (;;) {
            seen.y += 1;
            seen.z += WaveReadLaneFirst(position.x + 1);
            if (WaveReadLaneFirst(corner) == corner)
                break;
        }
    }
    return float4(QuadReadAcrossDiagonal(seen.x), QuadReadAcrossDiagonal(seen.y) > 0, QuadReadAcrossDiagonal(seen.z), 1);
}
