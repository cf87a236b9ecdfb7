import { connect } from "node:net";
import { resolve } from "node:path";

export interface CompositorWatch {
  readonly ended: Promise<void>;
  close(): void;
}

export function waylandPath(env: Record<string, string>): string {
  return resolve(env.XDG_RUNTIME_DIR ?? "", env.WAYLAND_DISPLAY ?? "");
}

/** An idle connection to the Wayland socket, which closes when the compositor goes. */
export function watchCompositor(env: Record<string, string>): CompositorWatch {
  const socket = connect(waylandPath(env)).resume();
  const ended = new Promise<void>((resolve) => socket.on("error", () => resolve()).on("close", () => resolve()));
  return { ended, close: () => socket.destroy() };
}
