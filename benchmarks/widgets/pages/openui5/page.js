sap.ui.define(["sap/ui/core/mvc/XMLView", "sap/ui/core/mvc/Controller", "sap/ui/model/json/JSONModel"], async (XMLView, Controller, JSONModel) => {
  const order = (event) => event.getSource().getBindingContext().getProperty("name");
  const Page = Controller.extend("page.Page", {
    opened: (event) => report("Tile", (location.hash = event.getSource().getHeader())),
    selected: (event) => report("Country", event.getParameter("selectedItem").getText()),
    entered: (event) => report(event.getSource().getName(), event.getSource().getValue()),
    finished: (event) => report("Markets", event.getParameter("selectedItems").map((item) => item.getText())),
    async suggest(event) {
      const names = await search(event.getParameter("suggestValue"));
      this.getView().getModel().setProperty("/found", names.map((name) => ({ name })));
    },
    suggested: (event) => report("Destination", event.getParameter("selectedItem").getText()),
    planned: (event) => report("Plan", event.getSource().getSelectedButton().getText()),
    ticked: (event) => report("Insured", event.getParameter("selected")),
    switched: (event) => report("Alerts", event.getParameter("state")),
    approved: (event) => report("Approve", order(event)),
    shipped: (event) => report("Ship", order(event)),
    marked: (event) => report("Row", event.getParameter("listItem").getBindingContext().getProperty("name")),
  });
  const view = await XMLView.create({ viewName: "page.Page", controller: new Page() });
  const orders = Array.from({ length: 60 }, (_, number) => ({ name: `Order ${4700 + number}` }));
  view.setModel(new JSONModel({ countries: COUNTRIES.map((name) => ({ name })), orders, found: [] })).placeAt("app");
});
