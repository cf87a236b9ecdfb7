import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { connectorProgram } from "../../../src/desktops/kde/connector-program.js";
import { bytesOf } from "../../../src/installer/files.js";
import { Machine } from "./home.js";

test("before the first login to KDE, setup grants its own program alone, picks a free key, and can be undone", async () => {
  const machine = new Machine();
  machine.program("kwin_wayland");
  machine.write(".config/kglobalshortcutsrc", "[other]\nact=Ctrl+F1\\tMeta+Alt+Esc,none,Act\n");
  const before = machine.files();
  await machine.install();

  const connector = machine.at(".local/libexec/truepoint-kwin");
  expect(machine.files()[connector.slice(machine.root.length)]).toContain(connectorProgram().toString("latin1"));
  expect(statSync(connector).mode & 0o777).toBe(0o700);
  const grants = Object.values(machine.files()).filter((file) =>
    /X-KDE-(DBUS-Restricted|Wayland)-Interfaces/.test(file),
  );
  expect(grants).toEqual([expect.stringContaining(bytesOf(`\nExec="${connector}"\n`))]);
  expect(machine.read(".local/share/applications/truepoint-pause.desktop")).toContain("=Meta+Ctrl+Shift+Esc\n");

  expect((await machine.install()).steps).toEqual([]);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});
