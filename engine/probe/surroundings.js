// What an element sits in, and what sits beside it.

const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption";
const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const REGIONS = {
  dialog: DIALOGS,
  navigation: "nav, [role=navigation], [role=menubar]",
  search: "search, [role=search]",
  main: "main, [role=main]",
  banner: "[role=banner], header:not(:is(main, article, section, aside) *)",
  contentinfo: "[role=contentinfo], footer:not(:is(main, article, section, aside, form) *)",
  complementary: "aside, [role=complementary]",
};
const GROUPS = `${DIALOGS}, fieldset, form, section, [role=group], [role=radiogroup], [role=form], [role=region], [role=tabpanel]`;
const RECORDS = "tr, li, article, [role=row], [role=listitem], [role=article]";
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

const testIdOf = (element) => tidy(TEST_IDS.map((name) => attribute(element, name)).find(Boolean));
const classesOf = (element) => [...element.classList].slice(0, 12).map(tidy);

/** Make a function that gives an element's own answer or, failing that, its parent's. */
function inherited(own) {
  const answer = remembered((element) => own(element) || (parentOf(element) ? answer(parentOf(element)) : ""));
  return answer;
}

const regionOf = inherited((element) => Object.keys(REGIONS).find((name) => element.matches(REGIONS[name])));

const groupOf = inherited((element) => {
  if (!element.matches(GROUPS)) return "";
  const title = element.querySelector(element.matches(DIALOGS) ? HEADINGS : `:scope > :is(${HEADINGS}):not(h1)`);
  return statedName(element) || (title ? textOf(title) : "");
});

/** The heading before the element, or before one of its ancestors. A heading inside a neighbouring block is not its own. */
const sectionOf = inherited((element) => {
  let sibling = element.previousElementSibling;
  for (let steps = 0; sibling && steps < 40; steps++, sibling = sibling.previousElementSibling) {
    const isTitleBar = !sibling.previousElementSibling && !sibling.matches(`${GROUPS}, ${RECORDS}, nav, aside`) && shapeOf(sibling) !== shapeOf(element);
    const heading = sibling.matches(HEADINGS) ? sibling : isTitleBar && sibling.querySelector(`:scope > :is(${HEADINGS}), :scope > * > :is(${HEADINGS})`);
    if (heading && isRendered(heading) && textOf(heading)) return textOf(heading);
  }
  return "";
});

const fieldsOf = remembered((form) =>
  [...form.querySelectorAll("input:not([type=hidden], [type=submit], [type=button]), select, textarea")]
    .slice(0, 12)
    .map((field) => tidy(`${attribute(field, "name")} ${nameOf(field)}`).slice(0, 60)),
);

const shapeOf = remembered((element) => `${element.localName}.${element.classList[0] ?? ""}>${element.firstElementChild?.localName}`);

function isRecord(element) {
  if (element.matches(RECORDS)) return true;
  if (element.childElementCount < 2 || element.matches("td, th, form, fieldset, label, main, body")) return false;
  return [element.previousElementSibling, element.nextElementSibling].some((each) => each && shapeOf(each) === shapeOf(element));
}

/** The separate texts in a container, a heading's first. A button's words are the same in every row, so they are left out. */
const piecesOf = remembered((container) => {
  const pieces = [];
  const shown = isRendered(container);
  const visit = (element) => {
    if (pieces.length >= 12 || UNSEEN.has(element.localName) || (shown && !isRendered(element))) return;
    if (element !== container && element.localName === container.localName && element.matches(RECORDS)) return;
    if (isField(element) || element.isContentEditable || ["button", "menu", "menuitem"].includes(roleOf(element))) return;
    const own = tidy([...childrenOf(element)].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : " ")).join(""));
    if (element.matches(HEADINGS)) return pieces.unshift({ element, text: textOf(element).slice(0, 80), isHeading: true });
    if (/[\p{L}\p{N}]/u.test(own)) pieces.push({ element, text: own.slice(0, 80) });
    for (const child of childrenOf(element)) if (child.nodeType === Node.ELEMENT_NODE) visit(child);
  };
  visit(container);
  return pieces;
});

const placesIn = remembered((parent) => {
  const counts = {};
  return new Map([...parent.childNodes].map((child) => [child, (counts[child.localName] = (counts[child.localName] ?? 0) + 1)]));
});
const placeOf = (element) => placesIn(element.parentNode).get(element);

const pathOf = remembered((element) => {
  const parent = element.parentElement ?? element.parentNode.host;
  return `${parent ? pathOf(parent) : ""}/${element.localName}[${placeOf(element)}]`;
});

/** The nearest row, list item or card that says something besides the element itself. */
function recordOf(element) {
  let depth = 0;
  for (const container of element.matches(RECORDS) ? [element] : ancestorsOf(element)) {
    if (++depth > 9 || container.matches(`nav, main, body, ${DIALOGS}`)) break;
    if (!isRecord(container)) continue;
    const isOwn = (piece) => container !== element && (isInside(piece.element, element) || piece.element.closest("label")?.control === element);
    const texts = piecesOf(container).filter((piece) => piece.text && !isOwn(piece));
    const place = {
      record: texts.map((piece) => piece.text),
      record_kind: container.matches(RECORDS) ? roleOf(container) : texts[0]?.isHeading ? "card" : "block",
      record_index: placeOf(container) - (roleOf(container) === "row" && isHeaderRow(container.parentNode.firstElementChild)),
      record_selector: CSS.escape(container.localName) + (container.classList[0] ? `.${CSS.escape(container.classList[0])}` : ""),
      slot: pathOf(element).slice(pathOf(container).length),
    };
    if (texts.length || roleOf(container) === "row") return place;
  }
  return {};
}

const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const isHeaderRow = (row) => row.parentElement?.localName === "thead" || (!!row.querySelector(CELLS) && !row.querySelector("td, [role=cell], [role=gridcell]"));

function columnOf(element) {
  const cell = element.closest(CELLS);
  const header = cell?.closest("table, [role=table], [role=grid], [role=treegrid]")?.querySelector("tr, [role=row]");
  const row = cell?.parentElement;
  if (!header || header === row || cell.closest("tfoot") || !isHeaderRow(header)) return "";
  return header.childElementCount === row.childElementCount ? textOf(header.children[[...row.children].indexOf(cell)]) : "";
}

/** Up to `count` shown texts that come just before or after the element, nearest first. */
function textsBeside(element, forward, count) {
  const [beside, nearEnd] = forward ? ["nextSibling", "firstChild"] : ["previousSibling", "lastChild"];
  const texts = [];
  let node = element;
  for (let steps = 0; steps < 80 && texts.length < count; steps++) {
    while (node && !node[beside]) node = node.parentNode ?? node.host;
    if (!node) break;
    node = node[beside];
    const readable = (each) => !UNSEEN.has(each.localName) && !isField(each) && !each.isContentEditable && isRendered(each);
    while (node.nodeType === Node.ELEMENT_NODE && node[nearEnd] && readable(node)) node = node[nearEnd];
    if (node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data)) texts.push(tidy(node.data.slice(0, 400)).slice(0, 60).toWellFormed());
  }
  return texts;
}

/** The words that introduce an unlabelled field or a value, as "Total" does its amount. */
function captionOf(element) {
  for (let node = element, depth = 0; node && depth < 3; node = parentOf(node), depth++) {
    let previous = node.previousSibling;
    const hasWords = (each) => each.nodeType === Node.TEXT_NODE ? /[\p{L}\p{N}]/u.test(each.data) : each.nodeType === Node.ELEMENT_NODE && (isField(each) || textOf(each));
    while (previous && !hasWords(previous)) previous = previous.previousSibling;
    // In "20 users", or on a tile with a figure above its title, what follows says what it is.
    const next = depth === 0 && !previous && (node.nextSibling?.data?.trim() ? node.nextSibling : node.nextElementSibling);
    const isLast = next && (next.nodeType === Node.TEXT_NODE || (!next.nextElementSibling && !abilitiesOf(next).length));
    const unit = isLast && /\d/.test(textOf(element)) ? tidy(next.textContent) : "";
    if (/^\p{L}[\p{L} ]{1,24}$/u.test(unit)) return unit;
    if (!previous) continue;
    if (previous.nodeType === Node.TEXT_NODE) return tidy(previous.data).length <= 40 ? tidy(previous.data) : "";
    const isCaption = (depth === 0 || shapeOf(previous) !== shapeOf(node)) && !previous.matches("h1, button, a, input, select, script, style, tr, li, dd") && !previous.querySelector("input, select, textarea, button");
    const text = isCaption && previous.childElementCount < 3 ? textOf(previous) : "";
    return text.length <= 40 && /\p{L}/u.test(text) ? text : "";
  }
  return "";
}
