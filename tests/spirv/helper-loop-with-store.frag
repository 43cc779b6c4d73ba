// A fault of lavapipe: a loop that writes memory still ends when only helper lanes remain.
//
//   echo '#version 460
//   void main() { int i = gl_VertexIndex % 3; gl_Position = vec4(i % 2 * 4 - 1, i / 2 * 4 - 1, 0, 1); }' >v.vert
//   glslangValidator -V --target-env vulkan1.3 v.vert -o v.spv
//   glslangValidator -V --target-env vulkan1.3 helper-loop-with-store.frag -o f.spv
//   head -c 8 /dev/zero >out
//   leapfrog exec --cpu -s source -- build/test/tests/runner draw v.spv,f.spv 3 buffer:out
//   od -An -tu4 -N4 out
//
// Right: 7. Seen: 0.
//
// Cause: visit_loop() in lp_bld_nir_soa.c does not wait for helpers if loop_writes_memory(). A helper's stores and
// atomics have no effect, so a compare-and-swap loop would never end for it. A full fix needs to know whether the
// loop's exits depend on what it writes.
#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(binding = 0) buffer Result { uint result, rounds; };

void main()
{
   uvec2 pos = uvec2(gl_FragCoord.xy);
   if (pos != uvec2(0))
      demote;

   float value = 1;
   for (uint i = 0; i < 3 * pos.x; i++) {
      value *= 2;
      atomicAdd(rounds, 1);
   }
   result = uint(dFdxFine(value));
}
