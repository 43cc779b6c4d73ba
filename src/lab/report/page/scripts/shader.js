// One shader, in five views.

const VIEWS = new Map([
   ["statistics", "Statistics"], ["graph", "Graph"], ["structure", "Structure"], ["nir", "NIR"],
   ["isa", "ISA"],
]);

// What is on the screen: {element, view?}, where the view is a Listing or Graphs.
let panel = null;

const hasCode = ({indices}, shader) => indices.some((side) => $(`details-${shader.index}-${side}`));

const isOpenCL = (shader) => stagesOf(shader).includes("kernel");

function chooseView(comparison, shader) {
   if (VIEWS.has(state.view))
      return state.view;
   return !hasCode(comparison, shader) ? "statistics" : isOpenCL(shader) ? "nir" : "isa";
}

function showTabs(chosen) {
   const views = [...VIEWS.keys()];
   const onkeydown = (event) => {
      const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
      if (step && !event.altKey) {
         const view = views.at((views.indexOf(chosen) + step) % views.length);
         event.preventDefault();
         adjust({view, line: ""});
         $(`tab-${view}`).focus();
      }
   };
   fill($("tabs"), views.map((view, i) => make("button", {
      id: `tab-${view}`, role: "tab", "aria-selected": String(view === chosen),
      "aria-keyshortcuts": i + 1, tabindex: view === chosen ? 0 : -1,
      onclick: () => adjust({view, line: ""}), onkeydown,
   }, VIEWS.get(view))));
}

// From a shader that the list lacks, the next one is the list's first.
function neighbourOf(list, index, step) {
   return list.shaders[list.shaders.findIndex((shader) => shader.index === index) + step];
}

function showNeighbours(list, shader) {
   const at = list.shaders.findIndex(({index}) => index === shader.index);
   const neighbour = (step, id, text) => {
      const other = neighbourOf(list, shader.index, step);
      return other ? shaderLink(other, {id, follow: adjust, title: other.name}, text)
                   : make("span", {class: "note"}, text);
   };
   fill($("neighbours"),
      link({...IN_SHADER, shader: ""}, {id: "back"}, "All shaders"),
      neighbour(-1, "previous-shader", "‹ Previous"),
      at >= 0 &&
         make("span", {class: "note"}, `${number(at + 1)} of ${number(list.shaders.length)}`),
      neighbour(1, "next-shader", "Next ›"));
}

function troublesOf(comparison, shader) {
   return sidesToTell(comparison).flatMap((k) => {
      const result = shader.results[k], name = comparison.names[k];
      if (failureOf(result) !== undefined)
         return [make("span", {class: "bad"}, `With ${name}, ${failureOf(result)}`)];
      return isGood(result) ? []
         : [result ? `${name} skipped it: ${result.skipped}` : `${name} has no result for it`];
   });
}

// The chosen measure, and then the other statistics that changed, the usual ones first.
function drawSummary(comparison, shader, chosen) {
   const place = (measure) => (measure === chosen ? -1 : placeAmongColumns(measure));
   const measures = shader.isCompared ? [...comparison.measures] : [];
   const figures = measures.sort((a, b) => place(a) - place(b)).flatMap((measure) => {
      const amounts = amountsOf(shader, measure), change = amounts && changeOf(amounts);
      if (!amounts || (measure !== chosen && (!change || measure.time)))
         return [];
      return [[`${measure.name} `, make("span", {class: toneOf(measure, change)},
         change ? formatAmounts(measure, amounts) : formatAmount(measure, amounts[1]))]];
   });
   return joined([...troublesOf(comparison, shader), ...figures], " · ");
}

// A shader that only one side has is shown as if that side were alone.
function drawStatistics(comparison, shader) {
   const k = shader.results.findIndex(isGood);
   if (k < 0)
      return [];
   if (!shader.isCompared) {
      const side = comparison.indices[k], name = comparison.names[k];
      return drawStatistics({...comparison, isAlone: true, names: [name, name]},
         makeShader(shader.item, shader.index, {before: side, after: side}));
   }

   const {measures} = comparison, {pairs} = shader;
   const titleOf = ([before, after]) => {
      const sizes = new Set([before, after].map((one) => one?.subgroup_size).filter(Boolean));
      return (after ?? before).name +
         (sizes.size ? `, subgroup size ${[...sizes].join(" → ")}` : "") +
         (before && after ? "" : `, only with ${comparison.names[before ? 0 : 1]}`);
   };
   const table = (title, part, own) => make("section", {}, make("h3", {}, title),
      make("table", {}, drawTotals(comparison,
         totalsOf(comparison, [part], own).filter(({amounts}) => amounts.some(Boolean)))));
   const whole = pairs.length === 1 ? titleOf(pairs[0]) : pairs.length ? isOpenCL(shader) ? "All functions" : "All stages" : "";

   return make("div", {class: "pair"},
      table(whole, shader, measures),
      pairs.length > 1 && pairs.map((pair) => table(titleOf(pair), partOf(shader, [pair]),
         measures.filter((measure) => measure.of === "executable"))));
}

function statisticsPanel(comparison, shader) {
   const {item, results} = shader;
   return {
      element: make("div", {},
         make("div", {class: "sides"}, drawSides(comparison)),
         troublesOf(comparison, shader).map((trouble) => make("p", {}, trouble)),
         sidesToTell(comparison).map((k) =>
            results[k]?.file && note(`${comparison.names[k]} compiled ${results[k].file}`)),
         item.copies.length > 0 && note(`The same as ${item.copies.join(", ")}`),
         drawStatistics(comparison, shader)),
   };
}

function explainMissingCode(comparison, shader, k) {
   const name = comparison.names[k];
   if (!isGood(shader.results[k]))
      return `${name} has no code for this shader.`;
   if (comparison.sides[k].run)
      return "A timed side has no listings. Choose a comparison of compiled code.";
   if (run.interrupted && !comparison.sides[k].baseline)
      return "The run was interrupted before the listings were made.";
   return `The page has no listings from ${name} for this shader. ` +
      (comparison.sides[k].baseline
         ? "A saved run has none"
         : "It has them for changed shaders that this run compiled, as far as --details allows") +
      "; --db with --listings keeps them.";
}

function codePanel(comparison, shader, code, name, isExact) {
   const lacking = sidesToTell(comparison).filter((k) => !code.sides.some(({side}) => side === k));
   const notes = lacking.map((k) => explainMissingCode(comparison, shader, k));
   let view = null;

   if (code.sides.length && !code.functions.size && (name === "graph" || name === "structure")) {
      notes.push("The shader has no branches.");
   } else if (name === "isa" && isOpenCL(shader)) {
      notes.push("OpenCL is compiled only as far as NIR.");
   } else if (name === "graph") {
      if (code.sides.length)
         view = new Graphs(code.isShared ? [{...code.sides[0], title: ""}] : code.sides);
   } else {
      const texts = code.sides.map((details) => {
         const text = name === "structure" ? structureText(details) : codeText(details, name);
         if (!text) {
            notes.push(name === "structure" ? `${details.title} did not structurize this shader.`
               : `The driver of ${details.title} gave no ${VIEWS.get(name)}.`);
         }
         return text;
      }).filter(Boolean);
      view = texts.length ? new Listing(texts, isExact) : null;
   }
   return {
      view, code,
      element: make("div", {}, [...new Set(notes)].map((text) => note(text)), view?.element),
   };
}

// Brings the panel in line with the address. It changes only what the address changed.
function updatePanel() {
   const {view, code, last = {}} = panel, isListing = view instanceof Listing;
   const [id, block] = state.block.split("."), func = code?.functions.get(id);
   const isBlock = Boolean(view) && /^\d+$/.test(block) && Boolean(func?.graph[block]);
   panel.last = {...state};

   $("tools").hidden = !isListing;
   $("expand").checked = Boolean(state.expand);
   $("exact").checked = Boolean(state.exact);
   $("block").hidden = !isBlock;
   if (isListing) {
      for (const control of ["previous", "next", "expand"])
         $(control).disabled = !view.differences.length;
      $("exact").disabled = view.texts.length < 2;
      if (last.expand !== state.expand)
         view.setExpanded(Boolean(state.expand));
   }

   if (view && (last.block !== state.block || last.expand !== state.expand)) {
      fill($("block"), isBlock && describeBlock(func, Number(block)));
      measureHeader();
      const isFound = view.showBlock(state.block, !state.line && last.block !== state.block);
      append($("block"), [
         isBlock && !isFound && " · no line here is known to come from it",
         " · ", link({block: ""}, {follow: adjust}, "clear"),
      ]);
   }
   if (isListing) {
      if (last.line !== state.line)
         view.showLine(state.line);
      fill($("place"), view.describePlace());
   }
}

function measureHeader() {
   document.documentElement.style.setProperty("--top", `${$("top").offsetHeight}px`);
}

function setPanel(next) {
   panel = next;
   fill($("details"), panel.element);
   $("details").setAttribute("aria-busy", Boolean(panel.isWaiting));
   scrollTo(0, 0);
   updatePanel();
}

const codeOf = remember(loadCode);

// Unpacking takes a while, and its result is dropped if the reader has gone elsewhere by then.
async function openPanel(key, comparison, shader, view, isExact) {
   if (view === "statistics") {
      setPanel({key, ...statisticsPanel(comparison, shader)});
      return;
   }

   const waiting = {key, element: note("Unpacking…"), isWaiting: true};
   setPanel(waiting);
   try {
      const code = await codeOf(comparison, shader);
      if (panel === waiting)
         setPanel({key, ...codePanel(comparison, shader, code, view, isExact)});
   } catch (error) {
      const element = make("p", {class: "bad"}, `The listings cannot be read: ${error}`);
      if (panel?.key === key)
         setPanel({key, element});
   }
}

function closeShader() {
   panel = null;
   fill($("details")).removeAttribute("aria-busy");
}

function showShader(comparison, shader, measure, list) {
   const view = chooseView(comparison, shader), isExact = Boolean(state.exact);
   const key = [comparison.index, shader.index, view, isExact].join();

   showNeighbours(list, shader);
   showTabs(view);
   fill($("name"), shader.name);
   fill($("summary"), drawSummary(comparison, shader, measure));
   if (panel?.key === key)
      updatePanel();
   else
      openPanel(key, comparison, shader, view, isExact);
}

const stepInPanel = (direction) => panel?.view?.step(direction);
