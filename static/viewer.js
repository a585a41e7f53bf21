// Moves between an attempt's steps without leaving the page. Until a step is chosen, it follows the run.
(() => {
  const list = document.getElementById("step-list");
  const links = () => [...list.querySelectorAll("[data-step]")];
  const linkOf = (number) => links().find((link) => link.dataset.step === number);
  const panel = () => document.getElementById("panel");
  let chosen = new URLSearchParams(location.search).has("step") ? panel().dataset.shows : "";
  let loading = null;
  const current = () => chosen || list.dataset.opening;

  function mark() {
    for (const link of document.querySelectorAll("[data-step]")) {
      if (link.dataset.step === current()) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    }
  }

  /** Only the list and the filmstrip move. The page stays where the reader has put it. */
  function reveal() {
    for (const scroller of document.querySelectorAll(".step-list, .filmstrip")) {
      const [inner, outer] = [scroller.querySelector("[aria-current]")?.getBoundingClientRect(), scroller.getBoundingClientRect()];
      const beyond = (start, end) => Math.min(inner[start] - outer[start], 0) || Math.max(inner[end] - outer[end], 0);
      if (inner) scroller.scrollBy(beyond("left", "right"), beyond("top", "bottom"));
    }
  }

  function wind() {
    const seconds = linkOf(current())?.dataset.video;
    if (!seconds) return;
    for (const video of document.querySelectorAll("video")) video.currentTime = Math.max(seconds - (video.dataset.starts ?? 0), 0);
  }

  async function refresh() {
    mark();
    const link = linkOf(current());
    loading?.abort();
    if (!link || (panel().dataset.shows === link.dataset.step && panel().dataset.state === link.dataset.state)) return;
    reveal();
    loading = new AbortController();
    try {
      const response = await fetch(`${link.href}&panel`, { signal: loading.signal, redirect: "error" });
      if (!response.ok) throw new Error(response.statusText);
      panel().outerHTML = await response.text();
    } catch (error) {
      // The whole page says what is wrong, such as that the session has ended.
      if (error.name !== "AbortError") location.reload();
    }
  }

  function choose(link) {
    if (!link) return;
    chosen = link.dataset.step;
    history.replaceState(null, "", link.href);
    refresh();
    wind();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-step]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(linkOf(link.dataset.step));
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, video")) return;
    const all = links();
    const at = all.indexOf(linkOf(current()));
    const failed = all.filter((link) => link.dataset.state === "failed");
    const [next, previous] = [all[at + 1], all[at - 1]];
    const moves = { j: next, ArrowRight: next, k: previous, ArrowLeft: previous, f: failed.find((link) => all.indexOf(link) > at) ?? failed[0] };
    // Elsewhere these keys scroll the page.
    const isInList = list.contains(event.target);
    if (isInList) Object.assign(moves, { ArrowDown: next, ArrowUp: previous, Home: all[0], End: all.at(-1) });
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(moves[event.key]);
    if (isInList) moves[event.key]?.focus({ preventScroll: true });
  });

  document.addEventListener("htmx:wsAfterMessage", refresh);
  document.addEventListener("loadedmetadata", wind, { capture: true });
  mark();
  reveal();
  wind();
})();
