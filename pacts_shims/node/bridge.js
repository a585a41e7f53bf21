// The connection to `pacts exec`: one JSON message to a line. Once it is lost, every question is answered with null.

const { connect } = require("node:net");

const START_SECONDS = 30;
// PACTS sends an empty line every second, so one that is silent for this long has hung.
const SILENCE_SECONDS = 10;
const LOST = "PACTS has stopped answering, so the suite goes on without it.";

exports.Bridge = class {
  isLost = false;
  #ids = 0;
  #waiting = new Map();
  #secondsLeft = START_SECONDS;
  #unread = "";
  #socket;

  constructor() {
    const [port, token] = process.env.PACTS_BRIDGE.split(":");
    this.#socket = connect({ host: "127.0.0.1", port: Number(port), noDelay: true }).setEncoding("utf8").unref();
    this.#socket.on("data", (text) => this.#read(text));
    for (const event of ["error", "close"]) this.#socket.on(event, () => this.#lose());
    // Ticks are counted, and not the clock, so that a suite which blocks its own process loses nothing.
    setInterval(() => this.#secondsLeft-- > 0 || this.#lose(), 1000).unref();
    this.tell({ type: "hello", token, pid: process.pid, runner: "Playwright Test" });
  }

  newId() {
    return ++this.#ids;
  }

  tell(message) {
    if (!this.isLost) this.#socket.write(`${JSON.stringify(message)}\n`);
  }

  ask(id, message) {
    if (this.isLost) return Promise.resolve(null);
    this.#socket.ref();
    this.tell({ id, ...message });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #read(text) {
    const lines = (this.#unread + text).split("\n");
    this.#unread = lines.pop();
    this.#secondsLeft = SILENCE_SECONDS;
    for (const order of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      this.#waiting.get(order.id)?.(order);
      this.#waiting.delete(order.id);
    }
    if (!this.#waiting.size) this.#socket.unref();
  }

  #lose() {
    if (this.isLost) return;
    this.isLost = true;
    process.stderr.write(`${LOST}\n`);
    this.#socket.unref().end(`${JSON.stringify({ type: "leaving" })}\n`);
    for (const resolve of this.#waiting.values()) resolve(null);
  }
};

/** Name a test in the same way from its worker and from the reporter. */
exports.testOf = ({ id, file, project, titles, repeat, retry }) => ({
  id: `${id} ${repeat}`,
  file,
  name: [project && `[${project}]`, ...titles].filter(Boolean).join(" › "),
  retry,
});
