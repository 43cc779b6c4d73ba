// The sorted list of shaders.

const FIRST_ROWS = 200, MORE_ROWS = 1000, OTHER_COLUMNS = 8;
const USUAL_COLUMNS = [
   "Instrs", "VGPRs", "MaxWaves", "CodeSize", "SpillVGPRs", "SALU", "Branches", "Selectors",
   "NIRInstrs",
];

let shownRows = FIRST_ROWS;

function placeAmongColumns({name}) {
   return USUAL_COLUMNS.includes(name) ? USUAL_COLUMNS.indexOf(name) : USUAL_COLUMNS.length;
}

// A column has an `id` for the address, a `key` to sort a shader by, and its `cell`.
function amountColumn(id, title, measure, k) {
   const key = (shader) => amountsOf(shader, measure)?.[k];
   return {
      id, title, key,
      cell: (shader) =>
         make("td", {}, key(shader) == null ? "" : formatAmount(measure, key(shader))),
   };
}

function changeColumn(measure) {
   const key = (shader) => {
      const amounts = amountsOf(shader, measure);
      return amounts && changeOf(amounts);
   };
   const cell = (shader) => {
      const element = changeCell(measure, key(shader));
      if (key(shader) != null)
         element.title = formatAmounts(measure, amountsOf(shader, measure));
      return element;
   };
   return {
      id: `change:${measure.name}`, title: measure.name, key, cell,
      tie: differenceColumn(measure).key, isRising: measure.more_is_better,
   };
}

function differenceColumn(measure) {
   const key = (shader) => {
      const amounts = amountsOf(shader, measure);
      return amounts && amounts[1] - amounts[0];
   };
   const cell = (shader) => {
      const difference = key(shader), sign = difference > 0 ? "+" : "";
      return make("td", {class: toneOf(measure, difference)},
         difference ? sign + formatAmount(measure, difference) : difference === 0 && "·");
   };
   return {id: "difference", title: "Δ", key, cell, isRising: measure.more_is_better};
}

const NAME_COLUMN = {
   id: "name", title: "Shader", isRising: true,
   key: (shader) => shader.name,
   cell: (shader) => make("td", {},
      shaderLink(shader, {id: `shader-${shader.index}`, title: shader.name},
         shortPath(shader.name))),
};

const STAGE_COLUMN = {
   id: "stage", title: "Stage", isRising: true, kind: "rank-1",
   key: (shader) => stagesOf(shader).join(", "),
   cell: (shader) =>
      make("td", {class: "stages", title: STAGE_COLUMN.key(shader)}, STAGE_COLUMN.key(shader)),
};

// The chosen measure comes first. A narrow window drops others by rank, unless they are sorted.
function chooseColumns(comparison, measure, sort) {
   const {names, isAlone, stages} = comparison;
   const columnOf = (of) =>
      (isAlone ? amountColumn(`change:${of.name}`, of.name, of, 1) : changeColumn(of));
   const others = comparison.measures.filter((other) => other !== measure)
      .sort((a, b) => placeAmongColumns(a) - placeAmongColumns(b))
      .map((other, i) => ({...columnOf(other), kind: `rank-${i < 2 ? 1 : i < 5 ? 2 : 3}`}))
      .filter((column, i) => i < OTHER_COLUMNS || column.id === sort);

   const main = columnOf(measure);
   const columns = [
      NAME_COLUMN,
      ...(stages.length > 1 ? [STAGE_COLUMN] : []),
      ...(isAlone ? [] : [
         amountColumn("before", names[0], measure, 0),
         amountColumn("after", names[1], measure, 1),
         differenceColumn(measure),
      ]),
      main,
      ...others,
   ].map((column) => (column.id === sort ? {...column, kind: null} : column));
   return {columns, sorted: columns.find((column) => column.id === sort) ?? main};
}

// At first a column has the worst or the largest on top. Shaders that lack it always come last.
const listOf = remember((selection, measure, sort, order, all) => {
   const {comparison, compared} = selection;
   if (!measure)
      return {columns: [], shaders: compared};

   const {columns, sorted} = chooseColumns(comparison, measure, sort);
   const isRising =
      order && (!sort || sort === sorted.id) ? order === "up" : Boolean(sorted.isRising);
   const compare = (a, b) => (a === b ? 0 : a < b === isRising ? -1 : 1);
   const shaders = compared.filter((shader) => all || comparison.isAlone || shader.isChanged)
      .map((shader) => ({shader, key: sorted.key(shader), tie: sorted.tie?.(shader)}))
      .sort((a, b) => (a.key == null) - (b.key == null) || compare(a.key, b.key) ||
         compare(a.tie, b.tie))
      .map(({shader}) => shader);
   return {columns, sorted, isRising, shaders, hidden: compared.length - shaders.length};
});

function drawHead(column, {sorted, isRising}) {
   const isSorted = column === sorted;
   const onclick = () => adjust({
      sort: column.id,
      order: (isSorted ? !isRising : column.isRising) ? "up" : "down",
   });
   return make("th", {
      class: column.kind, title: column.title,
      "aria-sort": isSorted && (isRising ? "ascending" : "descending"),
   }, make("button", {id: `sort-${column.id}`, onclick}, column.title));
}

function drawRow(shader, columns) {
   return make("tr", {}, columns.map((column) => {
      const cell = column.cell(shader);
      if (column.kind)
         cell.classList.add(column.kind);
      return cell;
   }));
}

function addRows(list, count) {
   const {shaders, columns, hidden} = list;
   const added = shaders.slice(shownRows, shownRows + count);
   shownRows += added.length;
   append($("shaders"), added.map((shader) => drawRow(shader, columns)));
   fill($("count"), `${number(shownRows)} of ${number(shaders.length)} shown`,
      hidden > 0 && `, ${number(hidden)} unchanged left out`);
   $("more").hidden = shownRows === shaders.length;
   return added;
}

const showList = remember((list) => {
   shownRows = 0;
   fill($("shaders"), make("tr", {}, list.columns.map((column) => drawHead(column, list))));
   fill($("folder"), commonFolder && `in ${commonFolder}`);
   addRows(list, FIRST_ROWS);
   $("more").onclick = () => $(`shader-${addRows(list, MORE_ROWS)[0].index}`).focus();
});

// Moves the focus by a row, or to the first row from outside the list.
function stepInList(list, step) {
   const row = document.activeElement.closest("#shaders tr");
   const at = Math.max(row ? row.rowIndex - 1 + step : 0, 0), shader = list.shaders[at];
   if (shader && at >= shownRows)
      addRows(list, FIRST_ROWS);
   if (shader)
      $(`shader-${shader.index}`)?.focus();
}
