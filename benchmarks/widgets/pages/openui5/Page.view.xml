<mvc:View xmlns="sap.m" xmlns:mvc="sap.ui.core.mvc" xmlns:core="sap.ui.core" xmlns:t="sap.ui.table">
  <HBox>
    <VBox width="380px">
      <HBox>
        <GenericTile header="Sales Orders Archive" subheader="Last year" press=".opened"/>
        <GenericTile header="Sales Orders" subheader="Open" press=".opened">
          <TileContent footer="Today"><NumericContent value="12"/></TileContent>
        </GenericTile>
      </HBox>
      <Label text="Country" labelFor="country"/>
      <Select id="country" items="{/countries}" change=".selected"><core:Item key="{name}" text="{name}"/></Select>
      <Label text="Origin" labelFor="origin"/>
      <ComboBox id="origin" name="Origin" items="{/countries}" change=".entered"><core:Item key="{name}" text="{name}"/></ComboBox>
      <Label text="Markets" labelFor="markets"/>
      <MultiComboBox id="markets" items="{/countries}" selectionFinish=".finished"><core:Item key="{name}" text="{name}"/></MultiComboBox>
      <Label text="Destination" labelFor="destination"/>
      <Input id="destination" showSuggestion="true" filterSuggests="false" suggest=".suggest" suggestionItems="{/found}" suggestionItemSelected=".suggested">
        <suggestionItems><core:Item text="{name}"/></suggestionItems>
      </Input>
      <Label id="planLabel" text="Plan"/>
      <RadioButtonGroup ariaLabelledBy="planLabel" select=".planned"><RadioButton text="Pro plus"/><RadioButton text="Pro"/></RadioButtonGroup>
      <CheckBox text="Insured" select=".ticked"/>
      <Label id="alertsLabel" text="Alerts"/>
      <Switch ariaLabelledBy="alertsLabel" state="true" change=".switched"/>
    </VBox>
    <VBox width="600px">
      <Table headerText="Invoices" mode="MultiSelect" items="{/countries}" selectionChange=".marked">
        <columns><Column><Text text="Customer"/></Column><Column><Text text="Action"/></Column></columns>
        <ColumnListItem><Text text="{name}"/><Button text="Approve" press=".approved"/></ColumnListItem>
      </Table>
      <t:Table rows="{/orders}" fixedColumnCount="1" selectionMode="None">
        <t:rowMode><rows:Fixed xmlns:rows="sap.ui.table.rowmodes" rowCount="6"/></t:rowMode>
        <t:Column width="200px"><Label text="Order"/><t:template><Text text="{name}"/></t:template></t:Column>
        <t:Column><Label text="Delivery"/><t:template><Button text="Ship" press=".shipped"/></t:template></t:Column>
      </t:Table>
    </VBox>
  </HBox>
</mvc:View>
