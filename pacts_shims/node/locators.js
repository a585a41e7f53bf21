// Notes the calls that built each locator, and builds one from such calls.

const { fileURLToPath } = require("node:url");
const { isRegExp } = require("node:util").types;

const BUILDERS = `locator getByRole getByText getByLabel getByPlaceholder getByAltText getByTitle getByTestId frameLocator
  filter nth first last and or within contentFrame owner describe visible`.split(/\s+/);
const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/;
const MOST_FRAMES = 12;

const chains = new WeakMap();
const traced = new WeakSet();
let isBuilding = false;

/** Return the frames of a stack that may be the suite's own, the innermost first. */
exports.framesIn = (stack) =>
  stack
    .split("\n")
    .map((line) => FRAME.exec(line))
    .filter((found) => found && !/^node:|[\\/]node_modules[\\/]/.test(found[1]))
    .slice(0, MOST_FRAMES)
    .map(([, file, line, column]) => [file.startsWith("file:") ? fileURLToPath(file) : file, +line, +column]);

exports.callerFrames = () => exports.framesIn(new Error().stack);

const isLocator = (value) => typeof value?._expect === "function";
const isOptions = (value) => value?.constructor === Object;

function asJson(value) {
  if (isRegExp(value)) return { $pattern: value.source, flags: value.flags };
  if (isLocator(value)) return { $locator: exports.chainOf(value) };
  if (Array.isArray(value)) return value.map(asJson);
  if (!isOptions(value)) return ["object", "function", "bigint"].includes(typeof value) && value ? typeof value : value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asJson(each)]));
}

/** Return a call's name and arguments as JSON. Its options, if it has any, are its argument at `place`. */
exports.described = (name, args, place = isOptions(args.at(-1)) ? args.length - 1 : args.length) => ({
  name,
  args: asJson(args.slice(0, place).filter((each) => each !== undefined)),
  options: asJson({ ...args[place] }),
});

/** Return the calls that built a locator, or null if it did not start from a page. */
exports.chainOf = (locator) => chains.get(locator) ?? null;

exports.build = function build(page, calls) {
  const camel = (name) => name.replace(/_(.?)/g, (_, letter) => letter.toUpperCase());
  const argument = (value) => {
    if (value?.$locator) return build(page, value.$locator);
    return isOptions(value) ? new RegExp(value.$pattern, value.flags) : value;
  };
  return calls.reduce((found, { name, args, options }) => {
    const given = Object.entries(options).map(([key, value]) => [camel(key), argument(value)]);
    return found[camel(name)](...(args ?? []).map(argument), ...(given.length ? [Object.fromEntries(given)] : []));
  }, page);
};

function traceBuilders(prototype) {
  if (traced.has(prototype)) return;
  traced.add(prototype);
  for (const name of BUILDERS.filter((each) => typeof prototype[each] === "function")) {
    const original = prototype[name];
    prototype[name] = function (...args) {
      const chain = isBuilding ? null : chains.get(this);
      if (!chain) return original.apply(this, args);
      isBuilding = true;
      try {
        const built = original.apply(this, args);
        chains.set(built, [...chain, { ...exports.described(name, args), at: exports.callerFrames().slice(0, 1) }]);
        return built;
      } finally {
        isBuilding = false;
      }
    };
  }
}

exports.trace = (page) => {
  for (const each of [page, page.locator("html"), page.frameLocator("iframe")]) traceBuilders(Object.getPrototypeOf(each));
  chains.set(page, []);
};
