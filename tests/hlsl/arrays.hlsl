// dxc -T cs_6_2 -enable-16bit-types
// dxc unoptimized: -T cs_6_2 -enable-16bit-types -Od
// Each array is indexed past its end, and has a neighbour that must not notice.
StructuredBuffer<uint> given : register(t0);
RWStructuredBuffer<uint4> results : register(u0);

static const double halves[3] = {0.5, 1.5, 2.5};
static uint16_t counts[4] = {1, 2, 3, 4}, spare[4] = {5, 6, 7, 8};

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint x = given[lane], again = given[lane + 8], local[2] = {10, 20};
    counts[x] += 100;
    spare[lane % 4] += 1;
    local[x] = 7;
    results[lane] = uint4(2 * halves[x], counts[again], spare[given[0]], local[lane % 2] + 1000 * local[again]);
}
