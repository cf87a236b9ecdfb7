// Replaces the built entry of the CLI with a bundle: Node takes longer to find and link its modules than to run them.
import { build } from "esbuild";
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { relative, resolve } from "node:path";

const inDist = (path) => `../../${relative("src", path).replace(/\.ts$/, ".js")}`;

const plugin = {
  name: "beside dist",
  setup({ onLoad, onResolve }) {
    // What is loaded on demand stays in dist/, and so does the class of the errors that it throws.
    onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) => {
      const file = resolve(resolveDir, path);
      const stays = kind === "dynamic-import" || file === resolve("src/contract/errors.js");
      return stays ? { path: inDist(file), external: true } : undefined;
    });
    // An import of one of Node's own modules would also load all that it loads lazily.
    onResolve({ filter: /^[\w:/]+$/ }, ({ path }) => (isBuiltin(path) ? { path, namespace: "node" } : undefined));
    onLoad({ filter: /./, namespace: "node" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8")
        .replaceAll("import.meta.url", `new URL(${JSON.stringify(inDist(path))}, import.meta.url)`)
        // Only in this form is the unused part of zod left out.
        .replace('import { z } from "zod"', 'import * as z from "zod"'),
    }));
  },
};

await build({
  entryPoints: ["src/frontends/cli/main.ts"],
  outfile: "dist/frontends/cli/main.js",
  bundle: true,
  minifySyntax: true,
  minifyWhitespace: true,
  platform: "node",
  format: "esm",
  target: "node20",
  plugins: [plugin],
  logLevel: "warning",
});
