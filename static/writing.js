// The page for writing a test in English: shows how the text is read while it is typed.
(() => {
  const form = document.getElementById("writing");
  const field = form.elements.steps;
  const reading = document.getElementById("reading");
  const READ_AFTER_MS = 300;

  // Not through htmx, which would reload the page when the sign-in has run out, and lose the text.
  let latest = 0;
  async function read() {
    const mine = ++latest;
    const request = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "error" };
    const html = await fetch(form.dataset.read, request).then((answer) => answer.ok && answer.text(), () => "");
    if (mine !== latest) return;
    if (html) reading.innerHTML = html;
    else reading.querySelector("[data-summary]").textContent = "Not checked. PACTS may be down, or you may be signed out.";
  }

  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(read, READ_AFTER_MS);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit(document.querySelector("[form=writing][value=run]"));
  });
  reading.addEventListener("click", ({ target }) => {
    const number = Number(target.closest("li")?.querySelector("[data-line]").dataset.line);
    if (!number) return;
    const lines = field.value.split("\n").slice(0, number);
    const end = lines.join("\n").length;
    field.focus();
    field.setSelectionRange(end - lines.at(-1).length, end);
  });

  let isSaving = false;
  form.addEventListener("submit", ({ submitter }) => {
    isSaving = true;
    if (submitter?.value === "ask") submitter.textContent = "Asking…";
  });
  addEventListener("beforeunload", (event) => {
    if (!isSaving && ("unsaved" in form.dataset || field.value !== field.defaultValue)) event.preventDefault();
  });
  // Going back restores what was typed without an input event.
  addEventListener("pageshow", () => {
    isSaving = false;
    if (field.value !== field.defaultValue) read();
  });
})();
