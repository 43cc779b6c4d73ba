// dxc node: -T lib_6_8 -DNODE
// dxc feedback: -T ps_6_5 -E feedback
// dxc gather: -T ps_6_0 -E gather
// dxc patches: -T gs_6_0 -E patches
// dxc functions: -T lib_6_3
// dxc unlinked: -T lib_6_3 -DUNLINKED
Texture2D<float4> colours;
SamplerState linear_sampler;
SamplerComparisonState comparison;
RWByteAddressBuffer bytes;

#if defined(NODE)
[shader("node")] [NodeLaunch("thread")]
void Leaf() { bytes.Store(0, 1); }
#elif defined(UNLINKED)
uint elsewhere();
[shader("raygeneration")]
void Start() { bytes.Store(0, elsewhere()); }
#endif

#if __SHADER_TARGET_MINOR >= 5
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> map;
void feedback(float2 uv : UV) { map.WriteSamplerFeedback(colours, linear_sampler, uv); }
#endif

float4 gather(float2 uv : UV) : SV_Target { return colours.GatherCmpGreen(comparison, uv, 0.5); }

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_GEOMETRY
struct Point { float4 position : SV_Position; };
[maxvertexcount(1)]
void patches(InputPatch<Point, 5> points, inout PointStream<Point> stream) { stream.Append(points[4]); }
#endif

export uint twice(uint x) { return 2 * x; }
