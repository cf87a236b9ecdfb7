import { expect, test } from "vitest";
import { unplacedWindow } from "../../../../src/desktops/windows/unplaced.js";
import { ListedWindows } from "../../../../src/targeting/binding/listed-windows.js";

const listed = (id: string, app: string, title: string, more = {}) => ({ ...unplacedWindow(id, app), title, ...more });
const accessible = (frame: string, app: string, title: string, more = {}) =>
  listed(`of ${frame}`, app, title, { frame, pid: 7, ...more });
const framesOf = (windows: { frame?: string | null }[]) => windows.map(({ frame }) => frame);

test("a window keeps its frame while the two titles differ", () => {
  const windows = new ListedWindows();
  const frames = [accessible("f", "python3", "Notes")];
  expect(windows.withFrames([listed("w", "notes", "Notes")], frames)).toMatchObject([{ id: "w", frame: "f", pid: 7 }]);
  expect(framesOf(windows.withFrames([listed("w", "notes", "Renamed")], frames))).toEqual(["f"]);
});

test("a terminal whose title starts like another app's does not get that app's frame", () => {
  const windows = [listed("t", "foot", "Notes"), listed("w", "org.gnome.TextEditor", "Notes - Text Editor")];
  const frames = [accessible("f", "gnome-text-editor", "Notes (draft)")];
  expect(framesOf(new ListedWindows().withFrames(windows, frames))).toEqual([undefined, "f"]);
});

test("twins are not guessed until one has had the focus", () => {
  const windows = new ListedWindows();
  const twins = (focused: boolean) =>
    windows.withFrames(
      [listed("a", "notes", "Same"), listed("b", "notes", "Same", { focused })],
      [accessible("f", "notes", "Same", { focused }), accessible("g", "notes", "Same")],
    );
  expect(framesOf(twins(false))).toEqual([null, null]);
  expect(framesOf(twins(true))).toEqual(["g", "f"]);
  expect(framesOf(twins(false))).toEqual(["g", "f"]);
});
