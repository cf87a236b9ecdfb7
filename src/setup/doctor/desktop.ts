import type { Desktop, Scene } from "../../desktops/desktop.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";
import { desktopEnvironment } from "../../desktops/discovery/environment.js";
import { extensionFolder, installedProtocol } from "../../desktops/gnome/diagnosis.js";
import { protocolVersion } from "../../desktops/gnome/protocol.js";
import { attempt, type Check, fail, ok, runSetup, warn } from "../../installer/check.js";

export interface Look {
  readonly checks: Check[];
  /** Null when the desktop is locked or cannot be read. */
  readonly scene: Scene | null;
}

export async function lookAtDesktop(desktop: Desktop, address: DesktopAddress): Promise<Look> {
  let scene = null as Scene | null;
  const gnome = desktop.kind === "gnome";
  const first = await attempt("desktop", async () => {
    const name = `${desktop.kind} ${(await desktop.version()) ?? "of an unknown version"}`;
    if (await desktop.locked()) {
      return warn("desktop", `${name} is locked, so its windows and capture were not checked.`, "Unlock it.");
    }
    if (desktop.kind === "bare") {
      const fix = "Points, pictures, raw input and window verbs need Hyprland, GNOME, sway or X11.";
      return warn("desktop", "There is no backend for this compositor, so controls work by name only.", fix);
    }
    if (!gnome) scene = await desktop.scene();
    return ok("desktop", `${name}.`);
  });
  const checks = [first];
  if (gnome && first.status === "ok") {
    const check = await attempt("extension", async () => {
      scene = await desktop.scene();
      return ok("extension", `The GNOME Shell extension is running, with protocol ${protocolVersion}.`);
    });
    const stale =
      check.status === "fail" &&
      installedProtocol(extensionFolder(await desktopEnvironment(address))) !== protocolVersion;
    checks.push(stale ? { ...check, fix: `${runSetup} Then log in again.` } : check);
  }
  const seen = scene;
  if (seen) checks.push(await attempt("capture", () => checkCapture(desktop, seen)));
  return { checks, scene: seen };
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
