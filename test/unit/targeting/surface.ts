import type { Surface } from "../../../src/desktops/desktop.js";

export const rect = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });

export function surface(id: string, more: Partial<Surface> = {}): Surface {
  const bounds = more.bounds ?? rect(100, 100, 420, 300);
  const flags = { modal: null, focused: false, visible: true, moving: false };
  const place = { bounds, content: bounds, buffer: null, protocol: "wayland", workspace: "1" } as const;
  return { id, kind: "window", title: "Notes", app: "notes", pid: 7, parent: null, ...place, ...flags, ...more };
}
