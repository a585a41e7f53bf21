const libs = "@oracle/oraclejet/dist/js/libs";
requirejs.config({
  baseUrl: "node_modules",
  waitSeconds: 0,
  paths: {
    ojs: `${libs}/oj/min`,
    ojL10n: `${libs}/oj/ojL10n`,
    ojtranslations: `${libs}/oj/resources`,
    ojdnd: `${libs}/dnd-polyfill/dnd-polyfill-1.0.2.min`,
    touchr: `${libs}/touchr/touchr`,
    css: "require-css/css.min",
    hammerjs: "hammerjs/hammer.min",
    jquery: "jquery/dist/jquery.min",
    "jqueryui-amd": "jquery-ui/ui",
    knockout: "knockout/build/output/knockout-latest",
    signals: "signals/dist/signals.min",
    text: "requirejs-text/text",
    "@oracle/oraclejet-preact": "@oracle/oraclejet-preact/amd",
    preact: "preact/dist/preact.umd",
    "preact/compat": "preact/compat/dist/compat.umd",
    "preact/hooks": "preact/hooks/dist/hooks.umd",
    "preact/jsx-runtime": "preact/jsx-runtime/dist/jsxRuntime.umd",
  },
});

const components = ["knockout", "selectsingle", "selectcombobox", "inputtext", "radioset", "checkboxset", "switch"];
require(["knockout", "ojs/ojarraydataprovider", ...components.map((name) => `ojs/oj${name}`)], (ko, ArrayDataProvider) => {
  const countries = new ArrayDataProvider(COUNTRIES.map((name) => ({ value: name, label: name })), { keyAttributes: "value" });
  ko.applyBindings({ countries, changed: ({ target, detail }) => report(target.id, detail.value) }, document.getElementById("app"));
});
