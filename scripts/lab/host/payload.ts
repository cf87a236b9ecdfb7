import { join } from "node:path";
import { inside } from "../protocol.js";
import { checkout } from "./paths.js";
import { stateFile } from "./state.js";

/** One file of plain JavaScript, because loading many modules is slow under emulation. */
async function bundleAgent(): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [join(checkout, "scripts/lab/agent/main.ts")],
    absWorkingDir: checkout,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The lab's own files: their paths inside a session, and on the host. */
export async function payload(): Promise<Record<string, string>> {
  const launcher = `#!/bin/sh\nexec node ${inside.checkout}/dist/frontends/cli/main.js "$@"\n`;
  return {
    [inside.agent]: await stateFile("agent.mjs", await bundleAgent()),
    [`${inside.bin}/truepoint`]: await stateFile("truepoint", launcher),
    [`${inside.bin}/node`]: process.execPath,
  };
}
