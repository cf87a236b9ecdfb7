import { readFile } from "node:fs/promises";
import type { App, Environment, Lab } from "../../../scripts/lab/index.js";
import type { Scene, Surface } from "../../../src/desktops/desktop.js";
import type { DesktopAddress } from "../../../src/desktops/discovery/address.js";
import type { Point } from "../../../src/geometry/spaces.js";
import type { Click } from "../../../src/input/gestures.js";

/** The backend of a lab desktop, by way of `driver.js`. */
export class Backend {
  static async start(lab: Lab, env: Environment = {}, wrapper: string[] = []) {
    // The virtual machine cannot see this folder.
    await lab.writeFile("/tmp/driver.mjs", await readFile(new URL("driver.js", import.meta.url)));
    const [command = "", ...args] = [...wrapper, "node", "/tmp/driver.mjs"];
    return new Backend(await lab.start(command, args, { env }));
  }

  constructor(readonly app: App) {}

  address = () => this.call<DesktopAddress>("address");
  version = () => this.call<string>("version");
  scene = () => this.call<Scene>("scene");
  locked = () => this.call<boolean>("locked");
  focus = (window: Surface, point: Point<"layout">) => this.call<void>("focus", window, point);
  hold = (button: Click["button"]) => this.call<void>("hold", button);
  /** Resolves with the channel's name. */
  click = (point: Point<"layout">, options: Partial<Click> = {}) => this.call<string>("click", point, options);
  colourAt = (point: Point<"layout">) => this.call<string>("colourAt", point);

  async window(title: string) {
    const window = (await this.scene()).surfaces.find((each) => each.kind === "window" && each.title === title);
    if (!window) throw new Error(`There is no window titled "${title}".`);
    return window;
  }

  private async call<T>(method: string, ...args: unknown[]): Promise<T> {
    const from = this.app.lines.length;
    await this.app.write(`${JSON.stringify({ method, args })}\n`);
    const { result, error } = JSON.parse(await this.app.waitForLine(() => true, { from, what: method }));
    if (error) throw Object.assign(new Error(), error);
    return result;
  }
}
