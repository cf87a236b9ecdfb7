import { createHash } from "node:crypto";
import type { Accessibility } from "../../accessibility/accessibility.js";
import type { Application } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { isTimeout } from "../../accessibility/peer.js";
import { atspiRole, publicRole } from "../../accessibility/roles.js";
import { TruepointError } from "../../contract/errors.js";
import type { Desktop, Scene, Surface } from "../../desktops/desktop.js";
import { panelSurface } from "../../desktops/windows/panel.js";
import { toolkitOfApp } from "./choose-toolkit.js";

/** Made-up windows stand this far apart in a row, so that none covers another. */
const pitch = 20_000;

export const bareId = (frameId: string): string => `w${createHash("sha256").update(frameId).digest("hex").slice(0, 8)}`;

/** Where the compositor cannot be asked, the desktop's scenes come from accessibility. */
export function withBareFallback(desktop: Desktop, windows: BareWindows): Desktop {
  return {
    ...desktop,
    scene: () =>
      desktop.scene().catch((error: unknown) => {
        if (!(error instanceof TruepointError) || error.kind !== "unsupported") throw error;
        const fix = `${error.fix} Controls can still be read and worked by name.`;
        return windows.scene(new TruepointError(error.kind, error.message, { fix })).catch(() => Promise.reject(error));
      }),
    // An action needs no focus.
    focus: (window, point, scene) => (scene.placeless ? Promise.resolve() : desktop.focus(window, point, scene)),
  };
}

export class BareWindows {
  /** A frozen app's windows have not closed. */
  readonly #lastSeen = new WeakMap<Application, Surface[]>();

  constructor(private readonly accessibility: Accessibility) {}

  async scene(placeless: TruepointError): Promise<Scene> {
    const ofApps = await Promise.all((await this.accessibility.applications()).map((app) => this.#windowsOf(app)));
    // The stacking is not known. The active window is likely on top, and then the youngest.
    const surfaces = ofApps
      .flat()
      .reverse()
      .sort((a, b) => Number(b.focused) - Number(a.focused))
      .map((window, index) => {
        const bounds = { ...window.bounds, x: index * pitch };
        return { ...window, bounds, content: bounds };
      });
    const bounds = { x: 0, y: 0, width: (surfaces.length + 1) * pitch, height: pitch };
    return { monitors: [{ name: "", bounds, scale: 1, transform: 0 }], surfaces, pointer: null, grab: null, placeless };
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
  const bounds = { x: 0, y: 0, width: extents?.width ?? 0, height: extents?.height ?? 0 };
  return [
    { ...panelSurface(bareId(node.id), name, bounds), kind: "window", title, pid, focused: states.has("active") },
  ];
}
