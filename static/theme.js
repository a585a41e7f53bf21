// Follows the system's light or dark until the user picks the other one.
(() => {
  const root = document.documentElement;
  const KEY = "pacts-theme";
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  if (localStorage.getItem(KEY)) root.dataset.theme = localStorage.getItem(KEY);

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-toggle]")) return;
    root.dataset.theme = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
    if (root.dataset.theme === system()) {
      delete root.dataset.theme;
      localStorage.removeItem(KEY);
    } else {
      localStorage.setItem(KEY, root.dataset.theme);
    }
  });
})();
