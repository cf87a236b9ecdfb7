import { asTruepointError } from "../../contract/errors.js";
import type { Desktop, Scene } from "../../desktops/desktop.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";
import { desktopEnvironment } from "../../desktops/discovery/environment.js";
import { setupOf } from "../../desktops/registry.js";
import { attempt, type Check, fail, ok, warn } from "../../installer/check.js";

export interface DesktopReport {
  readonly checks: Check[];
  /** Null when the desktop is locked or cannot be read. */
  readonly scene: Scene | null;
}

export async function checkDesktop(desktop: Desktop, address: DesktopAddress): Promise<DesktopReport> {
  const { limitation, checkScene } = await setupOf(address.kind);
  let scene = null as Scene | null;
  const readScene = async (): Promise<void> => void (scene = await desktop.scene());
  const first = await attempt("desktop", async () => {
    const name = `${desktop.kind} ${(await desktop.version()) ?? "of an unknown version"}`;
    if (await desktop.locked()) {
      return warn("desktop", `${name} is locked, so its windows and capture were not checked.`, "Unlock it.");
    }
    if (limitation) {
      await readScene().catch(unlessUnsupported);
      const { message, fix } = scene?.placeless ?? limitation;
      return warn("desktop", message, fix);
    }
    if (!checkScene) await readScene();
    return ok("desktop", `${name}.`);
  });
  const checks = [first];
  if (checkScene && first.status === "ok") checks.push(await checkScene(readScene, () => desktopEnvironment(address)));
  const seen = scene;
  if (seen) checks.push(await attempt("capture", () => checkCapture(desktop, seen)));
  return { checks, scene: seen };
}

function unlessUnsupported(error: unknown): void {
  if (asTruepointError(error).kind !== "unsupported") throw error;
}

/** The picture is one pixel of each monitor, and is thrown away. */
async function checkCapture(desktop: Desktop, scene: Scene): Promise<Check> {
  if (scene.monitors.length === 0) return fail("capture", "No monitor is on.", "Turn a monitor on.");
  for (const { bounds } of scene.monitors) {
    await desktop.capture({ x: Math.ceil(bounds.x), y: Math.ceil(bounds.y), width: 1, height: 1 }, scene);
  }
  const monitors = scene.monitors.map(({ bounds, scale }) => `${bounds.width}x${bounds.height} at scale ${scale}`);
  return ok("capture", `Screenshots work: ${monitors.join(", ")}.`);
}
