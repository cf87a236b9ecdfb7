import Gio from "gi://Gio";
import GLib from "gi://GLib";
import { Extension } from "resource:///org/gnome/shell/extensions/extension.js";
import { socketName } from "../src/desktops/gnome/protocol.js";
import { Connection } from "./connection.js";

const maxConnections = 32;

/** It exports nothing on D-Bus, where any sandboxed app that may talk to the shell could call it. */
export default class Truepoint extends Extension {
  readonly #connections = new Set<Connection>();
  #listening: { service: Gio.SocketService; path: string } | null = null;

  enable(): void {
    const display = GLib.getenv("WAYLAND_DISPLAY");
    // In an X11 session the core asks the X server itself.
    if (!display) return;
    const path = `${GLib.get_user_runtime_dir()}/${socketName(display)}`;
    const folder = GLib.path_get_dirname(path);
    if (GLib.mkdir_with_parents(folder, 0o700) !== 0 || GLib.chmod(folder, 0o700) !== 0) {
      throw new Error(`Cannot make ${folder} a private folder`);
    }
    GLib.unlink(path);
    const service = new Gio.SocketService();
    service.add_address(new Gio.UnixSocketAddress({ path }), Gio.SocketType.STREAM, Gio.SocketProtocol.DEFAULT, null);
    service.connect("incoming", (_, socket) => {
      this.#accept(socket);
      return true;
    });
    this.#listening = { service, path };
  }

  disable(): void {
    if (!this.#listening) return;
    this.#listening.service.stop();
    this.#listening.service.close();
    GLib.unlink(this.#listening.path);
    this.#listening = null;
    for (const connection of this.#connections) connection.end();
  }

  #accept(socket: Gio.SocketConnection): void {
    const sameUser = socket.socket.get_credentials().get_unix_user() === new Gio.Credentials().get_unix_user();
    if (!sameUser || !this.#listening || this.#connections.size >= maxConnections) return socket.close(null);
    const connection = new Connection(socket);
    this.#connections.add(connection);
    void connection.serve().finally(() => this.#connections.delete(connection));
  }
}
