// The overview of a comparison. All of it follows the filters.

const MAX_FAILURES = 1000, MAX_GROUPS = 200;

// A choice that this comparison lacks stays on offer, so that it can be seen and undone.
function fillChoices(element, any, choices, chosen) {
   const values = [...new Set(["", ...choices, chosen])];
   if (element.length !== values.length || values.some((value, i) => element[i].value !== value))
      fill(element, values.map((value) => make("option", {value}, shortPath(value) || any)));
   element.value = chosen;
   element.hidden = choices.length < 2 && !chosen && element !== document.activeElement;
}

const showMeasures = remember(({measures}) => {
   fill($("measure"), measures.map(({name}) => make("option", {value: name}, name)));
   $("measure").hidden = !measures.length;
});

function showFilters(comparison, measure) {
   if ($("filter").value !== state.filter && !$("overview").hasAttribute("aria-busy"))
      $("filter").value = state.filter;
   fillChoices($("stage"), "All stages", comparison.stages, state.stage);
   fillChoices($("group"), "All groups", comparison.groups, state.group);
   showMeasures(comparison);
   $("measure").value = measure?.name;
   $("changed").checked = !state.all;
   $("changed").parentElement.hidden = comparison.isAlone || comparison.sides[1].run;
}

const totalsOfSelection = remember(({comparison, compared}) =>
   totalsOf(comparison, compared, comparison.measures));

// The worst comes first.
function totalsByGroup({comparison, compared}, measure) {
   return [...groupBy(compared, (shader) => shader.group)]
      .map(([name, shaders]) =>
         ({name, count: shaders.length, total: totalsOf(comparison, shaders, [measure])[0]}))
      .filter(({total}) => total)
      .sort((a, b) => harmOf(measure, b.total.change - a.total.change) || 0);
}

function groupLink(name) {
   return name ? link({group: name}, {tabindex: -1, title: name}, shortPath(name)) : "(none)";
}

function drawGroups({names, isAlone}, groups, measure) {
   const rows = groups.slice(0, MAX_GROUPS).map(({name, count, total}) => make("tr", {},
      make("td", {}, groupLink(name)),
      countCell(count),
      isAlone ? make("td", {}, formatAmount(measure, total.amounts[1])) : [
         changeCell(measure, total.change, toneOfTotal(total)),
         countCell(total.helped),
         countCell(total.hurt),
      ]));
   const heads = ["Group", "Shaders", ...(isAlone ? [names[1]] : ["Change", "Helped", "Hurt"])];
   return [
      make("h2", {}, `${measure.name} by application or folder`),
      make("div", {}, make("table", {}, headRow(heads), rows)),
      groups.length > MAX_GROUPS && note(`The worst ${MAX_GROUPS} of ${number(groups.length)}.`),
   ];
}

function drawHeadline(selection, measure, groups) {
   const {comparison, shaders, compared, isFiltered} = selection;
   const verb = comparison.sides[1].run ? "ran" : "compiled";
   const parts = [
      run.interrupted && make("b", {class: "bad"}, "The run was interrupted. "),
      isFiltered &&
         make("b", {}, `${number(shaders.length)} of ${number(run.items.length)} match. `),
      `${number(compared.length)} of ${number(shaders.length)} ${verb}`,
   ];
   if (!comparison.isAlone && !comparison.sides[1].run)
      parts.push(`, ${number(compared.filter((shader) => shader.isChanged).length)} changed`);
   parts.push(".");

   const total = totalsOfSelection(selection).find((one) => one.measure === measure);
   if (total && !comparison.isAlone) {
      parts.push(` ${measure.name} `,
         make("b", {class: toneOfTotal(total)}, percent(total.change)),
         `: ${number(total.helped)} helped, ${number(total.hurt)} hurt.`);
   }

   // A good total must not hide a group that got worse.
   const worse = groups.filter((group) => toneOfTotal(group.total) === "bad");
   if (groups.length > 1 && worse.length) {
      parts.push(" Worse in ", groupLink(worse[0].name), " (",
         make("span", {class: "bad"}, percent(worse[0].total.change)), ")",
         worse.length > 1 && ` and ${counted(worse.length - 1, "other group")}`, ".");
   }
   return parts;
}

const sidesToTell = ({isAlone}) => (isAlone ? [1] : [0, 1]);
const failureOf = (result) => (result?.skipped ? undefined : result?.error ?? result?.dispute);

function drawNotes({comparison, shaders, compared}) {
   const lines = sidesToTell(comparison).flatMap((k) => {
      const name = comparison.names[k], results = shaders.map((shader) => shader.results[k]);
      const skipped = groupBy(results.filter((result) => result?.skipped), ({skipped}) => skipped);
      const missing = results.filter((result) => !result).length;
      return [
         ...[...skipped].map(([reason, {length}]) =>
            `${name} skipped ${counted(length, "shader")}: ${reason}.`),
         missing > 0 && `${name} has no result for ${counted(missing, "shader")}.`,
      ];
   });

   const unpaired = compared.filter((shader) => shader.pairs.some((pair) => pair.includes(null)));
   lines.push(
      unpaired.length > 0 && `In ${counted(unpaired.length, "shader")}, an executable is on one ` +
         "side only. It counts in that side's totals.",
      run.shards.length < run.shard_count &&
         `The run has ${run.shards.length} of ${run.shard_count} shards.`);
   return lines.filter(Boolean).map((line) => note(line));
}

function drawFailures({comparison, shaders}) {
   const failures = [];
   for (const shader of shaders) {
      for (const k of sidesToTell(comparison)) {
         if (failureOf(shader.results[k]) !== undefined)
            failures.push([shader, k]);
      }
   }

   const lines = failures.slice(0, MAX_FAILURES).map(([shader, k]) => make("li", {},
      shaderLink(shader, {}, shader.name),
      `: with ${comparison.names[k]}, ${failureOf(shader.results[k])}`));
   return failures.length > 0 && make("details", {open: failures.length <= 4},
      make("summary", {class: "bad"}, counted(failures.length, "failure")),
      make("ul", {}, lines),
      failures.length > MAX_FAILURES &&
         note(`These are the first ${number(MAX_FAILURES)}. Filter to see others.`));
}

// Measures that changed in no shader share one paragraph, so that the list starts higher up.
function showTotals(selection, current) {
   const {comparison, compared} = selection;
   const totals = totalsOfSelection(selection)
      .filter(({measure, amounts}) => measure === current || amounts.some(Boolean));
   const hasRow = ({measure, helped, hurt}) =>
      comparison.isAlone || measure === current || helped || hurt;
   const unchanged = totals.filter((total) => !hasRow(total)).map(({measure, amounts}) =>
      make("span", {}, measureLink(measure), ` ${formatAmount(measure, amounts[1])}`));
   const hasParts = compared.some((shader) => shader.isPart);

   fill($("totals"), drawTotals(comparison, totals.filter(hasRow), current, hasParts));
   fill($("unchanged"), hasParts && make("div", {}, "* Of whole pipelines, with all their stages."),
      unchanged.length > 0 && ["Unchanged: ", joined(unchanged, " · ")]);
}

const showSummary = remember((selection, measure) => {
   const {comparison, compared} = selection;
   const groups = measure && comparison.groups.length > 1 ? totalsByGroup(selection, measure) : [];

   fill($("headline"), drawHeadline(selection, measure, groups));
   fill($("sides"), drawSides(comparison));
   fill($("notes"), drawNotes(selection), selection.isFiltered && !selection.shaders.length &&
      note("No shader matches. ",
         link({filter: "", stage: "", group: ""}, {}, "Clear the filters")));
   fill($("failures"), drawFailures(selection));

   $("results").hidden = !measure || !compared.length;
   showTotals(selection, measure);
   fill($("groups"), groups.length > 1 && drawGroups(comparison, groups, measure));
});

const showPlot = remember(({comparison, compared}, measure) => {
   const width = Math.max($("plot").clientWidth, 300);
   fill($("plot"), measure && !comparison.isAlone && drawPlot(compared, measure, width));
});

function showOverview(selection, measure, list) {
   showFilters(selection.comparison, measure);
   showSummary(selection, measure);
   showList(list);
   showPlot(selection, measure, innerWidth);
}
