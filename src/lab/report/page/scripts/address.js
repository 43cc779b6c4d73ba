// All that the reader has chosen. It is kept in the address's fragment, as in
// #compare=1&filter=water&shader=12&view=isa, and the page is drawn from it alone.

// Each value is text, and empty by default.
const ADDRESS_KEYS = [
   "compare", "filter", "stage", "group", "measure", "sort", "order", "all",
   "shader", "view", "expand", "exact", "block", "line",
];

// What belongs to one shader, and goes when it is left.
const IN_SHADER = {block: "", line: ""};

const state = {};

function readAddress() {
   const values = new URLSearchParams(location.hash.slice(1));
   for (const key of ADDRESS_KEYS)
      state[key] = values.get(key) ?? "";

   // The short form is COMPARISON or COMPARISON/SHADER.
   const short = /^#(\d+)(?:\/(\d+))?$/.exec(location.hash);
   if (short)
      Object.assign(state, {compare: short[1], shader: short[2] ?? ""});
}

function addressWith(changes) {
   const values = ADDRESS_KEYS.map((key) => [key, String(changes[key] ?? state[key])]);
   return `#${new URLSearchParams(values.filter(([, value]) => value))}`;
}

function setState(changes, method) {
   for (const key in changes)
      state[key] = String(changes[key]);
   history[method](null, "", addressWith({}));
   dispatchEvent(new Event("statechange"));
}

// Back undoes a visit, but passes over an adjustment.
const visit = (changes) => setState(changes, "pushState");
const adjust = (changes) => setState(changes, "replaceState");

// A real link, so that it can be copied or opened in a new tab.
function link(changes, attributes, ...children) {
   const {tag = "a", follow = visit, ...others} = attributes;
   const onclick = (event) => {
      event.currentTarget.setAttribute("href", addressWith(changes));
      if (event.ctrlKey || event.metaKey || event.shiftKey)
         return;
      event.preventDefault();
      follow(changes);
   };
   return make(tag, {href: addressWith(changes), onclick, ...others}, children);
}

const shaderLink = (shader, attributes, ...children) =>
   link({...IN_SHADER, shader: shader.index}, attributes, children);
