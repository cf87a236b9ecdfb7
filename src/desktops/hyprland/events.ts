import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The names of Hyprland's events. It drops a listener that falls behind, so `listen` is called before each use. */
export class HyprlandEvents {
  readonly #path: string;
  readonly #onEvent: (name: string) => void;
  #socket: Socket | undefined;

  constructor(folder: string, onEvent: (name: string) => void) {
    this.#path = join(folder, ".socket2.sock");
    this.#onEvent = onEvent;
  }

  listen(): void {
    if (this.#socket && !this.#socket.destroyed) return;
    const socket = (this.#socket = connect(this.#path));
    createInterface({ input: socket })
      .on("line", (line) => this.#onEvent(line.split(">>", 1)[0] ?? ""))
      .on("error", () => socket.destroy());
  }

  close(): void {
    this.#socket?.destroy();
  }
}
