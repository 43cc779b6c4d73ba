// The picture of each function's graph. A block is [flags, ...successors], as in leapfrog/plugin.h.

const CONVERGENT = 1;
const BLOCK_FLAGS = ["convergent", "unroll", "don't unroll", "flatten", "don't flatten"];

// In pixels.
const GRAPH = {column: 52, row: 38, bow: 90, halfWidth: 19, halfHeight: 9};

const successorsOf = (graph, block) => graph[block].slice(1);

// The address names a block as FUNCTION.BLOCK.
const blockId = (func, block) => `${func.id}.${block}`;
const blockLink = (id, attributes, ...children) =>
   link({block: id, line: ""}, {follow: adjust, ...attributes}, children);

function reversePostOrder(graph) {
   const order = [], next = graph.map(() => 0), path = [0];
   next[0] = graph[0].length;
   while (path.length) {
      const block = path.at(-1);
      if (next[block] === 1) {
         order.push(path.pop());
         continue;
      }
      const target = graph[block][--next[block]];
      if (!next[target]) {
         next[target] = graph[target].length;
         path.push(target);
      }
   }
   return order.reverse();
}

// A block is one row below its lowest predecessor.
function layOut(graph) {
   const order = reversePostOrder(graph), position = [], row = graph.map(() => 0);
   const column = [], filled = [];
   order.forEach((block, i) => (position[block] = i));
   for (const block of order) {
      column[block] = filled[row[block]] ?? 0;
      filled[row[block]] = column[block] + 1;
      for (const target of successorsOf(graph, block)) {
         if (position[target] > position[block])
            row[target] = Math.max(row[target], row[block] + 1);
      }
   }

   const widest = largest(filled);
   return {
      order, row,
      width: 2 * GRAPH.bow + GRAPH.column * widest,
      height: GRAPH.row * filled.length,
      x: (block) =>
         GRAPH.bow + GRAPH.column * (column[block] + (widest - filled[row[block]] + 1) / 2),
      y: (block) => GRAPH.row * (row[block] + 0.5),
   };
}

// Edges that skip rows bow to the left, and those that go back to the right.
function drawEdge({row, x, y}, from, to) {
   const rows = row[to] - row[from], way = rows > 0 ? -1 : 1, side = way * GRAPH.halfWidth;
   const out = side + way * Math.min(22 + 14 * Math.sqrt(Math.abs(rows)), GRAPH.bow);
   const d = rows === 1
      ? `M${x(from)} ${y(from) + GRAPH.halfHeight}L${x(to)} ${y(to) - GRAPH.halfHeight}`
      : `M${x(from) + side} ${y(from) + 4}C${x(from) + out} ${y(from) + 12} ` +
        `${x(to) + out} ${y(to) - 12} ${x(to) + side} ${y(to) - 4}`;
   return make("path", {d, class: rows <= 0 && "back"});
}

// It has the methods of a Listing that the shader's view calls.
class Graphs {
   // Each column is {title, functions}. There are two only if the sides' graphs differ.
   constructor(columns) {
      this.parts = new Map(); // by block: its box, and then its edges
      this.block = "";
      this.element = make("div", {},
         note("Convergent blocks are blue, and back edges red. Choose a block to follow it " +
            "through the other views."),
         make("div", {class: "graphs"}, columns.map(({title, functions}) =>
            make("div", {}, functions.map((func) => make("section", {},
               make("h3", {}, title && `${title}: `, func.title, ", ",
                  counted(func.graph.length, "block")),
               make("div", {}, this.drawFunction(func))))))));
   }

   drawFunction(func) {
      const {graph} = func, layout = layOut(graph), {order, x, y, width, height} = layout;
      const {halfWidth, halfHeight} = GRAPH;
      const boxes = order.map((block) => {
         const box = blockLink(blockId(func, block),
            {tag: "svg:a", tabindex: -1, class: graph[block][0] & CONVERGENT ? "convergent" : null},
            make("rect", {x: x(block) - halfWidth, y: y(block) - halfHeight,
                          width: 2 * halfWidth, height: 2 * halfHeight, rx: 3}),
            make("text", {x: x(block), y: y(block) + 4}, block));
         this.parts.set(blockId(func, block), [box]);
         return box;
      });
      const edges = order.map((from) => successorsOf(graph, from).map((to) => {
         const edge = drawEdge(layout, from, to);
         for (const end of [from, to])
            this.parts.get(blockId(func, end)).push(edge);
         return edge;
      }));
      return make("svg", {class: "graph", width, height}, edges, boxes);
   }

   showBlock(block) {
      this.parts.get(this.block)?.forEach((part) => part.classList.remove("chosen"));
      this.block = block;
      this.parts.get(block)?.forEach((part) => part.classList.add("chosen"));
      this.parts.get(block)?.[0].scrollIntoView({block: "nearest", inline: "nearest"});
      return this.parts.has(block);
   }

   step(direction) {
      const blocks = [...this.parts.keys()], at = blocks.indexOf(this.block);
      const next = blocks[at < 0 ? 0 : at + direction];
      if (next)
         adjust({block: next});
   }
}

function describeBlock(func, block) {
   const {graph} = func;
   const list = (word, blocks) => blocks.length > 0 &&
      [word, joined(blocks.map((other) => blockLink(blockId(func, other), {}, `#${other}`)), " ")];
   return joined([
      [make("b", {}, `Block #${block}`), ` of ${func.title}`],
      ...BLOCK_FLAGS.filter((_, bit) => graph[block][0] >> bit & 1),
      list("from ", [...graph.keys()].filter((other) => graph[other].includes(block, 1))),
      list("to ", successorsOf(graph, block)),
   ].filter(Boolean), " · ");
}
