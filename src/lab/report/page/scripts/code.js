// Unpacks a shader's details (docs/report.md), and makes the texts that listing.js shows.

const PLAN_OPS = [
   "block", "leave", "set", "if", "equal", "below", "else", "switch", "select", "case", "loop",
   "break", "continue", "end", "among",
];

// A label of ACO, NIR or ir3, and where the names of labels start anew.
const LABEL = /^\s*(?:(?:con |div )?block )?((?:BB|b|l)\d+):/, LABEL_SCOPE = /^impl /;

// An instruction's encoding, which follows it in ACO's listing and leads in ir3's.
const ENCODING = /\s+;( [0-9a-f]{8})+\s*$|^\s*[:\d]+\[[0-9a-fx_]+\]/;

async function unpack(item, side) {
   const text = $(`details-${item}-${side}`)?.textContent;
   if (!text)
      return null;
   const binary = atob(text), bytes = new Uint8Array(binary.length);
   for (let i = 0; i < bytes.length; i++)
      bytes[i] = binary.charCodeAt(i);
   return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")))
      .json();
}

// Resolves to the details of the sides that have any. Equal graphs share their blocks.
async function loadCode(comparison, shader) {
   const unpacked = await Promise.all(sidesToTell(comparison).map(async (side) => {
      const details = await unpack(shader.index, comparison.indices[side]);
      const executables = shader.results[side]?.executables ?? [];
      return details && {...details, side, executables, title: comparison.names[side]};
   }));
   const sides = unpacked.filter(Boolean);
   const graphs = sides.map(({functions}) => JSON.stringify(functions.map(({graph}) => graph)));
   const isShared = graphs.every((graph) => graph === graphs[0]), functions = new Map();

   for (const details of sides) {
      details.functions.forEach((func, i) => {
         func.id = isShared ? `${i}` : `${"ab"[details.side]}${i}`;
         func.title = (func.name || `function ${i + 1}`) +
            (func.stages?.length ? ` (${func.stages.join(", ")})` : "");
         functions.set(func.id, func);
      });
   }
   return {sides, isShared, functions};
}

// Calls print(depth, text, block) for each line. An op is [kind, a, b], as in leapfrog/plugin.h.
function printPlan({graph, plan}, print) {
   const open = [];
   const line = (text, block) => print(open.length, text, block);
   const start = (text, construct = {}) => {
      line(text);
      open.push(construct);
   };

   for (const [index, a, b] of plan) {
      const kind = PLAN_OPS[index];
      if (kind === "else" || ((kind === "case" || kind === "end") && open.at(-1).isCase))
         open.pop();

      if (kind === "block") {
         line(`block #${a}${graph[a][0] & CONVERGENT ? " (convergent)" : ""}`, a);
      } else if (kind === "set") {
         line(`s${a} = ${b}`);
      } else if (kind === "if") {
         start(`if #${a} → #${graph[a][1 + b]} {`);
      } else if (kind === "among") {
         const targets = graph[a].slice(1 + (b & 0xffff), 2 + (b >>> 16));
         start(`if #${a} → ${targets.map((target) => `#${target}`).join(" or ")} {`);
      } else if (kind === "equal" || kind === "below") {
         start(`if s${a} ${kind === "equal" ? "==" : "<"} ${b} {`);
      } else if (kind === "else") {
         start("} else {");
      } else if (kind === "switch") {
         start(`switch #${a} {`, {block: a});
      } else if (kind === "select") {
         start(`switch s${a} {`);
      } else if (kind === "case") {
         const {block} = open.at(-1);
         start(`case ${block === undefined ? a : `→ #${graph[block][1 + a]}`}:`, {isCase: true});
      } else if (kind === "loop") {
         start("loop {");
      } else if (kind === "end") {
         open.pop();
         line("}");
      } else {
         line(kind);
      }
   }
}

function structureText({title, side, functions}) {
   const lines = [], headings = new Set(), owners = [], blocks = [];
   for (const func of functions.filter(({plan}) => plan)) {
      headings.add(lines.push(func.title) - 1);
      printPlan(func, (depth, text, block) => {
         owners[lines.length] = func;
         blocks[lines.length] = block === undefined ? [] : [blockId(func, block)];
         lines.push("  ".repeat(depth) + text);
      });
   }
   return lines.length > 0 && {
      title, side, lines, headings,
      blocksAt: (line) => blocks[line] ?? [],
      drawOrigin: () => null,
      drawWord: (word, line) => (word[0] === "#" && owners[line]
         ? blockLink(blockId(owners[line], word.slice(1)), {}, word)
         : null),
   };
}

// For each line, the labels that it can name, each with its own line.
function findLabels(lines, headings) {
   let labels = new Map();
   return lines.map((text, line) => {
      if (headings.has(line) || LABEL_SCOPE.test(text))
         labels = new Map();
      const label = LABEL.exec(text)?.[1];
      return label ? labels.set(label, line) : labels;
   });
}

// For each line, the input's blocks that it came from.
function findOrigins(details, view, lines) {
   const blocks = lines.map(() => []);
   for (const [first, count, func, block] of details.origins?.[view] ?? []) {
      for (const own of blocks.slice(first, first + count))
         own.push(blockId(details.functions[func], block));
   }
   return blocks;
}

// `view` is "nir" or "isa".
function codeText(details, view) {
   if (!details[view]?.trim())
      return null;

   const {title, side, executables} = details;
   const lines = details[view].trimEnd().split("\n").map((line) => line.replace(ENCODING, ""));
   const names = new Set(executables.map(({name}) => `; ${name}`));
   const headings = new Set([...lines.keys()].filter((line) => names.has(lines[line])));
   const labels = findLabels(lines, headings), blocks = findOrigins(details, view, lines);

   // Back returns to the branch.
   const jump = (from) => (changes) => {
      adjust({line: `${side}.${from + 1}`});
      visit(changes);
   };
   return {
      title, side, lines, headings,
      counts: view === "isa" ? details.counts : null,
      blocksAt: (line) => blocks[line],
      drawWord(word, line) {
         const target = labels[line].get(word[0] === "#" ? word.slice(1) : word);
         return target === undefined || target === line
            ? null
            : link({line: `${side}.${target + 1}`}, {follow: jump(line)}, word);
      },
      drawOrigin(line) {
         const isNew = LABEL.test(lines[line]) || String(blocks[line]) !== String(blocks[line - 1]);
         return isNew && blocks[line].length > 0 &&
            make("span", {class: "origin", title: "From these blocks of the input"},
               joined(blocks[line].map((id) => blockLink(id, {}, `#${id.split(".")[1]}`)), " "));
      },
   };
}
