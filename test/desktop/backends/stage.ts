import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { startLab, type DesktopName, type Lab, type LabOptions } from "../../../scripts/lab/index.js";
import type { Surface } from "../../../src/desktops/desktop.js";
import { contains } from "../../../src/geometry/rect.js";
import type { Point } from "../../../src/geometry/spaces.js";
import { launchWitness, type Witness, type WitnessOptions } from "../../witness/launch.js";
import type { Widget } from "../../witness/spec.js";
import { Backend } from "./backend.js";

/** Each test in the virtual machine takes a minute or more, so most run there only on request. */
export const slow = !!process.env.TRUEPOINT_LAB_SLOW;

export const colours = { red: "#ff0000", blue: "#0000ff" };
type Title = keyof typeof colours;

/** A desktop for the tests of one `describe`. They share a backend, and each loses its windows when it ends. */
export class Stage {
  lab!: Lab;
  backend!: Backend;
  private witnesses: Witness[] = [];

  constructor(name: DesktopName, options?: LabOptions) {
    beforeAll(async () => void (this.lab = await startLab(name, options)));
    beforeEach(async () => {
      if (!this.backend || this.backend.app.exitCode !== undefined) this.backend = await Backend.start(this.lab);
    });
    afterEach(() => Promise.all(this.witnesses.splice(0).map((witness) => witness.stop())));
    afterAll(() => this.lab?.stop());
  }

  /** A window that is one canvas in the colour of its title. */
  async open(title: Title, place?: { x: number; y: number }, options?: WitnessOptions) {
    const size = { width: 400, height: 300 };
    const contextMenu = [{ id: "item", label: "Item" }];
    const root: Widget = { type: "canvas", id: title, label: title, colour: colours[title], contextMenu, ...size };
    const witness = await launchWitness(this.lab, "gtk3", { title, ...size, root }, options);
    this.witnesses.push(witness);
    // A tiling desktop leaves a window that it floats at the size that it had.
    const tiling = this.lab.name === "sway" || this.lab.name === "hyprland";
    await this.lab.arrange(title, place ? { ...place, ...(tiling && { width: 420, height: 340 }) } : "tiled");
    return witness;
  }

  async run(command: string, ...args: string[]) {
    const { exitCode, stdout, stderr } = await this.lab.run(command, args);
    expect(exitCode, stdout + stderr).toBe(0);
    return stdout;
  }

  eventually<T>(read: () => Promise<T>) {
    return expect.poll(read, { timeout: this.lab.patienceMs / 4 });
  }

  /** The title, or else the app, of what the scene has on top there. */
  async topAt(point: Point<"layout">) {
    const top = (await this.backend.scene()).surfaces.find((each) => each.visible && contains(each.bounds, point));
    return top?.title || top?.app;
  }

  /** The scene and the screen agree on it. */
  async expectOnTop(title: Title, point: Point<"layout">) {
    await this.eventually(() => this.topAt(point)).toBe(title);
    await this.eventually(() => this.backend.colourAt(point)).toBe(colours[title]);
  }
}

/** A pixel's centre in a window's canvas, below any title bar of its own. */
export function within({ content }: Surface, x = 40, y = 80) {
  return { x: content.x + x + 0.5, y: content.y + y + 0.5 };
}

export async function presses(witness: Witness) {
  return (await witness.sync()).filter((event) => event.event === "press");
}
