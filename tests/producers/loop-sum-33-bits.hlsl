// Compiled by an older DXC, with -T cs_6_0 -Vd. It sums the series in 33 bits.
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Out : register(u0);


[numthreads(16, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint x = In[lane];
    uint total = 0;
    for (uint i = 0; i != x * 1000; i++)
        total += i;
    Out[lane] = total;
}
