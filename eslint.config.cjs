// SPDX-License-Identifier: MIT
// ci/lint installs ESLint and these modules outside the checkout, and sets NODE_PATH.

const fs = require("node:fs");
const path = require("node:path");
const js = require("@eslint/js");
const globals = require("globals");
const espree = require("espree");

const read = (file) => fs.readFileSync(path.join(__dirname, file), "utf8");

function topLevelNames(file) {
  return espree
    .parse(read(file), { ecmaVersion: "latest" })
    .body.flatMap((node) => node.declarations ?? [node])
    .flatMap((node) => node.id?.name ?? []);
}

// The scripts of one folder are joined into one page, so each sees the others' names.
function withNeighbours(file, _, files) {
  const others = files.filter((other) => other !== file && path.dirname(other) === path.dirname(file));
  const mentioned = new Set(others.flatMap((other) => read(other).match(/[\w$]+/g)));
  const shared = topLevelNames(file).filter((name) => mentioned.has(name));
  return {
    files: [file],
    languageOptions: {
      sourceType: "script",
      globals: {
        ...globals.browser,
        ...Object.fromEntries(others.flatMap(topLevelNames).map((name) => [name, "readonly"])),
      },
    },
    rules: {
      "no-unused-vars": ["error", { varsIgnorePattern: `^(${shared.join("|").replaceAll("$", "\\$")})$` }],
      "no-redeclare": ["error", { builtinGlobals: false }],
    },
  };
}

const scripts = fs
  .readdirSync(path.join(__dirname, "src"), { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => path.join("src", name));

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["*.cjs"], languageOptions: { globals: globals.node } },
  ...scripts.map(withNeighbours),
];
