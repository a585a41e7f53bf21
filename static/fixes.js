// Points the run's one dialog for fixes at the failure whose button was pressed.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-fix]");
  if (!button) return;
  const form = button.popoverTargetElement;
  const { fix, name, cause, alike } = button.dataset;
  if (form.elements.result.value !== fix) form.reset();
  form.elements.result.value = fix;
  form.elements.root_cause.placeholder = cause;
  form.querySelector(".problem").textContent = "";
  form.querySelector("[data-fix-name]").textContent = name;
  const others = form.querySelector("[data-fix-alike]");
  others.hidden = alike === "0";
  others.lastElementChild.textContent = `Also for the ${alike === "1" ? "other failure" : `${alike} other failures`} with this cause`;
});
