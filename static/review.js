// The review queue's selection and keyboard.
(() => {
  const form = document.getElementById("review");
  const heals = () => [...form.querySelectorAll(".heal")];
  const boxes = () => [...form.querySelectorAll("[name=selected]")];
  const ticked = () => boxes().filter((box) => box.checked);
  const current = () => document.activeElement.closest(".heal");

  function showSelection() {
    const all = form.querySelector("[data-select-all]");
    if (!all) return;
    const count = ticked().length;
    all.checked = count === boxes().length;
    all.indeterminate = count > 0 && !all.checked;
    form.querySelector("[data-selected]").textContent = count ? `${count} selected of ` : "";
  }

  function visit(heal) {
    heal?.focus({ preventScroll: true });
    heal?.scrollIntoView({ block: "nearest" });
  }

  function move(by) {
    visit(heals()[current() ? heals().indexOf(current()) + by : 0]);
  }

  function decide(decision) {
    const scope = ticked().length ? document.getElementById("bulk") : current();
    scope?.querySelector(`button[value^=${decision}]`)?.click();
  }

  const KEYS = {
    j: () => move(1),
    k: () => move(-1),
    x: () => current()?.querySelector("[name=selected]")?.click(),
    a: () => decide("approve"),
    r: () => decide("reject"),
    "?": () => document.getElementById("shortcuts").togglePopover(),
  };

  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input[type=text]")) {
      if (event.key === "Escape") visit(current());
      return;
    }
    const isHeldDown = event.repeat && !"jk".includes(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey || isHeldDown || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key]();
  });

  form.addEventListener("change", ({ target }) => {
    if (target.matches("[data-select-all]")) for (const box of boxes()) box.checked = target.checked;
    showSelection();
  });
  document.addEventListener("htmx:wsAfterMessage", showSelection);

  // Focus moves on only after one's own decision. After someone else's, the next key would hit the wrong heal.
  let following = [];
  form.addEventListener("htmx:beforeRequest", () => {
    const index = heals().indexOf(current());
    following = index < 0 ? [] : [...heals().slice(index), ...heals().slice(0, index).reverse()];
  });
  form.addEventListener("decided", ({ detail }) => {
    for (const pk of detail.heals) document.getElementById(`heal-${pk}`)?.remove();
    if (document.activeElement === document.body) visit(following.find((heal) => heal.isConnected));
    showSelection();
  });
})();
