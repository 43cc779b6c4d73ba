// The plot of each shader's change against its size.
//
// Sizes are on a logarithmic axis. Changes are on one that is linear within about PLOT_KNEE of 0
// and logarithmic beyond, so that one outlier does not flatten the rest. A change from 0 or to 0
// has no place on such an axis, and goes in a band above or below it.

const PLOT_KNEE = 0.02;

// The earlier ones go first where there is no room for all.
const PLOT_TICKS = [
   1, -0.5, 0.1, -0.1, 0.01, -0.01, 9, -0.9, 99, -0.99, 0.5, 0.2, -0.2, 0.05, -0.05, 0.02, -0.02,
   0.005, -0.005, 0.002, -0.002,
];

// In pixels. Dots that fall in one cell are drawn as one.
const PLOT = {height: 300, left: 58, right: 10, top: 4, bottom: 22, band: 22, cell: 5, gap: 16};

const stretch = (change) => Math.asinh(Math.log1p(change) / PLOT_KNEE);

function rangeOf(values, low, high) {
   for (const value of values) {
      low = Math.min(low, value);
      high = Math.max(high, value);
   }
   return [low, high];
}

function sizeAxis(points, measure, width) {
   const [least, most] = rangeOf(points.map(({size}) => Math.log10(size)), Infinity, -Infinity);
   const low = Math.floor(least), high = Math.max(most + 0.05, low + 1);
   const scale = (width - PLOT.left - PLOT.right) / (high - low);
   const x = (size) => PLOT.left + (Math.log10(size) - low) * scale, marks = [];

   for (let power = low; power <= high; power += Math.ceil(60 / scale)) {
      const at = x(10 ** power), anchor = at > width - 30 ? "end" : "middle";
      marks.push(
         make("line", {x1: at, x2: at, y1: PLOT.top, y2: PLOT.height - PLOT.bottom}),
         make("text", {x: at, y: PLOT.height - 6, "text-anchor": anchor},
            formatAmount(measure, 10 ** power)));
   }
   return {x, marks};
}

function changeAxis(points, width) {
   const changes = points.map(({change}) => change);
   const hasAbove = changes.includes(Infinity), hasBelow = changes.some((change) => change <= -1);
   const [low, high] = rangeOf(
      changes.filter((change) => change > -1 && change < Infinity).map(stretch), -0.5, 0.5);
   const floor = PLOT.height - PLOT.bottom;
   const top = PLOT.top + 8 + hasAbove * PLOT.band, bottom = floor - 8 - hasBelow * PLOT.band;

   const y = (change) => {
      if (change === Infinity || change <= -1)
         return change > 0 ? PLOT.top + PLOT.band / 2 : floor - PLOT.band / 2;
      return top + (high - stretch(change)) / (high - low) * (bottom - top);
   };
   const label = (change, text) =>
      make("text", {x: PLOT.left - 6, y: y(change) + 4, "text-anchor": "end"}, text);
   const band = (change, text) => [label(change, text), make("rect", {
      class: "band", x: PLOT.left, y: y(change) - PLOT.band / 2,
      width: width - PLOT.left - PLOT.right, height: PLOT.band,
   })];

   const ticks = [0];
   for (const tick of PLOT_TICKS) {
      const isClear = ticks.every((other) => Math.abs(y(other) - y(tick)) >= PLOT.gap);
      if (isClear && y(tick) >= top && y(tick) <= bottom)
         ticks.push(tick);
   }
   const marks = [
      hasAbove && band(Infinity, "from 0"),
      hasBelow && band(-1, changes.some((change) => change < -1) ? "≤ -100%" : "to 0"),
      ticks.map((tick) => [
         make("line", {class: !tick && "zero", x1: PLOT.left, x2: width - PLOT.right,
                       y1: y(tick), y2: y(tick)}),
         label(tick, `${tick > 0 ? "+" : ""}${number(100 * tick)}%`),
      ]),
   ];
   return {y, marks};
}

function drawDot(points, measure, x, y, caption) {
   const {shader, amounts, change, size} = points[0];
   const onpointerenter = () => {
      const others = points.length > 1 ? `, and ${number(points.length - 1)} more here` : "";
      fill(caption, `${shortPath(shader.name)}: ${formatAmounts(measure, amounts)}`,
         change ? ` (${percent(change)})` : "", others);
   };
   const r = (change ? 3.5 : 2) + Math.min(Math.log10(points.length), 2);
   return shaderLink(shader, {tag: "svg:a", tabindex: -1, onpointerenter},
      make("circle", {cx: x(size), cy: y(change), r, class: toneOf(measure, change)}));
}

function drawPlot(shaders, measure, width) {
   const title = make("h2", {}, `Change of ${measure.name} by size`), points = [];
   let zeros = 0;
   for (const shader of shaders) {
      const amounts = amountsOf(shader, measure);
      const size = amounts && Math.abs(amounts[0] || amounts[1]);
      if (size)
         points.push({shader, amounts, size, change: changeOf(amounts)});
      zeros += size === 0;
   }

   const hint = zeros ? `Not shown: ${counted(zeros, "shader")} with 0 on both sides.`
      : points.length ? "Point at a dot for its shader, and click to open it."
      : "None of these shaders has this measure.";
   const caption = note(hint);
   if (!points.length)
      return [title, caption];

   const {x, marks: sizes} = sizeAxis(points, measure, width);
   const {y, marks: changes} = changeAxis(points, width);
   const cells = groupBy(points, ({size, change}) =>
      3 * (Math.round(x(size) / PLOT.cell) * PLOT.height + Math.round(y(change) / PLOT.cell)) +
      Math.sign(change));

   // The dots of unchanged shaders lie underneath.
   const dots = [...cells.values()].sort((a, b) => Boolean(a[0].change) - Boolean(b[0].change));
   const picture = make("svg", {
      viewBox: `0 0 ${width} ${PLOT.height}`, role: "img", "aria-label": title.textContent,
      onpointerleave: () => fill(caption, hint),
   }, changes, sizes, dots.map((dot) => drawDot(dot, measure, x, y, caption)));
   return [title, picture, caption];
}
