# SPDX-License-Identifier: MIT

# The tests' programs share the first three lists.

graph_sources = files(
  'graphs/edges.c',
  'graphs/generate.c',
  'graphs/probe.c',
  'graphs/probe_shader.c',
  'graphs/shrink.c',
  'graphs/text.c',
)

device_sources = files(
  'run/descriptors.c',
  'run/format.c',
  'run/race.c',
  'run/resource.c',
  'run/samples.c',
  'run/scene.c',
  'vulkan/commands.c',
  'vulkan/device.c',
  'vulkan/dispatch.c',
  'vulkan/graphics_state.c',
  'vulkan/pipeline.c',
  'vulkan/program.c',
  'vulkan/statistics.c',
  'vulkan/stubs.c',
)

fossil_sources = files(
  'fossil/archive.c',
  'fossil/replay.c',
  'fossil/schema.c',
  'fossil/set.c',
  'io/base64.c',
)

lab_sources = files(
  'driver/builder.c',
  'driver/driver.c',
  'driver/structurizer.c',
  'driver/worker.c',
  'experiment/compare.c',
  'experiment/experiment.c',
  'experiment/inputs.c',
  'experiment/load.c',
  'experiment/save.c',
  'fuzz/campaign.c',
  'fuzz/checker.c',
  'fuzz/reduce.c',
  'input/folders.c',
  'input/shader.c',
  'io/console.c',
  'io/files.c',
  'io/json.c',
  'io/output.c',
  'io/result.c',
  'measure/compile.c',
  'measure/measure.c',
  'measure/progress.c',
  'measure/time.c',
  'radv/details.c',
  'radv/radv.c',
  'report/checks.c',
  'report/csv.c',
  'report/html.c',
  'report/outputs.c',
  'report/report.c',
  'report/text.c',
  'translate/describe.c',
  'translate/dot.c',
  'translate/forms.c',
  'translate/pipeline.c',
  'workload/bind.c',
  'workload/content.c',
  'workload/dds.c',
  'workload/execute.c',
  'workload/names.c',
  'workload/usage.c',
)

lab_sources += custom_target(
  'page.h',
  input : [
    'report/page/embed.py',
    'report/page/page.html',
    'report/page/page.css',
    'report/page/diff.js',
    'report/page/pictures.js',
    'report/page/page.js',
  ],
  output : 'page.h',
  command : [python, '@INPUT@', '@OUTPUT@'],
)
