import { contains } from "../../src/geometry/rect.js";
import { InputChannel } from "../../src/input/channel.js";
import { Keymap, noLocks } from "../../src/input/keymap.js";
import { Layout } from "../../src/input/layout.js";
import type { Widget } from "./widget.js";
import type { World } from "./world.js";

const keys = { escape: 1, backspace: 14, tab: 15, return: 28, ctrl: 29, a: 30, v: 47, end: 107, delete: 111 };

/** A pointer and a US keyboard, whose events reach the surfaces and widgets of a world. */
export function memoryChannel(world: World) {
  const keymap = Keymap.of({ layout: "us", variant: "", options: "" });
  const state = keymap.newState(noLocks);
  const under = () =>
    world.surfaces.find((each) => each.visible && !each.mayPassInput && contains(each.bounds, world.pointer));
  let ctrl = false;

  function click() {
    const window = under();
    if (!window) return;
    world.raise(window);
    const hit = window.frame?.at(world.pointer.x - window.content.x, world.pointer.y - window.content.y);
    if (hit?.states.has("focusable")) hit.focus();
    if (hit) window.owner!.click(hit);
  }

  function press(code: number) {
    if (world.grab !== null) return void (code === keys.escape && world.leaveGrab());
    const window = world.focused;
    const stops = window?.frame?.all.filter((each) => each.states.has("focusable")) ?? [];
    const holder = stops.find((each) => each.states.has("focused"));
    if (!holder) return;
    if (code === keys.tab) return stops[(stops.indexOf(holder) + 1) % stops.length].focus();
    const character = code === keys.return ? "\n" : state.character(code);
    if (holder.states.has("editable")) return edit(holder, code, character);
    if (character === " " || character === "\n") window!.owner!.click(holder);
  }

  function edit(field: Widget, code: number, character: string | null) {
    const { length } = field.text!;
    if (ctrl && code === keys.a) field.selection = [0, length];
    else if (ctrl && code === keys.v) field.insert(world.clipboard);
    else if (code === keys.end) field.selection = [length, length];
    else if (code === keys.backspace || code === keys.delete) field.insert("");
    else if (character !== null && !ctrl && code !== keys.escape) {
      if (character !== "\n" || field.states.has("multiLine")) field.insert(character);
      field.spec.onKey?.(field, character);
    }
  }

  return new InputChannel({
    name: "uinput",
    async move(point) {
      world.pointer = point;
      world.note("move", under());
    },
    async button(_, down) {
      world.note(down ? "press" : "release", under());
      if (!down && world.grab === null) click();
    },
    wheel: async () => world.note("wheel", under()),
    async keys(changes) {
      for (const [code, down] of changes) {
        const what = !down ? "release" : code === keys.escape ? "escape" : "key";
        world.note(what, world.grab === null ? world.focused : undefined);
        if (code === keys.ctrl) ctrl = down;
        else if (down) press(code);
        state.change(code, down);
      }
    },
    layout: async () => new Layout(keymap, noLocks),
    close() {},
  });
}
