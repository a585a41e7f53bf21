// Shows a day's values on hover and on focus. A chart is one stop for Tab, and the arrow keys move within it.
(() => {
  const DAY = ".chart svg a";
  // Screen readers get the same words from the link itself.
  const readout = Object.assign(document.createElement("div"), { className: "readout", ariaHidden: "true" });

  function show({ target }) {
    const day = target.closest?.(DAY);
    if (!day) return readout.remove();
    readout.textContent = day.getAttribute("aria-label");
    document.body.append(readout);
    const box = day.getBoundingClientRect();
    const furthest = document.documentElement.clientWidth - readout.offsetWidth - 8;
    const left = Math.max(8, Math.min(box.left + (box.width - readout.offsetWidth) / 2, furthest));
    readout.style.left = `${left + scrollX}px`;
    readout.style.top = `${box.top + scrollY - readout.offsetHeight - 6}px`;
  }
  document.addEventListener("pointerover", show);
  document.addEventListener("focusin", show);

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return readout.remove();
    const day = event.target.closest?.(DAY);
    if (!day || event.altKey || event.metaKey) return;
    const days = [...day.parentElement.querySelectorAll("a")];
    const at = days.indexOf(day);
    const next = days[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: days.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    for (const each of days) each.tabIndex = each === next ? 0 : -1;
    next.focus();
  });
})();
