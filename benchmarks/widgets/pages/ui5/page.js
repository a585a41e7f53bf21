import "@ui5/webcomponents/dist/CheckBox.js";
import "@ui5/webcomponents/dist/ComboBox.js";
import "@ui5/webcomponents/dist/Input.js";
import "@ui5/webcomponents/dist/Label.js";
import "@ui5/webcomponents/dist/MultiComboBox.js";
import "@ui5/webcomponents/dist/Option.js";
import "@ui5/webcomponents/dist/RadioButton.js";
import "@ui5/webcomponents/dist/Select.js";
import "@ui5/webcomponents/dist/Switch.js";

const fill = (id, item) => (document.getElementById(id).innerHTML = COUNTRIES.map(item).join(""));
const watch = (id, event, read) => document.getElementById(id).addEventListener(event, ({ target, detail }) => report(id, read(target, detail)));

fill("Country", (name) => `<ui5-option>${name}</ui5-option>`);
fill("Origin", (name) => `<ui5-cb-item text="${name}" additional-text="Country"></ui5-cb-item>`);
fill("Markets", (name) => `<ui5-mcb-item text="${name}"></ui5-mcb-item>`);
watch("Country", "change", (list) => list.selectedOption.textContent);
watch("Origin", "change", (box) => box.value);
watch("Markets", "selection-change", (_, { items }) => items.map((item) => item.text));
watch("Amount", "change", (field) => field.value);
watch("Plan", "change", (radio) => radio.text);
watch("Insured", "change", (box) => box.checked);
watch("Alerts", "change", (box) => box.checked);
