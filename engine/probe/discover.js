// Finds the element that a person has only named. The lower a match's rank, the more plainly the page gives it that name.

const [NAME, ALSO_CALLED, INNER_TEXT, NEARBY, HANDLE, PROMPTED, MERE_TEXT] = [0, 1, 2, 3, 4, 5, 6];
const KINDS = {
  button: "button, summary, [role=button], input:is([type=submit], [type=button], [type=reset], [type=image])",
  link: "a:not([role=button]), [role=link]",
  field: "input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=hidden]), textarea, select, [contenteditable], [role=combobox]",
  list: "select, [role=combobox], [role=listbox], [aria-haspopup=listbox]",
  checkbox: "[type=checkbox], [role=checkbox], [role=switch], [role=menuitemcheckbox]",
  "radio button": "[type=radio], [role=radio], [role=menuitemradio]",
  switch: "[role=switch], [type=checkbox]",
  slider: "[type=range], [role=slider]",
  tab: "[role=tab], :is(ul, ol, nav)[class*=tabs] a",
  "menu item": "[role^=menuitem]",
  option: "[role=option], [type=radio], [role=radio], [type=checkbox], [role=checkbox]",
  heading: "h1, h2, h3, h4, h5, h6, [role=heading]",
  image: "img, svg, [role=img]",
  cell: CELLS,
  message: "[role=alert], [role=status], output",
};
// People call any of these by the name of any other.
const PRESSED = ["button", "link", "tab", "menu item", "tile", "option"];
const CHOICES = "fieldset, [role=radiogroup], [role=group]";

const can = (element, ...abilities) => abilitiesOf(element).some((ability) => abilities.includes(ability));
const takesInput = (element) => can(element, "fill", "tick", "choose", "file") || element.matches("[role=listbox], [role=slider], [role=spinbutton]");
const isChoiceGroup = (element) => element.matches(CHOICES) && descendants(element).some((each) => each.matches(`${KINDS["radio button"]}, ${KINDS.checkbox}`));
const isControl = (element) => can(element, "click") || takesInput(element);

/** Which elements can take what the step does. */
const FITS = {
  fill: (element) => can(element, "fill"),
  input: (element) => takesInput(element) && !can(element, "tick"),
  tick: (element) => can(element, "tick"),
  choose: (element) => can(element, "choose", "fill") || element.matches("[role=listbox], [aria-haspopup]") || isChoiceGroup(element),
  file: (element) => can(element, "file"),
  control: isControl,
  click: isControl,
  any: isControl,
  value: (element) => !isControl(element),
};

function labelsOf(field) {
  const root = field.getRootNode();
  const pointed = attribute(field, "aria-labelledby").split(" ").map((id) => byId(root, id));
  const tied = labelsByTarget(root).get(attribute(field, "id")) ?? [];
  return [labelOf(field), ...[...pointed, ...tied].filter((label) => label && !isInside(label, field)).map(textOf)].filter(Boolean);
}

function handlesOf(element) {
  const handles = [attribute(element, "name"), attribute(element, "id"), testIdOf(element)].map((each) => each.replace(/^id_|[-_]?(?:input|field|button|btn)$/i, ""));
  const isWordless = can(element, "click") && !/\p{L}/u.test(nameOf(element) || textOf(element));
  const icons = isWordless ? iconOf(element).split(" ").map((each) => each.replace(/^(?:\w{2,9}-)?(?:icon-)?|(?:-?icon)?(?:\.\w+)?$/gi, "")) : [];
  // What a page calls a control for people outranks what its code calls it.
  return can(element, "click") && !isWordless ? [] : [...handles, ...icons];
}

/** What people read as its name, without words that are only for screen readers, or a heading's small print. */
function mainWords(element) {
  const isAside = (node) => node.nodeType === Node.ELEMENT_NODE && (isOffStage(node) || (element.matches(KINDS.heading) && (node.matches(SMALL_PRINT) || textOf(node) === [...node.querySelectorAll(SMALL_PRINT)].map(textOf).join(" "))));
  return element.childElementCount ? tidy([...element.childNodes].filter((node) => !isAside(node)).map(wordsOf).join(" ")) : "";
}

const showsDots = (element) => can(element, "click") && (/^(?:[…⋯⋮]|\.\.\.|•••)$/.test(textOf(element)) || (!textOf(element) && /dots|ellipsis|kebab|more.?(?:vert|horiz)/i.test(iconOf(element))));

function matchByName(element, wording) {
  if (isChoiceGroup(element)) return wording.is(titleOf(element)) ? [NAME, "label"] : null;
  const isInput = takesInput(element);
  if (can(element, "click") && !isInput && wording.hasOtherNumbers(textOf(element))) return null;
  const labels = isInput || element.matches("output, meter, progress") ? labelsOf(element) : [];
  const placeholder = attribute(element, "placeholder") || attribute(element, "aria-placeholder");
  const own = !isControl(element) && !element.matches(`${KINDS.heading}, ${KINDS.image}`) ? [] : [nameOf(element), svgTitle(element), isInput && !can(element, "tick") ? "" : textOf(element)];
  if (labels.some(wording.is)) return [NAME, "label"];
  if (wording.is(statedName(element))) return [NAME, "role_name"];
  if (wording.is(placeholder)) return [ALSO_CALLED, "placeholder"];
  if (own.some(wording.is)) return [NAME, "role_name"];
  // A tooltip does not name a control whose own words say something else.
  const tooltip = attribute(element, "title");
  const saysOtherwise = !!tooltip && /\p{L}{2}|\p{Sc}/u.test(textOf(element)) && !wording.isIn(textOf(element)) && !wordingOf(textOf(element)).isIn(tooltip);
  const shorter = [leadOf(element, abilitiesOf(element)), nameOf(element).replace(/ ?\(\d+\)$/, ""), saysOtherwise ? "" : tooltip];
  if (own.length && shorter.some(wording.is)) return [ALSO_CALLED, "role_name"];
  if (own.length && !isInput && wording.isIn(textOf(element)) && wording.is(mainWords(element))) return [ALSO_CALLED, "role_name"];
  if (/^(?:(?:three|3 ?)dots?|ellipsis|kebab)$/.test(wording.key) && showsDots(element)) return [HANDLE, "attribute"];
  if (isInput && !labels.length && wording.is(columnOf(element))) return [NEARBY, "nearby_text"];
  const kinds = !can(element, "fill") ? [] : [element.type, roleOf(element) === "searchbox" || regionOf(element) === "search" ? "search" : ""];
  const isUnnamed = !labels.length && !statedName(element);
  if ((isUnnamed && handlesOf(element).some(wording.is)) || (wording.key === "search" && kinds.includes("search"))) return [HANDLE, "attribute"];
  if (isInput && [...labels, statedName(element), placeholder].some((prompt) => prompt && wording.isAskedBy(prompt))) return [PROMPTED, "partial_label"];
  if (element.matches(KINDS.checkbox) && [...labels, statedName(element)].some((label) => label && wording.isTopicOf(label))) return [PROMPTED, "partial_label"];
  if (wording.part && element.matches("a[href]") && plainly(attribute(element, "href")).includes(wording.part)) return [HANDLE, "attribute"];
  return isUnnamed && ["password", "email"].includes(wording.key) && kinds.includes(wording.key) ? [PROMPTED, "attribute"] : null;
}

/** The unlabelled field that a text introduces: the next one after it or, for a tick box, the one just before. */
function fieldBeside(text, fits) {
  if (nearest(text, "a, button, [role=button], [role=option], [role=combobox], th[scope=col], thead")) return null;
  for (const box of [text, ...ancestorsOf(text)].slice(0, 5)) {
    const inside = [...descendants(box)];
    const fields = inside.filter((each) => takesInput(each) && (isVisible(each) || can(each, "file")) && attribute(each, "aria-hidden") !== "true");
    if (!fields.length) continue;
    const says = (texts) => !!texts[0] && textOf(text).includes(texts[0]);
    // Help may come between a caption and its field, but not another caption.
    const [first, ...rest] = piecesOf(box).filter((piece) => inside.indexOf(piece.element) < inside.indexOf(fields[0]) || isInside(piece.element, text));
    const cell = nearest(text, CELLS);
    const isHelp = (piece) => isInside(piece.element, cell && !isInside(fields[0], cell) ? cell : text) || /^\(|^(?:required|optional)$|\S+ \S+ \S+ \S/i.test(piece.text);
    const isAlone = fields.length === 1 && !!first && isInside(first.element, text) && rest.every(isHelp) && (inside.indexOf(fields[0]) > inside.indexOf(text) || can(fields[0], "tick"));
    const tickIsFirst = (field) => can(field, "tick") && !textsBeside(fields.find((each) => can(each, "tick")), false, 1).some((each) => textOf(box).includes(each));
    const follows = (field) => inside.indexOf(field) > inside.indexOf(text);
    const field = isAlone ? fields[0] : fields.find((each) => (tickIsFirst(each) ? !follows(each) && says(textsBeside(each, true, 1)) : follows(each) && says(textsBeside(each, false, 1))));
    return field && fits(field) && !labelsOf(field).length ? field : null;
  }
  return null;
}

/** A styled control hides the real one, and people use what stands in for it. */
function standIn(element) {
  const { width, height } = element.getBoundingClientRect();
  if (can(element, "file") || !isField(element) || (isVisible(element) && (can(element, "tick") || Math.max(width, height) > 1))) return element;
  if (can(element, "tick")) return [...element.labels].find(isVisible) ?? element;
  const beside = element.nextElementSibling ? [element.nextElementSibling, ...descendants(element.nextElementSibling)] : [];
  return beside.find((each) => !each.matches("select") && (can(each, "choose") || each.isContentEditable) && isVisible(each) && !labelOf(each)) ?? element;
}

/** A slider's label is also that of the box which takes the same number. */
function boxOf(slider, wording) {
  const isBox = (each) => each.matches("input[type=number]") && isVisible(each) && wording.isIn(nameOf(each));
  const boxes = [...ancestorsOf(slider)].slice(0, 3).map((around) => [...descendants(around)].filter(isBox)).find((found) => found.length);
  return boxes?.length === 1 ? boxes[0] : slider;
}

function matchesIn(roots, wanted) {
  const matches = namesakesIn(roots, wanted);
  // A field's value is not part of the text around it.
  if (wanted.need === "value" && wanted.name) return matches.filter(({ element }) => ![...descendants(element)].some((each) => can(each, "fill", "choose") && isVisible(each)));
  if (wanted.need !== "fill" || wanted.noun !== "field" || !wanted.name) return matches;
  return matches.map((each) => (each.element.type === "range" ? { ...each, element: boxOf(each.element, wordingOf(wanted.name)) } : each));
}

function namesakesIn(roots, { name, noun, need, takesAnyText }) {
  const all = elementsOf(roots).filter((each) => !UNSEEN.has(each.localName) && each.type !== "hidden");
  const isOfKind = (each) => each.matches(KINDS[noun]);
  const isStrict = noun in KINDS && !PRESSED.includes(noun) && ["click", "any", "control", "value"].includes(need);
  const isPressed = PRESSED.includes(noun) && ["any", "value", "tick"].includes(need) && (need !== "tick" || noun === "option");
  const fits = isStrict ? isOfKind : isPressed ? isControl : FITS[need];
  const match = (element, rank, strategy) => ({ element: standIn(element), rank, strategy });
  if (!name) return all.filter((each) => fits(each) && (!(noun in KINDS) || isOfKind(each))).map((each) => match(each, NAME, "role_name"));

  const wording = wordingOf(name);
  const mayBeNamed = (each) => each.matches(`${CONTROLS}, ${CHOICES}, ${KINDS.heading}, ${KINDS.image}, output, [aria-label], [aria-labelledby], [title]`) || need === "value";
  const isNamedThing = (each) => noun === "element" && ["any", "click"].includes(need) && !each.matches(`${KINDS.heading}, ${ANY_CONTAINER}`);
  const matches = all.filter((each) => mayBeNamed(each) && !(need === "value" && !isStrict && each.matches(KINDS.heading))).flatMap((each) => {
    const found = (fits(each) || isNamedThing(each)) && matchByName(each, wording);
    if (!found) return [];
    return fits(each) ? [match(each, ...found)] : found[0] <= ALSO_CALLED ? [match(clickable(each) ?? each, clickable(each) ? INNER_TEXT : MERE_TEXT, found[1])] : [];
  });
  if (matches.some((each) => each.rank <= ALSO_CALLED && isUsable(each.element, need) && !isBehindDialog(each.element))) return matches;

  const texts = innermost(all.filter((each) => each.childElementCount < 5 && each.textContent.length < 1000 && wording.is(textOf(each)) && isVisible(each)));
  for (const text of texts) {
    const field = fieldBeside(text, fits);
    const holder = need === "value" && !isPressed ? valueBeside(text) : clickable(text);
    if (field) matches.push(match(field, NEARBY, "nearby_text"));
    else if (holder && need === "value") matches.push(match(holder, NEARBY, "nearby_text"));
    else if (holder && (fits(holder) || (need === "click" && !isStrict))) matches.push(match(holder, INNER_TEXT, "text"));
    else if (isWorthAClick(text, noun, need) || (takesAnyText && ["element", "text"].includes(noun))) matches.push(match(text, MERE_TEXT, "text"));
  }
  if (need === "value" || noun === "cell") {
    matches.push(...all.filter((each) => isIntroduced(each, wording) && !takesInput(each)).map((each) => match(each, NEARBY, "nearby_text")));
  }
  if (noun === "option") {
    const lists = all.filter((each) => each instanceof HTMLSelectElement && [...each.options].some((option) => wording.is(option.label)));
    matches.push(...lists.map((each) => match(each, INNER_TEXT, "option_text")));
  }
  return matches;
}

/** handlers.js answers from the page's own world, by cancelling the event. */
const hasClickHandler = (element) => !element.dispatchEvent(new Event("pacts:has-click-handler", { cancelable: true, composed: true }));

function clickable(inner) {
  const reacts = (each) => can(each, "click", "tick") || hasClickHandler(each);
  const holder = [inner, ...ancestorsOf(inner)].slice(0, 8).find((each) => reacts(each) || each.matches("label"));
  return holder?.matches("label") ? (holder.control && can(holder.control, "tick") ? holder.control : null) : holder;
}

/** Scripts make anything clickable with no sign of it. But a click on a heading or a sentence would pass and do nothing. */
const isWorthAClick = (text, noun, need) =>
  need === "any" ? noun === "element" : need === "click" && ["element", "text", "tile", "tab", "menu item", "option"].includes(noun) && !nearest(text, `${HEADINGS}, p, label, dt`);

const isUsable = (element, need) => isVisible(element) || (need === "file" && isRendered(parentOf(element)));

const topDialog = remembered((page) => elementsOf([page.documentElement]).findLast((each) => each.matches("dialog:modal, [aria-modal=true]") && isVisible(each)));

/** A dialog's lists and menus often open outside it. */
function isBehindDialog(element) {
  const dialog = topDialog(document);
  const isPopup = element.closest("[role=listbox], [role=menu]");
  return !!element.closest("[inert], [aria-hidden=true]:not(svg, i, span, img)") || (!!dialog && !isInside(element, dialog) && !isPopup);
}

function isOffStage(element) {
  const { right, bottom, width, height } = element.getBoundingClientRect();
  return !takesInput(element) && (right + scrollX <= 0 || bottom + scrollY <= 0 || Math.max(width, height) <= 1);
}

/** Two links to one address, or two buttons that submit one form alike, are one choice. */
function effectOf(element) {
  if (submits(element) && !element.hasAttribute("onclick") && !element.closest(RECORDS)) return [element.form, element.name, element.value, element.formAction];
  const isPlainLink = element.matches("a[href]") && hrefOf(element) && !hrefOf(element).startsWith("#") && !element.closest(`${ROWS}, [onclick]`);
  return isPlainLink ? [element.href] : [element];
}

/** Leave those that a person could mean. More than one is an ambiguity, which no guess resolves. */
function narrow(matches, { noun, need, index }) {
  const of = (test) => ({ element }) => test(element);
  let left = prefer(prefer(matches, of((each) => !isBehindDialog(each))), of((each) => !isOffStage(each)));
  if (noun in KINDS) left = prefer(left, ({ element, rank }) => rank <= INNER_TEXT && element.matches(KINDS[noun]));
  const rank = Math.min(...left.map((each) => each.rank));
  let elements = innermost([...new Set(left.filter((each) => each.rank === rank).map((each) => each.element))]);
  if (need === "click") elements = prefer(elements, (each) => can(each, "click"));
  if (need === "choose") elements = prefer(elements, (each) => can(each, "choose"));
  if (index === null && need !== "count" && elements.length > 1 && elements.length < 50) {
    const typedIn = document.activeElement?.matches("input, textarea, select") && document.activeElement.form;
    if (elements.filter(submits).length === 1) elements = prefer(elements, (each) => submits(each) && each.form === typedIn);
    elements = prefer(elements, (each) => each.href !== location.href || attribute(each, "href") === "#");
    if (need !== "any" && need !== "value") elements = prefer(elements, (each) => !describeCover(each)?.modal);
    const effect = effectOf(elements[0]);
    if (elements.every((each) => effectOf(each).every((part, place) => part === effect[place]))) elements = [elements[0]];
  }
  return elements.map((element) => left.find((each) => each.element === element && each.rank === rank));
}

let searched = { path: [], found: [] };
let hasFoundAny = false;

/** `parts` are the regions, outermost first, and then the element. The answer is `_Answer` in discovery/sweeps.py. */
function discover({ parts, need: asked, every }) {
  const inRow = asked === "absence" && parts.length === 1 && presenceInRow(parts[0]);
  if (inRow) return inRow;
  // What is transparent can be pointed at, but not seen.
  const isByEye = asked === "sight" || asked === "absence";
  // A double or right click is often meant for plain text, to edit it, select it or open its menu.
  const takesAnyText = asked === "point";
  const need = isByEye ? "any" : takesAnyText ? "click" : asked;
  const isThere = ({ element }) => isUsable(element, need) && (!isByEye || takesInput(element) || isSeen(element));
  const wanted = { ...parts.at(-1), need, takesAnyText };
  const path = [];
  let roots = [document.body ?? document.documentElement];
  searched = { path, found: [] };
  for (const region of parts.slice(0, -1)) {
    searched.named = { roots, region };
    path.push(regionsIn(roots, region));
    roots = path.at(-1).flatMap((each) => each.roots);
    if (!roots.length) return JSON.stringify({ regions_found: path.length - 1 });
  }
  let found, hidden = [];
  if ((wanted.noun === "text" && need !== "click") || (wanted.noun === "message" && need === "any" && wanted.name)) {
    const wording = wordingOf(wanted.name);
    // "The Total text" is what follows a caption that says only Total.
    const meant = (each) => (need === "value" && wording.is(shownText(each)) && valueBeside(each)) || each;
    const showingAll = (root) => (splitValue(root) === null ? showing(root, wording) : wording.isIn(splitValue(root)) ? [root] : []);
    found = [...new Set(roots.flatMap(showingAll).map(meant))].map((element) => ({ element, rank: NAME, strategy: "text" }));
  } else if (wanted.noun === "page") {
    // A page is known by its heading, and reached by a link.
    const named = (noun) => matchesIn(roots, { ...wanted, noun }).filter(({ element }) => element.matches(KINDS[noun]) && isVisible(element));
    found = narrow(firstFound(() => named("heading"), () => named("link")), wanted).slice(0, 1);
  } else if (wanted.noun in CONTAINERS) {
    // To click a section is to open or close it.
    const isFolding = need === "click" && wanted.noun === "section" && wanted.name;
    const openers = isFolding ? matchesIn(roots, { ...wanted, noun: "button" }).filter(({ element }) => isUsable(element, need)) : [];
    // "The row for Ada" must not count as gone merely because it says "Ada King".
    const regions = regionsIn(roots, { ...wanted, index: null, loosely: asked === "absence" });
    found = openers.length ? narrow(openers, wanted) : regions.map((region) => ({ element: region.roots[0], rank: NAME, strategy: "role_name", region }));
  }
  if (!found || (!found.length && wanted.noun === "menu")) {
    const matches = matchesIn(roots, found ? { ...wanted, noun: "button" } : wanted);
    found = narrow(matches.filter(isThere), every ? { ...wanted, need: "count" } : wanted);
    hidden = innermost(matches.filter((each) => each.rank <= ALSO_CALLED && !isUsable(each.element, need)).map((each) => each.element));
  }
  if (need === "value" && wanted.name && !(wanted.noun in CONTAINERS)) {
    for (const { element } of found) if (wanted.noun !== "text" || captions.has(element)) valueNames.set(element, wanted.name);
  }
  searched = { path, found, roots, wanted, named: wanted.noun in CONTAINERS && { roots, region: wanted } };
  kept = [...found.map((each) => each.element), ...hidden];
  const { rank, strategy } = found[0] ?? {};
  const only = found.length === 1 ? detailsOf(0) : undefined;
  hasFoundAny ||= found.length > 0;
  const fresh = found.slice(0, 20).some(({ element }) => isFresh(element) !== false);
  const partial = found.some(({ element }) => isInVirtualList(element));
  return JSON.stringify({ regions_found: path.length, count: found.length, hidden: hidden.length, rank, strategy, only, fresh, partial, known: hasFoundAny, blank: !found.length && isBlank() });
}

/** Gherkin calls what is in a row "Delete for Ada". No page has those words, so their absence alone proves nothing. */
function presenceInRow(wanted) {
  for (const { index } of wanted.name.matchAll(/ for (?=\S)/g)) {
    const parts = [{ name: wanted.name.slice(index + 5), noun: "row", index: null }, { ...wanted, name: wanted.name.slice(0, index) }];
    const answer = JSON.parse(discover({ parts, need: "absence" }));
    if (answer.count) return JSON.stringify({ ...answer, regions_found: 0, only: undefined });
  }
  return null;
}

/** Whether the page has never drawn anything, as when its script has crashed. */
function isBlank() {
  const root = document.body ?? document.documentElement;
  const isDrawn = (each) => each.matches(`${CONTROLS}, img, svg, canvas, video, iframe, frame`) && isVisible(each);
  return !changedSinceInput && !shownText(root).trim() && ![...descendants(root)].some(isDrawn);
}

function detailsOf(number) {
  const [element, own] = [kept[number], searched.found[number]?.region];
  const around = searched.path.map((regions) => regions.find((each) => each.roots.some((root) => isInside(element, root))));
  return {
    snapshot: describe(element),
    scopes: around.filter(Boolean).map(describeRegion),
    itself: own || isChoiceGroup(element) ? describeRegion(own ?? { roots: [element] }) : null,
  };
}

/** Where a frame stands to the last search: out of sight, inside its region, or elsewhere. */
const standingOf = (frame) => (!isVisible(frame) ? "hidden" : searched.roots?.some((root) => isInside(frame, root)) ? "inside" : "outside");

/** What the controls that could take the step are called, for saying what may have been meant. */
function offered() {
  const fits = FITS[searched.wanted?.need] ?? isControl;
  const controls = elementsOf(searched.roots ?? []).filter((each) => each.matches(CONTROLS) && fits(each) && isVisible(each)).slice(0, 300);
  return [...new Set(controls.map((each) => nameOf(each) || captionOf(each)).filter(Boolean))];
}

/** What the regions are called that only mention the name which the last search did not find. */
function nearRegions() {
  const { roots, region } = searched.named || {};
  const regions = region?.name ? regionsIn(roots, { ...region, index: null, loosely: true }) : [];
  const nameOfRegion = ({ roots: [root], text }) => (text ? textsIn(holderOf(text)).find(wordingOf(region.name).isIn) : titleOf(root));
  return [...new Set(regions.slice(0, 20).map((each) => tidy(nameOfRegion(each) ?? "")).filter(Boolean))];
}

/** The button that opens a search box, which a page may build only then. */
function searchOpener() {
  const opens = (each) => can(each, "click") && isVisible(each) && !isBehindDialog(each) && !isOpen(each) && !hrefOf(each).replace(/^#.*/, "");
  const isNamed = (each) => /^(?:(?:open|show|toggle) )?(?:the )?(?:site |quick )?search\b/.test(undecorated(nameOf(each))) || handlesOf(each).some((handle) => /^(?:search|magnif\w+)$/i.test(handle));
  const isForAnotherBox = (each) => submits(each) && [...each.form.elements].some((field) => can(field, "fill") && isVisible(field));
  const openers = innermost(elementsOf(searched.roots ?? []).filter((each) => each.matches(CONTROLS) && opens(each) && isNamed(each) && !isForAnotherBox(each)));
  return openers.length === 1 && wordingOf(searched.wanted.name).isSearch ? { number: keep(openers[0]), snapshot: describe(openers[0]) } : null;
}
