import { build } from "esbuild";
import { fileURLToPath } from "node:url";

/** Each is a file in `pages/`. */
export type Library = "jquery-ui" | "bootstrap" | "react-aria";

export const pageTitle = "Widgets";

const layout = `
  body { margin: 16px; font: 15px sans-serif }
  main { display: flex; gap: 24px; margin-top: 12px }
  section { flex: 1 }
  #log { height: 24px; overflow: hidden }`;

/** A page that holds its library, since the lab has no network. */
export async function bundlePage(library: Library): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../pages/${library}.js`, import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
    outdir: "page",
    loader: { ".png": "dataurl" },
    logLevel: "error",
  });
  const part = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${pageTitle}</title>
    <style>${part(".css")}${layout}</style><div id="log">Events: 0</div><main></main><script>${part(".js")}</script>`;
}
