// The reporter that tells the bridge how each test begins and ends. It runs beside the suite's own, and prints nothing.

const { load } = require("./preload.cjs");

const { Bridge, testOf } = load("bridge");
const { framesIn } = load("locators");

function describe(test, result) {
  const [, project, , ...titles] = test.titlePath();
  return testOf({ id: test.id, file: test.location.file, project, titles, repeat: test.repeatEachIndex, retry: result.retry });
}

function ending(test, result) {
  const errors = result.errors.map((error) => ({
    message: error.message ?? error.value ?? "",
    at: framesIn(error.stack ?? ""),
    is_check: /expect(\x1b\[\d+m)*[(.]|^AssertionError/.test(error.message ?? ""),
  }));
  const reason = test.annotations.find(({ type }) => ["skip", "fixme", "fail"].includes(type))?.description ?? "";
  if (result.status === "skipped" || result.status === "interrupted") return { status: result.status, reason };
  if (test.expectedStatus !== "failed") return { status: result.status === "passed" ? "passed" : "failed", errors };
  if (result.status === "failed") return { status: "skipped", reason: `It is expected to fail. ${reason}` };
  return { status: "failed", errors: errors.length ? errors : [{ message: "It was expected to fail, but passed." }] };
}

module.exports = class {
  bridge = new Bridge();
  ends = [];

  printsToStdio() {
    return false;
  }

  /** The command or its configuration may have replaced NODE_OPTIONS, which the workers are about to inherit. */
  onBegin() {
    const preload = JSON.stringify(require.resolve("./preload.cjs"));
    const options = process.env.NODE_OPTIONS ?? "";
    if (!options.includes(preload)) process.env.NODE_OPTIONS = `${options} --require ${preload}`.trim();
  }

  onTestBegin(test, result) {
    if (!this.hasStarted) this.bridge.tell({ type: "started", environment: process.env });
    this.hasStarted = true;
    this.bridge.tell({ type: "begin", test: describe(test, result) });
  }

  onTestEnd(test, result) {
    this.ends.push(this.bridge.ask(this.bridge.newId(), { type: "end", test: describe(test, result), ...ending(test, result) }));
  }

  async onEnd() {
    await Promise.all(this.ends);
  }
};
