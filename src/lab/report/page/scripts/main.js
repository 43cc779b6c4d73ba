// Draws the page from the address, and turns controls and keys into changes of the address.

const MOST_FILTERED_AT_ONCE = 2000, TYPING_PAUSE_MS = 200;

// Where the overview was left: {scroll, shader} while a shader is open, and otherwise null.
let departure = null, openShader = null;
let filterTimer;

function current() {
   const index = /^\d+$/.test(state.compare) && run.comparisons[state.compare] ? +state.compare : 0;
   const comparison = comparisonAt(index), measure = chooseMeasure(comparison, state.measure);
   const selection = select(comparison, state.filter, state.stage, state.group);
   return {
      comparison, measure, selection,
      list: listOf(selection, measure, state.sort, state.order, state.all),
      shader: /^\d+$/.test(state.shader) ? comparison.shaders[state.shader] : undefined,
   };
}

// The list is as it was left, with the focus on the shader that was seen last.
function returnToOverview() {
   closeShader();
   scrollTo(0, departure.scroll);
   $(`shader-${openShader.index}`)?.focus({preventScroll: openShader.index === departure.shader});
   departure = null;
}

function render() {
   const {comparison, measure, selection, list, shader} = current();
   const focused = document.activeElement;
   if (shader)
      departure ??= {scroll: scrollY, shader: shader.index};

   for (const id of ["filters", "headline", "overview"])
      $(id).hidden = Boolean(shader);
   for (const id of ["neighbours", "shader-top", "details"])
      $(id).hidden = !shader;
   $("comparison").selectedIndex = comparison.index;
   document.title = [shader?.name.replace(/.*\//s, ""), $("comparison").value, "Leapfrog"]
      .filter(Boolean).join(" · ");

   if (shader)
      showShader(comparison, shader, measure, list);
   else
      showOverview(selection, measure, list);
   measureHeader();

   // A control that was drawn anew keeps the focus.
   if (!focused.isConnected && focused.id)
      $(focused.id)?.focus({preventScroll: true});
   if (shader && (!openShader || document.activeElement === document.body))
      $("name").focus({preventScroll: true});
   else if (!shader && openShader)
      returnToOverview();
   openShader = shader;
}

function stepShader(step) {
   const {list, shader} = current();
   if (!shader)
      stepInList(list, step);
   else if (neighbourOf(list, shader.index, step))
      adjust({...IN_SHADER, shader: neighbourOf(list, shader.index, step).index});
}

const leaveShader = () => openShader && visit({...IN_SHADER, shader: ""});
const compareBy = (index) => visit({compare: index || "", line: ""});
const toggle = (key) => adjust({[key]: state[key] ? "" : 1});

const KEYS = new Map([
   ["/", () => (leaveShader(), $("filter").focus(), $("filter").select())],
   ["?", () => $("keys").showModal()],
   ["Escape", leaveShader],
   ["j", () => stepShader(1)],
   ["k", () => stepShader(-1)],
   ["c", () => run.comparisons.length > 1 &&
      compareBy(($("comparison").selectedIndex + 1) % run.comparisons.length)],
   ["n", () => stepInPanel(1)],
   ["p", () => stepInPanel(-1)],
   ["e", () => openShader && toggle("expand")],
   ["x", () => openShader && toggle("exact")],
   ...[...VIEWS.keys()].map((view, i) =>
      [`${i + 1}`, () => openShader && adjust({view, line: ""})]),
]);

function applyFilter() {
   clearTimeout(filterTimer);
   $("overview").removeAttribute("aria-busy");
   if (state.filter !== $("filter").value)
      adjust({filter: $("filter").value});
}

// A large run takes too long to total after every letter.
function onFilterInput() {
   if (run.items.length <= MOST_FILTERED_AT_ONCE) {
      applyFilter();
   } else {
      clearTimeout(filterTimer);
      filterTimer = setTimeout(applyFilter, TYPING_PAUSE_MS);
      $("overview").setAttribute("aria-busy", true);
   }
}

// A menu of the filters keeps the letters, which choose in it.
function onKey(event) {
   const {key, target} = event, isTyping = target === $("filter");
   const isPlain =
      !(event.ctrlKey || event.metaKey || event.altKey) || event.getModifierState("AltGraph");
   let action = KEYS.get(key);
   if (isTyping)
      action = ["Enter", "ArrowDown"].includes(key) && (() => (applyFilter(), stepShader(1)));
   else if (target.matches("#filters select") && /^\w$/.test(key))
      action = null;
   else if (target.closest("#shaders td") && ["ArrowDown", "ArrowUp"].includes(key))
      action = () => stepShader(key === "ArrowDown" ? 1 : -1);

   if (action && isPlain && !event.isComposing && !$("keys").open) {
      event.preventDefault();
      action();
   }
}

function start() {
   fill($("comparison"), run.comparisons.map((saved) => make("option", {}, nameComparison(saved))));
   $("comparison").onchange = () => compareBy($("comparison").selectedIndex);
   $("filter").oninput = onFilterInput;
   for (const key of ["stage", "group", "measure"])
      $(key).onchange = () => adjust({[key]: $(key).value});
   for (const [id, key] of [["changed", "all"], ["expand", "expand"], ["exact", "exact"]])
      $(id).onchange = () => toggle(key);
   $("next").onclick = KEYS.get("n");
   $("previous").onclick = KEYS.get("p");
   $("help").onclick = KEYS.get("?");

   const follow = () => (readAddress(), render());
   history.scrollRestoration = "manual";
   addEventListener("popstate", follow);
   addEventListener("statechange", render);
   addEventListener("resize", render);
   addEventListener("keydown", onKey);
   new ResizeObserver(measureHeader).observe($("top"));

   $("loading").remove();
   $("page").hidden = false;
   follow();
}

if (run.comparisons.length)
   start();
else
   fill($("loading"), "Nothing was measured.");
