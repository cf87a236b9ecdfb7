import Clutter from "gi://Clutter";
import GLib from "gi://GLib";

const buttons = [1, 2, 3, 8, 9];
const lastKey = 247;

export function seat(): Clutter.Seat {
  // GNOME 47 added the first, and 51 removed the second.
  return (global.stage.context?.get_backend() ?? Clutter.get_default_backend()).get_default_seat();
}

export function deviceNames(): string[] {
  return seat()
    .list_devices()
    .map((device) => device.get_device_name() ?? "");
}

/** One connection's pointer and keyboard. */
export class VirtualDevices {
  #devices: Record<"pointer" | "keyboard", Clutter.VirtualInputDevice> | null = null;
  #stirrer: Clutter.VirtualInputDevice | null = null;
  readonly #buttons = new Set<number>();
  readonly #keys = new Set<number>();

  plug(): void {
    this.#devices ??= {
      pointer: seat().create_virtual_device(Clutter.InputDeviceType.POINTER_DEVICE),
      keyboard: seat().create_virtual_device(Clutter.InputDeviceType.KEYBOARD_DEVICE),
    };
  }

  move(x: number, y: number): void {
    this.#device("pointer").notify_absolute_motion(GLib.get_monotonic_time(), x, y);
  }

  button(button: number, down: boolean): void {
    if (!buttons.includes(button)) throw new Error("There is no such button");
    if (down === this.#buttons.has(button)) return;
    this.#device("pointer").notify_button(GLib.get_monotonic_time(), button, Number(down));
    this.#buttons[down ? "add" : "delete"](button);
  }

  wheel(direction: number): void {
    if (![0, 1, 2, 3].includes(direction)) throw new Error("There is no such direction");
    this.#device("pointer").notify_discrete_scroll(GLib.get_monotonic_time(), direction, Clutter.ScrollSource.WHEEL);
  }

  resetIdleTimer(): void {
    this.#still().notify_relative_motion(GLib.get_monotonic_time(), 0, 0);
  }

  primeWheel(): void {
    const { HORIZONTAL, VERTICAL } = Clutter.ScrollFinishFlags;
    const time = GLib.get_monotonic_time();
    this.#still().notify_scroll_continuous(time, 0, 0, Clutter.ScrollSource.FINGER, HORIZONTAL | VERTICAL);
  }

  key(code: number, down: boolean): void {
    if (!Number.isInteger(code) || code < 1 || code > lastKey) throw new Error("There is no such key");
    if (down === this.#keys.has(code)) return;
    this.#device("keyboard").notify_key(GLib.get_monotonic_time(), code, Number(down));
    this.#keys[down ? "add" : "delete"](code);
  }

  unplug(): void {
    for (const button of this.#buttons) this.button(button, false);
    for (const code of this.#keys) this.key(code, false);
    // They are left to the garbage collector: Mutter crashes if one is disposed while an event of its own is queued.
    this.#devices = this.#stirrer = null;
  }

  /** A pointer for events of no length, which needs no `plug`. */
  #still(): Clutter.VirtualInputDevice {
    return (this.#stirrer ??= seat().create_virtual_device(Clutter.InputDeviceType.POINTER_DEVICE));
  }

  #device(name: "pointer" | "keyboard"): Clutter.VirtualInputDevice {
    if (!this.#devices) throw new Error("The devices have not been plugged in");
    return this.#devices[name];
  }
}
