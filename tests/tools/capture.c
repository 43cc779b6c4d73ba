/* SPDX-License-Identifier: MIT */

/* Usage: RADV_DEBUG=nongg leapfrog exec --gpu navi21 -- capture VERTEX.spv PIXEL.spv FOLDER
 *
 * Has RADV compile the two shaders apart, and draw with them. FOLDER gets the machine code of each,
 * as `vertex` and `pixel`, and what the draw's registers mean for `compile --from rdna2`, as
 * `vertex.options` and `pixel.options`. The addresses are those of Mesa's gfx103.json.
 */

#include <inttypes.h>

#include "guest_bindings.h"
#include "tool.h"

enum {
   INDIRECT_BUFFER = 0x3f,
   SET_CONTEXT_REG = 0x69,
   SET_SH_REG = 0x76,
   SET_SH_REG_INDEX = 0x9b,

   FIRST_SH_REG = 0xb000,
   FIRST_CONTEXT_REG = 0x28000,
   END_OF_REGS = 0x29000,

   SPI_PS_INPUT_CNTL_0 = 0x28644,
   SPI_PS_IN_CONTROL = 0x286d8,
   VGT_SHADER_STAGES_EN = 0x28b54,
};

/* From a stage's SPI_SHADER_PGM_LO. */
enum {
   PGM_HI = 4,
   RSRC2 = 12,
   USER_DATA = 16,
};

struct named {
   const char *name;
   uint32_t address;
};

static const struct stage {
   const char *name;
   uint32_t program, wave32_register, wave32_bit;
   struct named registers[7];
} stages[] = {
   {"vertex",
    0xb120,
    VGT_SHADER_STAGES_EN,
    23,
    {{"SPI_SHADER_PGM_RSRC1_VS", 0xb128}, {"PA_CL_VS_OUT_CNTL", 0x2881c}}},
   {"pixel",
    0xb020,
    SPI_PS_IN_CONTROL,
    15,
    {{"SPI_SHADER_PGM_RSRC1_PS", 0xb028},
     {"SPI_PS_INPUT_ADDR", 0x286d0},
     {"SPI_BARYC_CNTL", 0x286e0},
     {"SPI_SHADER_COL_FORMAT", 0x28714},
     {"CB_SHADER_MASK", 0x2823c},
     {"DB_SHADER_CONTROL", 0x2880c}}},
};

/* `registers` is by address, divided by 4. */
static void
read_registers(struct lf_context *ctx, const struct submission *submission, uint32_t *registers)
{
   LF_VEC(struct packet_buffer) ahead = {0};

   for (uint32_t i = submission->count; i--;)
      lf_push(ctx, &ahead, submission->buffers[i]);
   while (ahead.count) {
      const struct packet_buffer rest = lf_pop(&ahead);
      if (!rest.size)
         continue;

      const uint32_t *packet =
         (const uint32_t *)guest_bytes(&submission->memory, rest.address).data;
      const uint32_t opcode = *packet >> 8 & 0xff, length = ((*packet >> 16) + 1) & 0x3fff;
      const uint32_t first = opcode == SET_CONTEXT_REG ? FIRST_CONTEXT_REG
                             : opcode == SET_SH_REG || opcode == SET_SH_REG_INDEX ? FIRST_SH_REG
                                                                                  : 0;

      lf_push(ctx, &ahead,
              (struct packet_buffer){rest.address + 4 + 4ull * length, rest.size - 4 - 4 * length});
      if (opcode == INDIRECT_BUFFER)
         lf_push(ctx, &ahead,
                 (struct packet_buffer){packet[1] | (uint64_t)packet[2] << 32,
                                        4 * (packet[3] & 0xfffff)});
      for (uint32_t i = 1; i < length && first; i++)
         registers[first / 4 + (packet[1] & 0x3ff) + i - 1] = packet[1 + i];
   }
}

static void
save_stage(struct lf_context *ctx, const char *folder, const struct stage *stage,
           const uint32_t *registers, const struct lf_sim_memory *memory)
{
   const uint32_t *own = registers + stage->program / 4;
   const uint64_t address = (own[0] | (uint64_t)(own[PGM_HI / 4] & 0xff) << 32) << 8;
   const struct lf_bytes code = guest_bytes(memory, address);
   const uint32_t num_user_sgprs = (own[RSRC2 / 4] >> 1 & 31) | (own[RSRC2 / 4] >> 27 & 1) << 5;
   char *text =
      lf_format(ctx, "--wave %u --address 0x%" PRIx64,
                64 >> (registers[stage->wave32_register / 4] >> stage->wave32_bit & 1), address);

   for (const struct named *r = stage->registers; r->name; r++)
      text = lf_format(ctx, "%s --register %s=0x%x", text, r->name, registers[r->address / 4]);
   for (uint32_t i = 0; stage != stages && i < (registers[SPI_PS_IN_CONTROL / 4] & 0x3f); i++)
      text = lf_format(ctx, "%s --register SPI_PS_INPUT_CNTL_%u=0x%x", text, i,
                       registers[SPI_PS_INPUT_CNTL_0 / 4 + i]);
   for (uint32_t i = 0; i < num_user_sgprs; i++)
      text = lf_format(ctx, "%s%s0x%x", text, i ? "," : " --user-data ", own[USER_DATA / 4 + i]);

   save_file(ctx, lf_format(ctx, "%s/%s", folder, stage->name), code.data, code.size);
   save_file(ctx, lf_format(ctx, "%s/%s.options", folder, stage->name), text, strlen(text));
}

static VkPipeline
link_stages(struct lf_context *ctx, const struct lf_device *device,
            const struct lf_program *program)
{
   VkPipeline libraries[2], pipeline;
   const VkPipelineLibraryCreateInfoKHR parts = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
                                                 NULL, 2, libraries};
   const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                              &parts, .layout = program->layout};

   for (uint32_t i = 0; i < 2; i++)
      libraries[i] = lf_pipeline_create(ctx, device, program, i, 0);
   lf_vk(ctx, vkCreateGraphicsPipelines, device->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
   lf_vk_own(ctx, device, VK_OBJECT_TYPE_PIPELINE, pipeline);
   return pipeline;
}

static void
run(struct lf_context *ctx, void *arguments)
{
   char **args = arguments;
   const struct lf_device *device =
      lf_device_open(ctx, (struct lf_device_choice){LF_DEVICE_COMPILES});
   struct lf_spv_module modules[2];

   for (uint32_t i = 0; i < 2; i++)
      modules[i] = lf_spv_parse(ctx, lf_read_file(ctx, args[i]));

   const struct lf_program program =
      lf_program_create(ctx, device, modules, 2, LF_UNBOUNDED_DESCRIPTORS);
   const struct lf_buffer vertices = lf_buffer_create(ctx, device, NULL, 4096);
   const VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = {4, 4},
                                      .layerCount = 1};
   VkCommandBuffer commands = lf_commands_begin(ctx, device);

   vkCmdBeginRendering(commands, &rendering);
   vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, link_stages(ctx, device, &program));
   if (program.num_sets)
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, program.layout, 0,
                              program.num_sets, lf_allocate_sets(ctx, device, &program), 0, NULL);
   vkCmdBindVertexBuffers(commands, 0, 1, &vertices.handle, &(VkDeviceSize){0});
   vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, 4, 4, 0, 1});
   vkCmdSetScissor(commands, 0, 1, &rendering.renderArea);
   vkCmdDraw(commands, 3, 1, 0, 0);
   vkCmdEndRendering(commands);

   const struct submission *submission = submit_to_shim(ctx, device, commands);
   uint32_t *registers = lf_new(ctx, uint32_t, END_OF_REGS / 4);
   read_registers(ctx, submission, registers);
   for (size_t i = 0; i < LF_ARRAY_SIZE(stages); i++)
      save_stage(ctx, args[2], &stages[i], registers, &submission->memory);
}

int
main(int argc, char **argv)
{
   return argc == 4 ? run_tool(run, argv) : 2;
}
