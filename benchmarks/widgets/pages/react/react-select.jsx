import { createRoot } from "react-dom/client";
import Select from "react-select";
import AsyncSelect from "react-select/async";

const asOptions = (names) => names.map((name) => ({ label: name, value: name }));

function Field({ label, as: Control = Select, ...rest }) {
  const change = (chosen) => report(label, [chosen].flat().map((option) => option.value));
  return (
    <div>
      <label htmlFor={label}>{label}</label>
      <Control inputId={label} options={asOptions(COUNTRIES)} onChange={change} {...rest} />
    </div>
  );
}

createRoot(document.getElementById("app")).render(
  <form style={{ display: "grid", gap: 12, width: 400 }}>
    <Field label="Country" />
    <Field label="Origin" isSearchable={false} menuPortalTarget={document.body} />
    <Field label="Destination" as={AsyncSelect} loadOptions={(text) => search(text).then(asOptions)} />
    <Field label="Markets" isMulti />
  </form>,
);
