// Measures of a shader and their totals, by the rules of the text report. An "amounts" is
// [before, after], or null where the two sides do not both have the measure.

// Student's t for 95%. Beyond the table, the series in 1/n is within 0.01 of it.
const T_VALUES = [NaN, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];

// Times have no interval if more than this share of the shaders were timed in different runs.
const MOST_APART = 0.1;

const TIME_UNITS = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]];
const THREE_DIGITS =
   new Intl.NumberFormat("en", {minimumSignificantDigits: 3, maximumSignificantDigits: 3});

const isNumber = (value) => typeof value === "number";
const partsOf = (measure) => measure.ratio_of.map((name) => measureNamed.get(name));

function ratioOf([above, below]) {
   return above && below?.[0] && below[1] ? above.map((value, k) => 100 * value / below[k]) : null;
}

function amountsOf(shader, measure) {
   if (measure.ratio_of)
      return ratioOf(partsOf(measure).map((part) => part && amountsOf(shader, part)));

   const {name} = measure;
   if (measure.of === "item") {
      const before = shader.results[0][name], after = shader.results[1][name];
      return isNumber(before) && isNumber(after) ? [before, after] : null;
   }

   // An executable without a partner counts for its own side.
   let before = 0, after = 0, isOnBefore = false, isOnAfter = false;
   for (const pair of shader.pairs) {
      const a = pair[0] ? pair[0][name] : 0, b = pair[1] ? pair[1][name] : 0;
      if (isNumber(a) && isNumber(b)) {
         before += a;
         after += b;
         isOnBefore ||= pair[0] !== null;
         isOnAfter ||= pair[1] !== null;
      }
   }
   return isOnBefore || isOnAfter ? [before, after] : null;
}

function sumOf(shaders, measure) {
   if (measure.ratio_of)
      return ratioOf(partsOf(measure).map((part) => part && sumOf(shaders, part)));

   let sum = null;
   for (const shader of shaders) {
      const amounts = amountsOf(shader, measure);
      if (amounts) {
         sum ??= [0, 0];
         sum[0] += amounts[0];
         sum[1] += amounts[1];
      }
   }
   return sum;
}

// As a fraction of the amount before. It is infinite if that is 0.
const changeOf = ([before, after]) => (before === after ? 0 : (after - before) / Math.abs(before));

const harmOf = (measure, change) => (measure.more_is_better ? -change : change);

function marginOfMean(values) {
   const n = values.length, degrees = n - 1, mean = values.reduce((a, b) => a + b, 0) / n;
   const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
   const t = T_VALUES[degrees] ?? 1.96 + 2.372 / degrees + 2.823 / degrees ** 2;
   return t * Math.sqrt(squares / degrees / n);
}

// The shaders are the sample. CPU times are compared by their sums, and GPU times by the geometric
// mean of their ratios. A machine drifts between runs, so a baseline gives no interval.
function estimateTime({sides}, shaders, measure, sum) {
   const timed = shaders.filter((shader) => amountsOf(shader, measure)), n = timed.length;
   const times = timed.map((shader) => amountsOf(shader, measure).map((time) => Math.max(time, 1)));
   const isOnDevice = sides[1].run, ofSums = sum[1] / sum[0];
   const errors = times.map(([before, after]) =>
      (isOnDevice ? Math.log(after / before) : (after - ofSums * before) * n / sum[1]));
   const ratio = isOnDevice ? Math.exp(errors.reduce((a, b) => a + b) / n) : ofSums;

   const margin = n > 1
      ? marginOfMean(errors)
      : Math.hypot(...timed[0].results.map((result, k) => (result.margin || NaN) / times[0][k]));
   const apart = timed.filter(({results}) => results[0].run_began !== results[1].run_began).length;
   const hasInterval = Number.isFinite(margin) && !sides[0].baseline && apart <= MOST_APART * n;

   // Among few shaders, a large share is only to be expected.
   const shares = times.map(([before, after]) => Math.max(before / sum[0], after / (sum[1] || 1)));
   const share = shares.reduce((a, b) => Math.max(a, b));
   return {
      change: ratio - 1,
      interval: hasInterval && [-margin, margin].map((end) => ratio * Math.exp(end) - 1),
      dominant: !isOnDevice && share > 0.25 + 0.75 / n &&
         {shader: timed[shares.indexOf(share)], share},
   };
}

// Visits each shader once for all the measures, as a large run does not fit the processor's cache.
function tally(shaders, measures) {
   const tallies =
      measures.map(() => ({count: 0, helped: 0, hurt: 0, all: [0, 0], changed: [0, 0]}));
   for (const shader of shaders) {
      for (let i = 0; i < measures.length; i++) {
         const amounts = amountsOf(shader, measures[i]), own = tallies[i];
         if (!amounts)
            continue;
         const harm = harmOf(measures[i], amounts[1] - amounts[0]);
         own.count++;
         own.helped += harm < 0 ? 1 : 0;
         own.hurt += harm > 0 ? 1 : 0;
         for (let k = 0; k < 2; k++) {
            own.all[k] += amounts[k];
            own.changed[k] += shader.isChanged ? amounts[k] : 0;
         }
      }
   }
   return tallies;
}

function finishTotal(comparison, shaders, measure, {count, helped, hurt, all, changed}) {
   const amounts = measure.ratio_of ? sumOf(shaders, measure) : count > 0 && all;
   if (!amounts)
      return null;

   const total = {measure, amounts, helped, hurt, change: changeOf(amounts)};
   if (measure.time && all[0] && !comparison.isAlone)
      return {...total, ...estimateTime(comparison, shaders, measure, all)};

   const ofChanged =
      measure.ratio_of ? sumOf(shaders.filter((shader) => shader.isChanged), measure) : changed;
   return {...total, changeOfChanged: ofChanged ? changeOf(ofChanged) : 0};
}

// A total for each of the measures that any of the shaders has.
function totalsOf(comparison, shaders, measures) {
   return tally(shaders, measures)
      .map((own, i) => finishTotal(comparison, shaders, measures[i], own))
      .filter(Boolean);
}

// MaxWaves comes first in the report, but tells less than the count of instructions after it.
function chooseMeasure({measures}, wanted) {
   return measures.find(({name}) => name === wanted) ??
      measures.find((measure) => measure.of === "executable" && !measure.more_is_better) ??
      measures[0];
}

function formatAmount(measure, value) {
   if (!measure.time)
      return number(value) + (measure.ratio_of ? "%" : "");
   const [scale, unit] =
      TIME_UNITS.find(([least]) => Math.abs(value) >= least) ?? TIME_UNITS.at(-1);
   return `${THREE_DIGITS.format(value / scale)} ${unit}`;
}

const formatAmounts = (measure, amounts) =>
   amounts.map((value) => formatAmount(measure, value)).join(" → ");

function toneOf(measure, change) {
   return !change ? "same" : harmOf(measure, change) < 0 ? "good" : "bad";
}

// A time whose interval includes 0 may not have changed, so it gets no colour.
function toneOfTotal({measure, change, interval}) {
   return interval && interval[0] <= 0 && interval[1] >= 0 ? "same" : toneOf(measure, change);
}

function changeCell(measure, change, tone = toneOf(measure, change)) {
   return make("td", {class: tone}, change == null ? "" : change ? percent(change) : "·");
}

const countCell = (count) => make("td", {class: !count && "same"}, count ? number(count) : "·");
const headRow = (heads) => make("tr", {}, heads.map((head) => make("th", {title: head}, head)));

function remarksOn({interval, dominant}) {
   return [
      interval && `95% CI ${percent(interval[0])} to ${percent(interval[1])}`,
      dominant && [
         shaderLink(dominant.shader, {tabindex: -1, title: dominant.shader.name}, "one shader"),
         ` takes ${Math.round(100 * dominant.share)}% of it`,
      ],
   ].filter(Boolean);
}

const measureLink = ({name}) => link({measure: name}, {tabindex: -1, follow: adjust}, name);

// The rows of a table. `current` is the chosen measure, or null in the table of one shader.
function drawTotals({names, isAlone, sides}, totals, current = null, hasParts = false) {
   const hasChanged = current && !sides[1].run;
   const heads = isAlone ? ["", names[1]] : [
      "", ...names, "Change", ...(hasChanged ? ["In changed"] : []),
      ...(current ? ["Helped", "Hurt"] : []),
   ];

   return [headRow(heads), totals.map((total) => {
      const {measure} = total;
      const isWhole = hasParts && measure.of === "item", remarks = remarksOn(total);
      const row = make("tr", {class: measure === current && "current"},
         make("td", {}, current ? measureLink(measure) : measure.name,
            isWhole && make("span", {title: "Of whole pipelines, with all their stages"}, "*")),
         total.amounts.slice(isAlone ? 1 : 0)
            .map((value) => make("td", {}, formatAmount(measure, value))),
         !isAlone && [
            changeCell(measure, total.change, toneOfTotal(total)),
            hasChanged && changeCell(measure, total.changeOfChanged),
            current && [countCell(total.helped), countCell(total.hurt)],
         ]);
      return [row, remarks.length > 0 &&
         make("tr", {class: "remark"}, make("td", {colspan: heads.length}, joined(remarks, "; ")))];
   })];
}
