// OpenUI5 comes as sources: its libraries are laid over each other, and their themes compiled.
import less from "less-openui5";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";

if (!existsSync("out/built")) {
  for (const name of readdirSync("node_modules/@openui5")) cpSync(`node_modules/@openui5/${name}/src`, "out", { recursive: true });
  for (const library of ["sap.ui.core", "sap.m", "sap.ui.table", "sap.ui.layout", "sap.ui.unified"]) {
    const theme = `${library.replaceAll(".", "/")}/themes/sap_horizon`;
    const { css, variables } = await new less.Builder().build({ lessInputPath: `${theme}/library.source.less`, rootPaths: ["out"], library: { name: library } });
    writeFileSync(`out/${theme}/library.css`, css);
    writeFileSync(`out/${theme}/library-parameters.json`, JSON.stringify(variables));
  }
  writeFileSync("out/built", "");
}
