import { expect, test } from "vitest";
import type { Surface } from "../../../../src/desktops/desktop.js";
import { type FrameFacts, pair } from "../../../../src/targeting/binding/pairing.js";
import { rect, surface } from "../surface.js";

function frame(id: string, more: Partial<FrameFacts> = {}): FrameFacts {
  return { id, name: "Notes", size: { width: 420, height: 300 }, onScreen: null, active: false, ...more };
}

function pairs(
  windows: Surface[],
  frames: FrameFacts[],
  { samePid = true, known = {} as Record<string, string> } = {},
) {
  const paired = pair(windows, frames, { samePid, scales: () => [1, 2], remembered: ({ id }) => known[id] });
  return Object.fromEntries([...paired].map(([{ id }, found]) => [id, found === "tie" ? found : found.id]));
}

test("twins are a tie, until focus, place or memory tells them apart", () => {
  const [windows, frames] = [
    [surface("a"), surface("b")],
    [frame("1"), frame("2")],
  ];
  expect(pairs(windows, frames)).toEqual({ a: "tie", b: "tie" });
  expect(pairs([surface("a", { focused: true }), windows[1]], [frames[0], frame("2", { active: true })])).toEqual({
    a: "2",
    b: "1",
  });
  expect(pairs(windows, frames, { known: { b: "1" } })).toEqual({ a: "2", b: "1" });
  const onX11 = windows.map((window, index) =>
    surface(window.id, { protocol: "x11", bounds: rect(index * 500, 0, 420, 300) }),
  );
  expect(pairs(onX11, [frame("1", { onScreen: rect(500, 0, 420, 300) }), frames[1]])).toEqual({ a: "2", b: "1" });
});

test("a phantom frame, a profile's name and a nameless frame with a shadow do not mislead", () => {
  const phantom = frame("phantom", { name: "", size: { width: 1114, height: 88 } });
  expect(pairs([surface("a")], [phantom, frame("1", { name: "Notes - Work" })])).toEqual({ a: "1" });
  expect(pairs([surface("a")], [phantom, frame("1", { name: "", size: { width: 472, height: 352 } })])).toEqual({
    a: "1",
  });
  expect(pairs([surface("a")], [phantom])).toEqual({});
});

test("a process's only window and only frame are a pair, though the frame has no name and does not fit", () => {
  const large = frame("1", { name: "", size: { width: 1400, height: 300 } });
  expect(pairs([surface("a")], [large])).toEqual({ a: "1" });
  expect(pairs([surface("a"), surface("b")], [large])).toEqual({});
  expect(pairs([surface("a")], [large], { samePid: false })).toEqual({});
});

test("behind a sandbox's proxy, title and size must both agree", () => {
  const stranger = { samePid: false };
  expect(pairs([surface("a")], [frame("1", { size: { width: 210, height: 150 } })], stranger)).toEqual({ a: "1" });
  expect(pairs([surface("a")], [frame("1", { name: "Mail" })], stranger)).toEqual({});
  expect(pairs([surface("a")], [frame("1", { size: { width: 1400, height: 900 } })], stranger)).toEqual({});
});

test("a nameless frame that is too large for its tile is still its window's while a menu is open", () => {
  const large = frame("1", { name: "", size: { width: 1400, height: 800 } });
  const menu = frame("2", { name: "", size: { width: 120, height: 98 } });
  expect(pairs([surface("a")], [large, menu])).toEqual({ a: "1" });
  expect(pairs([surface("a")], [large, { ...large, id: "2" }])).toEqual({});
});
