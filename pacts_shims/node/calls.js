// Reports a Playwright call to the bridge, and carries out its orders until the call is done.

const { Bridge, testOf } = load("bridge");
const { build } = load("locators");

const UNPROVED = "PACTS stopped answering before it had proved a heal in this test.";

/**
 * A call has its `page`, its `message`, any `locator`, and `make(locator, timeout)`, which makes it with those in place
 * of its own. A check also has `failureIn(result)`, since Playwright returns its failure and does not throw.
 */
exports.Caller = class {
  browsers = new WeakMap();
  overlays = new WeakMap();
  testIdAttribute = "";
  /** One of Playwright's methods is running, so any that it calls is not the suite's. */
  isInside = false;
  #targets = new WeakMap();
  #bridge;
  #lastTest;
  #testInDoubt;

  constructor(library, currentInfo) {
    this.library = library;
    this.currentInfo = currentInfo;
  }

  get bridge() {
    return (this.#bridge ??= new Bridge());
  }

  get info() {
    try {
      return this.currentInfo();
    } catch {
      return null;
    }
  }

  get isWatching() {
    const { info } = this;
    return !this.isInside && !!info && (!this.bridge.isLost || this.#testInDoubt === info);
  }

  /** Call one of Playwright's own methods, with no shim in the way. */
  directly(call) {
    const was = this.isInside;
    this.isInside = true;
    try {
      return call();
    } finally {
      this.isInside = was;
    }
  }

  /** Say which test, fixture and browser a message is about. */
  about(context, info = this.info) {
    if (this.#lastTest !== info) this.bridge.tell({ type: "environment", environment: process.env });
    this.#lastTest = info;
    const { testId: id, file, repeatEachIndex: repeat, retry } = info;
    const test = testOf({ id, file, project: info.project.name, titles: info.titlePath.slice(1), repeat, retry });
    return { test, fixture: sharedCodeIn(info), browser: this.browsers.get(context) ?? this.browsers.get(context.browser()) };
  }

  /** Make a call that PACTS must know of beforehand. */
  async watch(call) {
    const [info, id] = [this.info, this.bridge.newId()];
    let isMade = false;
    let order = await this.bridge.ask(id, { type: "call", ...(await this.#describe(call, info)) });
    for (; order; order = await this.bridge.ask(id, { type: "answer", ...call.answer })) {
      this.#testInDoubt = order.in_doubt ? info : null;
      if (order.spent_ms && info.timeout && info === this.info) info.setTimeout(info.timeout + order.spent_ms);
      if (order.do === "look") call.answer = { is_there: await this.#look(call, order) };
      else if (order.do !== "call") break;
      else {
        await this.#make(call, order.locator, order.timeout);
        isMade = !(call.answer.error && order.is_try);
      }
    }
    if (!order && this.#testInDoubt === info) throw new Error(UNPROVED);
    if (!order && !isMade) await this.#make(call);
    if (order?.do === "fail") throw new (order.is_timeout ? this.library.errors.TimeoutError : Error)(order.message);
    if (order?.message && call.error) reword(call.error, (text) => `${text.trimEnd()}\n\n${order.message}`);
    if (order?.message) call.result?.log?.push(order.message);
    if (call.error) throw call.error;
    return call.result;
  }

  /** Make a call that only waits, and tell PACTS afterwards. */
  async report(call) {
    const { info } = this;
    await this.#make(call);
    const message = { type: "call", answer: call.answer, ...(await this.#describe(call, info)) };
    if (call.answer.error) await this.bridge.ask(this.bridge.newId(), message);
    else this.bridge.tell(message);
    if (call.error) throw call.error;
    return call.result;
  }

  /** Let PACTS have its last look at the pages. */
  async close(pages, close) {
    const targets = (await Promise.all(pages.map((page) => this.#targets.get(page)))).filter(Boolean);
    const { info } = this;
    const message = info && targets.length && { pages: targets, has_failed: info.status !== "passed" };
    const order = message && (await this.bridge.ask(this.bridge.newId(), { type: "closing", ...this.about(pages[0].context()), ...message }));
    await this.directly(close);
    if (order?.do === "fail") throw new Error(order.message);
  }

  /** Keep a call of our own out of the suite's reports and traces. */
  #unseen(page, call) {
    return page._wrapApiCall(call, { internal: true });
  }

  async #describe({ page, message }, info) {
    const about = this.about(page.context(), info);
    if (about.browser?.marker && !this.#targets.has(page)) {
      const asking = this.#unseen(page, async () => {
        const session = await page.context().newCDPSession(page);
        const { targetInfo } = await session.send("Target.getTargetInfo");
        session.detach().catch(() => {});
        return targetInfo.targetId;
      });
      this.#targets.set(page, asking.catch(() => ""));
    }
    const where = { page: await this.#targets.get(page), url: page.url(), test_timeout: info.timeout };
    return { ...message, ...about, ...where, test_id_attribute: this.testIdAttribute };
  }

  /** Say whether the suite's own Playwright finds the element, or has a handler to run for what covers it. */
  async #look({ page, locator }, { state, timeout }) {
    const look = async () => {
      if (timeout) return this.directly(() => locator.waitFor({ state, timeout })).then(() => true);
      for (const overlay of this.overlays.get(page) ?? []) if (await overlay.first().isVisible()) return true;
      return state === "visible" ? locator.isVisible() : (await locator.count()) === 1;
    };
    return this.#unseen(page, look).catch(() => false);
  }

  async #make(call, calls, timeout) {
    const began = performance.now();
    let failure;
    try {
      const other = calls && build(call.page, calls);
      [call.result, call.error] = [await this.directly(() => call.make(other, timeout)), null];
      failure = call.failureIn?.(call.result);
    } catch (error) {
      call.error = error;
      if (timeout) reword(error, (text) => text.replaceAll(` ${timeout}ms`, ` ${call.message.timeout}ms`));
      failure = { message: String(error?.message), kind: error?.name === "TimeoutError" ? "timeout" : "error" };
    }
    call.answer = { error: failure ?? null, duration_ms: Math.round(performance.now() - began) };
  }
};

/** Name the hook or fixture that is running, if it serves more than one test. Only those have a time of their own. */
function sharedCodeIn(info) {
  const { type, location, fixture } = info._timeoutManager?._running?.runnable ?? {};
  if (fixture?.slot && fixture.location) return { file: fixture.location.file, name: `Fixture ${fixture.title}` };
  if (!["beforeAll", "afterAll"].includes(type) || !location) return null;
  return { file: location.file, name: [...info.titlePath.slice(1, -1), `Hook ${type}`].join(" › ") };
}

function reword(error, change) {
  if (typeof error?.message !== "string") return;
  const [before, after] = [error.message, change(error.message)];
  error.stack = error.stack?.replace(before, () => after);
  error.message = after;
}
