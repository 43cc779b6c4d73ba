// Elements and the text in them. Users' text only ever goes into text nodes and attributes.

const SVG_TAGS = new Set(["svg", "g", "line", "path", "rect", "circle", "text", "title", "svg:a"]);
const WHOLE = new Intl.NumberFormat("en", {maximumFractionDigits: 2});
const SMALL = new Intl.NumberFormat("en", {maximumSignificantDigits: 3});

const $ = (id) => document.getElementById(id);

// Children may be nested in arrays of any length. Null and false are left out.
function append(element, children) {
   for (const child of children) {
      if (Array.isArray(child))
         append(element, child);
      else if (child != null && child !== false)
         element.append(child);
   }
   return element;
}

function fill(element, ...children) {
   element.replaceChildren();
   return append(element, children);
}

function make(tag, attributes = {}, ...children) {
   const element = SVG_TAGS.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag.replace("svg:", ""))
      : document.createElement(tag);
   for (const name in attributes) {
      const value = attributes[name];
      if (name.startsWith("on"))
         element[name] = value;
      else if (value != null && value !== false)
         element.setAttribute(name, value);
   }
   return append(element, children);
}

const note = (...children) => make("p", {class: "note"}, children);
const joined = (parts, separator) => parts.map((part, i) => [i > 0 && separator, part]);
const number = (value) => (Math.abs(value) < 1 ? SMALL : WHOLE).format(value);
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// A change is never rounded to nothing.
function percent(fraction) {
   const sign = fraction > 0 ? "+" : fraction < 0 ? "-" : "", size = 100 * Math.abs(fraction);
   if (size === Infinity)
      return "from 0";
   if (size > 0 && size < 0.005)
      return `${sign}${size.toPrecision(1)}%`;
   return `${sign}${size.toFixed(size < 100 ? 2 : 0)}%`;
}

// Returns a function that calls `compute` only when its arguments are not those of the last call.
function remember(compute) {
   let last = null, result;
   return (...values) => {
      if (!last || values.some((value, i) => value !== last[i])) {
         result = compute(...values);
         last = values;
      }
      return result;
   };
}

function groupBy(values, keyOf) {
   const groups = new Map();
   for (const value of values) {
      const key = keyOf(value);
      if (!groups.has(key))
         groups.set(key, []);
      groups.get(key).push(value);
   }
   return groups;
}

// By bisection, so the test must hold for the first values and fail for the rest.
function countWhile(values, test) {
   let low = 0, high = values.length;
   while (low < high) {
      const middle = (low + high) >> 1;
      if (test(values[middle]))
         low = middle + 1;
      else
         high = middle;
   }
   return low;
}
