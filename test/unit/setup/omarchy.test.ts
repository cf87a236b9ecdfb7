import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { checkInstalled } from "../../../src/setup/doctor/installed.js";
import { flag, Machine, omarchy } from "./home.js";

test.for(["signal-desktop", "spotify", "helium-browser", "opera"])("%s gets the flag from its file", async (name) => {
  const machine = omarchy();
  machine.program(name, `echo $(/bin/sed 's/#.*//' "$HOME/.config/${name}-flags.conf")`);
  await machine.install();
  expect(String(execFileSync(machine.at(`/bin/${name}`), { env: machine.env }))).toBe(`${flag}\n`);
});

test("a browser that reads no flags file has the flag when only the first word of its command is run", async () => {
  const machine = new Machine((root) => ({ XDG_DATA_HOME: `${root}/xdg` }));
  mkdirSync(machine.at(".config/omarchy"), { recursive: true });
  machine.program("vivaldi-stable", 'echo "$@"');
  const entry = "[Desktop Entry]\nExec=vivaldi-stable %U\nMimeType=x-scheme-handler/http;\n";
  machine.write("/share/applications/vivaldi-stable.desktop", entry);
  const before = machine.files();
  await machine.install();
  const [, word] = /^Exec=(\S*)/m.exec(machine.read("/xdg/applications/vivaldi-stable.desktop"))!;
  expect(word).toMatch(/\/vivaldi-stable$/);
  expect(String(execFileSync(word, ["--app=https://a.example"]))).toBe(`${flag} --app=https://a.example\n`);
  expect((await machine.install()).steps).toEqual([]);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

const wants = ".config/systemd/user/graphical-session.target.wants";
const link = `${wants}/truepoint.service`;

test("the unit's link holds in a .wants folder that is itself a link", async () => {
  const machine = new Machine();
  mkdirSync(machine.at("dotfiles/wants"), { recursive: true });
  machine.link(wants, machine.at("dotfiles/wants"));
  const before = machine.files();
  await machine.install();
  expect(machine.read(link)).toContain("[Unit]");
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test("doctor finds a link of setup's that leads nowhere, and setup mends it", async () => {
  const machine = new Machine();
  await machine.install();
  rmSync(machine.at(wants), { recursive: true });
  machine.link("dotfiles/wants/truepoint.service", "../truepoint.service");
  machine.link(wants, machine.at("dotfiles/wants"));
  expect(await checkInstalled(machine.host, machine.skill)).toMatchObject([{ id: "unit", status: "warn" }]);
  await machine.install();
  expect(existsSync(machine.at(link))).toBe(true);
});

test("a .wants folder that is a broken link is left to the person", async () => {
  const machine = new Machine();
  machine.link(wants, "/nowhere/at/all");
  expect((await machine.install()).left).toEqual([expect.stringContaining("is a broken link")]);
});
