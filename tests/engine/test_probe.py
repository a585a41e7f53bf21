"""The probe runs in every page under test, so no markup may trip it."""

import json
import random

from playwright.sync_api import sync_playwright

from engine import probe
from engine.executables import find_browser
from engine.looks import Fingerprint, Look

CONTAINERS = [
    "div",
    "span",
    "a[href=/x]",
    "a[href=http://[]",
    "button",
    "label",
    "form[id=f]",
    "fieldset",
    "legend",
    "table",
    "tr",
    "td",
    "th",
    "ul",
    "li",
    "dl",
    "dt",
    "dd",
    "h2",
    "details",
    "summary",
    "dialog[open]",
    "article",
    "nav",
    "select",
    "svg",
    "math",
    "template",
    "slot",
    "div[role=row]",
    "div[role=gridcell]",
    "div[hidden]",
    "div[role=tab]",
    "div[contenteditable]",
    "div[style=display:contents]",
    "x-y",
    "b",
    "small",
    "iframe",
]
LEAVES = [
    "Total",
    " 20 ",
    "\ud83d",
    "<!--note-->",
    "<?pi?>",
    "<br>",
    "<img>",
    "<input type=radio>",
    "<textarea></textarea>",
]
LEAVES += [f"<input name={name}>" for name in ("id", "children", "type", "form", "labels", "control", "attributes")]
LEAVES += ["<x-s><template shadowrootmode=open><tr><td>1<slot></slot><button>In</button></template>Out</x-s>"]
EXAMINE = f"""async (markup) => {{
    document.body.setHTMLUnsafe(JSON.parse(markup));
    const scanned = JSON.parse({probe.PROBE}.scan({{words: ["total"], context: [], tag: "a"}}));
    const sights = [];
    for (const number of scanned.looks.keys()) {{
        {probe.PROBE}.wayTo(number), {probe.PROBE}.structure(number, []);
        sights.push(await {probe.PROBE}.inspect([{probe.PROBE}.element(number)], {{acting: true, clicking: true}}));
    }}
    return JSON.stringify([scanned.looks, sights.map((sight) => JSON.parse(sight).fingerprint)]);
}}"""


def markup(chance, depth):
    if not depth or chance.random() < 0.3:
        return chance.choice(LEAVES)
    tag, _, attribute = chance.choice(CONTAINERS).partition("[")
    inner = "".join(markup(chance, depth - 1) for _ in range(chance.randrange(5)))
    return f"<{tag} {attribute[:-1]}>{inner}</{tag}>"


def test_every_element_of_any_page_can_be_described():
    chance, described = random.Random(1), 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser(playwright.chromium.executable_path)).new_page()
        page.evaluate(probe.script())
        for _ in range(120):
            looks, fingerprints = json.loads(page.evaluate(EXAMINE, json.dumps(markup(chance, 4))))
            assert all(Look.model_validate(look).path for look in looks)
            assert all(Fingerprint.model_validate(each).look.tag for each in fingerprints)
            described += len(looks)
    assert described > 400
