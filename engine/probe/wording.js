// Whether what a page says is what a person called it. Case, spacing and decoration do not count; every word does.

const ORNAMENTS = /[\p{Co}\p{So}\p{Extended_Pictographic}\u2190-\u21ff\ufe0f\u200d]|\((?:required|optional)\)/gu;
const SIGNS = /^[+-]|[\p{So}\p{Extended_Pictographic}\u2190-\u21ff]/gu;
// Scripts that are written without spaces have no word boundaries to respect.
const WORD = "[\\p{Ll}\\p{Lu}\\p{N}\\p{sc=Arabic}\\p{sc=Hebrew}\\p{sc=Devanagari}]";
const PROMPT = /^(?:please )?(?:(?:enter|type|choose|select|pick|add|write) )?(?:(?:your|an?|the) )?/;
const SAME_THING = /^(?: ?\(.*\)| (?:address|number|here|or .*)|,? e\.g.*)?$/;
const DENIAL = /\b(?:no|not|never|without|stop|un(?:subscribe|follow)\w*|opt.?out|disable|hide|exclude|decline|skip)\b|n't\b/;
const SEARCHING = /^(?:search|find|filter)\b/;

const plainly = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[\u200b\u00ad]/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐–—−]/g, "-").replace(/\s+/g, " ").trim();

const undecorated = (text) =>
  plainly(plainly(text).replace(ORNAMENTS, " ").replace(/^[\s+*·•«‹<>›»-]+(?=\p{L})|[\s*:.?!›»>]+$/gu, "").replaceAll("&", " and ")) || plainly(text);

/** "Log in", "Login" and "log-in" have one key. */
const keyOf = (text) => undecorated(text).replace(/(?<=\p{L})[ _-]+(?=\p{L})/gu, "");

/** A pattern for the text as whole words, so that "3 items" is not in "13 items", nor "10" in "10.50" or "-10". */
function mentionOf(text) {
  const said = plainly(text);
  const edge = (place, number, word) => (new RegExp(place("\\p{N}"), "u").test(said) ? number : new RegExp(place(WORD), "u").test(said) ? word : "");
  const minus = `(?<!${WORD})-`;
  const before = /^\p{Sc}/u.test(said) ? `(?<!${minus})` : edge((kind) => `^${kind}`, `(?<!${WORD}|\\p{N}[.,]|${minus}\\p{Sc}?)`, `(?<!${WORD})`);
  const after = edge((kind) => `${kind}$`, `(?!${WORD}|[.,]\\p{N}|-${WORD})`, `(?!${WORD})`);
  const words = said.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/([:,]) /g, "$1 ?");
  return new RegExp(before + words + after, "u");
}

const numbersIn = (text) => plainly(text).match(/\d+(?:[.,]\d+)*/g) ?? [];

function wordingOf(name) {
  const [key, said, mention] = [keyOf(name), undecorated(name), mentionOf(name)];
  const signs = plainly(name).match(SIGNS) ?? [];
  // "…confirm…" is any name that has that part.
  const part = plainly(name.match(/^…(.+)…$/)?.[1] ?? "");
  const hasPart = (text) => (/\d/.test(part) ? mentionOf(part).test(plainly(text)) : plainly(text).includes(part));
  const is = (text) => !!text && (part ? hasPart(text) : keyOf(text) === key && signs.every((sign) => text.includes(sign)));
  return {
    key,
    part,
    is,
    /** A button that shows "Pay $1,000" is not "Pay $10", whatever its label for screen readers says. */
    hasOtherNumbers: (text) => numbersIn(name).length > 0 && numbersIn(text).length > 0 && !numbersIn(text).some((number) => numbersIn(name).includes(number)),
    isSearch: SEARCHING.test(said),
    isIn: (text) => mention.test(plainly(text)),
    /** "the newsletter box" is what "Subscribe to newsletter" is about. A name with a capital is the label itself. */
    isTopicOf: (label) => name === name.toLowerCase() && mention.test(plainly(label)) && !DENIAL.test(plainly(label)),
    /** "Email" is what "Enter your email address" asks for, but not "Email subject" or "Confirm email". */
    isAskedBy(prompt) {
      const asked = undecorated(prompt).replace(PROMPT, "");
      const ends = [...asked.matchAll(/[ ,(]|$/g)].map((found) => found.index);
      return ends.some((end) => is(asked.slice(0, end)) && (SEARCHING.test(said) || SAME_THING.test(asked.slice(end))));
    },
  };
}

/** All that an element shows, however long. Text that is transparent, or only a field's value, is not shown. */
const shownText = remembered((element) => {
  if (UNSEEN.has(element.localName) || styleOf(element).opacity === "0") return "";
  if (!element.checkVisibility() && styleOf(element).display !== "contents") return "";
  const isSeen = styleOf(element).visibility === "visible";
  if (element instanceof HTMLSelectElement) return isSeen ? [...element.selectedOptions].map((option) => option.label).join(" ") : "";
  if (isField(element)) return isSeen && ["submit", "button", "reset"].includes(element.type) ? element.value : "";
  const isFolded = element.matches("details:not([open])");
  let text = "";
  for (const node of childrenOf(element)) {
    if (node.nodeType === Node.TEXT_NODE && isSeen && !isFolded) text += node.data;
    if (node.nodeType !== Node.ELEMENT_NODE) continue;
    const gap = node.localName === "br" || !["inline", "contents", "none"].includes(styleOf(node).display) ? " " : "";
    text += gap + shownText(node) + gap;
  }
  return text;
});

const OFF_STAGE = 900;

/** Whether it is in a folded panel, or parked outside the window. What is positioned escapes boxes that are not. */
function isCutOff(element) {
  let escapes = false;
  for (const box of [element, ...ancestorsOf(element)]) {
    const { position, overflowX, overflowY, display } = styleOf(box);
    if (box === document.body || (escapes && position === "static")) continue;
    const { width, height, top, right, bottom, left } = box.getBoundingClientRect();
    const clips = !["inline", "contents"].includes(display) && box !== document.documentElement;
    if (clips && ((overflowX !== "visible" && width <= 1) || (overflowY !== "visible" && height <= 1))) return true;
    if (position === "absolute" && right + scrollX < -OFF_STAGE) return true;
    if (position === "fixed") return width > 0 && height > 0 && (right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight);
    escapes = position === "absolute";
  }
  return false;
}

/** The smallest elements at or under `root` that show the words. */
function showing(root, wording) {
  const smallest = (element) => {
    if (!wording.isIn(shownText(element))) return [];
    const inner = [...childrenOf(element)].flatMap((node) => (node.nodeType === Node.ELEMENT_NODE ? smallest(node) : []));
    return inner.length ? inner : isVisible(element) ? [element] : [];
  };
  const isTypedIn = isField(root) && can(root, "fill") && wording.isIn(root.value);
  return isTypedIn ? [root] : smallest(root).filter((each) => !isCutOff(each));
}
