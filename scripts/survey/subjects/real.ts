import { isDeepStrictEqual } from "node:util";
import type { ElementInfo, ImagePoint } from "../../../src/contract/results/common.js";
import type { App, Arrangement, Environment } from "../../lab/index.js";
import { waitFor } from "../../lab/wait.js";
import { isVisibleControl, unchecked } from "../boxes/measured.js";
import { compareWithMarkers, markerCss } from "../boxes/painted.js";
import { type Patch, patchesIn } from "../boxes/patches.js";
import { digest } from "../observer/digest.js";
import type { Seen } from "../observer/observer.js";
import type { Control } from "../points.js";
import { describe } from "../records.js";
import { type Both, onBoth, screen, type Side } from "../side.js";
import { freshHome, homeEnvironment, stillCss } from "./home.js";
import { type Measured, pressableAt, type Reading, type Run, type Subject, windowLines } from "./subject.js";

export interface RealApp {
  name: string;
  weight: number;
  command: (wayland: boolean) => [string, ...string[]];
  /** What its main window's title holds once it is ready. */
  title: string;
  place: Arrangement;
  gtk?: 3 | 4;
  qt?: true;
  /** It draws its controls itself, so a style sheet cannot mark them. */
  selfDrawn?: boolean;
  files?: Record<string, string>;
  env?: Environment;
}

/** A window's frame alone is fewer nodes than this. */
const minNodes = 15;

export function real(app: RealApp): Subject {
  const { name, weight, gtk, qt } = app;
  const toolkit = gtk ? (`gtk${gtk}` as const) : qt ? "qt" : null;
  return { name, weight, toolkit, showsHover: true, open: (sides) => new RealRun(sides, app) };
}

/** An app that we did not write, started with a fresh home for each round. */
class RealRun implements Run {
  readonly limits = null;
  private readonly running = new Map<Side, App>();
  private painted: { patches: Patch[]; geometry: unknown } | null = null;
  private measured = false;

  constructor(
    private readonly sides: Both<Side>,
    private readonly app: RealApp,
  ) {}

  get recipe(): unknown {
    return { command: this.app.command(true), place: this.app.place };
  }

  async begin(): Promise<void> {
    const { gtk, selfDrawn } = this.app;
    if (gtk && !selfDrawn) this.painted ??= await this.paint(gtk);
    await this.stop();
    await onBoth(this.sides, (side) => this.launch(side));
  }

  async read(side: Side): Promise<Reading> {
    const nodes = await side.observer.read();
    const windows = await side.windows();
    const over = !windows.some(({ visible }) => visible);
    return {
      outcome: over ? [] : [...windowLines(windows), ...digest(nodes, this.app.gtk === 4)],
      nodes,
      windows,
      over,
    };
  }

  landedOn(point: ImagePoint, controls: Control[]): string | null {
    const control = pressableAt(point, controls);
    return control && describe(control);
  }

  /** Only the first state has a painted twin. */
  async measure(elements: ElementInfo[], { nodes }: Reading): Promise<Measured[]> {
    if (this.measured) return [];
    this.measured = true;
    const { painted } = this;
    const controls = elements.filter(isVisibleControl);
    if (!painted || !isDeepStrictEqual(painted.geometry, geometryOf(nodes))) return controls.map(unchecked);
    return controls.map((element) => compareWithMarkers(element, painted.patches));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running.values()].map((app) => app.stop()));
    this.running.clear();
    await onBoth(this.sides, (side) => side.clear());
  }

  /** The product is asked nothing about this instance's controls, so it never sees the paint. */
  private async paint(version: 3 | 4): Promise<{ patches: Patch[]; geometry: unknown }> {
    const { raw } = this.sides;
    await this.stop();
    await this.launch(raw, { [`.config/gtk-${version}.0/gtk.css`]: stillCss + markerCss(version) });
    let geometry: unknown;
    const still = async (): Promise<boolean> => {
      const earlier = geometry;
      geometry = geometryOf(await raw.observer.read());
      return isDeepStrictEqual(earlier, geometry);
    };
    await waitFor("the painted app to stand still", still, { timeoutMs: raw.lab.patienceMs });
    return { geometry, patches: await patchesIn(await raw.lab.look(), screen.width) };
  }

  private async launch(side: Side, moreFiles: Record<string, string> = {}): Promise<void> {
    const { lab, observer } = side;
    const wayland = !lab.name.startsWith("x11");
    await freshHome(lab, { ...this.app.files, ...moreFiles });
    // The last round may have left the two pointers apart, and an app may show what lies under one.
    await side.product.move(`0,${screen.height - 1}`);
    const [command, ...args] = this.app.command(wayland);
    const env = { ...homeEnvironment, QT_QPA_PLATFORM: wayland ? "wayland" : "xcb", ...this.app.env };
    const app = await lab.start(command, args, { env });
    this.running.set(side, app);

    const hopeless = (): string | undefined => (app.exitCode === undefined ? undefined : `${command} ended`);
    const patience = { timeoutMs: 2 * lab.patienceMs, intervalMs: 150, log: () => app.stderr, hopeless };
    const shown = async (): Promise<string | undefined> =>
      (await side.windows()).find(({ title }) => title.includes(this.app.title))?.title;
    await lab.arrange(await waitFor(`the window of ${command}`, shown, patience), this.app.place);
    await waitFor(`the tree of ${command}`, async () => (await observer.read()).length >= minNodes, patience);
  }
}

const geometryOf = (nodes: Seen[]): unknown => nodes.flatMap(({ role, extents }) => (extents ? role + extents : []));
