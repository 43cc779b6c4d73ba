// dxc -T cs_6_0
// Shadow rays through a tree of boxes. A hit leaves two loops at once, and a full
// stack leaves three.

struct Node { float3 low; uint first; float3 high; uint num_spheres; };

cbuffer Scene : register(b0) { float4 lights[8]; uint num_lights; };
StructuredBuffer<Node> nodes : register(t0);
StructuredBuffer<float4> spheres : register(t1);
StructuredBuffer<float3> points : register(t2);
RWStructuredBuffer<float> brightness : register(u0);

bool crosses(Node node, float3 from, float3 inverse) {
    float3 a = (node.low - from) * inverse, b = (node.high - from) * inverse;
    float3 near = min(a, b), far = max(a, b);
    return max(max(near.x, near.y), max(near.z, 0)) <= min(min(far.x, far.y), min(far.z, 1));
}

// 0 if the way is blocked, 1 if it is free, and -1 if the tree is too deep.
int trace(float3 from, float3 to) {
    uint stack[16] = (uint[16])0;
    float3 way = to - from;
    for (uint size = 1; size > 0;) {
        Node node = nodes[stack[--size]];
        if (!crosses(node, from, 1 / way))
            continue;
        if (node.num_spheres == 0) {
            if (size > 14)
                return -1;
            stack[size++] = node.first;
            stack[size++] = node.first + 1;
            continue;
        }
        for (uint i = 0; i < node.num_spheres; i++) {
            float4 sphere = spheres[node.first + i];
            float along = saturate(dot(sphere.xyz - from, way) / dot(way, way));
            if (distance(from + along * way, sphere.xyz) < sphere.w)
                return 0;
        }
    }
    return 1;
}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float sum = 0;
    for (uint light = 0; light < num_lights; light++) {
        int seen = trace(points[id], lights[light].xyz);
        if (seen < 0) {
            brightness[id] = -1;
            return;
        }
        sum += seen * lights[light].w;
    }
    brightness[id] = sum;
}
