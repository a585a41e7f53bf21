// Tells a page that is still working from one that has settled.

const startTimer = window.setTimeout.bind(window);
const now = performance.now.bind(performance);
const POLLING_AFTER = 2;

const timers = new Map();
const timesFired = new Map();
let lastChange = now();
let changes = 0;

// A timer that keeps being set again with the same code and delay is a poll or a clock, and is never waited for.
window.setTimeout = new Proxy(window.setTimeout, {
  apply(set, _, [callback, delay, ...rest]) {
    if (typeof callback !== "function") return set(callback, delay, ...rest);
    const kind = `${Math.round(delay / 50) || 0}:${Function.prototype.toString.call(callback).slice(0, 200)}`;
    const fire = function (...values) {
      timers.delete(id);
      if (timesFired.size < 1000) timesFired.set(kind, (timesFired.get(kind) ?? 0) + 1);
      return callback.apply(this, values);
    };
    const id = set(fire, delay, ...rest);
    if ((timesFired.get(kind) ?? 0) < POLLING_AFTER) timers.set(id, now() + (Number(delay) || 0));
    return id;
  },
});
for (const name of ["clearTimeout", "clearInterval"]) {
  window[name] = new Proxy(window[name], { apply: (clear, _, [id]) => (timers.delete(id), clear(id)) });
}

// What changed since the first input tells an answer to the test from a notice that was there all along.
let changedSinceInput = null;
for (const type of ["pointerdown", "keydown", "input"]) {
  addEventListener(type, () => (changedSinceInput ??= new WeakSet()), { capture: true, passive: true });
}

new MutationObserver((records) => {
  for (const { type, target, addedNodes } of changedSinceInput ? records.slice(-200) : []) {
    if (type === "childList") addedNodes.forEach((node) => changedSinceInput.add(node));
    else if (type === "characterData" || target.childElementCount < 4) changedSinceInput.add(target);
  }
  lastChange = now();
  changes += 1;
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

/** `horizon` is how long the step can still wait. A timer that is due later cannot help it. */
function activity(horizon) {
  const moment = now();
  const finite = (animation) => Number.isFinite(animation.effect?.getComputedTiming().endTime);
  return {
    loading: document.readyState !== "complete" || [...document.querySelectorAll("[aria-busy=true]")].some(isVisible),
    waiting: [...timers.values()].some((due) => due - moment < horizon),
    moving: document.getAnimations().some((animation) => animation.playState === "running" && finite(animation)),
    quiet: moment - lastChange,
    version: `${performance.timeOrigin}:${changes}`,
  };
}
