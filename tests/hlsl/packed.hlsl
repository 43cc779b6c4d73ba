// dxc -T cs_6_6 -enable-16bit-types
StructuredBuffer<uint4> inputs : register(t0);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint4 v = inputs[lane];
    uint at = lane * 26;
    int4 bytes = unpack_s8s32(v.x);
    uint16_t4 narrow = unpack_u8u16(v.y);
    uint4 differences = msad4(v.x, v.yz, uint4(1, 2, 3, 4));
    uint2 sum = AddUint64(v.xy, v.zw);

    [unroll] for (uint i = 0; i < 4; i++) {
        results[at++] = bytes[i];
        results[at++] = narrow[i];
        results[at++] = differences[i];
    }
    results[at++] = pack_u8(v);
    results[at++] = pack_clamp_u8(int4(v));
    results[at++] = pack_clamp_s8(int4(v));
    results[at++] = pack_clamp_s8(int16_t4(v));
    results[at++] = dot4add_i8packed(v.x, v.y, -5);
    results[at++] = dot4add_u8packed(v.x, v.y, 5);
    results[at++] = dot2add(half2(bytes.xy), half2(narrow.xy), 100000.0);
    results[at++] = sum.x;
    results[at++] = sum.y;
    results[at++] = f32tof16(asfloat(v.w));
    results[at++] = asuint(f16tof32(v.z & 0xbfff | 0x400));

    uint low, high;
    asuint(fma(asdouble(v.x, 0x40000000), 2.0, double(lane)), low, high);
    results[at++] = low;
    results[at++] = high;
    results[at++] = isnormal(asfloat(v.z));
}
