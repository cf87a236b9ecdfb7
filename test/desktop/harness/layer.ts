import { readFile } from "node:fs/promises";
import { onTestFinished } from "vitest";
import type { App, Lab } from "../../../scripts/lab/index.js";

/** A clear layer of 600x400 at the top left that lets clicks through. It lasts no longer than the test. */
export async function showLayer(lab: Lab, namespace: string, { holdsKeyboard = false } = {}): Promise<App> {
  // The virtual machine cannot see this folder.
  await lab.writeFile("/tmp/layer.mjs", await readFile(new URL("layer-client.js", import.meta.url)));
  const app = await lab.start("node", ["/tmp/layer.mjs", namespace, holdsKeyboard ? "1" : "0"]);
  onTestFinished(() => app.stop());
  await app.waitForLine((line) => line === "shown");
  return app;
}
