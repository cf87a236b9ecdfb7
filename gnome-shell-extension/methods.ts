import Gio from "gi://Gio";
import type GLib from "gi://GLib";
import Shell from "gi://Shell";
import * as Main from "resource:///org/gnome/shell/ui/main.js";
import { type Method, type Methods, protocolVersion, type Request } from "../src/desktops/gnome/protocol.js";
import { awaited } from "./awaited.js";
import { deviceNames, type VirtualDevices } from "./input.js";
import { pointer, scene } from "./scene.js";

type Handlers = {
  [Name in Method]: (...args: Methods[Name]["takes"]) => Methods[Name]["gives"] | void | Promise<GLib.Bytes>;
};

export function answer(line: string, devices: VirtualDevices): unknown {
  const handlers: Handlers = {
    scene,
    pointer,
    devices: deviceNames,
    capture,
    focus,
    plug: () => devices.plug(),
    move: (x, y) => devices.move(x, y),
    button: (button, down) => devices.button(button, down !== 0),
    key: (code, down) => devices.key(code, down !== 0),
  };
  const { protocol, method, args } = JSON.parse(line) as Request;
  if (protocol !== protocolVersion) throw new Error(`This extension speaks protocol ${protocolVersion}`);
  if (!Object.hasOwn(handlers, method)) throw new Error("There is no such method");
  const handler = handlers[method] as (...args: number[]) => unknown;
  if (!Array.isArray(args) || args.length !== handler.length || !args.every(Number.isFinite)) {
    throw new Error(`${method} takes ${handler.length} numbers`);
  }
  return handler(...args);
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

function focus(id: number): boolean {
  const window = global.display.list_all_windows().find((each) => each.get_id() === id);
  window?.activate(global.display.get_current_time_roundtrip());
  return window !== undefined;
}
