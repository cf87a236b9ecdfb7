import { expect } from "vitest";
import type { Bench } from "../../harness/bench.js";
import { pointIn } from "../../harness/picture.js";
import { allToolkits, channels, type Scenario, showsPages } from "../../harness/scenario.js";
import { activated, blue, control, green, sentinelColour } from "../../harness/widgets.js";
import { refused } from "../refusals.js";
import { ascii, expectText, fieldText, focusField, foreign, sh, withKeyboard, withProbe } from "./helpers.js";

const cjk = String.fromCodePoint(...Array.from({ length: 500 }, (_, index) => 0x4e00 + index));

const onX11 = ({ lab }: Bench) => lab.name.startsWith("x11");
const clipboard = (bench: Bench) => sh(bench, onX11(bench) ? "xclip -selection clipboard -o" : "wl-paste -n");

async function copy(bench: Bench, text: string) {
  // Mutter drops a copy by a client without the focus, and a witness that is still opening would take it from wl-copy.
  await bench.show([]);
  await bench.see([sentinelColour]);
  await sh(bench, `printf %s "$1" | ${onX11(bench) ? "xclip -selection clipboard" : "wl-copy"} >/dev/null 2>&1`, text);
  await bench.until("the clipboard to hold the text", async () => (await clipboard(bench)) === text);
}

async function typeEverything(bench: Bench, toolkit: string) {
  const { type, key } = bench.desktop;
  await focusField(bench);
  const confirmed = { effect: "confirmed", warnings: [], element: { role: "textbox" } };
  const keys = `abcdefghijklm?XYZ ${ascii}`;
  expect(await type(keys)).toMatchObject({ ...confirmed, method: "typed", via: channels[bench.lab.name] });
  const method = showsPages(toolkit) ? "pasted" : "set";
  expect(await type(`\n${foreign}\r\nplain\n${cjk}`)).toMatchObject({ ...confirmed, method });
  await type("!");
  await expectText(bench, `${keys}\n${foreign}\nplain\n${cjk}!`);
  await key("CTRL+A");
  await type("é🙂");
  await type("x");
  await expectText(bench, "é🙂x");
}

export const typing: Scenario[] = [
  {
    name: "ASCII, accents, CJK, emoji and line ends arrive exactly, and replace a selection",
    desktops: ["sway"],
    toolkits: allToolkits,
    run: typeEverything,
  },
  {
    name: "typed and pasted text arrives exactly, and the clipboard is put back",
    desktops: ["gnome", "kde", "x11"],
    toolkits: ["chromium"],
    async run(bench, toolkit) {
      await copy(bench, "the person's own");
      await typeEverything(bench, toolkit);
      expect(await clipboard(bench)).toBe("the person's own");
    },
  },
  {
    name: "text arrives exactly in a terminal, which pastes by its own chord",
    desktops: ["sway", "gnome", "kde", "x11"],
    toolkits: ["gtk3"],
    async run(bench) {
      const script = ["sh", "-c", "printf '\\033]11;#0000ff\\007'; cat > /tmp/typed"];
      const [program, ...args] = onX11(bench) ? ["xterm", "-T", "Terminal", "-e"] : ["foot", "-T", "Terminal"];
      await copy(bench, "the person's own");
      const terminal = await bench.lab.start(program, [...args, ...script], { env: { LANG: "C.UTF-8" } });
      try {
        await bench.lab.arrange("Terminal", { x: 200, y: 150 });
        await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
        const text = `${ascii}\n${foreign}\n\tend\n`;
        expect(await bench.desktop.type(text)).toMatchObject({ method: "pasted", effect: "unverified" });
        await bench.until(
          "the text",
          async () => (expect(await sh(bench, "cat /tmp/typed; echo .")).toContain(`${text}.`), true),
        );
        expect(await clipboard(bench)).toBe("the person's own");
      } finally {
        await terminal.stop();
      }
    },
  },
  {
    name: "text arrives exactly under French, German and Dvorak layouts, and with Caps Lock on",
    desktops: ["gnome", "kde", "x11"],
    toolkits: ["gtk4"],
    async run(bench) {
      const { type, key } = bench.desktop;
      await focusField(bench, "entry");
      const retype = async (text: string, method: string) => {
        await key("ctrl+a");
        expect(await type(text)).toMatchObject({ method, warnings: [] });
        await expectText(bench, text);
      };
      await withKeyboard(bench, { layout: "fr" }, async () => {
        await retype("azerty QWM 1290 éèàç {@#€}", "typed");
        await key("Caps_Lock");
        await retype("Mixed Case 12 ;", "typed").finally(() => key("capslock"));
      });
      await withKeyboard(bench, { layout: "de" }, async () => {
        await retype("yz Größe @|~", "typed");
        // ^ and ` are dead keys there.
        await retype(ascii, "set");
      });
      await withKeyboard(bench, { layout: "us", variant: "dvorak" }, () => retype(ascii, "typed"));
      await withKeyboard(bench, { layout: "ru,us", options: "ctrl:swapcaps" }, async () => {
        await retype("Привет, мир", "typed");
        await retype("Latin", "set");
      });
    },
  },
  {
    name: "under a French layout the exact text arrives through uinput",
    desktops: ["hyprland"],
    toolkits: ["qt"],
    async run(bench) {
      await focusField(bench, "entry");
      await withKeyboard(bench, { layout: "fr" }, async () => {
        expect(await bench.desktop.type("Zaq 12 é@m")).toMatchObject({ method: "typed", via: "uinput" });
        await bench.desktop.type(" 你好🙂");
        await expectText(bench, "Zaq 12 é@m 你好🙂");
      });
    },
  },
  {
    name: "text and chords pass an input method",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    launch: { env: { GTK_IM_MODULE: "fcitx" } },
    async run(bench) {
      const fcitx = await bench.lab.start("fcitx5", ["--disable=notifications,xim"]);
      try {
        await bench.until("fcitx5", async () => /Loaded addon waylandim/.test(fcitx.stderr));
        await focusField(bench, "entry");
        const engine =
          "gdbus call -e -d org.fcitx.Fcitx5 -o /controller -m org.fcitx.Fcitx.Controller1.CurrentInputMethod";
        await bench.until("fcitx5 to take the field", async () => (await sh(bench, engine)).includes("keyboard-us"));
        await bench.desktop.type("gone");
        await bench.desktop.key("ctrl+a");
        await bench.desktop.type(ascii);
        await bench.desktop.type(foreign);
        await expectText(bench, ascii + foreign);
      } finally {
        await fcitx.stop();
      }
    },
  },
  {
    name: "Tab and Return are keys, a field that changes the text is reported, and control characters are refused",
    desktops: ["sway"],
    toolkits: ["gtk4"],
    async run(bench) {
      await bench.show([control("entry", "One", blue), control("entry", "Two", green)]);
      await bench.desktop.click(pointIn((await bench.see([blue]))[0]));
      await expect(bench.desktop.type("a\x1b")).rejects.toMatchObject(refused("text_not_supported"));
      await expect(bench.desktop.key("ctrl+nokey")).rejects.toMatchObject(refused("invalid_arguments"));
      await expect(bench.desktop.key("é")).rejects.toMatchObject(refused("text_not_supported"));
      expect((await bench.cli(["type", "-5,10"])).exitCode).toBe(0);
      expect((await bench.cli(["type", "--", "--json\t你\r\n"])).stdout).toMatch(/^\w+ \(action\)/);
      const events = await bench.log();
      const last = (id: string) => events.findLast((each) => each.id === id && each.event === "change")?.value;
      expect([last("One"), last("Two")]).toEqual(["-5,10--json", "你"]);
      expect(events.filter(({ event }) => event === "activate")).toEqual([activated("Two")]);
    },
  },
  {
    name: "a long text stops when the focus moves or the screen locks, and says how much was sent",
    desktops: ["sway"],
    toolkits: ["gtk3"],
    async run(bench) {
      const long = "abcdefghij".repeat(10_000);
      await withProbe(bench, async (probe) => {
        const typing = bench.desktop.type(long).catch((error) => error);
        await bench.until("the first keys", async () => probe.events().length > 0);
        await sh(bench, `swaymsg '[title="Witness"] focus'`);
        const error = await typing;
        expect(error).toMatchObject({ kind: "focus_changed", sent: "yes" });
        const sent = Number(/(\d+) of 100000 characters/.exec(error.message)?.[1]);
        const typed = () => probe.events().filter(({ event }) => event === "+").length;
        await bench.until("the keys that were sent", async () => typed() >= sent - 4);
        expect(typed()).toBeLessThanOrEqual(sent);
      });
      await focusField(bench, "entry");
      const typing = bench.desktop.type(long).catch((error) => error);
      await bench.until("the first keys", async () => fieldText(bench) !== "");
      await bench.lab.lock();
      expect(await typing.finally(() => bench.lab.unlock())).toMatchObject({
        kind: "screen_locked",
        sent: "yes",
        message: expect.stringContaining("of 100000 characters"),
      });
    },
  },
];
