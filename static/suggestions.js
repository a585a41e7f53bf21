// Offers steps, elements and variables at the editor's caret.
(() => {
  const form = document.getElementById("editor");
  const field = form.elements.text;
  const list = document.getElementById("suggestions");
  const MOST = 40;
  const STEP = /^\s*(?:Given|When|Then|And|But|\*) +/;

  let known = { steps: [], elements: [], variables: [] };
  let offer = null;
  let active = 0;

  function aroundCaret() {
    const caret = field.selectionStart;
    const earlier = field.value.slice(0, caret).split("\n");
    return { caret, row: earlier.length - 1, before: earlier.at(-1), after: field.value.slice(caret).split("\n", 1)[0] };
  }

  // Says what is being typed, and how much on each side of the caret a suggestion replaces.
  function wanted({ before, after }) {
    const variable = before.match(/\$\{(\w*)$/);
    if (variable) {
      return { kind: "variables", typed: variable[1], back: variable[1].length, on: after.match(/^\w*\}?/)[0].length };
    }
    if (!STEP.test(before)) return null;
    const step = before.replace(STEP, "");
    const [, closed, open] = step.match(/^((?:[^"]|"(?:\\.|[^"\\])*")*)(.*)$/);
    if (open && /\bthe $/.test(closed)) {
      const rest = after.match(/^[^"]*" [a-z]+(?: on the "[^"]*" page)?/)?.[0] ?? "";
      return { kind: "elements", typed: open.slice(1), back: `the ${open}`.length, on: rest.length };
    }
    return step.includes('"') || after.trim() ? null : { kind: "steps", typed: step, back: step.length, on: 0 };
  }

  function matches({ kind, typed }) {
    const start = typed.toLowerCase();
    const words = start.split(/\s+/);
    const found = known[kind].filter(([text]) => words.every((word) => text.toLowerCase().includes(word)));
    if (kind === "steps" && found.some(([text]) => text.toLowerCase() === start.trim())) return [];
    const leads = ([text]) => Number(text.toLowerCase().startsWith(kind === "elements" ? `the "${start}` : start));
    return found.sort((one, other) => leads(other) - leads(one)).slice(0, MOST);
  }

  function optionOf([text, hint], index) {
    const option = Object.assign(document.createElement("li"), { id: `suggestion-${index}`, role: "option" });
    const part = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });
    option.append(part("mono", text.split("\n")[0]), part("quiet", hint));
    return option;
  }

  function suggest() {
    const place = aroundCaret();
    const typing = wanted(place);
    const choices = typing ? matches(typing) : [];
    if (!choices.length) return close();
    offer = { ...place, ...typing, choices };
    const line = form.querySelector(".painted").children[place.row];
    list.replaceChildren(...choices.map(optionOf));
    list.style.top = `${line.offsetTop + line.offsetHeight + 2}px`;
    list.hidden = false;
    list.scrollIntoView({ block: "nearest" });
    activate(0);
  }

  function activate(index) {
    active = (index + offer.choices.length) % offer.choices.length;
    [...list.children].forEach((option, at) => (option.ariaSelected = at === active));
    field.setAttribute("aria-activedescendant", list.children[active].id);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  function close() {
    offer = null;
    list.hidden = true;
    field.removeAttribute("aria-activedescendant");
  }

  function accept() {
    const { kind, caret, back, on, before, choices } = offer;
    const text = choices[active][0].replaceAll("\n", "\n" + before.match(/^\s*/)[0]) + (kind === "variables" ? "}" : "");
    field.setSelectionRange(caret - back, caret + on);
    document.execCommand("insertText", false, text);
    close();
    if (kind !== "variables") goToBlank(caret - back);
  }

  function goToBlank(from) {
    const blank = field.value.slice(from).split("\n", 1)[0].search(/(?<= )""/);
    if (blank < 0) return false;
    field.setSelectionRange(from + blank + 1, from + blank + 1);
    suggest();
    return true;
  }

  const KEYS = {
    ArrowDown: () => activate(active + 1),
    ArrowUp: () => activate(active - 1),
    Enter: accept,
    Tab: accept,
    Escape: close,
  };

  // With no suggestion and no blank, Tab leaves the field as it does anywhere.
  field.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.isComposing);
    if (event.ctrlKey && event.code === "Space") suggest();
    else if (isPlain && offer && Object.hasOwn(KEYS, event.key)) KEYS[event.key]();
    else if (!(isPlain && event.key === "Tab" && goToBlank(field.selectionStart))) return close();
    event.preventDefault();
  });
  field.addEventListener("input", suggest);
  for (const type of ["blur", "click"]) field.addEventListener(type, close);
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const option = event.target.closest("li");
    if (!option) return;
    activate([...list.children].indexOf(option));
    accept();
  });

  fetch(form.dataset.suggestions)
    .then((answer) => answer.json())
    .then((loaded) => {
      known = loaded;
      list.dataset.ready = "";
    });
})();
