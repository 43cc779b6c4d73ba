// dxc -T cs_6_0
// dxc plain: -T cs_6_0 -DPLAIN
// dxc denormals: -T cs_6_2 -DPLAIN -denorm preserve
#ifdef PLAIN
#define HINT(name)
#else
#define HINT(name) [name]
#endif
RWStructuredBuffer<float> values : register(u0);
StructuredBuffer<float> weights : register(t0);

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float x = values[lane];
    HINT(loop) for (uint i = 0; i < 12; i++)
        x = x * weights[i] + 1;
    HINT(branch) if (x > 20)
        x *= 2;
    HINT(flatten) if (lane % 2)
        values[8 + lane] = x;
    values[lane] = x;
}
