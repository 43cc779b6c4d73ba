// The overview of one comparison, and the details of one shader. The address's fragment is
// COMPARISON or COMPARISON/ITEM.

const PAGE_ROWS = 200, CONTEXT_LINES = 3, DIFF_ROWS = 3000;
const COLUMNS =
   [ "Instrs", "CodeSize", "VGPRs", "SGPRs", "SALU", "Branches", "MaxWaves", "Selectors" ];

const $ = (id) => document.getElementById(id);
const run = JSON.parse($("run").textContent);
const view = {
   index : -1,
   rows : [],
   sort : null,
   rising : true,
   shown : PAGE_ROWS
};

const isTime = (measure) => measure.endsWith("Time");
const sideName = (side) =>
   (run.sides[side].baseline ? "saved " : "") + run.sides[side].structurizer;
const itemName = (item) => (item.kind === "shader" ? item.file : `${item.file}:${item.hash}`);
const change = (before, after) => (before === after ? 0 : after / before - 1);

function amount(measure, value)
{
   if (!isTime(measure))
      return value.toLocaleString("en");
   const [scale, unit] = value >= 1e9 ? [ 1e9, "s" ] : value >= 1e6 ? [ 1e6, "ms" ] : [ 1e3, "µs" ];
   return `${(value / scale).toPrecision(3)} ${unit}`;
}

function tone(measure, fraction)
{
   return !fraction ? "same" : fraction < 0 !== (measure === "MaxWaves") ? "good" : "bad";
}

function changeCell(measure, fraction)
{
   return make("td", {class : tone(measure, fraction)}, fraction ? percent(fraction) : "·");
}

// An item's figure, or the sum of its executables' statistic.
function valueOf(result, measure)
{
   return result[measure] ?? result.executables.reduce((sum, row) => sum + (row[measure] ?? 0), 0);
}

function listRows(comparison)
{
   const code = (result) =>
      JSON.stringify(result.executables, (key, value) => (key === "DriverHash" ? 0 : value));
   return run.items.flatMap((item, index) => {
      const before = item.results[comparison.before], after = item.results[comparison.after];
      if (!before || !after || before.error || after.error)
         return [];
      const isChanged = run.sides[comparison.after].run || code(before) !== code(after);
      return [
         {name : itemName(item), href : `#${view.index}/${index}`, before, after, isChanged}
      ];
   });
}

function totalsTable(table, comparison, totals)
{
   const heads = [ "", sideName(comparison.before), sideName(comparison.after), "Change", "" ];
   table.replaceChildren(make("tr", {}, heads.map((head) => make("th", {}, head))));
   for (const [measure, {before, after, ratio, low, high}] of totals) {
      if (!before && !after)
         continue;
      table.append(make(
         "tr", {},
         [ measure, amount(measure, before), amount(measure, after) ].map((text) =>
                                                                             make("td", {}, text)),
         changeCell(measure, ratio ? ratio - 1 : change(before, after)),
         make("td", {class : "note"},
              low && low !== high ? `95% CI ${percent(low - 1)} to ${percent(high - 1)}` : "")));
   }
   return table;
}

function showPlot()
{
   const measure = $("measure").value;
   const points = view.rows.flatMap(({name, href, before, after}) => {
      const size = valueOf(before, measure), ratio = valueOf(after, measure) / size;
      const label = `${name}: ${percent(ratio - 1)}`;
      return size && ratio ? [ {size, ratio, href, label, tone : tone(measure, ratio - 1)} ] : [];
   });
   $("plot").replaceChildren(drawPlot(points, (value) => amount(measure, value)));
}

function showTable()
{
   const measure = $("measure").value, comparison = run.comparisons[view.index];
   const others = run.sides[comparison.after].run
                     ? []
                     : COLUMNS.filter((name) => name !== measure && comparison.totals[name].before);
   const growth = (name) => (row) => change(valueOf(row.before, name), valueOf(row.after, name));
   const columns = [
      [ "Shader", (row) => row.name ],
      [ sideName(comparison.before), (row) => valueOf(row.before, measure) ],
      [ sideName(comparison.after), (row) => valueOf(row.after, measure) ],
      ...[measure, ...others].map((name) => [name, growth(name)]),
   ];

   const sort = Math.min(view.sort ?? 3, columns.length - 1),
         filter = $("filter").value.toLowerCase();
   const rows = view.rows
                   .filter((row) => (row.isChanged || !$("changed").checked) &&
                                    row.name.toLowerCase().includes(filter))
                   .map((row) => ({row, key : columns[sort][1](row)}))
                   .sort((a, b) => ((a.key > b.key) - (a.key < b.key)) * (view.rising ? 1 : -1));

   const heads = columns.map(([ title ], i) => {
      const onclick = () => {
         Object.assign(view, {sort : i, rising : i !== sort || !view.rising});
         showTable();
      };
      return make("th", {},
                  make("button", {onclick},
                       title + (i !== sort    ? ""
                                : view.rising ? " ▲"
                                              : " ▼")));
   });
   $("shaders").replaceChildren(make("tr", {}, heads));
   for (const {row} of rows.slice(0, view.shown)) {
      const cells = columns.slice(1).map(([ title, value ], i) =>
                                            i < 2 ? make("td", {}, amount(measure, value(row)))
                                                  : changeCell(title, value(row)));
      $("shaders").append(
         make("tr", {}, make("td", {}, make("a", {href : row.href}, row.name)), cells));
   }
   $("count").textContent = `${Math.min(view.shown, rows.length)} of ${rows.length} shown`;
   $("more").hidden = view.shown >= rows.length;
}

function showFailures(comparison)
{
   const lines = run.items.flatMap(
      (item) => [...new Set([ comparison.before, comparison.after ])].flatMap((side) => {
         const cause = item.results[side]?.error ?? item.results[side]?.dispute;
         return cause ? [ make("li", {}, `${itemName(item)}: with ${sideName(side)}, ${cause}`) ]
                      : [];
      }));
   const summary = make("summary", {class : "bad"}, `Failures: ${lines.length}`);
   $("failures")
      .replaceChildren(lines.length ? make("details", lines.length > 10 ? {} : {open : ""}, summary,
                                           make("ul", {}, lines))
                                    : "");
}

function showOverview(index)
{
   const comparison = run.comparisons[index], totals = Object.entries(comparison.totals);
   const isRun = run.sides[comparison.after].run, main = isRun ? "GPUTime" : "Instrs";
   view.index = $("comparison").selectedIndex = index;
   view.rows = listRows(comparison);

   const count = (sign) =>
      view.rows
         .filter((row) => Math.sign(valueOf(row.after, main) - valueOf(row.before, main)) === sign)
         .length;
   $("headline").textContent =
      `${comparison.items} of ${run.items.length} ${isRun ? "ran" : "compiled"}. ` +
      `${main}: ${count(-1)} helped, ${count(1)} hurt.${
         run.interrupted ? " The run was interrupted." : ""}`;

   const measures =
      totals.filter(([ name, total ]) => total.before || total.after || name === main);
   $("measure").replaceChildren(...measures.map(([ name ]) => make("option", {}, name)));
   $("measure").value = main;
   $("changed").checked = comparison.before !== comparison.after;
   totalsTable($("totals"), comparison, totals);
   showPlot();
   showFailures(comparison);
   showTable();
}

async function unpack(item, side)
{
   const text = $(`details-${item}-${side}`)?.textContent;
   if (!text)
      return null;
   const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
   return new Response(new Blob([ bytes ]).stream().pipeThrough(new DecompressionStream("deflate")))
      .json();
}

// Long runs of equal lines are folded, and so is whatever is left after DIFF_ROWS.
function diffTable(titles, before, after)
{
   const rows = diffLines(before, after);
   const table =
      make("table", {class : "diff"}, make("tr", {}, titles.map((title) => make("th", {}, title))));
   const cell = (text, kind) => make("td", {class : text === undefined ? "" : kind},
                                     text?.replace(/\s+; [0-9a-f]{8}.*/, "") ?? "");
   const line = ([ left, right, differs ]) =>
      make("tr", {}, cell(left, differs ? "removed" : ""), cell(right, differs ? "added" : ""));
   const fold = (from, to) => {
      const end = Math.min(to, from + DIFF_ROWS);
      const onclick = () => row.replaceWith(...rows.slice(from, end).map(line),
                                            ...(end < to ? [ fold(end, to) ] : []));
      const row =
         make("tr", {class : "fold"},
              make("td", {colspan : 2}, make("button", {onclick}, `${to - from} more lines`)));
      return row;
   };

   const isNear = (i) =>
      rows.slice(Math.max(i - CONTEXT_LINES, 0), i + CONTEXT_LINES + 1).some((row) => row[2]);
   for (let i = 0, shown = 0; i < rows.length; shown++) {
      let end = shown < DIFF_ROWS ? i : rows.length;
      while (end < rows.length && !isNear(end))
         end++;
      table.append(end > i + 1 ? fold(i, end) : line(rows[i]));
      i = Math.max(end, i + 1);
   }
   return table;
}

function picturesOf(titles, sides)
{
   const frame = (title, picture) =>
      make("div", {}, make("h3", {}, title), make("div", {class : "frame"}, picture));
   return sides.find(Boolean).functions.map(
      ({graph}, i) =>
         make("div", {class : "pictures"}, frame(`Input: ${graph.length} blocks`, drawGraph(graph)),
              sides.flatMap((side, k) =>
                               (side?.functions[i]?.plan
                                   ? [ frame(titles[k], drawPlan(graph, side.functions[i].plan)) ]
                                   : []))));
}

async function showDetails(index)
{
   const comparison = run.comparisons[view.index], item = run.items[index], page = $("details");
   const indices = [ comparison.before, comparison.after ], titles = indices.map(sideName);
   const [before, after] = indices.map((side) => item.results[side]);
   const totals =
      Object.keys(comparison.totals)
         .filter((name) => comparison.totals[name].before || comparison.totals[name].after)
         .map((name) => [name, {before : valueOf(before, name), after : valueOf(after, name)}]);
   const sides = await Promise.all(indices.map((side) => unpack(index, side)));

   page.replaceChildren(
      make("p", {}, make("a", {href : `#${view.index}`}, "← All shaders")),
      make("h2", {}, itemName(item)),
      make("p", {class : "note"},
           item.copies.length ? `The same as ${item.copies.join(", ")}` : ""),
      totalsTable(
         make("table"), comparison,
         totals.filter(([ name, total ]) => total.before !== total.after || name === "Instrs")));

   if (!sides.some(Boolean)) {
      page.append(make(
         "p", {class : "note"},
         "The page has code only for changed shaders that this run compiled, as far as --details allows."));
   } else {
      page.append(make("h2", {}, "Graph and structure"),
                  make("p", {class : "note"},
                       "Convergent blocks and selectors are blue. Loops and back edges are red."),
                  ...picturesOf(titles, sides));
      for (const [title, key] of [[ "NIR", "nir" ], [ "ISA", "isa" ]]) {
         const [left, right] = sides.map((side) => (side ?? sides.find(Boolean))[key]);
         page.append(
            make("h2", {}, title),
            diffTable(titles.map((name, k) => (sides[k] ? name : titles[1 - k])), left, right));
      }
   }
}

async function navigate()
{
   const [wanted, item] = location.hash.slice(1).split("/").map(Number);
   const index = run.comparisons[wanted] ? wanted : 0;
   if (index !== view.index)
      showOverview(index);

   const hasItem = view.rows.some((row) => row.href === `#${index}/${item}`);
   if (hasItem)
      await showDetails(item);
   $("overview").hidden = hasItem;
   $("details").hidden = !hasItem;
   if (hasItem)
      scrollTo(0, 0);
}

for (const {before, after} of run.comparisons) {
   const names = before === after ? sideName(after) : `${sideName(before)} → ${sideName(after)}`;
   $("comparison").append(make("option", {}, `${names} on ${run.sides[after].gpu}`));
}
$("comparison").onchange = () => (location.hash = `#${$("comparison").selectedIndex}`);
$("measure").onchange = () => (showPlot(), showTable());
$("filter").oninput = $("changed").onchange = showTable;
$("more").onclick = () => ((view.shown += 5 * PAGE_ROWS), showTable());
onhashchange = navigate;
if (run.comparisons.length)
   navigate();
else
   $("headline").textContent = "Nothing was measured.";
