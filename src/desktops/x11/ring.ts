import { pollUntil } from "../../base/time.js";
import type { Point } from "../../geometry/spaces.js";
import { cornerOf, ringLook, ringPixels } from "../cursor/ring.js";
import type { Ring, Scene } from "../desktop.js";
import { captureRoot } from "./capture.js";
import type { XConnection } from "./connection.js";

const SET = 0;
const BOUNDING = 0;
const INPUT = 2;
const ABOVE = 0;
const repaintMs = 1000;
const { size, colour } = ringLook;

/** A shaped window with an empty input shape. It hides by an empty outline, since compositors fade out one that is unmapped. */
export class ShapedRing implements Ring {
  #id: number | undefined;
  #exists = false;
  #shown: { corner: Point<"layout">; scene: Scene } | null = null;

  constructor(private readonly x: XConnection) {}

  async show(point: Point<"layout">, scene: Scene): Promise<void> {
    const { x } = this;
    const id = (this.#id ??= x.newId());
    if (!this.#exists) {
      const values = { backgroundPixel: colour, overrideRedirect: 1 };
      await x.tell("core", "CreateWindow", id, x.root, 0, 0, size, size, 0, 0, 0, 0, values);
      this.#exists = true;
      for (const kind of [BOUNDING, INPUT]) await x.tell("shape", "Rectangles", SET, kind, id, 0, 0, []);
      await x.tell("core", "MapWindow", id);
    }
    const corner = cornerOf(point);
    await x.tell("core", "ConfigureWindow", id, { ...corner, stackMode: ABOVE });
    await x.tell(
      "shape",
      "Rectangles",
      SET,
      BOUNDING,
      id,
      0,
      0,
      ringPixels().map((pixel) => [...pixel, 1, 1]),
    );
    this.#shown = { corner, scene };
  }

  /** Its pixels stay until the app below, or the compositor, has painted over them. */
  async hide(): Promise<void> {
    if (!this.#shown || this.#id === undefined) return;
    const { corner, scene } = this.#shown;
    this.#shown = null;
    await this.x.tell("shape", "Rectangles", SET, BOUNDING, this.#id, 0, 0, []);
    const region = { ...corner, width: size, height: size };
    await pollUntil(async () => {
      const { data } = await captureRoot(this.x, region, scene.monitors);
      return !ringPixels().some(([x, y]) => data.readUIntBE((y * size + x) * 3, 3) === colour);
    }, repaintMs);
  }

  async close(): Promise<void> {
    await this.hide();
    if (this.#exists && this.#id !== undefined) await this.x.tell("core", "DestroyWindow", this.#id);
    this.#exists = false;
  }
}
