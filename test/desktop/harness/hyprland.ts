import { expect } from "vitest";
import type { Lab } from "../../../scripts/lab/index.js";

const request = `import os, socket, sys
hyprland = socket.socket(socket.AF_UNIX)
hyprland.connect(os.path.expandvars("$XDG_RUNTIME_DIR/hypr/$HYPRLAND_INSTANCE_SIGNATURE/.socket.sock"))
hyprland.send(sys.argv[1].encode())
print(hyprland.makefile().read(), end="")`;

/** In place of hyprctl, which gives up after five seconds. One repaint can take that long under emulation. */
export async function askHyprland(lab: Lab, text: string) {
  const { stdout, stderr, exitCode } = await lab.run("python3", ["-S", "-c", request, text]);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

export async function tellHyprland(lab: Lab, text: string) {
  expect(await askHyprland(lab, text)).toBe("ok");
}
