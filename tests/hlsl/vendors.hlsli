// The two vendors' intrinsics, as their headers encode them.
RWByteAddressBuffer ags_channel : register(u0, space2147420894);

uint ags(uint instruction, uint a = 0, uint b = 0) {
    uint result;
    ags_channel.InterlockedCompareExchange(5u << 28 | instruction, a, b, result);
    return result;
}

#ifndef PADDING
#define PADDING float
#endif

struct Request {
    uint opcode, resource, sampler_number;
    uint4 extra_0, extra_1, extra_2, extra_3, sources[3], destination;
    uint marks_uav, num_results;
    PADDING padding[27];
};
RWStructuredBuffer<Request> channel : register(u7, space3);

uint nvapi(uint opcode, uint a, uint b = 0, uint c = 0) {
    uint at = channel.IncrementCounter();
    channel[at].sources[0].x = a;
    channel[at].sources[0].y = b;
    channel[at].sources[0].z = c;
    channel[at].opcode = opcode;
    return channel.IncrementCounter();
}
