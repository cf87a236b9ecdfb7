import { afterAll, beforeAll, expect, test } from "vitest";
import { inside, type Lab } from "../../scripts/lab/index.js";
import { waitFor } from "../../scripts/lab/wait.js";
import { toolkitVariables } from "../../src/toolkits/variables.js";
import { runDoctor, sh } from "../desktop/harness/doctor.js";
import { clickBothWays, filesIn, readAndDeleteJournal, showButton } from "./journey.js";
import { inSession, logIn, plainConfig, startOmarchyMachine } from "./omarchy-machine.js";

// The tests are the stages of one journey.
let lab: Lab;
let person: Lab;
let before: string[];

const scriptMs = 30 * 60_000;
/** The desktop and its apps write these for themselves. The settings are compared by their values. */
const ignored = ["./.cache", "./.config/dconf", "./.local/share/hyprland", "./.local/share/mise", "./truepoint/.git"];
const state = async () => [
  ...(await filesIn(person, ". /etc/udev /etc/modules-load.d", ignored)),
  await sh(person, "gsettings get org.gnome.desktop.interface toolkit-accessibility"),
];
const until = (what: string, probe: () => Promise<boolean>) => waitFor(what, probe, { timeoutMs: lab.patienceMs });

beforeAll(async () => {
  ({ lab } = await startOmarchyMachine());
  person = inSession(lab);
  await logIn(lab);
  await sh(person, "cd; git clone -q /mnt/truepoint.bundle truepoint");
  before = await state();
});
afterAll(() => lab?.stop());

test("the script installs it for a person at the seat, who has no input group and no uinput", async () => {
  expect(await sh(person, "id -nG; test ! -w /dev/uinput; test ! -e /sys/class/misc/uinput")).toBe("user");
  const output = await sh(person, "cd ~/truepoint; ./omarchy-setup.sh --yes", scriptMs);
  expect(output).toMatch(/The plan:.*needs root.*Log in again.*claude mcp add/s);
  // The config has taken Super+Shift+Escape, in a way that only Hyprland itself can tell.
  expect(output).toContain("SUPER+CTRL+Escape");
  await sh(person, "test -w /dev/uinput; test -L ~/.config/chromium-flags.conf");
});

test("after an upgrade of Node and a new login, the unit runs the service and doctor is clean", async () => {
  await sh(person, "cd ~/.local/share/mise/installs/node; mv 20.0.0 21.0.0; ln -sfn 21.0.0 latest");
  await logIn(lab);
  await until("the unit's service", async () => (await sh(person, "ls $XDG_RUNTIME_DIR/truepoint")).includes(".sock"));
  const { findings, byId } = await runDoctor(person);
  expect(findings).toEqual([]);
  expect(byId.pause_key.message).toContain("SUPER+CTRL+Escape");
  expect(await sh(person, "systemctl --user is-active truepoint")).toBe("active");
  expect(await sh(person, "systemctl --user show --value --property KillMode truepoint")).toBe("process");
  expect(await sh(person, "gsettings get org.gnome.desktop.a11y.applications screen-reader-enabled")).toBe("false");
});

test("a second run changes nothing, and the hook puts back the flag that an update took", async () => {
  const installed = await state();
  expect(JSON.parse(await sh(person, "truepoint setup --json"))).toMatchObject({ changed: false, left: [] });
  await sh(
    person,
    "sed -i '3,$d' ~/dotfiles/chromium-flags.conf; bash ~/.config/omarchy/hooks/post-update.d/truepoint",
  );
  expect(await state()).toEqual(installed);
});

test("Chromium takes a click by action and one by uinput, and the key pauses", async () => {
  const env = { HOME: "/tmp/browser", XDG_CONFIG_HOME: "/tmp/browser" };
  const witness = await showButton(person, "chromium-app", { forceAccessibility: false, env });
  expect(await clickBothWays(person, "truepoint", witness)).toBe("uinput");
  // Its own outcome is open, since the chord cancels it.
  await person.run("truepoint", ["key", "super+ctrl+Escape"]);
  await until("the pause", async () => (await sh(person, "ls $XDG_RUNTIME_DIR/truepoint")).includes(".paused"));
  await witness.stop();
});

test("the uninstall leaves the same files as before", async () => {
  await readAndDeleteJournal(person, "truepoint");
  await sh(person, "cd ~/truepoint; ./omarchy-setup.sh --uninstall --yes");
  expect(await state()).toEqual(before);
  expect(await sh(person, "hyprctl binds; ls $XDG_RUNTIME_DIR/truepoint")).not.toMatch(/truepoint|\.sock/);
});

test("on plain Hyprland with the old syntax, set up from outside it, the marked lines do all the work", async () => {
  await lab.writeFile("/tmp/hyprland.conf", plainConfig);
  await sh(
    person,
    `cd ~/.config/hypr; rm hyprland.lua; cp /tmp/hyprland.conf .
    WAYLAND_DISPLAY=none node ${inside.checkout}/dist/frontends/cli/main.js setup --yes --user-only`,
  );
  await logIn(lab);
  await until("the service", async () => (await sh(person, "ls $XDG_RUNTIME_DIR/truepoint")).includes(".sock"));
  const variables = await sh(person, "tr '\\0' '\\n' </proc/$(pgrep -f 'dist/service/mai[n]')/environ");
  for (const name of Object.values(toolkitVariables)) expect(variables.split("\n")).toContain(`${name}=1`);
  expect(variables).not.toContain("MANAGERPID");
  expect(await sh(person, "hyprctl configerrors; hyprctl binds")).toMatch(/^bind.*modmask: 65.*truepoint pause$/s);
});
