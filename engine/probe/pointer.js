// A selector engine that hands an element to the probe. It runs in Playwright's own world, and only an event crosses.
({
  query(element, token) {
    return this.queryAll(element, token)[0];
  },
  queryAll(element, token) {
    element.dispatchEvent(new CustomEvent("pacts:point", { detail: token, composed: true }));
    return [element];
  },
})
