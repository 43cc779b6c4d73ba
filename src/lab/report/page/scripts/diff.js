// Pairs up the lines of two listings, and the words of two lines.

const MAX_EDITS = 1500, ANCHOR_LINES = 4, MOVED_LINES = 6;
const MATCH = 0, REMOVE = 1, ADD = 2;

// A word, for marking. A range of registers is one, and so is an opcode with dots.
const WORDS = /[sv]\[\d+:\d+\]|[%#@]?[\w.]+|\s+|./g;

// Any change renumbers registers, values and blocks, so a line is compared without their numbers.
// A register keeps its kind and its width: s[4:5] is like s[8:9], but unlike s4 and v[4:5].
function essence(text) {
   return text
      .replace(/\b([sv])(?:\d+\b|\[(\d+):(\d+)\])/g,
         (_, kind, first = 0, last = 0) => `${kind}_${last - first}`)
      // On Adreno, r48 to r55 are shared by the wave.
      .replace(/\b(h?r)(\d+)\.[xyzw]\b/g,
         (_, kind, n) => kind + (n >= 48 && n < 56 ? "_shared" : "_"))
      .replace(/%\d+|\b(BB|b|l)\d+\b/g, "_");
}

// Any change in nesting moves a line, and the blocks round a NIR block are no part of it.
const plain = (line) => line.replace(/\/\/ (preds|succs):.*/, "").replace(/\s+/g, " ").trim();

// What a line does, whatever its operands and its encoding.
function opcodeOf(line) {
   const operation = /%\d+ = (\S+)/.exec(line)?.[1] ?? /[a-z@][\w.]*/i.exec(line)?.[0] ?? "";
   return essence(operation).replace(/_e(32|64)$/, "");
}

// Myers's search from (i, j), over n and m lines. Returns the steps. After MAX_EDITS it settles for
// the path that has come furthest, and of those the one that leaves the sides most equal in length.
// rows[d][down] is how far in `a` a path gets with d edits, of which `down` add a line.
function searchEdits(a, b, i, j, n, m) {
   const rows = [];
   const byAdding = (last, down) => (down ? last[down - 1] : -1);
   const byRemoving = (last, down) => (down < last.length && last[down] >= 0 ? last[down] + 1 : -1);
   let reach = 0, down = 0;

   for (let d = 0; d <= MAX_EDITS && (!d || reach < n + m); d++) {
      const row = new Int32Array(d + 1).fill(-1), last = rows[d - 1];
      reach = -1;
      for (let k = 0; k <= d; k++) {
         let x = d ? Math.max(byAdding(last, k), byRemoving(last, k)) : 0, y = x - d + 2 * k;
         if (x < 0 || x > n || y > m)
            continue;
         while (x < n && y < m && a[i + x] === b[j + y])
            x++, y++;
         row[k] = x;
         if (x + y > reach || (x + y === reach && m - y >= n - x))
            reach = x + y, down = k;
      }
      rows.push(row);
   }

   const steps = [];
   let x = rows.at(-1)[down];
   for (let d = rows.length - 1; d > 0; d--) {
      const added = byAdding(rows[d - 1], down), removed = byRemoving(rows[d - 1], down);
      for (; x > Math.max(added, removed); x--)
         steps.push(MATCH);
      if (added >= removed)
         steps.push(ADD), down--;
      else
         steps.push(REMOVE), x--;
   }
   for (; x > 0; x--)
      steps.push(MATCH);
   return steps.reverse();
}

// Long texts are first tied together where a run of lines occurs just once in each, as in patience
// diff. Returns the longest chain of such [i, j] that ascends on both sides.
function findAnchors(a, b) {
   const places = (ids) => groupBy(ids.keys(), (i) => String(ids.slice(i, i + ANCHOR_LINES)));
   const inB = places(b), ends = [];

   for (const [key, own] of places(a)) {
      if (own.length === 1 && inB.get(key)?.length === 1) {
         const [j] = inB.get(key), at = countWhile(ends, (end) => end.j < j);
         ends[at] = {i: own[0], j, before: ends[at - 1]};
      }
   }
   const chain = [];
   for (let end = ends.at(-1); end; end = end.before)
      chain.push([end.i, end.j]);
   return chain.reverse();
}

// Goes through two lists of keys in order. It calls onMatch(i, j) for each pair of equal keys, and
// onGap(is, js) with the indices that are left between two such pairs.
function align(left, right, onMatch, onGap) {
   const ids = new Map(), idOf = (key) => ids.get(key) ?? ids.set(key, ids.size).size - 1;
   const a = left.map(idOf), b = right.map(idOf);
   let i = 0, j = 0, removed = [], added = [];

   const endGap = () => {
      if (removed.length || added.length) {
         onGap(removed, added);
         removed = [], added = [];
      }
   };
   const anchors = a.length + b.length > MAX_EDITS ? findAnchors(a, b) : [];
   for (const [iEnd, jEnd] of [...anchors, [a.length, b.length]]) {
      while (i < iEnd || j < jEnd) {
         for (const step of searchEdits(a, b, i, j, iEnd - i, jEnd - j)) {
            if (step === REMOVE) {
               removed.push(i++);
            } else if (step === ADD) {
               added.push(j++);
            } else {
               endGap();
               onMatch(i++, j++);
            }
         }
      }
   }
   endGap();
}

// Marks the differing lines that are in a run of MOVED_LINES which the other side has elsewhere.
function markMoves(rows, keys) {
   const spans = keys.map((own, k) => {
      const differing = rows.filter((row) => row.differs && row.lines[k] !== undefined);
      return groupBy(differing.map((_, at) => differing.slice(at, at + MOVED_LINES))
         .filter((span) => span.at(-1).lines[k] - span[0].lines[k] === MOVED_LINES - 1 &&
            span.length === MOVED_LINES),
         (span) => span.map((row) => own[row.lines[k]]).join("\n"));
   });
   spans.forEach((own, k) => own.forEach((namesakes, key) => {
      if (spans[1 - k].has(key))
         namesakes.flat().forEach((row) => (row.isMoved[k] = true));
   }));
}

// Returns rows of {lines: [left, right], differs}. A side that has no line is undefined. A row that
// differs also has isMoved for each side, and isAkin if its two lines have the same opcode.
function diffLines(left, right, isExact) {
   const key = (line) => (isExact ? plain(line) : essence(plain(line)));
   const keys = [left.map(key), right.map(key)], rows = [];
   const add = (lines, isAkin) =>
      rows.push({lines, differs: true, isAkin, isMoved: [false, false]});

   const addGap = (removed, added) => align(
      removed.map((i) => opcodeOf(left[i])), added.map((j) => opcodeOf(right[j])),
      (i, j) => add([removed[i], added[j]], true),
      (is, js) => {
         for (let k = 0; k < Math.max(is.length, js.length); k++)
            add([removed[is[k]], added[js[k]]], false);
      });
   align(...keys, (i, j) => rows.push({lines: [i, j], differs: false}), addGap);
   markMoves(rows, keys);
   return rows;
}

const splitWords = (text) => text.match(WORDS) ?? [];

// Returns for each side the set of the indices of its words that the other lacks.
function diffWords(sides, isExact) {
   const key = (word) => (word.trim() ? (isExact ? word : essence(word)) : " ");
   const [left, right] = sides.map((words) => words.map(key)), marks = [new Set(), new Set()];

   // Operands are compared in their places, where there are as many.
   const mark = (...gap) => gap.forEach((own, k) => own.forEach((i) => marks[k].add(i)));
   if (left.length === right.length)
      left.forEach((word, i) => word !== right[i] && mark([i], [i]));
   else
      align(left, right, () => {}, mark);
   return marks;
}
