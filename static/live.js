// Applies live updates in place. Nodes that stay are never replaced or moved, so typed text, ticks and focus survive.
(() => {
  const toggledByUser = new WeakSet();
  document.addEventListener("click", (event) => {
    const summary = event.target.closest("summary");
    if (summary) toggledByUser.add(summary.parentElement);
  });

  function morphAttributes(old, fresh) {
    for (const { name } of [...old.attributes]) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      const isUsersChoice = name === "open" && toggledByUser.has(old);
      if (!isUsersChoice && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  function morphChildren(old, fresh) {
    const wanted = new Set([...fresh.children].map((child) => child.id));
    const byId = new Map();
    for (const child of [...old.children].filter((child) => child.id)) {
      if (wanted.has(child.id)) byId.set(child.id, child);
      else child.remove();
    }
    let cursor = old.firstChild;
    for (const child of [...fresh.childNodes]) {
      while (child.tagName && cursor && !cursor.tagName) cursor = removeAndStep(cursor);
      const isAlike = cursor && !cursor.id && cursor.nodeName === child.nodeName;
      const match = child.id ? byId.get(child.id) : isAlike && cursor;
      if (!match) {
        old.insertBefore(child, cursor);
        continue;
      }
      while (cursor && cursor !== match && !cursor.id) cursor = removeAndStep(cursor);
      if (cursor === match) cursor = cursor.nextSibling;
      else old.insertBefore(match, cursor);
      morph(match, child);
    }
    while (cursor) cursor = removeAndStep(cursor);
  }

  function removeAndStep(node) {
    const next = node.nextSibling;
    node.remove();
    return next;
  }

  function morph(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeType !== Node.ELEMENT_NODE) {
      old.nodeValue = fresh.nodeValue;
      return;
    }
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }

  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      morph(target, fragment.firstElementChild);
      return true;
    },
  });

  htmx.config.wsReconnectDelay = (retries) => Math.min(250 * 2 ** retries, 5000) * (0.5 + Math.random());
  document.addEventListener("htmx:wsOpen", () => (document.body.dataset.live = "on"));
  document.addEventListener("htmx:wsClose", () => (document.body.dataset.live = "off"));

  function complain(text) {
    const toast = Object.assign(document.createElement("div"), { className: "toast error passing" });
    toast.append(Object.assign(document.createElement("p"), { textContent: text }));
    document.getElementById("toasts").append(toast);
  }
  document.addEventListener("htmx:sendError", () => complain("That could not be sent. Is PACTS still running?"));
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const isExplained = xhr.getResponseHeader("Content-Type") === "application/json";
    const usual = `PACTS did not accept that (status ${xhr.status}). Reload the page and try again.`;
    complain(isExplained ? JSON.parse(xhr.responseText).detail : usual);
  });
  // An answer from another address is a whole page, such as the login after a session has ended.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (new URL(detail.xhr.responseURL).pathname === detail.pathInfo.requestPath) return;
    detail.shouldSwap = false;
    location.reload();
  });
})();
