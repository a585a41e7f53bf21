// The components come as sources, with Sass and JSX.
import { build } from "esbuild";
import { compile, Logger } from "sass";

const sass = {
  name: "sass",
  setup({ onLoad }) {
    onLoad({ filter: /\.scss$/ }, ({ path }) => ({ contents: compile(path, { loadPaths: ["node_modules"], logger: Logger.silent }).css, loader: "text" }));
  },
};

await build({
  entryPoints: ["page.js"],
  bundle: true,
  outdir: "out",
  loader: { ".js": "jsx" },
  mainFields: ["module", "main"],
  jsxFactory: "createElement",
  inject: ["jsx.js"],
  alias: { "@servicenow/library-translate": "./translate.js" },
  define: { "process.env.NODE_ENV": '"production"', global: "window" },
  banner: { js: "var process = { env: {} };" },
  plugins: [sass],
  logLevel: "error",
});
