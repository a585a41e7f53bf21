// Compiles the components with LWC's own compiler, finding modules where their package says that they are.
import { transformSync } from "@lwc/compiler";
import { build } from "esbuild";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

const base = path.resolve("node_modules/lightning-base-components");
const { modules } = JSON.parse(readFileSync(`${base}/package.json`, "utf8")).lwc;

function locate(name) {
  const listed = modules.find((each) => each.name === name);
  if (listed) return path.join(base, listed.path);
  const stem = path.join(base, "src", name, path.basename(name));
  return [`${stem}.js`, `${stem}.css`].find(existsSync);
}

const lwc = {
  name: "lwc",
  setup({ onResolve, onLoad }) {
    // The package opens every feature gate, but synthetic shadow cannot run what is behind this one.
    onResolve({ filter: /^@salesforce\/gate\/.*ElementInternals/ }, ({ path }) => ({ path, namespace: "closed" }));
    onLoad({ filter: /./, namespace: "closed" }, () => ({ contents: "export default { isOpen: () => false }" }));
    onResolve({ filter: /^(lightning\/|@salesforce\/|assert$)/ }, ({ path: name }) => ({ path: locate(name) }));
    onResolve({ filter: /\.(css|html)(\?.*)?$/ }, ({ path: name, resolveDir }) => {
      const file = path.join(resolveDir, name.split("?")[0]);
      return { path: file, namespace: existsSync(file) ? "file" : "absent" };
    });
    onLoad({ filter: /./, namespace: "absent" }, () => ({ contents: "export default undefined" }));
    onLoad({ filter: /[\\/](src[\\/]lightning|form)[\\/]/ }, ({ path: file }) => {
      const options = { namespace: "lightning", name: path.basename(path.dirname(file)), enableDynamicComponents: true, experimentalComplexExpressions: true };
      return { contents: transformSync(readFileSync(file, "utf8"), file, options).code, loader: "js" };
    });
  },
};

await build({
  entryPoints: ["page.js", "synthetic.js"],
  bundle: true,
  splitting: true,
  format: "esm",
  outdir: "out",
  alias: { lwc: "@lwc/engine-dom" },
  define: { "process.env.NODE_ENV": '"production"', "import.meta.env.SSR": "false" },
  plugins: [lwc],
  logLevel: "error",
});
