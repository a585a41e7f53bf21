export { createElement } from "@servicenow/ui-renderer-snabbdom";
