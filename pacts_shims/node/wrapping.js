// Wraps Playwright's classes, which it does not export, as the first object of each is made.

const { randomUUID } = require("node:crypto");

const { Caller } = load("calls");
const { callerFrames, chainOf, described, trace } = load("locators");

const OLDEST_MINOR = 48;
const DEFAULT_TIMEOUT_MS = 30_000;
const taking = (count, names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, count]));
// Each method, with the number of arguments that come before its options.
const ON_ELEMENTS = {
  ...taking(0, "click dblclick tap hover focus blur clear check uncheck selectText scrollIntoViewIfNeeded waitFor"),
  ...taking(0, "waitForSelector innerText textContent inputValue"),
  ...taking(1, "fill type press pressSequentially setChecked selectOption setInputFiles dragTo getAttribute"),
  dispatchEvent: 2,
};
const LOADS = { goto: 1, ...taking(0, "reload goBack goForward") };
const WAITS = taking(1, "waitForURL waitForLoadState");
const DEVICES = { keyboard: taking(1, "press type insertText"), mouse: { click: 2, dblclick: 2, up: 0 } };

const wrapped = new WeakSet();
const pagesOfDevices = new WeakMap();
let caller;

/** Run `wrapMethods` with the object's prototype, unless that has been done. */
function once(object, wrapMethods) {
  const prototype = Object.getPrototypeOf(object);
  if (wrapped.has(prototype)) return;
  wrapped.add(prototype);
  wrapMethods(prototype);
}

/** Have `instead(self, args, original)` make the method's calls. `original` takes the same two. */
function replace(prototype, name, instead, isWanted = () => caller.isWatching) {
  const method = prototype[name];
  if (typeof method !== "function") return;
  const original = (self, args) => method.apply(self, args);
  prototype[name] = function (...args) {
    return isWanted() ? instead(this, args, original) : original(this, args);
  };
}

const always = () => true;

function defaultTimeout(page) {
  const found = page._timeoutSettings?.timeout({});
  return found?.timeout ?? found ?? DEFAULT_TIMEOUT_MS;
}

function messageOf(page, name, args, place) {
  return { ...described(name, args, place), at: callerFrames(), timeout: args[place]?.timeout ?? defaultTimeout(page) };
}

const subjectOf = (locator) => (chainOf(locator) ? { locator: chainOf(locator) } : { selector: locator._selector });

/** A suite vouches for its own element with `force`, and not for one that a heal found. */
function changed(args, place, other, timeout) {
  if (!other && !timeout) return args;
  const options = { ...args[place], ...(timeout && { timeout }) };
  if (other) delete options.force;
  return [...Array.from({ length: place }, (_, index) => args[index]), options];
}

function wrapLocators(prototype) {
  for (const [name, place] of Object.entries(ON_ELEMENTS)) {
    replace(prototype, name, (locator, args, original) => {
      const make = (other, timeout) => original(other ?? locator, changed(args, place, other, timeout));
      const message = { ...messageOf(locator.page(), name, args, place), ...subjectOf(locator) };
      return caller.watch({ page: locator.page(), locator, message, make });
    });
  }
  replace(prototype, "_expect", (locator, args, original) => check(locator.page(), locator, args, original));
}

/** Every matcher comes down to `_expect`, with an expression such as "to.have.text". */
function check(page, subject, [expression, options], original) {
  const { expectedText, expressionArg, expectedNumber, expectedValue, isNot, timeout } = options;
  const texts = (expectedText ?? []).map((each) => each.string ?? new RegExp(each.regexSource, each.regexFlags));
  const isList = /\.array$|\.values$/.test(expression);
  const args = [expressionArg, ...(isList ? [texts] : texts), expectedNumber, expectedValue];
  const message = { ...described(expression, args, args.length), at: callerFrames(), timeout, is_check: true, is_negated: isNot };
  const make = (other, shorter) => original(other ?? subject, [expression, { ...options, timeout: shorter ?? timeout }]);
  const failureIn = ({ matches, received, errorMessage }) => {
    const found = received?.value ?? (received?.constructor === Object ? null : received);
    return matches === !isNot ? null : { kind: "check", message: `Actual value: ${found ?? errorMessage ?? "None"}` };
  };
  if (/^to\.have\.(url|title)$/.test(expression) || !subject._selector) return caller.report({ page, message, make, failureIn });
  return caller.watch({ page, locator: subject, message: { ...message, ...subjectOf(subject) }, make, failureIn });
}

/** A call such as `page.click("#save")`, which takes the first match unless it is strict. */
function onSelector(name, place, page, [selector, ...rest], original) {
  const locator = page.locator(selector);
  const make = (other, timeout) => {
    const args = changed(rest, place, other, timeout);
    if (!other) return original(page, [selector, ...args]);
    return name === "waitForSelector" ? other.elementHandle({ timeout }) : other[name](...args);
  };
  const message = { ...messageOf(page, name, rest, place), ...subjectOf(locator) };
  return caller.watch({ page, locator: rest[place]?.strict ? locator : locator.first(), message, make });
}

function wrapPages(prototype) {
  for (const [name, place] of Object.entries(ON_ELEMENTS)) replace(prototype, name, (...call) => onSelector(name, place, ...call));
  for (const [name, place] of Object.entries({ ...LOADS, ...WAITS })) {
    replace(prototype, name, (page, args, original) => {
      const call = { page, message: messageOf(page, name, args, place), make: () => original(page, args) };
      return name in WAITS ? caller.report(call) : caller.watch(call);
    });
  }
  replace(prototype, "close", (page, args, original) => caller.close([page], () => original(page, args)));
  const addHandler = (page, args, original) => {
    caller.overlays.set(page, [...(caller.overlays.get(page) ?? []), args[0]]);
    return original(page, args);
  };
  replace(prototype, "addLocatorHandler", addHandler, always);
}

function wrapDevice(prototype, device) {
  for (const [name, place] of Object.entries(DEVICES[device])) {
    replace(prototype, name, (self, args, original) => {
      const page = pagesOfDevices.get(self);
      if (!page) return original(self, args);
      const message = { ...messageOf(page, `${device}.${name}`, args, place), timeout: 0 };
      return caller.watch({ page, message, make: () => original(self, args) });
    });
  }
}

function adoptPage(page) {
  trace(page);
  once(page, wrapPages);
  once(page.locator("html"), wrapLocators);
  once(page.mainFrame(), (frames) => replace(frames, "_expect", (frame, ...call) => check(frame.page(), frame, ...call)));
  for (const device of Object.keys(DEVICES)) {
    pagesOfDevices.set(page[device], page);
    once(page[device], (prototype) => wrapDevice(prototype, device));
  }
}

function adoptContext(context) {
  once(context, (prototype) =>
    replace(prototype, "close", (self, args, original) => caller.close(self.pages(), () => original(self, args))),
  );
  context.on("page", adoptPage);
  context.pages().forEach(adoptPage);
  if (caller.isWatching) caller.bridge.tell({ type: "opening", ...caller.about(context) });
  return context;
}

function wrapBrowsers(prototype) {
  for (const name of ["newContext", "_newContextForReuse"]) {
    replace(prototype, name, async (browser, args, original) => adoptContext(await original(browser, args)), always);
  }
  const newPage = async (browser, args, original) => {
    const page = await original(browser, args);
    if (!chainOf(page)) adoptContext(page.context());
    return page;
  };
  replace(prototype, "newPage", newPage, always);
  replace(prototype, "close", (browser, args, original) =>
    caller.close(browser.contexts().flatMap((context) => context.pages()), () => original(browser, args)),
  );
}

/** Open Chromium's debugging port, which is on loopback. PACTS finds the process by its marker. */
async function launch(name, kind, args, original) {
  const [browser, place] = [{ name: kind.name(), marker: "" }, name === "launch" ? 0 : 1];
  if (browser.name === "chromium" && name.startsWith("launch") && !caller.bridge.isLost) {
    // The runner keeps the config's launch options aside, and these would replace its `args`.
    const own = args[place]?.args ?? (kind._playwright?._defaultLaunchOptions ?? kind._defaultLaunchOptions)?.args ?? [];
    const port = own.some((each) => each.startsWith("--remote-debugging-port")) ? [] : ["--remote-debugging-port=0"];
    browser.marker = `--pacts-browser=${randomUUID()}`;
    args = [...args.slice(0, place), { ...args[place], args: [...own, ...port, browser.marker] }];
  }
  const launched = await original(kind, args);
  caller.browsers.set(launched, browser);
  if (name === "launchPersistentContext") return adoptContext(launched);
  once(launched, wrapBrowsers);
  launched.contexts().forEach(adoptContext);
  return launched;
}

exports.wrap = (library, version, currentInfo) => {
  caller = new Caller(library, currentInfo);
  const [major, minor] = version.split(".").map(Number);
  if (major !== 1 || minor < OLDEST_MINOR) return caller.bridge.tell({ type: "unsupported", version });
  const isWorker = () => process.env.TEST_WORKER_INDEX !== undefined;
  for (const name of ["launch", "launchPersistentContext", "connect", "connectOverCDP"]) {
    replace(Object.getPrototypeOf(library.chromium), name, (...call) => launch(name, ...call), isWorker);
  }
  const setAttribute = (selectors, args, original) => ((caller.testIdAttribute = args[0]), original(selectors, args));
  replace(Object.getPrototypeOf(library.selectors), "setTestIdAttribute", setAttribute, always);
};
