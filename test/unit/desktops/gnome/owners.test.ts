import { expect, test, vi } from "vitest";
import { WindowOwners } from "../../../../src/desktops/gnome/owners.js";
import type { ShellWindow } from "../../../../src/desktops/gnome/protocol.js";
import recorded from "./scene-48.json" with { type: "json" };

const [shellPid, filesPid, editorPid, xwaylandPid] = [40, 50, 60, 70];

vi.mock("../../../../src/base/processes.js", () => ({
  processName: (pid: number) => (pid === xwaylandPid ? "Xwayland" : "app"),
}));

const onBus = new Map([
  [":1.1", shellPid],
  [":1.7", filesPid],
  ["org.gnome.Nautilus", filesPid],
]);
const pidOf = async (busName: string) => onBus.get(busName) ?? null;

function window(id: number, change: Partial<ShellWindow>): ShellWindow {
  return { ...recorded.windows[1], id, pid: shellPid, app: "org.gnome.Nautilus", ...change };
}

const files = window(1, { busName: ":1.7" });
const dialog = window(2, { parent: 1 });
const editor = window(3, { pid: editorPid, busName: ":1.7" });

test.for<[string, Partial<ShellWindow>, number | null]>([
  ["a window with a pid of its own keeps it", { pid: editorPid, busName: ":1.7" }, editorPid],
  ["a window with the shell's pid belongs to the owner of its bus name", { busName: ":1.7" }, filesPid],
  ["a dialog belongs to its parent's owner", { parent: 1 }, filesPid],
  ["so does the menu of a dialog", { parent: 2, app: "", type: "DROPDOWN_MENU" }, filesPid],
  ["a portal's dialog does not", { parent: 1, app: "xdg-desktop-portal-gnome" }, null],
  ["nor does a file chooser over another app", { parent: 3 }, null],
  ["without a bus name there is no owner", {}, null],
  ["a name that has left the bus proves nothing", { busName: ":1.9" }, null],
  ["nor does one that can change hands", { busName: "org.gnome.Nautilus" }, null],
  ["the shell is never an owner", { busName: ":1.1" }, null],
  ["nor is Xwayland", { pid: xwaylandPid }, null],
  ["a window that is its own parent has no owner", { parent: 9 }, null],
])("%s", async ([, change, pid]) => {
  const owners = await new WindowOwners(pidOf).of({ shellPid, windows: [window(9, change), dialog, files, editor] });
  expect(owners.get(9)).toBe(pid);
});

test("the bus is asked about a name once", async () => {
  const ask = vi.fn(pidOf);
  const owners = new WindowOwners(ask);
  await owners.of({ shellPid, windows: [dialog, files] });
  await owners.of({ shellPid, windows: [files] });
  expect(ask).toHaveBeenCalledOnce();
});
