// Replaces the CLI's built program with a compiled bundle: Node takes longer to find, link and compile its modules than
// to run them.
import { build } from "esbuild";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { relative, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const inDist = (path) => `../../${relative("src", path).replace(/\.ts$/, ".js")}`;

const seldomUsed = ["node:child_process", "node:os", "node:readline", "node:stream/consumers", "node:timers/promises"];
// esbuild copies a module's own properties as it is imported, and keeps its prototype.
const onFirstUse = "Object.create(new Proxy({}, { get: (_, name) => load()[name] }))";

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
      contents: `const load = () => process.getBuiltinModule("${path}");
        module.exports = ${seldomUsed.includes(path) ? onFirstUse : "load()"};`,
    }));
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8")
        .replaceAll("import.meta.url", `new URL(${JSON.stringify(inDist(path))}, here)`)
        // Only in this form is the unused part of zod left out.
        .replace('import { z } from "zod"', 'import * as z from "zod"'),
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: ["src/frontends/cli/program.ts"],
  write: false,
  bundle: true,
  minifySyntax: true,
  minifyWhitespace: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  plugins: [plugin],
  logLevel: "warning",
});

// Code that was compiled ahead cannot import for itself.
const source = `(function (module, require, here, load) {${outputFiles[0].text.replaceAll('import("', 'load("')}})`;
setFlagsFromString("--no-lazy");
const script = new Script(source);
setFlagsFromString("--lazy");

const write = (name, content) => writeFileSync(`dist/frontends/cli/${name}`, content);
write("bundle.js", source);
write("bundle.v8", script.createCachedData());
write(
  "program.js",
  `import * as errors from "../../contract/errors.js";
const read = (name) => process.getBuiltinModule("node:fs").readFileSync(new URL(name, import.meta.url));
const { Script } = process.getBuiltinModule("node:vm");
// Any other Node compiles the bundle itself.
const cachedData = process.version + process.arch === "${process.version + process.arch}" ? read("bundle.v8") : undefined;
const module = {};
const script = new Script(String(read("bundle.js")), { filename: "bundle.js", cachedData });
script.runInThisContext()(module, () => errors, import.meta.url, (path) => import(path));
export const { runCli } = module.exports;
`,
);
chmodSync("dist/frontends/cli/main.js", 0o755);
