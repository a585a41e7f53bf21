import Autocomplete from "@mui/material/Autocomplete";
import Checkbox from "@mui/material/Checkbox";
import FormControl from "@mui/material/FormControl";
import FormControlLabel from "@mui/material/FormControlLabel";
import FormLabel from "@mui/material/FormLabel";
import MenuItem from "@mui/material/MenuItem";
import Radio from "@mui/material/Radio";
import RadioGroup from "@mui/material/RadioGroup";
import Switch from "@mui/material/Switch";
import TextField from "@mui/material/TextField";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Select({ label, multiple }) {
  const [value, setValue] = useState(multiple ? [] : "");
  const change = ({ target }) => (setValue(target.value), report(label, target.value));
  return (
    <TextField select label={label} value={value} onChange={change} slotProps={{ select: { multiple } }}>
      {COUNTRIES.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>)}
    </TextField>
  );
}

function Search({ label, remote, multiple }) {
  const [options, setOptions] = useState(remote ? [] : COUNTRIES);
  return (
    <Autocomplete
      multiple={multiple}
      options={options}
      onInputChange={(_, text) => remote && search(text).then(setOptions)}
      onChange={(_, value) => value && report(label, value)}
      renderInput={(field) => <TextField {...field} label={label} />}
    />
  );
}

createRoot(document.getElementById("app")).render(
  <form style={{ display: "grid", gap: 12, width: 400 }}>
    <Select label="Country" />
    <Select label="Markets" multiple />
    <Search label="Origin" />
    <Search label="Destination" remote />
    <Search label="Stops" multiple />
    <FormControl>
      <FormLabel id="plan">Plan</FormLabel>
      <RadioGroup row aria-labelledby="plan" onChange={(_, value) => report("Plan", value)}>
        {["Pro plus", "Pro"].map((name) => <FormControlLabel key={name} value={name} label={name} control={<Radio />} />)}
      </RadioGroup>
    </FormControl>
    <FormControlLabel label="Insured" control={<Checkbox onChange={(_, on) => report("Insured", on)} />} />
    <FormControlLabel label="Alerts" control={<Switch defaultChecked onChange={(_, on) => report("Alerts", on)} />} />
  </form>,
);
