import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../src/contract/errors.js";
import type { Bounds, ElementInfo, ImagePoint, Window } from "../../../src/contract/results/common.js";
import { launchWitness, type Witness } from "../../../test/witness/launch.js";
import type { Toolkit } from "../../../test/witness/spec.js";
import { FlatBoxes } from "../boxes/flat.js";
import { digest } from "../observer/digest.js";
import { Frozen } from "../observer/observer.js";
import type { Control } from "../points.js";
import { Random } from "../random.js";
import { describe } from "../records.js";
import { contains } from "../rectangles.js";
import { type Both, onBoth, type Side } from "../side.js";
import type { AppToolkit } from "./apps.js";
import { generateLayout, type Layout, layoutTitle, windowSize } from "./layout.js";
import { type Measured, pageBox, pressableAt, type Reading, type Run, type Subject, windowLines } from "./subject.js";

const pressable = new Set(["button", "toggle", "checkbox", "radio", "switch", "link", "menubutton", "popover"]);
const syncMs = 20_000;

export function generated(toolkit: Toolkit & AppToolkit, weight: number): Subject {
  const open = (sides: Both<Side>, seed: number): Run => new GeneratedRun(sides, toolkit, seed);
  return { name: toolkit, toolkit, inFull: true, weight, showsHover: false, open };
}

/** A witness in each desktop, which shows a new layout in each round. */
class GeneratedRun implements Run {
  limits: Bounds | null = null;
  private layout!: Layout;
  private boxes!: FlatBoxes;
  private readonly running = new Map<Side, { witness: Witness; bounds?: Bounds | null }>();
  private eventsSeen = 0;

  constructor(
    private readonly sides: Both<Side>,
    private readonly toolkit: Toolkit,
    private readonly seed: number,
  ) {}

  get recipe(): unknown {
    return this.layout.spec;
  }

  async begin(round: number): Promise<void> {
    this.layout = generateLayout(this.toolkit, this.seed, round);
    this.boxes = new FlatBoxes(this.sides.raw, this.toolkit, this.layout.controls);
    this.eventsSeen = 0;
    const reloaded = await onBoth(this.sides, (side) => this.reload(side));
    if (reloaded.auto && reloaded.raw) return;
    await this.stop();
    await onBoth(this.sides, (side) => this.launch(side));
    if (this.toolkit === "chromium" || this.toolkit === "firefox")
      this.limits = await pageBox(this.sides.raw, layoutTitle);
  }

  async read(side: Side, ifTold: boolean): Promise<Reading> {
    // Reading the other side's tree would wake parts of it for the product.
    const nodes = await (side.name === "raw" ? side.observer.read(ifTold) : side.observer.ping());
    const { witness } = this.running.get(side)!;
    await witness.sync(syncMs).catch((error: unknown) => {
      if (witness.app.exitCode === undefined) throw new Frozen(messageOf(error));
    });
    const windows = await side.windows();
    const outcome = [...witness.events.map((event) => JSON.stringify(event)), ...windowLines(windows)];
    const shown = digest(nodes, this.toolkit === "gtk4");
    return { outcome, shown, nodes, windows, loads: side.observer.loads, over: !mainOf(windows)?.visible };
  }

  landedOn(point: ImagePoint, controls: Control[]): string | null {
    const { events } = this.running.get(this.sides.raw)!.witness;
    const hit = events.slice(this.eventsSeen).find(({ event }) => event !== "close");
    this.eventsSeen = events.length;
    const control = this.layout.controls.find(({ id }) => id === hit?.id);
    if (hit) return control && pressable.has(control.type) ? `${control.type} "${control.label}"` : null;
    // A radio button that is on already logs nothing.
    const silent = pressableAt(point, controls);
    return silent?.role === "radio" ? describe(silent) : null;
  }

  measure(elements: ElementInfo[]): Promise<Measured[]> {
    const { limits } = this;
    return this.boxes.measure(elements.filter(({ point }) => !limits || !point || contains(limits, point)));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running.values()].map(({ witness }) => witness.stop()));
    this.running.clear();
    await onBoth(this.sides, (side) => side.clear());
  }

  /** False where a click has closed, minimised or moved the window. */
  private async reload(side: Side): Promise<boolean> {
    const [running, main] = [this.running.get(side), mainOf(await side.windows())];
    if (!running || !main?.visible || !isDeepStrictEqual(main.bounds, running.bounds)) return false;
    await running.witness.load(this.layout.spec);
    return true;
  }

  private async launch(side: Side): Promise<void> {
    const witness = await launchWitness(side.lab, this.toolkit, this.layout.spec);
    this.running.set(side, { witness, bounds: undefined });
    const random = new Random(`${this.seed}/${this.toolkit}/place`);
    await side.lab.arrange(layoutTitle, { x: random.int(30, 300), y: random.int(34, 90), ...windowSize });
    // A scrolled list's offset was set at the window's first size.
    await witness.reset();
    this.running.set(side, { witness, bounds: mainOf(await side.windows())?.bounds });
  }
}

const mainOf = (windows: Window[]): Window | undefined => windows.find(({ title }) => title.startsWith(layoutTitle));
