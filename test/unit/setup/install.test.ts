import { existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { execa } from "execa";
import { expect, test } from "vitest";
import { planInstall } from "../../../src/setup/install.js";
import { toolkitVariables } from "../../../src/toolkits/variables.js";
import { flag, Machine, omarchy } from "./home.js";

const launcher = ".local/bin/truepoint";
const unit = ".config/systemd/user/truepoint.service";
const rule = "/etc/udev/rules.d/70-truepoint-uinput.rules";
const extension = "gnome-shell/extensions/truepoint@truepoint.invalid";

const launch = (machine: Machine, ...args: string[]) =>
  execa(machine.at(launcher), args, { env: machine.env, extendEnv: false, reject: false });

test.for(["lua", "conf"] as const)("on Omarchy with hyprland.%s, a second run and an uninstall", async (syntax) => {
  const machine = omarchy(syntax);
  machine.allowRoot();
  const before = machine.files();
  const { steps } = await planInstall(machine.host, false, machine.skill);
  expect(steps.filter(({ root }) => root)).toMatchObject([{ root: expect.stringContaining("input group") }]);
  expect(machine.files()).toEqual(before);

  await machine.install({ userOnly: false });
  const config = machine.read(`.config/hypr/hyprland.${syntax}`);
  expect(config).toContain(syntax === "lua" ? 'hl.bind("SUPER + SHIFT + Escape"' : "= SUPER SHIFT, Escape,");
  for (const name of Object.values(toolkitVariables)) expect(config).toMatch(new RegExp(`\\b${name}\\W+1`));
  expect(machine.read(".config/obsidian/user-flags.conf")).toContain(flag);
  expect(machine.read(".config/omarchy/hooks/post-update.d/truepoint")).toContain("setup --yes --user-only");
  expect(machine.read(rule)).toContain('TAG+="uaccess"');
  expect(machine.read("/run/root.log")).toContain("modprobe uinput");

  const [installed, written] = [machine.files(), statSync(machine.at(".local/state/truepoint/undo.json")).ino];
  machine.write("/run/root.log", "");
  expect(await machine.install({ userOnly: false })).toEqual({ steps: [], left: [], afterwards: [] });
  expect(machine.files()).toEqual(installed);
  expect(statSync(machine.at(".local/state/truepoint/undo.json")).ino).toBe(written);
  expect(machine.read("/run/root.log")).toBe("");

  machine.write(".config/chromium-flags.conf", "--ozone-platform=wayland\n");
  await machine.install();
  expect(machine.files()).toEqual(installed);

  expect((await machine.uninstall()).left).toEqual([]);
  expect(machine.files()).toEqual(before);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test("the XDG variables say where things go, unless they are relative", async () => {
  const machine = new Machine((root) => ({
    XDG_CONFIG_HOME: `${root}/xdg/my config`,
    XDG_DATA_HOME: `${root}/xdg/data/`,
    XDG_STATE_HOME: "relative",
  }));
  machine.program("gnome-shell");
  machine.write("/xdg/my config/chromium-flags.conf", "");
  const before = machine.files();
  await machine.install();
  expect(readdirSync(machine.at("/xdg/my config"))).toEqual(["chromium-flags.conf", "environment.d", "systemd"]);
  expect(machine.read(`/xdg/data/${extension}/extension.js`)).toBe("// é");
  expect(readdirSync(machine.at(".local"))).toEqual(["bin", "state"]);
  expect(readdirSync(machine.home)).toEqual([".local"]);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test("the command outlasts an upgrade by mise, which removes the old Node and its global packages", async () => {
  const machine = new Machine();
  const installs = ".local/share/mise/installs/node";
  machine.link(`${installs}/20.20.2/bin/node`, process.execPath);
  machine.link(`${installs}/latest`, "20.20.2");
  machine.node = machine.at(`${installs}/20.20.2/bin/node`);
  machine.packageRoot = machine.at(`${installs}/20.20.2/truepoint`);
  renameSync(machine.at("/package"), machine.packageRoot);
  await machine.install();
  expect((await machine.install()).steps).toEqual([]);
  expect(machine.read(launcher) + machine.read(unit)).not.toContain("20.20.2");

  machine.edit(`${installs}/20.20.2/truepoint/dist/frontends/cli/main.js`, (text) => `${text}; console.log("new")`);
  await machine.install();
  for (const name of ["20.20.2", "latest"]) rmSync(machine.at(`${installs}/${name}`), { recursive: true });
  expect(await launch(machine)).toMatchObject({ exitCode: 127, stderr: expect.stringContaining("Install Node") });
  machine.link(`${installs}/26.0.0/bin/node`, process.execPath);
  machine.link(`${installs}/latest`, "26.0.0");
  expect(await launch(machine, "type", "a b", "$c")).toMatchObject({ stdout: "type|a b|$c\nnew" });

  await machine.uninstall();
  expect(readdirSync(machine.at(".local/share"))).toEqual(["mise"]);
});

test("what was in the way comes back: npm's link, and an extension that was copied by hand", async () => {
  const machine = new Machine();
  machine.program("gnome-shell");
  machine.link(launcher, machine.at("/package/dist/frontends/cli/main.js"));
  machine.write(`.local/share/${extension}/metadata.json`, Buffer.from([0xe9, 0, 10]), 0o600);
  const before = machine.files(["/"]);
  await machine.install();
  expect((await launch(machine, "a")).stdout).toBe("a");
  expect(machine.read(`.local/share/${extension}/metadata.json`)).toBe("{}");
  await machine.uninstall();
  expect(machine.files(["/"])).toEqual(before);
});

test("a file of ours that the person has edited stays, as does what they put in our folders", async () => {
  const machine = new Machine();
  await machine.install();
  machine.edit(unit, (text) => `${text}# mine\n`);
  machine.write(".config/environment.d/mine.conf", "");
  expect(await machine.install()).toMatchObject({ steps: [], left: [expect.stringContaining("You have edited")] });
  expect((await machine.uninstall()).left).toEqual([expect.stringMatching(/truepoint\.service stays/)]);
  expect(machine.read(unit)).toContain("# mine");
  expect(readdirSync(machine.at(".config/environment.d"))).toEqual(["mine.conf"]);
  expect(existsSync(machine.at(".local"))).toBe(false);
});

test("a file that is edited while the plan is on the screen keeps the edit", async () => {
  const machine = omarchy();
  const plan = await planInstall(machine.host, true, machine.skill);
  machine.write(".config/chromium-flags.conf", "--since\n");
  await plan.carryOut();
  expect(machine.read(".config/chromium-flags.conf")).toMatch(new RegExp(`^--since\n#.*\n${flag}\n`));
});

test("a new release replaces its own marked lines where they stand, and keeps the key", async () => {
  const machine = omarchy();
  const config = ".config/hypr/hyprland.lua";
  machine.write(".config/hypr/bindings.lua", 'o.bind("SUPER + SHIFT + ESCAPE", "Mine", "true")\n');
  await machine.install();
  machine.edit(config, (text) => `${text}-- mine\n`);
  machine.write(".config/hypr/bindings.lua", "");
  machine.edit("/package/hyprland/truepoint.lua", (text) => `${text}-- newer\n`);
  await machine.install();
  expect(machine.read(config)).toMatch(/SUPER \+ CTRL \+ Escape.*-- newer\n-- truepoint: end\n-- mine\n$/s);
  await machine.uninstall();
  expect(machine.read(config)).toBe('require("hypr.input")\n-- mine\n');
});

test("when sudo refuses, the rest is done, and the next run takes only the step that is left", async () => {
  const machine = omarchy();
  machine.program("sudo", "echo 'not in the sudoers file' >&2; exit 1");
  await expect(machine.install({ userOnly: false })).rejects.toMatchObject({
    kind: "permission_denied",
    message: expect.stringContaining("not in the sudoers file"),
    fix: expect.stringContaining("--user-only"),
  });
  expect((await machine.install()).afterwards.join()).toContain("Log in again");
  machine.allowRoot();
  expect((await machine.install({ userOnly: false })).steps).toMatchObject([{ summary: /uinput/ }]);

  expect((await machine.uninstall({ userOnly: true })).left).toHaveLength(2);
  expect([rule, launcher].map((path) => existsSync(machine.at(path)))).toEqual([true, false]);
  await machine.uninstall();
  expect([rule, ".local"].map((path) => existsSync(machine.at(path)))).toEqual([false, false]);
});

test("a person whom sudo refused can uninstall without it", async () => {
  const machine = omarchy();
  const before = machine.files();
  await expect(machine.install({ userOnly: false })).rejects.toThrow("sudo is not installed");
  expect((await machine.uninstall()).left).toEqual([]);
  expect(machine.files()).toEqual(before);
});

test("a record that cannot be read stops setup before it changes anything", async () => {
  const machine = omarchy();
  machine.write(".local/state/truepoint/undo.json", '{ "version": 2 }');
  const before = machine.files();
  await expect(machine.install()).rejects.toMatchObject({ kind: "invalid_config" });
  expect(machine.files()).toEqual(before);
});

test("a record of version 1 is undone", async () => {
  const machine = new Machine();
  const record = await readFile(new URL("../installer/undo-1.json", import.meta.url), "utf8");
  machine.write(
    ".local/state/truepoint/undo.json",
    record.replaceAll("/home/user", () => machine.home),
  );
  machine.allowRoot();
  for (const path of [".local/share/truepoint/a", launcher, unit, "etc/truepoint.conf"]) machine.write(path, "n");
  machine.link(".config/wants/truepoint.service", "../truepoint.service");
  machine.write(".config/chromium-flags.conf", `--a\n# truepoint: begin\n${flag}\n# truepoint: end\n`);
  expect((await machine.uninstall()).left).toEqual([]);
  const files = Object.entries(machine.files(["."])).filter(([, file]) => !file.startsWith("40"));
  expect(Object.fromEntries(files)).toEqual({
    [launcher]: "120777 ../lib/main.js",
    [unit]: "100600 # caf\xe9\n",
    ".config/chromium-flags.conf": "100644 --a",
  });
  expect(existsSync(machine.at(".config/wants"))).toBe(false);
});
