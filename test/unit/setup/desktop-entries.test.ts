import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { flag, Machine } from "./home.js";

const own = (id: string) => `.local/share/applications/${id}.desktop`;

function withEntry(id: string, exec: (root: string) => string) {
  const machine = new Machine();
  for (const name of ["chromium", "flatpak", "gedit"]) machine.program(name);
  for (const path of ["/opt/My App/app", "/opt/code/bin/code"]) machine.write(path, "", 0o755);
  for (const path of ["/opt/My App", "/opt/code"]) machine.write(`${path}/resources.pak`, "");
  machine.link("/bin/editor", machine.at("/opt/code/bin/code"));
  const command = exec(machine.root);
  const entry = `[Desktop Entry]\nName=é\nExec=${command}\n\n[Desktop Action new]\nExec=${command}\n`;
  machine.write(`/share/applications/${id}.desktop`, entry);
  return machine;
}

test.for([
  ["chromium", "chromium %U", `chromium ${flag} %U`],
  ["chromium_chromium", "env A=b chromium", `env A=b chromium ${flag}`],
  ["com.google.Chrome", "flatpak run com.google.Chrome @@u %U @@", `flatpak run com.google.Chrome ${flag} @@u %U @@`],
  ["an-electron-app", '"ROOT/opt/My App/app" --a -- %u', `"ROOT/opt/My App/app" --a ${flag} -- %u`],
  ["an-editor", "editor --new-window %F", `editor --new-window ${flag} %F`],
])("%s, which reads no flags file, gets an entry with the flag", async ([id, exec, expected]) => {
  const machine = withEntry(id, (root) => exec.replace("ROOT", root));
  const before = machine.files();
  await machine.install();
  const entry = machine.read(own(id));
  expect(entry.match(/^Exec=.*/gm)).toEqual(Array(2).fill(`Exec=${expected.replace("ROOT", machine.root)}`));
  expect(entry).toMatch(/^\[Desktop Entry\]\nName=é\nTryExec=\/.*\nExec=/m);
  expect((await machine.install()).steps).toEqual([]);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test("other apps get none, nor does a browser that reads a flags file", async () => {
  const machine = withEntry("gedit", () => "gedit %U");
  machine.program("chromium", "# reads chromium-flags.conf");
  machine.write("/share/applications/chromium.desktop", "[Desktop Entry]\nExec=chromium %U\n");
  await machine.install();
  expect(existsSync(machine.at(".local/share/applications"))).toBe(false);
});

test("an entry of the person's own is left alone", async () => {
  const machine = withEntry("chromium", () => "chromium %U");
  machine.write(own("chromium"), "[Desktop Entry]\nExec=chromium --mine\n");
  expect((await machine.install()).left).toEqual([expect.stringContaining(`is your own. Add ${flag}`)]);
  expect(machine.read(own("chromium"))).toBe("[Desktop Entry]\nExec=chromium --mine\n");
});

test("the copy follows the system's entry", async () => {
  const machine = withEntry("chromium", () => "chromium %U");
  await machine.install();
  machine.edit("/share/applications/chromium.desktop", (text) => text.replace("é", "New"));
  await machine.install();
  expect(machine.read(own("chromium"))).toContain("Name=New");
});
