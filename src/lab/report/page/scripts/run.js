// The saved run (docs/ab.md), seen as comparisons of shaders. Here a shader is one item with its
// results on the two sides, and a pair is one of its executables on the two sides.

const STAGES = [
   "vertex", "tess-control", "tess-evaluation", "geometry", "task", "mesh", "fragment", "compute",
   "ray-tracing", "kernel",
];

const run = JSON.parse($("run").textContent);

// What a run does not say of itself follows from the names in it.
run.measures ??= Object.keys(run.comparisons[0]?.totals ?? {}).map((name) => ({
   name,
   of: /^(Selectors|Bypasses|Depth)$|Time$/.test(name) ? "item" : "executable",
   time: name.endsWith("Time"),
   more_is_better: name === "MaxWaves",
}));
for (const side of run.sides)
   side.label ??= side.structurizer;

const measureNamed = new Map(run.measures.map((measure) => [measure.name, measure]));
const codeMeasures = run.measures.filter((measure) => measure.of === "executable" && !measure.time);

const isGood = (result) => Boolean(result) && result.error === undefined;

// The names of two sides, with as much added as tells them apart.
function nameSides(sides) {
   const [a, b] = sides;
   return sides.map((side) => {
      const saved = side.baseline && !side.label.startsWith("saved ") ? "saved " : "";
      const chip = a.gpu !== b.gpu && a.label === b.label ? ` on ${side.gpu}` : "";
      return saved + side.label + chip;
   });
}

function nameComparison({before, after}) {
   const sides = [run.sides[before], run.sides[after]], names = nameSides(sides);
   const onChip = (k) =>
      names[k] + (names[k].includes(sides[k].gpu ?? "") ? "" : ` on ${sides[k].gpu}`);
   const first = sides[0].gpu === sides[1].gpu ? names[0] : onChip(0);
   return (before === after ? "" : `${first} → `) + onChip(1) + (sides[1].run ? ", timed" : "");
}

// Executables pair by name, and namesakes in their order. Null stands for a missing partner. Another
// driver may have other names for all of them, and then they pair by their stages.
function pairExecutables(before, after, hasTwoBuilds) {
   const byStages = hasTwoBuilds && !before.some((a) => after.some((b) => a.name === b.name));
   const keyOf = (executable) => (byStages ? String(executable.stages) : executable.name);
   const left = [...after];
   const pairs = before.map((executable) => {
      const at = left.findIndex((other) => keyOf(other) === keyOf(executable));
      return [executable, at < 0 ? null : left.splice(at, 1)[0]];
   });
   for (const executable of left)
      pairs.push([null, executable]);
   return pairs;
}

function isAffected([before, after]) {
   const differs = (key) => before[key] !== after[key] && before[key] != null && after[key] != null;
   return !before || !after || differs("Hash") || codeMeasures.some(({name}) => differs(name));
}

const stagesOfPair = ([before, after]) => (after ?? before).stages ?? [];

// A shader that failed or was only timed has the stages that any other side found in it.
function stagesOf(shader) {
   if (shader.pairs.length === 1)
      return stagesOfPair(shader.pairs[0]);
   const stages = shader.pairs.length
      ? shader.pairs.flatMap(stagesOfPair)
      : shader.item.results.flatMap((result) => result?.executables ?? [])
         .flatMap((executable) => executable.stages ?? []);
   return [...new Set(stages)];
}

function makeShader(item, index, {before, after}) {
   const results = [item.results[before], item.results[after]], isCompared = results.every(isGood);
   const builds = [run.sides[before].driver?.build, run.sides[after].driver?.build];
   const hasTwoBuilds = builds.every(Boolean) && builds[0] !== builds[1];
   const pairs = isCompared
      ? pairExecutables(results[0].executables, results[1].executables, hasTwoBuilds)
      : [];
   return {
      index, item, results, pairs, isCompared,
      name: item.kind === "shader" ? item.file : `${item.file}:${item.hash}`,
      group: item.group ?? "",
      isChanged: isCompared && (run.sides[after].run || pairs.some(isAffected)),
      isPart: false,
      words: null,
   };
}

// The folder that all the files are in, which the list need not repeat.
function findCommonFolder() {
   let folder = run.items[0]?.file.replace(/[^/]*$/, "") ?? "";
   for (const {file} of run.items) {
      while (!file.startsWith(folder) || (folder && file === folder))
         folder = folder.replace(/[^/]*\/$/, "");
   }
   return folder;
}

const commonFolder = findCommonFolder();
const shortPath = (path) =>
   (path.startsWith(commonFolder) && path.slice(commonFolder.length)) || path;

// The saved totals leave out what a side does not report, and what means nothing on it, as the
// figures of a plan do under `source`.
const isCounted = ({totals}, {name}) => Boolean(totals[name]?.before || totals[name]?.after);

const comparisonAt = remember((index) => {
   const saved = run.comparisons[index], indices = [saved.before, saved.after];
   const sides = indices.map((side) => run.sides[side]);
   const shaders = run.items.map((item, i) => makeShader(item, i, saved));

   const stages = new Set(), groups = new Set();
   for (const shader of shaders) {
      groups.add(shader.group);
      stagesOf(shader).forEach((stage) => stages.add(stage));
   }
   return {
      index, indices, sides, shaders,
      names: nameSides(sides),
      measures: run.measures.filter((measure) => !measure.hidden && isCounted(saved, measure)),
      isAlone: saved.before === saved.after,
      stages: [...stages].sort((a, b) => STAGES.indexOf(a) - STAGES.indexOf(b)),
      groups: [...groups].sort(),
   };
});

// Every word must match. A word may be -unwanted, have|alternatives, or be "in quotes".
function parseFilter(filter) {
   const terms = [...filter.toLowerCase().matchAll(/(-?)(?:"([^"]*)"?|(\S+))/g)]
      .map(([, minus, quoted, word]) => ({
         isWanted: !minus,
         choices: (quoted === undefined ? word.split("|") : [quoted]).filter(Boolean),
      }))
      .filter(({choices}) => choices.length && choices[0] !== "-");

   return (shader) => terms.every(({isWanted, choices}) => {
      shader.words ??= [shader.name, shader.group, ...shader.item.copies].join("\n").toLowerCase();
      return choices.some((choice) => shader.words.includes(choice)) === isWanted;
   });
}

// A pipeline, with only some of its executables.
function partOf(shader, pairs) {
   return pairs.length === shader.pairs.length
      ? shader
      : {...shader, pairs, isPart: true, isChanged: pairs.some(isAffected)};
}

// The shaders that the filters let through, and of those the ones that both sides have.
const select = remember((comparison, filter, stage, group) => {
   const matches = parseFilter(filter);
   let shaders =
      comparison.shaders.filter((shader) => (!group || shader.group === group) && matches(shader));
   if (stage) {
      const hasStage = (pair) => stagesOfPair(pair).includes(stage);
      shaders = shaders.filter((shader) => stagesOf(shader).includes(stage))
         .map((shader) => partOf(shader, shader.pairs.filter(hasStage)));
   }
   return {
      comparison, shaders,
      compared: shaders.filter((shader) => shader.isCompared),
      isFiltered: Boolean(filter.trim() || stage || group),
   };
});

function describeSide(side) {
   const {driver} = side;
   // Our drivers add their default structurizer, which need not be the side's.
   const info = driver?.info?.replace(/ ?SPV_FROG_unstructured_control_flow=\S*/, "") ?? "";
   const structurizer = {
      auto: "structured SPIR-V as it is, otherwise levels",
      source: "structured SPIR-V as it is",
   };
   return [
      Object.hasOwn(structurizer, side.structurizer)
         ? structurizer[side.structurizer]
         : `structurizer ${side.structurizer}`,
      side.structurized_first && "structurized to SPIR-V before the driver",
      side.gpu,
      side.run && "timed on the device",
      side.baseline && "from a saved run",
      side.mixed && "merged from runs whose sides were not the same",
      driver ? [driver.name, driver.version].filter(Boolean).join(" ") : "driver not recorded",
      !driver?.origin?.includes(info) && info,
      driver?.device !== side.gpu && driver?.device,
      driver?.build && `build ${driver.build}`,
      driver?.assertions != null && `assertions ${driver.assertions ? "on" : "off"}`,
      driver?.origin,
      driver?.tree && `tree ${driver.tree}`,
      driver?.manifest && `manifest ${driver.manifest}`,
      ...(side.environment ?? []),
      ...(side.inputs ?? []).map((path) => `input ${path}`),
   ].filter(Boolean);
}

// A line for each side with what the other lacks, and one for what they share.
function drawSides({sides, names, isAlone}) {
   const facts = sides.map(describeSide), shared = facts[0].filter((fact) => facts[1].includes(fact));
   const line = (name, own, kind) =>
      own.length > 0 && make("p", {class: kind}, make("b", {}, name), `: ${own.join(" · ")}`);
   return [
      facts.map((own, k) => line(names[k], own.filter((fact) => !shared.includes(fact)), "side")),
      line(isAlone ? names[1] : "Both", shared, "side note"),
   ];
}
