// Replaces the CLI's built entry with a bundle, because Node takes longer to find and link hundreds of modules than to
// run them. What the CLI imports on demand goes into chunks of its own.
import { build } from "esbuild";
import { chmodSync, readFileSync, rmSync } from "node:fs";

const outdir = "dist/frontends/cli";
/** Every command loads these. The others have native parts, or are loaded only on demand. */
const bundled = ["commander", "p-limit", "split2", "zod"];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** zod's translations of its messages are half of its size. English is imported apart from this list. */
const withoutLocales = {
  name: "without zod's locales",
  setup: ({ onLoad }) => onLoad({ filter: /\/zod\/v4\/locales\/index\.js$/ }, () => ({ contents: "export {};" })),
};

rmSync(`${outdir}/chunks`, { recursive: true, force: true });
await build({
  entryPoints: ["src/frontends/cli/main.ts"],
  outdir,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  platform: "node",
  format: "esm",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !bundled.includes(name)),
  // The CommonJS packages among them require Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  plugins: [withoutLocales],
  logLevel: "warning",
});
chmodSync(`${outdir}/main.js`, 0o755);
