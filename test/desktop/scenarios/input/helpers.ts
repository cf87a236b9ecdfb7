import { expect } from "vitest";
import { type App, inside } from "../../../../scripts/lab/index.js";
import type { Bench } from "../../harness/bench.js";
import { askHyprland, tellHyprland } from "../../harness/hyprland.js";
import { type Box, pointIn } from "../../harness/picture.js";
import { blue, control } from "../../harness/widgets.js";

export const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
export const foreign = "Grüße, señor! 你好 🙂";

/** Shows one field, and gives it the focus. */
export async function focusField(bench: Bench, type: "entry" | "textview" = "textview") {
  await bench.show([control(type, "Field", blue, { width: 500, height: type === "entry" ? 40 : 200 })]);
  const [box] = await bench.see([blue]);
  await bench.desktop.click(pointIn(box, 400));
}

export const fieldText = ({ witness }: Bench) =>
  witness.events.findLast(({ event }) => event === "change")?.value ?? "";

export function expectText(bench: Bench, text: string) {
  return bench.until(
    "the text to arrive",
    async () => (expect(fieldText(bench), String(fieldText(bench))).toBe(text), true),
  );
}

export async function sh(bench: Bench, script: string, ...args: string[]) {
  const { stdout, stderr, exitCode } = await bench.lab.run("sh", ["-c", script, "sh", ...args]);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

export interface Probe {
  app: App;
  box: Box;
  /** Waits until the events since the last call, each as a few words, are these. */
  expect(...events: string[]): Promise<Record<string, number>[]>;
  events(): Record<string, number | string>[];
}

const inWords = ({ event, key, button, direction, modifiers }) =>
  key ? `${event}${key}` : [...modifiers, event, button ?? direction].join(" ");

/** Runs `work` with a window of the probe on top, which has the focus. */
export async function withProbe(
  bench: Bench,
  work: (probe: Probe) => Promise<void>,
  { env = {}, name = "probe" } = {},
) {
  await bench.show([]);
  const app = await bench.lab.start("python3", [`${inside.checkout}/test/witness/probe.py`, name], { env });
  try {
    await bench.lab.arrange("Probe", { x: 200, y: 150, width: 500, height: 400 });
    // A password prompt is blanked in pictures.
    const box = name.startsWith("polkit")
      ? (await bench.desktop.windows()).windows.find(({ app }) => app === name)!.bounds!
      : (await bench.see(["#00ffff"]))[0];
    let read = 0;
    const events = () => app.lines.slice(read).map((line) => JSON.parse(line));
    const expectEvents = (...expected: string[]) =>
      bench.until("the probe's events", async () => {
        const all = events();
        const seen = all.filter(({ event }) => event !== "drag").map(inWords);
        expect(seen, seen.join(", ")).toEqual(expected);
        read += all.length;
        return all;
      });
    await work({ app, box, events, expect: expectEvents });
  } catch (cause) {
    const state = app.exitCode === undefined ? "runs" : `ended with status ${app.exitCode}`;
    throw new Error(`${cause}\nThe probe ${state}:\n${app.lines.slice(-8).join("\n")}\n${app.stderr}`, { cause });
  } finally {
    await app.stop();
    await bench.until("the probe to close", async () =>
      (await bench.desktop.windows()).windows.every(({ title }) => title !== "Probe"),
    );
  }
}

export interface Keyboard {
  layout: string;
  variant?: string;
  options?: string;
}

/** Sets the layout as a person would on that desktop, and puts back the US one after `work`. */
export async function withKeyboard(bench: Bench, keyboard: Keyboard, work: () => Promise<void>) {
  await setKeyboard(bench, keyboard);
  try {
    await work();
  } finally {
    await setKeyboard(bench, { layout: "us" });
  }
}

async function setKeyboard(bench: Bench, { layout, variant = "", options = "" }: Keyboard) {
  if (bench.lab.name === "hyprland") {
    const config = `hl.config({ input = { kb_layout = "${layout}", kb_variant = "${variant}", kb_options = "${options}" } })`;
    await tellHyprland(bench.lab, `eval ${config}`);
    return bench.until("the new layout", async () =>
      (await askHyprland(bench.lab, "devices")).includes(`l "${layout}"`),
    );
  }
  if (bench.lab.name === "kde") {
    const keys = { Use: "true", ResetOldOptions: "true", Options: options, VariantList: variant, LayoutList: layout };
    for (const [key, value] of Object.entries(keys))
      await sh(bench, 'kwriteconfig6 --file kxkbrc --group Layout --key "$1" "$2"', key, value);
    // KWin 6.7 waits for the first signal, and 6.3 for the second. `kwriteconfig6 --notify` can lose a change.
    const notice = "gdbus emit --session --object-path /kxkbrc --signal org.kde.kconfig.notify.ConfigChanged";
    await sh(bench, `${notice} "$1"`, `@a{saay} {'Layout': [[${[...Buffer.from("LayoutList")].join()}]]}`);
    await sh(bench, "dbus-send --session --type=signal /Layouts org.kde.keyboard.reloadConfig");
  } else if (bench.lab.name === "gnome") {
    const sources = layout.split(",").map((each) => `('xkb', '${variant ? `${each}+${variant}` : each}')`);
    const schema = "org.gnome.desktop.input-sources";
    await sh(bench, `gsettings set ${schema} xkb-options "$1"`, options ? `['${options}']` : "[]");
    await sh(bench, `gsettings set ${schema} sources "$1"`, `[${sources.join()}]`);
  } else {
    return sh(bench, 'setxkbmap -layout "$1" -variant "$2" -option "" -option "$3"', layout, variant, options);
  }
  // The desktop takes it up a little later.
  const seen = `import("${inside.checkout}/dist/input/wayland/seat-keymap.js")
    .then(({ seatKeymap }) => seatKeymap(process.env.XDG_RUNTIME_DIR + "/" + process.env.WAYLAND_DISPLAY))
    .then((keymap) => console.log(keymap.text()))`;
  const name = { us: variant ? "Dvorak" : "English \\(US\\)", fr: "French", de: "German", ru: "Russian" }[
    layout.split(",")[0]
  ];
  return bench.until("the new layout", async () =>
    new RegExp(`name\\[(Group)?1\\] ?= ?"[^"]*${name}`, "i").test(await sh(bench, 'node -e "$1"', seen)),
  );
}
