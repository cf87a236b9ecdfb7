import { createHash } from "node:crypto";
import type { Accessibility } from "../../accessibility/accessibility.js";
import type { Application } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { TruepointError } from "../../contract/errors.js";
import type { Desktop, Scene, Surface } from "../../desktops/desktop.js";
import { inARow, unplacedWindow } from "../../desktops/windows/unplaced.js";
import { toolkitOfApp } from "./choose-toolkit.js";
import { ListedWindows } from "./listed-windows.js";

/** Stands for the monitors where none is known. */
const madeUpMonitor = { name: "", bounds: { x: 0, y: 0, width: 1, height: 1 }, scale: 1, transform: 0 };

/** Where the compositor cannot be asked, the windows come from accessibility. Where it only lists them, their frames do. */
export function withBareFallback(desktop: Desktop, windows: BareWindows): Desktop {
  const listed = new ListedWindows();
  async function withFrames(scene: Scene): Promise<Scene> {
    if (!scene.placeless) return scene;
    // Pictures and input do not need accessibility.
    const frames = await windows.list().catch((error: unknown) => {
      if (error instanceof TruepointError) return [];
      throw error;
    });
    return { ...scene, surfaces: listed.withFrames(scene.surfaces, frames) };
  }
  function fromAccessibility(error: unknown): Promise<Scene> {
    if (!(error instanceof TruepointError) || error.kind !== "unsupported") throw error;
    const fix = `${error.fix} Controls can still be read and worked by name.`;
    const placeless = new TruepointError(error.kind, error.message, { fix });
    return windows.list().then(
      (all) => ({ monitors: [madeUpMonitor], surfaces: inARow(all), pointer: null, grab: null, placeless }),
      () => Promise.reject(error),
    );
  }
  return {
    ...desktop,
    scene: () => desktop.scene().then(withFrames, fromAccessibility),
    // An action needs no focus.
    focus: (window, point, scene) =>
      scene.placeless && !scene.hasScreen ? Promise.resolve() : desktop.focus(window, point, scene),
  };
}

/** The windows that accessibility knows of. */
export class BareWindows {
  /** A frozen app's windows have not closed. */
  readonly #lastSeen = new WeakMap<Application, Surface[]>();

  constructor(private readonly accessibility: Accessibility) {}

  /** The oldest first. */
  async list(): Promise<Surface[]> {
    return (await Promise.all((await this.accessibility.applications()).map((app) => this.#windowsOf(app)))).flat();
  }

  async #windowsOf(app: Application): Promise<Surface[]> {
    try {
      const all = (await Promise.all((await app.root().children()).map((node) => windowOf(app, node)))).flat();
      // A browser's popups are frames too, without a name.
      const { hostsPages } = await toolkitOfApp(app);
      const titled = all.filter(({ title }) => title !== "" || !hostsPages);
      this.#lastSeen.set(app, titled.length > 0 ? titled : all);
    } catch (error) {
      if (!(error instanceof TruepointError)) throw error;
      if (!isTimeout(error)) return [];
    }
    return this.#lastSeen.get(app) ?? [];
  }
}

async function windowOf(app: Application, node: Node): Promise<Surface[]> {
  const [role, title, states, extents, { name }, pid] = await Promise.all([
    node.role(),
    node.name(),
    node.states(),
    node.extents("window"),
    app.identity(),
    app.peer.pid(),
  ]);
  const isWindow = role === atspiRole.frame || ["dialog", "alert"].includes(publicRole(role));
  if (!isWindow || !states.has("showing")) return [];
  const id = `w${createHash("sha256").update(node.id).digest("hex").slice(0, 8)}`;
  return [
    { ...unplacedWindow(id, name, extents ?? undefined), title, pid, focused: states.has("active"), frame: node.id },
  ];
}
