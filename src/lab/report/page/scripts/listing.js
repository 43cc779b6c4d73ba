// One text, or two side by side. Every row that differs is shown, and only equal rows are folded.
//
// A text has:
//    title, side   its heading, and 0 or 1
//    lines
//    headings      the set of the lines that start a part, which are never folded
//    counts        for each line a number or null; optional
//    blocksAt      for a line, the input's blocks that it belongs to
//    drawWord      for a word and its line, a link or null
//    drawOrigin    for a line, what to put at its end

const CONTEXT_ROWS = 3, SHORTEST_FOLD = 3, CHUNK_ROWS = 64, ROW_PIXELS = 16;

const indentOf = (line) => /^\s*/.exec(line)[0].replaceAll("\t", "  ").length;
const largest = (values) => values.reduce((most, value) => Math.max(most, value ?? 0), 0);

class Listing {
   constructor(texts, isExact) {
      this.texts = texts;
      this.isExact = isExact;
      this.rows = texts.length === 2
         ? diffLines(texts[0].lines, texts[1].lines, isExact)
         : texts[0].lines.map((_, line) => ({lines: [line], differs: false}));
      this.mostRuns = largest(texts.map((text) => largest(text.counts ?? [])));
      this.differences = this.findDifferences();
      this.current = null; // the rows [from, to) that are pointed out
      this.chunks = [];
      this.element = this.drawFrame();
   }

   // Differing rows with at most one equal row between them are one difference, [from, to).
   findDifferences() {
      const differences = [];
      this.rows.forEach((row, i) => {
         if (row.differs && differences.at(-1)?.[1] >= i - 1)
            differences.at(-1)[1] = i + 1;
         else if (row.differs)
            differences.push([i, i + 1]);
      });
      return differences;
   }

   drawFrame() {
      const {texts} = this, digits = String(largest(texts.map(({lines}) => lines.length))).length;
      const runs = `${Math.max(number(this.mostRuns).length, 4) + 2}ch`;
      const columns =
         texts.map(({counts}) => `${digits + 2}ch ${counts ? runs : ""} minmax(0, 1fr)`);

      // Deep nesting is squeezed into a part of the width.
      const deepest = largest(texts.map(({lines}) => largest(lines.map(indentOf)))) || 1;
      const heads = texts.map(({title, counts}) => [
         make("span"),
         counts && make("span", {class: "runs", title: "How often the line ran"}, "Runs"),
         make("span", {title}, title),
      ]);

      for (let from = 0; from < this.rows.length; from += CHUNK_ROWS)
         this.chunks.push(make("div", {class: "chunk"}));
      return make("div", {
         class: "listing",
         style: `--columns: ${columns.join(" ")}; --step: min(1ch, 40% / ${deepest})`,
         // A selection stays on the side where it starts.
         onpointerdown: ({target, currentTarget}) => {
            const side = target.closest("[data-side]")?.dataset.side;
            currentTarget.className = `listing selects-${side}`;
         },
         onclick: ({target}) => target.dataset.line && adjust({line: target.dataset.line}),
      }, make("div", {class: "heads"}, heads), this.chunks);
   }

   drawWords(text, line, words, marks) {
      const parts = [""];
      words.forEach((word, i) => {
         let part = text.drawWord(word, line);
         if (marks?.has(i) && word.trim())
            part = make("mark", {}, part ?? word);
         if (part)
            parts.push(part, "");
         else
            parts[parts.length - 1] += word;
      });
      return parts.filter(Boolean);
   }

   drawRow(row) {
      const {texts} = this, {lines, differs} = row;
      const words = texts.map((text, k) => splitWords(text.lines[lines[k]]?.trim() ?? ""));
      const marks = row.isAkin ? diffWords(words, this.isExact) : [];

      const cells = texts.map((text, k) => {
         const line = lines[k], count = text.counts?.[line];
         if (line === undefined) {
            return [make("span", {class: "line"}), text.counts && make("span"),
                    make("span", {class: "code absent"})];
         }
         const indent = indentOf(text.lines[line]);
         return [
            make("span", {class: "line", "data-line": `${text.side}.${line + 1}`}, line + 1),
            text.counts && make("span", {
               class: "runs", style: count > 0 && `--share: ${100 * count / this.mostRuns}%`,
            }, isNumber(count) && number(count)),
            make("span", {
               class: `code ${!differs ? "" : row.isMoved[k] ? "moved" : k ? "added" : "removed"}`,
               title: differs && row.isMoved[k] && "The other side has these lines elsewhere",
               style: indent > 0 && `--indent: ${indent}`,
               "data-side": text.side,
            }, text.drawOrigin(line), this.drawWords(text, line, words[k], marks[k])),
         ];
      });
      return make("div", {class: this.isHeading(row) ? "row heading" : "row"}, cells);
   }

   isHeading(row) {
      return this.texts.some((text, k) => text.headings.has(row.lines[k]));
   }

   drawFold(from) {
      const next = this.isShown.indexOf(1, from), to = next < 0 ? this.rows.length : next;
      const onclick = () => {
         this.isShown.fill(1, from, to);
         this.draw(from, to);
         this.focus(from);
      };
      return make("button", {class: "fold", onclick}, `⋯ ${counted(to - from, "equal line")} ⋯`);
   }

   // Fills the chunks that have these rows.
   draw(from = 0, to = this.rows.length) {
      for (let at = from - from % CHUNK_ROWS; at < to; at += CHUNK_ROWS) {
         const chunk = this.chunks[at / CHUNK_ROWS];
         fill(chunk, this.rows.slice(at, at + CHUNK_ROWS).map((row, offset) => {
            const i = at + offset;
            if (this.isShown[i])
               return (row.element ??= this.drawRow(row));
            return !i || this.isShown[i - 1] ? this.drawFold(i) : null;
         }));
         chunk.style.containIntrinsicSize = `auto ${chunk.childElementCount * ROW_PIXELS}px`;
         chunk.hidden = !chunk.childElementCount;
      }
   }

   showAround(from, to) {
      this.isShown.fill(1, Math.max(from - CONTEXT_ROWS, 0), to + CONTEXT_ROWS);
   }

   // With no difference to look for, all is shown.
   setExpanded(isExpanded) {
      const anchor = this.isShown && this.rowInSight(), top = anchor?.getBoundingClientRect().top;
      const {rows} = this;

      this.isShown = new Uint8Array(rows.length).fill(isExpanded || !this.differences.length);
      rows.forEach((row, i) => (row.differs || this.isHeading(row)) && this.showAround(i, i + 1));
      for (let i = 0, start = 0; i <= rows.length; i++) {
         if (i === rows.length || this.isShown[i]) {
            if (i - start < SHORTEST_FOLD)
               this.isShown.fill(1, start, i);
            start = i + 1;
         }
      }
      this.draw();
      if (anchor?.isConnected && scrollY)
         scrollBy(0, anchor.getBoundingClientRect().top - top);
   }

   reveal(indices) {
      const folded = indices.filter((i) => !this.isShown[i]);
      folded.forEach((i) => this.showAround(i, i + 1));
      if (folded.length)
         this.draw(Math.max(folded[0] - CONTEXT_ROWS, 0),
            Math.min(folded.at(-1) + CONTEXT_ROWS + 2, this.rows.length));
   }

   // Tab goes on from here.
   focus(i) {
      this.rows[i].element.tabIndex = -1;
      this.rows[i].element.focus({preventScroll: true});
   }

   placeOf(i) {
      return this.rows[i].element.getBoundingClientRect().top -
         this.element.firstChild.getBoundingClientRect().bottom;
   }

   isInSight(i) {
      const {element} = this.rows[i];
      return element?.isConnected && this.placeOf(i) >= 0 &&
         element.getBoundingClientRect().bottom <= innerHeight;
   }

   // The index of the first difference that starts below the heads.
   firstDifferenceInSight() {
      return countWhile(this.differences, ([from]) => this.placeOf(from) < 0);
   }

   rowInSight() {
      const start = this.current && this.isInSight(this.current[0])
         ? this.current
         : this.differences[this.firstDifferenceInSight()];
      return start && this.rows[start[0]].element;
   }

   pointOut(range) {
      const mark = (isOn) => this.rows.slice(...this.current ?? [0, 0])
         .forEach((row) => row.element?.classList.toggle("current", isOn));
      mark(false);
      this.current = range;
      mark(true);
   }

   scrollTo(i) {
      this.rows[i].element.scrollIntoView({block: "start"});
   }

   // The address names a row as SIDE.LINE.
   addressOf(i) {
      const k = this.rows[i].lines.findLastIndex((line) => line !== undefined);
      return `${this.texts[k].side}.${this.rows[i].lines[k] + 1}`;
   }

   showLine(address) {
      const [side, line] = address.split(".").map(Number);
      const k = this.texts.findIndex((text) => text.side === side);
      const i = k < 0 ? -1 : this.rows.findIndex((row) => row.lines[k] === line - 1);
      if (i < 0) {
         this.pointOut(null);
         return;
      }
      this.reveal([i]);
      this.pointOut(this.differences.find(([from]) => from === i) ?? [i, i + 1]);
      if (!this.isInSight(i))
         this.scrollTo(i);
      if (!document.activeElement.closest("#tools, #tabs"))
         this.focus(i);
   }

   // Goes on from the current row, or from what is in sight if the reader has scrolled away.
   step(direction) {
      const {differences, current} = this;
      let next;
      if (current && this.isInSight(current[0])) {
         next = direction > 0 ? differences.find(([from]) => from > current[0])
                              : differences.findLast(([from]) => from < current[0]);
      } else {
         next = differences[this.firstDifferenceInSight() - (direction < 0)];
      }
      if (next) {
         this.scrollTo(next[0]);
         adjust({line: this.addressOf(next[0])});
      }
   }

   showBlock(block, mayScroll) {
      for (const cell of this.element.querySelectorAll(".chosen"))
         cell.classList.remove("chosen");
      const isChosen = (row, k) =>
         row.lines[k] !== undefined && this.texts[k].blocksAt(row.lines[k]).includes(block);
      const indices = block
         ? [...this.rows.keys()].filter((i) => this.texts.some((_, k) => isChosen(this.rows[i], k)))
         : [];

      this.reveal(indices);
      for (const row of indices.map((i) => this.rows[i])) {
         row.element.querySelectorAll(".code")
            .forEach((cell, k) => cell.classList.toggle("chosen", isChosen(row, k)));
      }
      if (mayScroll && indices.length && !indices.slice(0, 200).some((i) => this.isInSight(i)))
         this.scrollTo(indices[0]);
      return indices.length > 0;
   }

   describePlace() {
      const {differences, texts} = this, at = differences.indexOf(this.current);
      if (texts.length < 2)
         return counted(this.rows.length, "line");
      if (at >= 0)
         return `Difference ${number(at + 1)} of ${number(differences.length)}`;
      if (differences.length)
         return counted(differences.length, "difference");
      const isSame = texts[0].lines.every((line, i) => plain(line) === plain(texts[1].lines[i]));
      return isSame ? "No differences" : "Only the numbering differs";
   }
}
