import "regenerator-runtime/runtime.js";
import "@servicenow/now-checkbox";
import "@servicenow/now-dropdown";
import "@servicenow/now-input";
import "@servicenow/now-toggle";

const items = COUNTRIES.map((name) => ({ id: name, label: name }));
for (const list of document.querySelectorAll("now-dropdown")) Object.assign(list, { items, configAria: { "aria-label": list.id } });

const watch = (id, action, read = (value) => value) =>
  document.getElementById(id).addEventListener(action, ({ detail }) => report(id, read(detail.payload.value)));
for (const id of ["Country", "Origin", "Markets"]) watch(id, "NOW_DROPDOWN#SELECTED_ITEMS_SET");
watch("Amount", "NOW_INPUT#VALUE_SET");
watch("Insured", "NOW_CHECKBOX#CHECKED_SET");
watch("Alerts", "NOW_TOGGLE#CHECKED_SET");
