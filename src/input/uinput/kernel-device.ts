import { closeSync, writeSync } from "node:fs";
import { getSystemErrorName } from "node:util";
import koffi from "koffi";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { openUinputNode } from "./access.js";
import { axisSteps, encodeFrame, EV_ABS, EV_KEY, EV_REL, type InputEvent } from "./events.js";

const ioctl = koffi.load(null).func("int ioctl(int, unsigned long, ...)");

const UI_DEV_CREATE = 0x5501;
const UI_DEV_SETUP = 0x405c5503;
const UI_ABS_SETUP = 0x401c5504;
const UI_SET_EVBIT = 0x40045564;
const UI_SET_KEYBIT = 0x40045565;
const UI_SET_RELBIT = 0x40045566;
const UI_SET_ABSBIT = 0x40045567;
const BUS_VIRTUAL = 6;

export interface DeviceShape {
  readonly name: string;
  readonly keys: readonly number[];
  readonly axes?: readonly number[];
  readonly wheels?: readonly number[];
}

/** It lives as long as its descriptor: if this process dies, the kernel removes it and its keys come up. */
export class KernelDevice {
  readonly #fd = openUinputNode();

  constructor({ name, keys, axes = [], wheels = [] }: DeviceShape) {
    try {
      this.#control(UI_SET_EVBIT, EV_KEY);
      for (const key of keys) this.#control(UI_SET_KEYBIT, key);
      for (const axis of axes) this.#addAxis(axis);
      if (wheels.length > 0) this.#control(UI_SET_EVBIT, EV_REL);
      for (const wheel of wheels) this.#control(UI_SET_RELBIT, wheel);
      const setup = Buffer.alloc(92);
      setup.writeUInt16LE(BUS_VIRTUAL);
      setup.write(name, 8, 79);
      this.#control(UI_DEV_SETUP, setup);
      this.#control(UI_DEV_CREATE, 0);
    } catch (cause) {
      this.close();
      throw failed(cause);
    }
  }

  emit(...frames: InputEvent[][]): void {
    try {
      writeSync(this.#fd, Buffer.concat(frames.map(encodeFrame)));
    } catch (cause) {
      throw failed(cause);
    }
  }

  close(): void {
    closeSync(this.#fd);
  }

  #addAxis(axis: number): void {
    const setup = Buffer.alloc(28);
    setup.writeUInt16LE(axis);
    setup.writeInt32LE(axisSteps - 1, 12);
    this.#control(UI_SET_EVBIT, EV_ABS);
    this.#control(UI_SET_ABSBIT, axis);
    this.#control(UI_ABS_SETUP, setup);
  }

  #control(request: number, argument: number | Buffer): void {
    if (ioctl(this.#fd, request, typeof argument === "number" ? "long" : "void *", argument) < 0) {
      throw new Error(`ioctl 0x${request.toString(16)} gave ${getSystemErrorName(-koffi.errno())}`);
    }
  }
}

function failed(cause: unknown): TruepointError {
  return new TruepointError("input_unavailable", `The uinput device failed: ${messageOf(cause)}.`, {
    fix: "uinput needs Linux 4.5 or later. Look in `journalctl -k` for the kernel's reason.",
    cause,
  });
}
