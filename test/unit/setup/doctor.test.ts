import { describe, expect, test } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { explainRefusal } from "../../../src/input/uinput/access.js";
import { doctor } from "../../../src/setup/doctor/doctor.js";
import { checkLayers, checkPauseKey } from "../../../src/desktops/hyprland/checks.js";
import { checkPrograms } from "../../../src/setup/doctor/programs.js";
import { checkSwitches } from "../../../src/setup/doctor/switches.js";
import { checkUinput } from "../../../src/setup/doctor/uinput.js";
import {
  bindingsInConfig,
  bindingsInReply,
  candidates,
  freeChord,
  maskOf,
} from "../../../src/desktops/hyprland/pause-key.js";
import { Machine, omarchy } from "./home.js";

const on = { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1", GNOME_ACCESSIBILITY: "1", ACCESSIBILITY_ENABLED: "1" };
const findings = async (machine: Machine) =>
  (await checkSwitches(machine.host)).filter(({ status }) => status !== "ok");

test("each toolkit's switch: before setup, before the new login, after it, and after an update", async () => {
  const machine = omarchy();
  const all = (fix: RegExp) => ["qt", "firefox", "chromium"].map((id) => ({ id, fix: expect.stringMatching(fix) }));
  expect(await findings(machine)).toMatchObject(all(/truepoint setup/));
  await machine.install();
  expect(await findings(machine)).toMatchObject(all(/^Log in again/));
  Object.assign(machine.env, on);
  expect(await findings(machine)).toEqual([]);
  machine.write(".config/chromium-flags.conf", "--stock\n");
  expect(await findings(machine)).toMatchObject([{ message: expect.stringContaining("chromium-flags.conf") }]);
});

test("a flag that was commented out between the marks is a finding", async () => {
  const machine = omarchy();
  Object.assign(machine.env, on);
  await machine.install();
  machine.edit(".config/chromium-flags.conf", (text) => text.replace("--force", "#--force"));
  expect(await findings(machine)).toMatchObject([{ id: "chromium", fix: expect.stringContaining("You have edited") }]);
});

test.for([
  ["NO_AT_BRIDGE", "1", "gtk"],
  ["GTK_A11Y", "none", "gtk"],
  ["GNOME_ACCESSIBILITY", "0", "firefox"],
])("%s=%s is a finding", async ([name, value, id]) => {
  const machine = new Machine(() => ({ ...on, [name]: value }));
  expect(await findings(machine)).toMatchObject([{ id, message: expect.stringContaining(name) }]);
});

test("without a desktop it says so, checks the rest, and does not name the home", async () => {
  const machine = omarchy();
  const result = await doctor(machine.host, () => Promise.reject(new TruepointError("platform", "", { fix: "" })));
  expect(result.ok).toBe(false);
  expect(result.checks.map(({ id }) => id)).toEqual([
    "desktop",
    "uinput",
    "gtk",
    "qt",
    "firefox",
    "chromium",
    "own",
    "ocr",
  ]);
  expect(result.checks[0]).toMatchObject({ status: "fail", fix: expect.stringContaining("WAYLAND_DISPLAY") });
  expect(JSON.stringify(result)).toContain("~/.config/chromium-flags.conf");
  expect(JSON.stringify(result)).not.toContain("neil");
});

test.for([
  ["hyprland", "pacman", "fail", "sudo pacman -S grim"],
  ["x11", "apt", "warn", "sudo apt install x11-xkb-utils"],
  ["x11", "dnf", "warn", "sudo dnf install xkbcomp"],
] as const)("missing programs on %s, with %s", ([kind, manager, status, command]) => {
  const machine = new Machine();
  machine.program(manager);
  expect(checkPrograms(machine.host, kind)).toMatchObject({ status, fix: expect.stringContaining(command) });
});

test.for([
  [{ moduleLoaded: false, ruleFile: null }, /module is not loaded/, /^Run `truepoint setup`/],
  [{ moduleLoaded: true, ruleFile: null }, /No udev rule/, /^Run `truepoint setup`/],
  [{ moduleLoaded: true, ruleFile: "99-uinput.rules" }, /no permission/, /sorts before 73/],
] as const)("uinput with %j", async ([state, message, fix]) => {
  const problem = explainRefusal({ code: "EACCES" }, state);
  const check = await checkUinput({ channel: "virtual", problem });
  expect([check.status, check.message, check.fix]).toEqual([
    "warn",
    expect.stringMatching(message),
    expect.stringMatching(fix),
  ]);
});

test.for([
  ["an unknown overlay", 3, "dimmer", 1000, "warn"],
  ["an unknown layer that leaves room for a bar", 2, "dimmer", 970, "warn"],
  ["a wallpaper", 0, "swaybg", 1000, "ok"],
  ["a bar", 2, "waybar", 30, "ok"],
  ["Omarchy's notifications", 3, "omarchy-notifications", 1000, "ok"],
  ["a known overlay", 3, "omarchy-osd", 1000, "ok"],
] as const)("%s", ([, level, namespace, h, status]) => {
  const monitors = [{ name: "A", x: 0, y: 0, width: 3200, height: 2000, scale: 2, transform: 0 }];
  const layers = { A: { levels: { [level]: [{ address: "0x1", x: 0, y: 0, w: 1600, h, namespace }] } } };
  expect(checkLayers({ monitors, layers } as never).status).toBe(status);
});

describe("the pause key", () => {
  const reply = (...binds: [mask: number, key: string, description?: string][]) =>
    binds
      .map(
        ([mask, key, text = ""]) =>
          `bindd\n\tmodmask: ${mask}\n\tkey: ${key}\n\tkeycode: 0\n\tdescription: ${text}\n\n`,
      )
      .join("");

  test("is the first chord that Hyprland does not list", () => {
    const binds = reply([65, "ESCAPE"], [68, "SUPER + CTRL + code:9"], [72, "Q", "Escape"]);
    expect(freeChord(bindingsInReply(binds))).toEqual(["SUPER", "ALT"]);
    expect(checkPauseKey(binds).status).toBe("warn");
  });

  test("stays, unless something else has taken it", () => {
    const ours = reply([72, "Escape", "Pause truepoint"]);
    expect(freeChord(bindingsInReply(ours))).toEqual(["SUPER", "ALT"]);
    expect(checkPauseKey(ours).message).toContain("SUPER+ALT+Escape");
    expect(freeChord(bindingsInReply(ours + reply([72, "escape"])))).toEqual(["SUPER", "SHIFT"]);
  });

  test("is read from the config where Hyprland is not running", () => {
    const config = `bind = $mainMod SHIFT, escape, exit\r\n  hl.bind(mainMod .. " + CTRL + Escape", x)\n# bind = SUPER ALT, Escape, exit`;
    expect(freeChord(bindingsInConfig(config))).toEqual(["SUPER", "ALT"]);
  });

  test("is none when all are taken", () => {
    expect(freeChord(candidates.map((chord) => ({ mask: maskOf(chord), ours: false })))).toBeNull();
  });
});
