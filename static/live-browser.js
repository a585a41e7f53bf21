// The live browser's page: draws its pictures, sends it the mouse and the keys, and lists its steps.
// Whatever comes from the site is only ever set as text.
(() => {
  const byId = (id) => document.getElementById(id);
  const [root, keys, prompt, list] = ["live", "keys", "prompt", "steps"].map(byId);
  const canvas = root.querySelector("canvas");
  const address = byId("address").elements.url;
  const GONE = 4404;
  const MOVE_MS = 40;
  const MOST_FILE_BYTES = 10 * 2 ** 20;
  const MARKS = ["waiting", "running", "passed", "healed", "failed", "skipped", "recorded"];
  const STATUS = {
    waiting: "Opening a browser…",
    open: "Opening a browser…",
    busy: "No browser is free just now. Yours opens here as soon as one is.",
    "no workers": "No worker is running, so there is no browser. Ask whoever looks after PACTS to start one.",
    closed: "The browser is closed.",
    offline: "The connection is lost. Trying again…",
  };
  let socket;
  let state = { size: [canvas.width, canvas.height], lines: [] };
  let [status, why, pointing, hasFrame, isLeaving] = ["waiting", "", null, false, false];

  const send = (command) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(command));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function connect() {
    socket = new WebSocket(new URL(root.dataset.socket, location.href.replace(/^http/, "ws")));
    socket.onmessage = ({ data }) => (typeof data === "string" ? update(JSON.parse(data)) : draw(data));
    socket.onclose = ({ code }) => {
      if (isLeaving) return;
      update(code === GONE ? { status: "closed", why: "It was saved or discarded, or is no longer yours to use." } : { status: "offline" });
      if (code !== GONE) setTimeout(connect, 1000);
    };
  }

  let drawing = Promise.resolve();
  function draw(blob) {
    const from = socket;
    const paint = async () => {
      const picture = await createImageBitmap(blob);
      if (canvas.width !== picture.width || canvas.height !== picture.height) [canvas.width, canvas.height] = [picture.width, picture.height];
      canvas.getContext("2d").drawImage(picture, 0, 0);
      picture.close();
      canvas.dispatchEvent(new Event("drawn"));
      if (!hasFrame) (hasFrame = true), showControls();
    };
    drawing = drawing.then(paint).catch(() => {}).then(() => from.readyState === WebSocket.OPEN && from.send("drawn"));
  }

  // What the page shows

  function update(message) {
    const before = state;
    if (message.status) [status, why] = [message.status, message.why ?? ""];
    else state = message;
    const changed = (name) => JSON.stringify(before[name]) !== JSON.stringify(state[name]);
    if (changed("lines") && list) showLines(before.lines);
    if (changed("tabs")) showTabs();
    if (changed("prompt")) showPrompt();
    if (changed("notice")) tell(state.notice);
    if (document.activeElement !== address) address.value = state.url ?? "";
    showOutline();
    showControls();
  }

  function tell(text) {
    Object.assign(byId("notice"), { textContent: text, hidden: !text });
  }

  function showControls() {
    const isOpen = status === "open";
    const hasNext = state.lines.some((line) => line.is_next);
    const hasNew = state.lines.some((line) => line.status === "recorded");
    const kept = status === "closed" && hasNew ? "Your steps are kept, and you can still save them." : "";
    Object.assign(byId("status"), { textContent: `${STATUS[status]} ${why} ${kept}`.trim(), hidden: isOpen && hasFrame });
    root.classList.toggle("is-running", !!state.is_running);
    for (const button of root.querySelectorAll("[data-send], [data-point], [data-line], #sentence button")) {
      const needsNext = ["step", "skip", "run"].includes(button.dataset.send);
      const isPause = button.dataset.send === "pause";
      // Not `disabled`, which would take the focus from someone who steps on by keyboard.
      button.ariaDisabled = !isOpen || (!isPause && state.is_running) || (needsNext && !hasNext);
      if (isPause) button.hidden = !state.is_running;
    }
    byId("save").hidden = !hasNew;
    if (list) byId("repair").hidden = !state.can_repair || state.is_running;
    if (!isOpen) prompt.hidden = true;
    else prompt.hidden = !state.prompt;
  }

  function showLines(before) {
    const hadFocus = list.contains(document.activeElement);
    const items = state.lines.map((line) => {
      const item = byId("line").content.firstElementChild.cloneNode(true);
      const marks = item.querySelector(".marks");
      marks.replaceChildren(marks.children[MARKS.indexOf(line.status)]);
      item.querySelector(".words").textContent = line.text;
      item.querySelector("p.quiet").textContent = line.note;
      if (line.is_next) item.ariaCurrent = "step";
      for (const button of item.querySelectorAll("button")) {
        const applies = button.dataset.line === "delete" ? line.status === "recorded" : line.status === "waiting" && !line.is_next;
        Object.assign(button, { value: line.number, ariaLabel: `${button.title}: ${line.text}` });
        if (!applies) button.remove();
      }
      return item;
    });
    list.replaceChildren(...items);
    if (hadFocus) list.focus();
    const current = list.querySelector("[aria-current]") ?? (items.length >= before.length ? items.at(-1) : null);
    if (current) list.scrollTop = current.offsetTop + current.offsetHeight - list.clientHeight + 40;
  }

  function showTabs() {
    const tabs = state.tabs.map((tab, number) => {
      const onclick = () => send({ type: "show_tab", number });
      return make("button", { type: "button", className: "small", textContent: tab.name, ariaCurrent: tab.is_shown, onclick });
    });
    byId("tabs").replaceChildren(...tabs);
    byId("tabs").hidden = tabs.length < 2;
  }

  function showOutline() {
    const outline = byId("outline");
    outline.hidden = !pointing || !state.outline;
    ["left", "top", "width", "height"].forEach((side, at) => (outline.style[side] = `${(100 * state.outline?.[at]) / state.size[at % 2]}%`));
  }

  // Lists, pickers, dialogs and file choosers, which the browser shows outside its picture

  function fieldFor({ kind, options, values, multiple, input_type }) {
    if (kind === "files") return make("input", { type: "file", multiple });
    if (kind === "input" || kind === "prompt") return make("input", { type: input_type, value: values[0] ?? "" });
    if (kind !== "select") return null;
    const field = make("select", { multiple, size: Math.max(2, Math.min(options.length, 8)) });
    field.append(...options.map((label) => new Option(label, label, false, values.includes(label))));
    if (!multiple) field.onclick = (event) => event.target.matches("option") && prompt.requestSubmit();
    return field;
  }

  function showPrompt() {
    prompt.hidden = !state.prompt;
    if (!state.prompt) return keys.focus({ preventScroll: true });
    const { kind, message } = state.prompt;
    const usual = { files: "Choose a file for the site", beforeunload: "Leave this page?", select: "Choose", input: "Enter a value" };
    const field = fieldFor(state.prompt);
    byId("prompt-label").textContent = message || usual[kind] || "The site asks";
    byId("prompt-holder").replaceChildren(...(field ? [Object.assign(field, { id: "prompt-field" })] : []));
    prompt.elements.cancel.hidden = kind === "alert";
    (field ?? prompt.elements.ok).focus();
  }

  const encoded = (file) =>
    new Promise((resolve) => {
      const onload = ({ target }) => resolve({ name: file.name, data: target.result.split(",")[1] ?? "" });
      Object.assign(new FileReader(), { onload }).readAsDataURL(file);
    });

  prompt.addEventListener("submit", async (event) => {
    event.preventDefault();
    const field = byId("prompt-field");
    const files = [...(field?.files ?? [])];
    if (files.length > 20 || files.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_BYTES) return tell("Choose up to 20 files, of 10 MB in all.");
    const values = field?.selectedOptions ? [...field.selectedOptions].map((each) => each.value) : field && !field.files ? [field.value] : [];
    send({ type: "answer", accept: true, values, files: await Promise.all(files.map(encoded)) });
  });
  prompt.elements.cancel.onclick = () => send({ type: "answer", accept: false });
  prompt.addEventListener("keydown", (event) => {
    if (event.key === "Escape") send({ type: "answer", accept: false });
    if (event.key === "Enter" && event.target.matches("select")) prompt.requestSubmit();
  });

  // The buttons

  function point(purpose) {
    pointing = purpose;
    root.classList.toggle("is-pointing", !!purpose);
    for (const button of root.querySelectorAll("[data-point]")) button.ariaPressed = button.dataset.point === purpose;
    byId("pointing").hidden = !purpose;
    showOutline();
    if (purpose) keys.focus({ preventScroll: true });
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    if (button.dataset.send) send({ type: button.dataset.send });
    if (button.dataset.line) send({ type: button.dataset.line, number: Number(button.value) });
    if (button.dataset.point) point(pointing === button.dataset.point ? null : button.dataset.point);
  });
  byId("address").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = address.value.trim();
    send({ type: "open", text: /^(\/|[a-z]+:\/\/)/i.test(text) ? text : `https://${text}` });
    keys.focus({ preventScroll: true });
  });
  byId("sentence")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const field = event.target.elements.sentence;
    if (field.value.trim()) send({ type: "sentence", text: field.value });
    field.select();
  });
  byId("save").addEventListener("submit", () => (isLeaving = true));

  // The name outlives a reload. It is stored with its session, so that the next recording starts without it.
  const nameField = byId("name");
  if (nameField) {
    const NAME_KEY = "live-test-name";
    const typed = JSON.parse(sessionStorage.getItem(NAME_KEY));
    if (typed?.session === root.dataset.socket) nameField.value = typed.name;
    nameField.addEventListener("input", () => sessionStorage.setItem(NAME_KEY, JSON.stringify({ session: root.dataset.socket, name: nameField.value })));
  }

  // The mouse

  const modifiersOf = (event) => [event.altKey && "Alt", (event.ctrlKey || event.metaKey) && "ControlOrMeta", event.shiftKey && "Shift"].filter(Boolean);

  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: ((clientX - left) * state.size[0]) / width, y: ((clientY - top) * state.size[1]) / height };
  }

  let [isDown, lastMove, moveTimer, touch] = [false, null, null, null];
  const cancelMove = () => (clearTimeout(moveTimer), (moveTimer = null));

  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    cancelMove();
    keys.focus({ preventScroll: true });
    const { x, y } = placeOf(event);
    if (pointing) return send({ type: "point", purpose: pointing, at: [x, y] }), point(null);
    const button = ["left", "middle", "right"][event.button];
    isDown = true;
    send({ type: "down", x, y, button, count: Math.min(event.detail || 1, 3), modifiers: modifiersOf(event) });
  });
  document.addEventListener("mouseup", (event) => {
    if (isDown) cancelMove(), send({ type: "up", ...placeOf(event) });
    isDown = false;
  });
  document.addEventListener("mousemove", (event) => {
    if (event.target !== canvas && !isDown) return;
    lastMove = placeOf(event);
    moveTimer ??= setTimeout(() => (cancelMove(), send({ type: pointing ? "aim" : "move", ...lastMove })), MOVE_MS);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode ? 30 : 1;
    send({ type: "wheel", ...placeOf(event), dx: event.deltaX * unit, dy: event.deltaY * unit });
  }, { passive: false });

  // A tap arrives as a click. A swipe scrolls the site.
  canvas.addEventListener("touchstart", ({ touches }) => (touch = placeOf(touches[0])), { passive: true });
  canvas.addEventListener("touchmove", ({ touches }) => {
    const now = placeOf(touches[0]);
    if (touches.length === 1) send({ type: "wheel", ...now, dx: touch.x - now.x, dy: touch.y - now.y });
    touch = now;
  }, { passive: true });

  // The keyboard. Plain keys go as keys. What is pasted, composed or typed in another script goes as text.

  const NAMED_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right))$/;

  keys.addEventListener("keydown", (event) => {
    const { key } = event;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isPaste = (isShortcut && key.toLowerCase() === "v") || (event.shiftKey && key === "Insert");
    const isNamed = NAMED_KEYS.test(key);
    if (key === "F2") return event.preventDefault(), (list ?? address).focus();
    if (event.isComposing || isPaste || !(isNamed || /^[ -~]$/.test(key))) return;
    event.preventDefault();
    if (pointing && key === "Escape") return point(null);
    if (pointing && key === "Enter") return send({ type: "point", purpose: pointing }), point(null);
    send({ type: "key", key: [...(isNamed || isShortcut ? modifiersOf(event) : []), key].join("+") });
  });

  function sendText() {
    if (keys.value) send({ type: "text", text: keys.value.toWellFormed().slice(0, 20000) });
    keys.value = "";
  }
  keys.addEventListener("input", (event) => event.isComposing || sendText());
  keys.addEventListener("compositionend", sendText);

  connect();
})();
