// Pairs up the lines of two listings.

const MAX_EDITS = 1500;

// Any change renumbers registers, values and blocks, so lines are compared without them.
function essence(line)
{
   return line.replace(/\s*(; [0-9a-f]{8}|\/\/ (preds|succs)).*/, "")
      .replace(/\b[sv](\d+|\[\d+:\d+\])|%\d+|\b(BB|b)\d+/g, "_")
      .replace(/\s+/g, " ")
      .trim();
}

// Myers's search from (i, j). Returns the steps, of which 0 is a match, 1 takes a line of
// a and 2 one of b. After MAX_EDITS it settles for the path that has come furthest.
function searchEdits(a, b, i, j)
{
   const n = a.length - i, m = b.length - j, rows = [];
   let best = null;

   for (let d = 0; d <= MAX_EDITS && !best?.done; d++) {
      const row = new Int32Array(d + 1).fill(-1), last = rows[d - 1];
      best = null;
      for (let down = 0; down <= d; down++) {
         let x = d ? Math.max(down ? last[down - 1] : -1,
                              down < d && last[down] >= 0 ? last[down] + 1 : -1)
                   : 0;
         let y = x - d + 2 * down;
         if (x < 0 || x > n || y > m)
            continue;
         while (x < n && y < m && a[i + x] === b[j + y])
            x++, y++;
         row[down] = x;
         if (!best || x + y > best.reach)
            best = {down, reach : x + y, done : x === n && y === m};
      }
      rows.push(row);
   }

   const steps = [];
   let down = best.down, x = rows[rows.length - 1][down];
   for (let d = rows.length - 1; d > 0; d--) {
      const last = rows[d - 1], above = down ? last[down - 1] : -1;
      const beside = down < d && last[down] >= 0 ? last[down] + 1 : -1;
      for (; x > Math.max(above, beside); x--)
         steps.push(0);
      if (above >= beside)
         steps.push(2), down--;
      else
         steps.push(1), x--;
   }
   for (; x > 0; x--)
      steps.push(0);
   return steps.reverse();
}

// Returns rows of [left, right, differs]. A side of a row may be undefined.
function diffLines(before, after)
{
   const left = before.split("\n"), right = after.split("\n");
   const a = left.map(essence), b = right.map(essence), rows = [];
   let i = 0, j = 0, removed = [], added = [];

   const flush = () => {
      for (let k = 0; k < Math.max(removed.length, added.length); k++)
         rows.push([ removed[k], added[k], true ]);
      removed = [], added = [];
   };
   while (i < a.length || j < b.length) {
      for (const step of searchEdits(a, b, i, j)) {
         if (step === 1)
            removed.push(left[i++]);
         else if (step === 2)
            added.push(right[j++]);
         else
            flush(), rows.push([ left[i++], right[j++], false ]);
      }
   }
   flush();
   return rows;
}
