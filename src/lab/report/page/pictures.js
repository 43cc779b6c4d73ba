// Elements, and the pictures: the plot, a graph and a plan. Text only ever goes into text nodes.

const SVG_TAGS =
   new Set([ "svg", "g", "line", "path", "rect", "circle", "text", "title", "svg:a" ]);
const CONVERGENT = 1;

function make(tag, attributes = {}, ...children)
{
   const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg",
                                                                tag.replace("svg:", ""))
                                     : document.createElement(tag);
   for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on"))
         element[name] = value;
      else
         element.setAttribute(name, value);
   }
   for (const child of children.flat())
      element.append(child);
   return element;
}

function percent(fraction)
{
   if (!Number.isFinite(fraction))
      return "+inf%";
   return `${fraction > 0 ? "+" : ""}${(100 * fraction).toFixed(Math.abs(fraction) < 1 ? 2 : 0)}%`;
}

// Each point is {size, ratio, tone, href, label}. Both axes are logarithmic.
function drawPlot(points, format)
{
   const width = 720, height = 400, left = 58, bottom = 24, edge = 10;
   const svg = make(
      "svg", {viewBox : `0 0 ${width} ${height}`, role : "img", "aria-label" : "Change by size"});
   if (!points.length)
      return make("p", {class : "note"}, "No shader has any.");

   const extent = (key, pick) =>
      points.reduce((most, point) => pick(most, key(point)), key(points[0]));
   const low = Math.floor(extent((p) => Math.log10(p.size), Math.min));
   const high = Math.max(extent((p) => Math.log10(p.size), Math.max) + 0.1, low + 1);
   const span = Math.max(extent((p) => Math.abs(Math.log(p.ratio)), Math.max), 0.01) * 1.05;
   const x = (size) => left + ((Math.log10(size) - low) / (high - low)) * (width - left - edge);
   const y = (ratio) => edge + ((1 - Math.log(ratio) / span) / 2) * (height - bottom - edge);

   for (let power = low; power <= high; power++) {
      const at = x(10 ** power);
      svg.append(make("line", {x1 : at, x2 : at, y1 : edge, y2 : height - bottom}));
      svg.append(
         make("text", {x : at, y : height - 8, "text-anchor" : "middle"}, format(10 ** power)));
   }
   const reach = 1 - Math.exp(-span), unit = 10 ** Math.floor(Math.log10(reach / 2));
   const step = unit * [ 5, 2, 1 ].find((factor) => unit * factor <= reach / 2);
   for (let k = -Math.floor(reach / step); k < 0 || Math.log(1 + k * step) <= span;
        k = k < 1 ? k + 1 : 2 * k) {
      const ratio = 1 + k * step;
      svg.append(make("line", {x1 : left, x2 : width - edge, y1 : y(ratio), y2 : y(ratio)}));
      svg.append(make("text", {x : left - 6, y : y(ratio) + 4, "text-anchor" : "end"},
                      percent(k * step).replace(".00", "")));
   }

   for (const point of points) {
      const dot = make("circle", {
         cx : x(point.size),
         cy : y(point.ratio),
         r : point.ratio === 1 ? 2 : 4,
         class : point.tone
      });
      svg.append(make("svg:a", {href : point.href}, make("title", {}, point.label), dot));
   }
   return svg;
}

// A block is [flags, ...successors]. Returns the blocks in reverse post-order.
function orderBlocks(graph)
{
   const order = [], next = graph.map(() => 0), path = [ 0 ];
   next[0] = graph[0].length;
   while (path.length) {
      const block = path[path.length - 1];
      if (next[block] === 1) {
         order.push(path.pop());
         continue;
      }
      const target = graph[block][--next[block]];
      if (!next[target])
         next[target] = graph[target].length, path.push(target);
   }
   return order.reverse();
}

// A block is one row below its lowest predecessor. Edges that skip rows bow to the left,
// and those that go back to the right.
function drawGraph(graph)
{
   const order = orderBlocks(graph), position = [], rank = graph.map(() => 0), column = [],
         filled = [];
   order.forEach((block, i) => (position[block] = i));
   for (const block of order) {
      column[block] = filled[rank[block]] = (filled[rank[block]] ?? -1) + 1;
      for (const target of graph[block].slice(1))
         if (position[target] > position[block])
            rank[target] = Math.max(rank[target], rank[block] + 1);
   }

   const bow = 90, widest = filled.reduce((a, b) => Math.max(a, b));
   const x = (block) => bow + 20 + 48 * (column[block] + (widest - filled[rank[block]]) / 2);
   const y = (block) => 12 + 36 * rank[block];
   const svg = make(
      "svg", {class : "graph", width : 2 * bow + 40 + 48 * widest, height : 36 * filled.length});

   for (const block of order) {
      for (const target of graph[block].slice(1)) {
         const rows = rank[target] - rank[block], back = position[target] <= position[block];
         const out = (back ? 1 : -1) * Math.min(22 + 14 * Math.sqrt(Math.abs(rows)), bow),
               side = back ? 17 : -17;
         const d =
            rows === 1 && !back
               ? `M${x(block)} ${y(block) + 9}L${x(target)} ${y(target) - 9}`
               : `M${x(block) + side} ${y(block) + 4}C${x(block) + side + out} ${y(block) + 12} ` +
                    `${x(target) + side + out} ${y(target) - 12} ${x(target) + side} ${
                       y(target) - 4}`;
         svg.append(make("path", {d, class : back ? "back" : ""}));
      }
   }
   for (const block of order) {
      const kind = graph[block][0] & CONVERGENT ? "convergent" : "";
      svg.append(make(
         "rect",
         {x : x(block) - 17, y : y(block) - 9, width : 34, height : 18, rx : 3, class : kind}));
      svg.append(make("text", {x : x(block), y : y(block) + 4}, block));
   }
   return svg;
}

// An op is [kind, a, b], as in leapfrog/plugin.h.
function drawPlan(graph, plan)
{
   const KINDS =
      "block leave set if equal below else switch select case loop break continue end".split(" ");
   const root = make("div", {class : "plan"}), open = [ {body : root} ];
   const line = (text, kind = "") =>
      open[open.length - 1].body.append(make("div", {class : kind}, text));
   const nest = (text, kind, more) => {
      const body = make("div", {class : `nest ${kind === "loop" ? kind : ""}`});
      line(text, kind === "loop" ? "" : kind);
      open[open.length - 1].body.append(body);
      open.push({body, ...more});
   };

   for (const [number, a, b] of plan) {
      const kind = KINDS[number];
      if (kind === "else" || ((kind === "case" || kind === "end") && open[open.length - 1].isCase))
         open.pop();

      if (kind === "block")
         line(a, graph[a][0] & CONVERGENT ? "block convergent" : "block");
      else if (kind === "set")
         line(`s${a} = ${b}`, "selector");
      else if (kind === "if")
         nest(`if ${a} → ${graph[a][1 + b]}`, "");
      else if (kind === "equal" || kind === "below")
         nest(`if s${a} ${kind === "equal" ? "=" : "<"} ${b}`, "selector");
      else if (kind === "switch")
         nest(`switch ${a}`, "", {block : a});
      else if (kind === "select")
         nest(`switch s${a}`, "selector");
      else if (kind === "case") {
         const block = open[open.length - 1].block;
         nest(block === undefined ? `case ${a}` : `→ ${graph[block][1 + a]}`, "", {isCase : true});
      } else if (kind === "else" || kind === "loop")
         nest(kind, kind);
      else if (kind === "end")
         open.pop();
      else
         line(kind);
   }
   return root;
}
