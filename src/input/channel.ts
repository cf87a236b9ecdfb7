import { TruepointError } from "../contract/errors.js";
import type { Button, Modifier } from "../contract/input.js";
import type { Point, Rect } from "../geometry/spaces.js";
import type { Device, Direction, KeyChange } from "./device.js";
import type { Layout, Stroke } from "./layout.js";

export interface Down {
  readonly buttons: readonly Button[];
  readonly keys: readonly number[];
}

/** A way to deliver raw input: a device, and what it has down. */
export class InputChannel {
  readonly #buttons = new Set<Button>();
  /** How many hold each key: a click with Shift does not release a Shift that an earlier act left down. */
  readonly #keys = new Map<number, number>();
  readonly #modifiers = new Map<Modifier, number[]>();

  /** `onChange` hears what is down: before a press is sent, and after a release has been. */
  constructor(
    private readonly device: Device,
    private readonly onChange: (down: Down) => void = () => {},
    private readonly beforeMove?: (point: Point<"layout">) => Promise<void>,
  ) {}

  get name(): Device["name"] {
    return this.device.name;
  }

  get closed(): boolean {
    return this.device.closed ?? false;
  }

  get holdsButtons(): boolean {
    return this.#buttons.size > 0;
  }

  get holdsKeys(): boolean {
    return this.#keys.size > 0;
  }

  layout(): Promise<Layout> {
    return this.device.layout();
  }

  async move(point: Point<"layout">, extent: Rect<"layout">): Promise<void> {
    await this.beforeMove?.(point);
    return this.device.move(point, extent);
  }

  primeWheel(): Promise<void> {
    return this.device.primeWheel?.() ?? Promise.resolve();
  }

  wheel(direction: Direction): Promise<void> {
    return this.device.wheel(direction);
  }

  requireUp(button: Button): void {
    if (!this.#buttons.has(button)) return;
    throw new TruepointError("invalid_arguments", `The ${button} button is still down.`, {
      fix: "Release it with `up` first.",
    });
  }

  async button(button: Button, down: boolean): Promise<void> {
    if (down === this.#buttons.has(button)) return;
    this.#buttons[down ? "add" : "delete"](button);
    if (down) this.onChange(this.#down);
    await this.device.button(button, down);
    this.onChange(this.#down);
  }

  /** The key that went down is the one to come up, even if the layout has changed since. */
  async modifier(modifier: Modifier, down: boolean): Promise<void> {
    const pressed = this.#modifiers.get(modifier) ?? [];
    this.#modifiers.set(modifier, pressed);
    const code = down ? (await this.layout()).modifierKey(modifier) : pressed.pop();
    if (code === undefined) return;
    if (down) pressed.push(code);
    await this.keys([[code, down]]);
  }

  async keys(changes: readonly KeyChange[]): Promise<void> {
    const real = changes.filter(([code, down]) => {
      const holders = this.#keys.get(code) ?? 0;
      if (down || holders > 1) this.#keys.set(code, holders + (down ? 1 : -1));
      else this.#keys.delete(code);
      return holders === (down ? 0 : 1);
    });
    if (real.length === 0) return;
    if (real.some(([, down]) => down)) this.onChange(this.#down);
    await this.device.keys(real);
    this.onChange(this.#down);
  }

  /** Presses keys in order, and releases them the other way round. */
  tap(codes: readonly number[]): Promise<void> {
    return this.keys([...pressing(codes), ...releasing(codes)]);
  }

  type(strokes: readonly Stroke[]): Promise<void> {
    const chords = strokes.map(({ shifts, code }) => [...shifts, code]);
    return this.keys(chords.flatMap((codes) => [...pressing(codes), ...releasing(codes)]));
  }

  /** Releases these, whoever pressed them. One that fails keeps no other down. */
  async release({ buttons, keys }: Down): Promise<void> {
    for (const button of buttons) await this.device.button(button, false).catch(() => undefined);
    if (keys.length > 0) await this.device.keys(releasing(keys)).catch(() => undefined);
  }

  async close(): Promise<void> {
    if (this.closed) return;
    await this.release(this.#down);
    this.#buttons.clear();
    this.#keys.clear();
    this.onChange(this.#down);
    this.device.close();
  }

  get #down(): Down {
    return { buttons: [...this.#buttons], keys: [...this.#keys.keys()] };
  }
}

export const pressing = (codes: readonly number[]): KeyChange[] => codes.map((code) => [code, true]);
export const releasing = (codes: readonly number[]): KeyChange[] => codes.toReversed().map((code) => [code, false]);
