import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished } from "vitest";
import {
  type Arrangement,
  defaultMonitor,
  type DesktopName,
  inMachine,
  type Lab,
  type LabOptions,
  machineMonitor,
  type Monitor,
  startLab,
} from "../../../scripts/lab/index.js";
import { waitFor } from "../../../scripts/lab/wait.js";
import type { Connection } from "../../../src/index.js";
import { launchWitness, type Witness, type WitnessOptions } from "../../witness/launch.js";
import type { Toolkit, Widget, WindowSpec } from "../../witness/spec.js";
import { type Box, edgeError, Picture, pointIn } from "./picture.js";
import { page, sentinelColour, title } from "./widgets.js";

export const floating = { x: 50, y: 44, width: 700, height: 540 };

const firstMonitor = (lab: Lab) => (inMachine(lab.name) ? machineMonitor : defaultMonitor);

/** A desktop, a connection to it and one witness, which scenarios share so as not to start a browser for each. */
export class Bench {
  witness!: Witness;
  private running: { toolkit: Toolkit; options: WitnessOptions } | null = null;
  private arrangement: Arrangement | null = null;
  private monitors: Monitor[];
  private narrowed = false;
  private sentinels = 0;
  /** Where the latest picture showed it. */
  private sentinel: Box | null = null;

  constructor(
    readonly lab: Lab,
    public desktop: Connection,
  ) {
    this.monitors = [firstMonitor(lab)];
  }

  /** Gives a scenario its witness. */
  async use(toolkit: Toolkit, options: WitnessOptions = {}) {
    // Once it has been maximised on GNOME, the Qt witness keeps its least width whatever size it is given.
    const stuck = this.lab.name === "gnome" && toolkit === "qt" && this.arrangement === "tiled";
    if (!stuck && isDeepStrictEqual(this.running, { toolkit, options })) return;
    await this.dismiss();
    this.witness = await launchWitness(this.lab, toolkit, page([]), options);
    this.running = { toolkit, options };
  }

  /** Gives the witness a real click. A Qt app's first click on Wayland goes raw, and later ones need not. */
  async breakIn() {
    await this.show([]);
    await this.log();
  }

  async dismiss() {
    if (this.running) await this.witness.stop();
    this.running = this.arrangement = null;
  }

  async show(widgets: Widget[], place: Arrangement = floating, window: Partial<WindowSpec> = {}) {
    await this.witness.load(page(widgets, window));
    this.sentinels = 0;
    this.sentinel = null;
    if (!isDeepStrictEqual(this.arrangement, place) || Object.keys(window).length > 0)
      await this.lab.arrange(title, place);
    this.arrangement = Object.keys(window).length > 0 ? null : place;
  }

  async setMonitors(monitors: Monitor[]) {
    if (isDeepStrictEqual(this.monitors, monitors)) return;
    await this.lab.setMonitors(monitors);
    this.monitors = monitors;
    this.arrangement = null;
    await this.picture();
  }

  /** Gives a scenario its monitor, and the default view of it. */
  async setScale(scale: number) {
    // A window that is left beyond the monitors is never painted again.
    if (this.monitors.length > 1 || this.monitors[0].width !== firstMonitor(this.lab).width) await this.dismiss();
    // On GTK 4.24, a page of WebKit's can stay blank after its monitor's scale has changed.
    if (this.running?.toolkit === "webkit-gtk4" && this.monitors[0].scale !== scale) await this.dismiss();
    if (this.narrowed) await this.picture();
    await this.setMonitors([{ ...firstMonitor(this.lab), scale }]);
  }

  async picture(view = {}) {
    const { path } = await this.desktop.screenshot("/tmp/bench.png", view);
    const picture = await Picture.of(await this.lab.readFile(path));
    this.narrowed = Object.keys(view).length > 0;
    this.sentinel = picture.boxOf(sentinelColour);
    return picture;
  }

  until<T>(what: string, probe: () => Promise<T | null | undefined | false>) {
    return waitFor(what, probe, { timeoutMs: Number(process.env.TRUEPOINT_LAB_PATIENCE_MS ?? this.lab.patienceMs) });
  }

  /** Where the screenshot shows each colour, once two pictures in a row agree. Later points are in its view. */
  async see(colours: string[], view = {}) {
    let last: unknown;
    return this.until(`${colours.join(", ")} to stand still on screen`, async () => {
      const picture = await this.picture(view);
      const boxes = colours.flatMap((colour) => picture.boxOf(colour) ?? []);
      const still = boxes.length === colours.length && isDeepStrictEqual(boxes, last);
      last = boxes;
      return still && boxes;
    });
  }

  /** The one element that a target names, once the app has told the bus of it. */
  async element(target: string, scope = {}) {
    return this.until(`${target} to be found`, async () => {
      const { elements } = await this.desktop.find(target, scope);
      return elements.length === 1 && elements[0].bounds !== null && elements[0];
    });
  }

  /** Expects a target's box to be called exact, and to be where its colour is. Returns where that is. */
  async expectBox(target: string, colour: string, view = {}) {
    // The app and the screen may each be a frame behind, so the two are compared until they agree.
    return this.until(`${target} to be placed on ${colour}`, async () => {
      const drawn = (await this.picture(view)).boxOf(colour);
      const { elements } = await this.desktop.find(target);
      const seen = `drawn at ${JSON.stringify(drawn)}, found ${JSON.stringify(elements)}`;
      expect(elements, seen).toMatchObject([{ placement: "exact" }]);
      expect(edgeError(elements[0].bounds!, drawn!), seen).toBeLessThanOrEqual(2);
      return drawn;
    });
  }

  /** The witness's events since the last call. A raw click on the sentinel shows that no more are on their way. */
  async log() {
    const box = this.sentinel ?? (await this.see([sentinelColour]))[0];
    const sent = await this.desktop.click(pointIn(box, 15 + 15 * (this.sentinels % 6)), { route: "raw" });
    const isSentinel = ({ id }: { id: string }) => id === "Sentinel";
    const count = ++this.sentinels;
    const { events } = this.witness;
    await this.until("the sentinel's click", async () => {
      expect(events.filter(isSentinel), JSON.stringify({ sent, events })).toHaveLength(count);
      return true;
    });
    const marks = events.flatMap((event, index) => (isSentinel(event) ? index : []));
    return events.slice((marks.at(-2) ?? -1) + 1, marks.at(-1));
  }

  cli(args: string[], env = {}) {
    return this.lab.run("truepoint", args, { env });
  }
}

/** A desktop for one test. */
export async function open(name: DesktopName, options?: LabOptions) {
  const lab = await startLab(name, options);
  onTestFinished(() => lab.stop());
  return new Bench(lab, await lab.connect());
}
