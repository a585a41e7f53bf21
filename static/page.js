// Small behaviours of every page. Listeners sit on the document, so they also serve what arrives live.
(() => {
  const on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  // The server acts on a form once. But a second click would also throw away the first answer, which may show a secret.
  document.addEventListener("click", (event) => {
    const button = event.target.closest?.("button");
    if (event.detail > 1 && button?.type === "submit" && button.form?.method === "post") event.preventDefault();
  });

  on("click", "[data-dismiss]", (button) => button.closest(".toast").remove());
  on("animationend", ".toast", (toast, event) => event.animationName === "leave" && toast.remove());

  on("click", "[data-copy]", async (button) => {
    const source = document.getElementById(button.dataset.copy);
    getSelection().selectAllChildren(source);
    // Browsers offer the clipboard only on https and localhost. Elsewhere the text is left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });

  // Every confirmation posts through one form, which must take only the reason in the dialog that is open.
  on("formdata", "#act", (form, event) => {
    const reason = document.querySelector(":popover-open [data-reason]");
    if (reason?.value) event.formData.set("reason", reason.value);
  });

  // Enter would press the form's first button, and not the one beside the field.
  on("keydown", ".typed input", (input, event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    input.closest(".typed").querySelector("button").click();
  });

  const openMenus = () => [...document.querySelectorAll(".menu[open]")];
  document.addEventListener("click", (event) => {
    for (const menu of openMenus()) menu.open = menu.contains(event.target);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });

  on("click", ".menu [popovertarget]", (button) => (button.closest(".menu").open = false));

  // The search page has a field of its own, after the sidebar's.
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
    const field = [...document.querySelectorAll("[data-search]")].at(-1);
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping || !field) return;
    event.preventDefault();
    field.focus();
    field.select();
  });

  on("change", "[data-submit-on-change]", (input) => input.files.length && input.form.requestSubmit());
  // Otherwise choosing the same file again would be no change.
  on("htmx:afterRequest", "#upload", (form) => form.reset());

  // The whole window takes the drop, because a near miss would make the browser open the file.
  const zone = document.querySelector("[data-dropzone]");
  if (!zone) return;
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const input = zone.querySelector("input");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
})();
