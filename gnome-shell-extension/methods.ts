import Gio from "gi://Gio";
import type GLib from "gi://GLib";
import Shell from "gi://Shell";
import * as Main from "resource:///org/gnome/shell/ui/main.js";
import { type Method, type Methods, protocolVersion, type Request } from "../src/desktops/gnome/protocol.js";
import { awaited } from "./awaited.js";
import { clipboardTypes, xwayland } from "./clipboard.js";
import { deviceNames, type VirtualDevices } from "./input.js";
import { pointer, scene } from "./scene.js";
import { keyboard, mouse } from "./settings.js";
import type { Indicators } from "./indicators.js";
import * as windows from "./windows.js";

type Handlers = {
  [Name in Method]: [
    takes: Kind[],
    run: (...args: Methods[Name]["takes"]) => Methods[Name]["gives"] | void | Promise<GLib.Bytes | void>,
  ];
};

const kinds = {
  number: Number.isFinite,
  text: (value: unknown) => typeof value === "string",
  numbers: (value: unknown) => Array.isArray(value) && value.every(Number.isFinite),
};
type Kind = keyof typeof kinds;

export function answer(line: string, devices: VirtualDevices, indicators: Indicators): unknown {
  const handlers: Handlers = {
    scene: [[], scene],
    pointer: [[], pointer],
    devices: [[], deviceNames],
    keyboard: [[], keyboard],
    mouse: [[], mouse],
    capture: [["number", "number", "number", "number"], capture],
    wakeWindow: [["number"], (id) => indicators.wake(windows.actorOf(id))],
    captureWindow: [["number"], captureWindow],
    focus: [["number"], focus],
    mode: [["number"], windows.mode],
    setMode: [["number", "number"], windows.setMode],
    place: [["number", "number", "number", "number", "number"], windows.place],
    close: [["number"], windows.close],
    workspaces: [[], windows.workspaces],
    showWorkspace: [["number"], windows.showWorkspace],
    sendTo: [["number", "number"], windows.sendTo],
    plug: [[], () => devices.plug()],
    move: [["number", "number"], (x, y) => devices.move(x, y)],
    button: [["number", "number"], (button, down) => devices.button(button, down !== 0)],
    wheel: [["number"], (direction) => devices.wheel(direction)],
    keys: [["numbers"], (codes) => codes.forEach((code) => devices.key(Math.abs(code), code > 0))],
    stir: [[], () => devices.resetIdleTimer()],
    primeWheel: [[], () => devices.primeWheel()],
    clipboardTypes: [["text"], clipboardTypes],
    xwayland: [[], xwayland],
    showRing: [["number", "number", "number", "number", "number"], (...look) => indicators.showRing(...look)],
    hideRing: [[], () => indicators.hideRing()],
    stopButton: [[], () => indicators.showButton()],
  };
  const { protocol, method, args } = JSON.parse(line) as Request;
  if (protocol !== protocolVersion) throw new Error(`This extension speaks protocol ${protocolVersion}`);
  if (!Object.hasOwn(handlers, method)) throw new Error("There is no such method");
  const [takes, run] = handlers[method] as [Kind[], (...args: Request["args"]) => unknown];
  if (!Array.isArray(args) || args.length !== takes.length || !takes.every((kind, at) => kinds[kind](args[at]))) {
    throw new Error(`${method} takes (${takes.join(", ")})`);
  }
  return run(...args);
}

async function capture(x: number, y: number, width: number, height: number): Promise<GLib.Bytes> {
  const { stage } = global;
  const onStage = x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= stage.width && y + height <= stage.height;
  // The shell takes a picture's size from the monitors under it, and does not check that there are any.
  const onMonitor = Main.layoutManager.monitors.some(
    (each) => x < each.x + each.width && each.x < x + width && y < each.y + each.height && each.y < y + height,
  );
  if (!onStage || !onMonitor || ![x, y, width, height].every(Number.isInteger))
    throw new Error("The region is not on the screen");
  const stream = Gio.MemoryOutputStream.new_resizable();
  const screenshot = new Shell.Screenshot();
  await awaited(
    (ready) => screenshot.screenshot_area(x, y, width, height, stream, ready),
    (result) => screenshot.screenshot_area_finish(result),
  );
  stream.close(null);
  return stream.steal_as_bytes();
}

async function captureWindow(id: number): Promise<GLib.Bytes> {
  const actor = windows.actorOf(id);
  // Some versions misplace a part that is asked for, so all of it is painted, with its shadow.
  const texture = actor.paint_to_content(null)?.get_texture();
  const frame = actor.meta_window?.get_frame_rect();
  if (!texture || !frame) throw new Error("The window has not been drawn");
  const scale = texture.get_width() / Math.ceil(actor.width);
  const pixels = (units: number): number => Math.max(0, Math.round(units * scale));
  const [x, y] = [pixels(frame.x - actor.x), pixels(frame.y - actor.y)];
  const [width, height] = [pixels(frame.width), pixels(frame.height)];
  // The shell does not check that the part lies in the texture.
  if (width === 0 || height === 0 || x + width > texture.get_width() || y + height > texture.get_height())
    throw new Error("The window is changing its size");
  const stream = Gio.MemoryOutputStream.new_resizable();
  await Shell.Screenshot.composite_to_stream(texture, x, y, width, height, 1, null, 0, 0, 1, stream);
  stream.close(null);
  return stream.steal_as_bytes();
}

function focus(id: number): boolean {
  const window = global.display.list_all_windows().find((each) => each.get_id() === id);
  if (!window) return false;
  window.activate(global.display.get_current_time_roundtrip());
  Main.overview.hide();
  return true;
}
