// dxc -T ps_6_0
// One pixel of each quad lives. Only helpers take the branch, where D3D12's drivers give 0 for WaveReadLaneFirst.
float4 main(float4 pos : SV_Position) : SV_Target
{
   uint corner = (uint(pos.x) & 1) + 2 * (uint(pos.y) & 1);
   float seen = 0;
   [branch] if (corner != 3) {
      discard;
      seen = WaveReadLaneFirst(7.0 + corner);
   }
   return QuadReadAcrossDiagonal(seen);
}
