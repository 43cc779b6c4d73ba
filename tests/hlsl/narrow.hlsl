// dxc -T cs_6_2 -enable-16bit-types
// dxc minimum: -T cs_6_0 -DMINIMUM
#ifdef MINIMUM
typedef min16float real;
typedef min16int whole;
#else
typedef float16_t real;
typedef int16_t whole;
#endif

cbuffer Constants : register(b0) { real first, second; whole third; };
StructuredBuffer<real> reals : register(t0);
RWStructuredBuffer<real> products : register(u0);
RWBuffer<int> sums : register(u1);

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    products[id] = reals[id] * second + saturate(first);
    sums[id] = whole(reals[id]) * third - whole(id);
}
