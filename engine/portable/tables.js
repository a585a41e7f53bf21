// Describes each visible table and grid of a document: what it is called, each column's headings, and its body's rows.
() => {
  const TABLES = "table:not([role=presentation], [role=none]), [role=table], [role=grid], [role=treegrid]";
  const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
  const ROWS = "tr, [role=row]";
  const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";

  const childrenOf = (node) => (node.assignedElements?.().length ? node.assignedElements() : [...(node.shadowRoot ?? node).children]);
  const isShown = (element) => (getComputedStyle(element).display === "contents" ? childrenOf(element).some(isShown) : element.checkVisibility({ visibilityProperty: true }));
  const tidy = (text) => (text ?? "").replace(/[ \t\r\n]*\n\s*/g, "\n").trim();
  const numberIn = (element, ...names) => Number(names.map((name) => element.getAttribute(name)).find(Boolean) ?? 0);

  /** What matches below the root, shadow trees included, without looking inside what matches `closed`. */
  function below(root, selector, closed) {
    return childrenOf(root).flatMap((child) => [
      ...(child.matches(selector) && isShown(child) ? [child] : []),
      ...(closed && child.matches(closed) ? [] : below(child, selector, closed)),
    ]);
  }

  /** A cell's words without those that are struck out, or else the value of its one field. */
  function textOf(cell) {
    const fields = below(cell, "input:not([type=checkbox], [type=radio], [type=button], [type=submit]), select, textarea");
    if (fields.length === 1 && !cell.matches("th, [role=columnheader]")) return fields[0].selectedOptions?.[0]?.label ?? fields[0].value;
    const whole = tidy(cell.innerText || below(cell, ":not(style, :has(*))").map((leaf) => leaf.innerText).join(" "));
    return tidy(below(cell, "s, del, strike").reduce((text, struck) => text.replace(struck.innerText, ""), whole)) || whole;
  }

  /** Lay the cells out by their spans. A grid with pinned columns has each row in several parts, under one index. */
  function layOut(table) {
    const parts = new Map();
    for (const row of below(table, ROWS, `${ROWS}, ${TABLES}`)) {
      const key = numberIn(row, "aria-rowindex") || row;
      parts.set(key, [...(parts.get(key) ?? []), row]);
    }
    const keys = [...parts.keys()];
    if (keys.every((key) => typeof key === "number")) keys.sort((one, other) => one - other);
    const lines = keys.map((key) => ({ row: parts.get(key)[0], own: parts.get(key).flatMap((row) => below(row, CELLS, CELLS)), cells: [] }));
    let id = 0;
    lines.forEach((line, number) => {
      let place = 0;
      for (const element of line.own) {
        while (line.cells[place]) place++;
        place = Math.min((numberIn(element, "aria-colindex") || place + 1) - 1, 1000);
        const width = Math.min(numberIn(element, "colspan", "aria-colspan") || 1, 1000);
        const cell = { id: id++, text: textOf(element), places: Array.from({ length: width }, (_, offset) => place + offset) };
        const covered = lines.slice(number, number + (numberIn(element, "rowspan", "aria-rowspan") || 1));
        for (const each of covered) for (const at of cell.places) each.cells[at] = { ...cell, is_new: each === line && at === place };
      }
    });
    return lines;
  }

  function namesOf(table, everything) {
    const labels = (table.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => table.getRootNode().getElementById(id)?.textContent);
    const heading = everything.slice(0, everything.indexOf(table)).findLast((each) => each.matches(HEADINGS));
    const own = [table.caption?.innerText, table.getAttribute("aria-label"), ...labels].filter(Boolean);
    return own.length ? own : [heading?.innerText, table.id].filter(Boolean);
  }

  function describe(table, everything) {
    const lines = layOut(table);
    const isHeading = (cell) => cell.matches("th:not([scope=row]), [role=columnheader]");
    const isHeader = ({ row, own }) => row.parentElement?.localName === "thead" || (own.some(isHeading) && own.every((cell) => isHeading(cell) || !textOf(cell)));
    const start = lines.findIndex((line) => !isHeader(line));
    const header = start < 0 ? lines : lines.slice(0, start);
    const body = lines.filter((line) => !isHeader(line) && line.row.parentElement?.localName !== "tfoot");
    const width = Math.max(0, ...header.map((line) => line.cells.length));
    const above = Array.from({ length: width }, (_, place) => header.map((line) => line.cells[place]).filter((cell) => cell?.text));
    const declared = numberIn(table, "aria-rowcount");
    return {
      names: namesOf(table, everything),
      headings: above.map((cells) => [...new Set(cells.map((cell) => cell.text))]),
      heading_ids: above.map((cells) => cells.at(-1)?.id ?? null),
      rows: body.map((line) => Array.from(line.cells, (cell) => cell ?? null)),
      is_partial: declared < 0 || declared > lines.length,
    };
  }

  const everything = document.body ? below(document.body, `${TABLES}, ${HEADINGS}`) : [];
  return everything.filter((each) => each.matches(TABLES)).map((table) => describe(table, everything));
}
