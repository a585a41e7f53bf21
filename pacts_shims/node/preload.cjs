// NODE_OPTIONS loads this into every Node process of the command. Only Playwright's own child processes get the shim.

const { readFileSync } = require("node:fs");
const Module = require("node:module");
const { dirname, join } = require("node:path");
const { compileFunction } = require("node:vm");

const loaded = {};

/** Playwright takes a `node:` file for Node's own, so reports and errors go on pointing at the suite's lines. */
function load(name) {
  if (!loaded[name]) {
    const source = readFileSync(join(__dirname, `${name}.js`), "utf8");
    const run = compileFunction(source, ["exports", "require", "load"], { filename: `node:pacts-shim/${name}` });
    run((loaded[name] = {}), require, load);
  }
  return loaded[name];
}

/** Wrap the library once the test runner asks for it. */
function awaitPlaywright() {
  const original = Module._load;
  let isWrapped = false;
  Module._load = function (request, parent) {
    const library = original.apply(this, arguments);
    if (!isWrapped && request === "playwright-core" && /playwright[\\/]lib[\\/]index\.js$/.test(parent?.filename)) {
      isWrapped = true;
      const { version } = JSON.parse(readFileSync(join(dirname(parent.filename), "..", "package.json"), "utf8"));
      load("wrapping").wrap(library, version, () => parent.exports.test.info());
    }
    return library;
  };
}

if (process.env.PACTS_BRIDGE && process.send && /playwright/.test(process.argv[1])) awaitPlaywright();

module.exports = { load };
