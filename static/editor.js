// The Gherkin editor: colours and line numbers behind a plain textarea, and the server's notes at their lines.
(() => {
  const form = document.getElementById("editor");
  const field = form.elements.text;
  const painted = form.querySelector(".painted");
  const notes = document.getElementById("notes");
  const CHECK_AFTER_MS = 450;
  const TOKENS = new RegExp(
    [
      /(?<comment>^\s*#.*)/,
      /(?<parameter>^\s*@.*|"<[^<>"]+>"|<[^<>"]+>)/,
      /(?<keyword>^\s*(?:(?:Feature|Rule|Background|Scenario(?: Outline)?|Examples?):|(?:Given|When|Then|And|But|\*)(?= )))/,
      /(?<string>"(?:\\.|[^"\\])*")/,
    ].map((each) => each.source).join("|"),
    "g",
  );

  function lineOf(text) {
    const line = document.createElement("div");
    let end = 0;
    for (const found of text.matchAll(TOKENS)) {
      const className = Object.keys(found.groups).find((name) => found.groups[name]);
      const token = Object.assign(document.createElement("span"), { className, textContent: found[0] });
      line.append(text.slice(end, found.index), token);
      end = found.index + found[0].length;
    }
    line.append(text.slice(end));
    return line;
  }

  // Only the lines between the first and the last change are painted again, so a note moves with its line.
  let shown = [];
  function paint() {
    const [texts, lines] = [field.value.split("\n"), [...painted.children]];
    const most = Math.min(texts.length, shown.length);
    let [head, tail] = [0, 0];
    while (head < most && texts[head] === shown[head]) head++;
    while (head + tail < most && texts.at(-tail - 1) === shown.at(-tail - 1)) tail++;
    for (const line of lines.slice(head, lines.length - tail)) line.remove();
    for (const text of texts.slice(head, texts.length - tail)) {
      painted.insertBefore(lineOf(text), lines[lines.length - tail] ?? null);
    }
    shown = texts;
    field.scrollTo(0, 0);
  }

  function showNotes() {
    for (const line of painted.querySelectorAll("[data-note]")) {
      line.className = "";
      delete line.dataset.note;
    }
    for (const note of [...notes.querySelectorAll("[data-line]")].reverse()) {
      const line = painted.children[note.dataset.line - 1] ?? painted.lastChild;
      line.className = note.className;
      line.dataset.note = note.lastElementChild.textContent;
    }
  }

  // Not through htmx, which would reload the page when the sign-in has run out, and lose the text.
  async function check() {
    const text = field.value;
    const request = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "error" };
    const html = await fetch(form.dataset.check, request).then((answer) => answer.ok && answer.text(), () => "");
    if (text !== field.value) return;
    if (html) notes.innerHTML = html;
    else notes.textContent = "The text could not be checked. PACTS may be down, or you may be signed out: keep a copy.";
    showNotes();
  }

  function goToLine(number) {
    const end = shown.slice(0, number).join("\n").length;
    field.focus({ preventScroll: true });
    field.setSelectionRange(end, end);
    painted.children[number - 1]?.scrollIntoView({ block: "center" });
  }

  function breakLine() {
    const before = field.value.slice(0, field.selectionStart).split("\n").at(-1);
    const opens = /^\s*(Background|Scenario( Outline)?|Examples?):/.test(before);
    // Unlike setting the value, this can be undone.
    document.execCommand("insertText", false, "\n" + before.match(/^\s*/)[0] + (opens ? "  " : ""));
  }

  let timer;
  field.addEventListener("input", () => {
    paint();
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_AFTER_MS);
  });
  form.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.isComposing || event.target !== field) return;
    const saves = (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key);
    if (!saves && event.key !== "Enter") return;
    event.preventDefault();
    if (saves) form.requestSubmit();
    else breakLine();
  });
  notes.addEventListener("click", ({ target }) => {
    const note = target.closest("[data-line]");
    if (note) goToLine(Number(note.dataset.line));
  });

  let isSaving = false;
  form.addEventListener("submit", () => (isSaving = true));
  addEventListener("beforeunload", (event) => {
    if (!isSaving && ("unsaved" in form.dataset || field.value !== field.defaultValue)) event.preventDefault();
  });
  // Going back restores what was typed without an input event.
  addEventListener("pageshow", () => {
    isSaving = false;
    paint();
  });

  paint();
  showNotes();
  // A scenario's page links here with its name after the #.
  const wanted = shown.findIndex((text) => {
    const title = text.match(/^\s*Scenario(?: Outline)?: *(.*)/)?.[1];
    return title && title === new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
  });
  if (wanted >= 0) goToLine(wanted + 1);
})();
