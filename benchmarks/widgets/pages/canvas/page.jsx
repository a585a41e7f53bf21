import { Checkbox } from "@workday/canvas-kit-react/checkbox";
import { Combobox } from "@workday/canvas-kit-react/combobox";
import { CanvasProvider } from "@workday/canvas-kit-react/common";
import { FormField } from "@workday/canvas-kit-react/form-field";
import { Radio, RadioGroup } from "@workday/canvas-kit-react/radio";
import { Select } from "@workday/canvas-kit-react/select";
import { Switch } from "@workday/canvas-kit-react/switch";
import "@workday/canvas-tokens-web/css/base/_variables.css";
import "@workday/canvas-tokens-web/css/brand/_variables.css";
import "@workday/canvas-tokens-web/css/system/_variables.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const CENTRES = Array.from({ length: 300 }, (_, number) => `Centre ${number + 1}`);

function List({ label, items }) {
  return (
    <FormField>
      <FormField.Label>{label}</FormField.Label>
      <Select items={items}>
        <FormField.Input as={Select.Input} onChange={({ target }) => report(label, target.value)} />
        <Select.Popper>
          <Select.Card>
            <Select.List>{(item) => <Select.Item>{item}</Select.Item>}</Select.List>
          </Select.Card>
        </Select.Popper>
      </Select>
    </FormField>
  );
}

function Search({ label }) {
  const [items, setItems] = useState([]);
  const [text, setText] = useState("");
  return (
    <FormField>
      <FormField.Label>{label}</FormField.Label>
      <Combobox items={items} getId={(item) => item} onSelect={({ id }) => (setText(id), report(label, id))}>
        <FormField.Input as={Combobox.Input} value={text} onChange={({ target }) => (setText(target.value), search(target.value).then(setItems))} />
        <Combobox.Menu.Popper>
          <Combobox.Menu.Card>
            <Combobox.Menu.List maxHeight={200}>{(item) => <Combobox.Menu.Item>{item}</Combobox.Menu.Item>}</Combobox.Menu.List>
          </Combobox.Menu.Card>
        </Combobox.Menu.Popper>
      </Combobox>
    </FormField>
  );
}

function Page() {
  const [values, setValues] = useState({ Plan: "", Insured: false, Alerts: true });
  const set = (name, value) => (setValues({ ...values, [name]: value }), report(name, value));
  return (
    <CanvasProvider>
      <List label="Country" items={COUNTRIES} />
      <List label="Cost centre" items={CENTRES} />
      <Search label="Destination" />
      <FormField as="fieldset">
        <FormField.Label as="legend">Plan</FormField.Label>
        <RadioGroup name="plan" value={values.Plan} onChange={(value) => set("Plan", value)}>
          <Radio value="Pro plus" label="Pro plus" />
          <Radio value="Pro" label="Pro" />
        </RadioGroup>
      </FormField>
      <Checkbox label="Insured" checked={values.Insured} onChange={({ target }) => set("Insured", target.checked)} />
      <FormField>
        <FormField.Label>Alerts</FormField.Label>
        <FormField.Input as={Switch} checked={values.Alerts} onChange={({ target }) => set("Alerts", target.checked)} />
      </FormField>
    </CanvasProvider>
  );
}

createRoot(document.getElementById("app")).render(<Page />);
