import { expect } from "vitest";
import type { Bench } from "./bench.js";

/** Runs `work` beside one of the small witness scripts, which is given the whole screen. `did` waits for what it printed. */
export async function withScript(
  bench: Bench,
  [file, ...args]: string[],
  title: string,
  work: (did: (...expected: string[]) => Promise<unknown>) => Promise<void>,
) {
  const env = { QT_QPA_PLATFORM: "wayland", QT_QUICK_BACKEND: "software" };
  const app = await bench.lab.start("python3", ["-B", `/lab/checkout/test/witness/${file}`, ...args], { env });
  const printed = () => app.lines.flatMap((line) => /^did (.*)/.exec(line)?.[1] ?? []);
  try {
    await bench.lab.arrange(title, "tiled");
    await work((...expected) => expect.poll(printed, { timeout: bench.lab.patienceMs }).toEqual(expected));
  } finally {
    await app.stop();
  }
}

/** Markup that runs a script once it is in the page. */
export const running = (script: string) =>
  `<img hidden src="data:," onerror="(0, eval)(decodeURIComponent('${encodeURIComponent(script).replaceAll("'", "%27")}'))">`;
