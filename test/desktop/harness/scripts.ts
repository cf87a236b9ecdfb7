import { expect } from "vitest";
import type { Bench } from "./bench.js";

const java = [
  "java",
  "-Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar",
  "-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper",
];

/** Runs `work` beside one of the small witness scripts, which is given the whole screen. `did` waits for what it printed. */
export async function withScript(
  bench: Bench,
  [file, ...args]: string[],
  title: string,
  work: (did: (...expected: string[]) => Promise<unknown>) => Promise<void>,
) {
  const env = {
    QT_QPA_PLATFORM: "wayland",
    QT_QUICK_BACKEND: "software",
    _JAVA_AWT_WM_NONREPARENTING: bench.lab.name === "sway" ? "1" : null,
  };
  const [program, ...options] = file.endsWith(".java") ? java : ["python3", "-B"];
  const app = await bench.lab.start(program, [...options, `/lab/checkout/test/witness/${file}`, ...args], { env });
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
