(name, ...values) => {
  // Answers what elements.py asks about the element under the pointer or with the focus. It runs in the probe's scope.
  const FARTHEST_CONTROL = 6;

  function innermost(element, within) {
    for (let inner; element?.shadowRoot && (inner = within(element.shadowRoot)) && inner !== element; ) element = inner;
    return element;
  }

  /** The control that a click on the element is meant for, unless that is a whole card of text. */
  function controlOf(element) {
    const control = [element, ...ancestorsOf(element)].slice(0, FARTHEST_CONTROL).find((each) => abilitiesOf(each).length);
    const ticked = element.closest("label")?.control;
    if (!element.closest("a") && ticked?.matches("[type=checkbox], [type=radio]") && isInSight(ticked)) return ticked;
    if (control && (control.isContentEditable || roleOf(control) || textOf(control) === textOf(element))) return control;
    return control && !textOf(element) ? control : (element.closest("svg") ?? element);
  }

  function found(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const [left, top] = element.matches("iframe, frame") ? frameInset(element, "") : [];
    const around = [element, ...ancestorsOf(element)].slice(0, FARTHEST_CONTROL).map(keep);
    const inset = left === undefined ? null : [x + left, y + top];
    return JSON.stringify({ around, inset, box: [x, y, width, height], snapshot: describe(element) });
  }

  const answers = {
    at(x, y, wantsControl) {
      const { scale, offsetLeft, offsetTop } = window === top ? visualViewport : { scale: 1, offsetLeft: 0, offsetTop: 0 };
      const within = (root) => root.elementFromPoint(x / scale + offsetLeft, y / scale + offsetTop);
      const element = innermost(within(document), within) ?? document.documentElement;
      return found(wantsControl ? controlOf(element) : clickedBy(element.closest("select") ?? element));
    },
    focused: () => found(innermost(document.activeElement, (root) => root.activeElement) ?? document.documentElement),
    content(number) {
      const element = questions.element(number);
      const labels = (options) => [...(options ?? [])].filter((each) => !each.disabled).map((each) => each.label.toWellFormed());
      return {
        value: String(isField(element) ? element.value : (element.innerText ?? element.textContent)).toWellFormed(),
        text: element.textContent.replace(/\s+/g, " ").trim().toWellFormed(),
        is_checked: element.checked === true,
        is_read_only: element.readOnly === true,
        is_concealed: element.type === "password" || (styleOf(element).webkitTextSecurity ?? "none") !== "none",
        multiple: element.multiple === true,
        options: labels(element.options),
        selected: labels(element.selectedOptions),
        has_selection: !getSelection().isCollapsed && element.contains(getSelection().anchorNode),
      };
    },
  };
  forget();
  return answers[name](...values);
}
