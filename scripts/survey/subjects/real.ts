import { isDeepStrictEqual } from "node:util";
import type { Bounds, ElementInfo, ImagePoint } from "../../../src/contract/results/common.js";
import type { App } from "../../lab/index.js";
import { waitFor } from "../../lab/wait.js";
import { isVisibleControl, unchecked } from "../boxes/measured.js";
import { compareWithMarkers, markerCss } from "../boxes/painted.js";
import { type Patch, patchesIn } from "../boxes/patches.js";
import { digest } from "../observer/digest.js";
import type { Seen } from "../observer/observer.js";
import type { Control } from "../points.js";
import { describe } from "../records.js";
import { type Both, onBoth, screen, type Side } from "../side.js";
import type { RealApp } from "./apps.js";
import { environmentOf, freshHome, gtkSettings, home, stillCss } from "./home.js";
import { bundlePage } from "./pages.js";
import { documents, type Files } from "./settings.js";
import { type Measured, pageBox, pressableAt, type Reading, type Run, type Subject, windowLines } from "./subject.js";

/** A window's frame alone is fewer nodes than this. */
const minNodes = 12;
/** Qt 5 often starts without a tree, and then never gets one. Such an app is started again. */
const qt5Starts = { tries: 8, treeMs: 3000 };
const floating = { x: 90, y: 50, width: 1100, height: 720 };

export function real(name: string, app: RealApp): Subject {
  const { weight = 2, toolkit, inFull = false } = app;
  // These outlive a desktop.
  const made: Files = {};
  return { name, weight, toolkit, inFull, showsHover: true, open: (sides) => new RealRun(sides, app, made) };
}

/** An app that we did not write, started with a fresh home for each round. */
class RealRun implements Run {
  limits: Bounds | null = null;
  private readonly running = new Map<Side, App>();
  private painted: { patches: Patch[]; geometry: unknown } | null = null;
  private readonly counted = new Set<string>();

  constructor(
    private readonly sides: Both<Side>,
    private readonly app: RealApp,
    private readonly made: Files,
  ) {}

  get recipe(): unknown {
    return { command: this.app.command, place: this.app.place };
  }

  async begin(): Promise<void> {
    const { toolkit, paintable, page, pageOnly, title } = this.app;
    if (page) this.made["page.html"] ??= await bundlePage(page);
    if (paintable) this.painted ??= await this.paint(toolkit === "gtk4" ? 4 : 3);
    await this.stop();
    await onBoth(this.sides, (side) => this.launch(side));
    if (pageOnly) this.limits = await pageBox(this.sides.raw, title);
  }

  async read(side: Side, ifTold: boolean): Promise<Reading> {
    const nodes = await side.observer.read(ifTold);
    const windows = await side.windows();
    const over = !windows.some(({ visible }) => visible);
    const shown = digest(nodes, ["gtk4", "webkit"].includes(this.app.toolkit));
    return {
      outcome: over ? [] : [...windowLines(windows), ...shown],
      shown,
      nodes,
      windows,
      loads: side.observer.loads,
      over,
    };
  }

  landedOn(point: ImagePoint, controls: Control[]): string | null {
    const control = pressableAt(point, controls);
    return control && describe(control);
  }

  /** A control counts once, wherever it moves. Only the first state has a painted twin. */
  async measure(elements: ElementInfo[], { nodes }: Reading): Promise<Measured[]> {
    const { painted, counted } = this;
    const keyOf = (element: ElementInfo): string =>
      [describe(element), element.placement, element.bounds?.width, element.bounds?.height].join();
    const controls = elements.filter((element) => isVisibleControl(element) && !counted.has(keyOf(element)));
    for (const element of controls) counted.add(keyOf(element));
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

  private async launch(side: Side, moreFiles: Files = {}): Promise<void> {
    const { tries, treeMs } = this.app.toolkit === "qt5" ? qt5Starts : { tries: 1, treeMs: side.lab.patienceMs };
    for (let left = tries - 1; ; left--) {
      try {
        return await this.start(side, moreFiles, treeMs);
      } catch (error) {
        if (left === 0) throw error;
        await this.running.get(side)?.stop();
        await side.clear();
      }
    }
  }

  private async start(side: Side, moreFiles: Files, treeMs: number): Promise<void> {
    const { lab, observer } = side;
    await freshHome(lab, {
      ...documents,
      ...gtkSettings(!this.app.restless),
      ...this.app.files,
      ...this.made,
      ...moreFiles,
    });
    // The last round may have left the two pointers apart, and an app may show what lies under one.
    await side.hover({ x: 0, y: screen.height - 1 });
    const [command = "", ...args] = this.app.command.replaceAll("~", home).split(/\s+/);
    const env = { ...(await environmentOf(lab, this.app.toolkit)), ...this.app.env };
    const app = await lab.start(command, args, { env });
    this.running.set(side, app);

    const hopeless = (): string | undefined => (app.exitCode === undefined ? undefined : `${command} ended`);
    const patience = { timeoutMs: 2 * lab.patienceMs, intervalMs: 150, log: () => app.stderr, hopeless };
    const shown = async (): Promise<string | undefined> =>
      (await side.windows()).find(({ title }) => title.includes(this.app.title))?.title;
    await lab.arrange(await waitFor(`the window of ${command}`, shown, patience), this.app.place ?? floating);
    const hasTree = async (): Promise<boolean> => (await observer.read()).length >= minNodes;
    await waitFor(`the tree of ${command}`, hasTree, { ...patience, timeoutMs: treeMs });
    for (const path of this.app.keeps ?? []) this.made[path] ??= String(await lab.readFile(`${home}/${path}`));
  }
}

const geometryOf = (nodes: Seen[]): unknown => nodes.flatMap(({ role, extents }) => (extents ? role + extents : []));
