// dxc -T lib_6_5
StateObjectConfig Config = {STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS};
GlobalRootSignature Global = {"UAV(u0)"};
LocalRootSignature Local = {"RootConstants(num32BitConstants=3, b0)"};
SubobjectToExportsAssociation Association = {"Local", "Start;Closest"};
SubobjectToExportsAssociation Default = {"Global", ""};
RaytracingShaderConfig Sizes = {24, 8};
RaytracingPipelineConfig Depth = {3};
RaytracingPipelineConfig1 Skips = {5, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
ProceduralPrimitiveHitGroup Group = {"", "Closest", "Box"};

struct Payload { float value; };

[shader("raygeneration")]
void Start() {}

[shader("closesthit")]
void Closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { payload.value = 1; }
