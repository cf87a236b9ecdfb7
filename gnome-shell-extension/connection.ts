import Gio from "gi://Gio";
import GLib from "gi://GLib";
import { type Greeting, maxRequestBytes, protocolVersion, type Reply } from "../src/desktops/gnome/protocol.js";
import { awaited } from "./awaited.js";
import { VirtualDevices } from "./input.js";
import { answer } from "./methods.js";
import { Indicators } from "./indicators.js";

const chunkBytes = 128 * 1024;

/** Nothing here blocks, so a client that stalls cannot stall the shell. */
export class Connection {
  readonly #socket: Gio.SocketConnection;
  readonly #cancellable = new Gio.Cancellable();
  readonly #devices = new VirtualDevices();
  readonly #indicators = new Indicators(() => void this.#say({ result: "pressed", bytes: 0 }).catch(() => {}));
  #unread = "";
  #ended = false;

  constructor(socket: Gio.SocketConnection) {
    this.#socket = socket;
  }

  async serve(): Promise<void> {
    try {
      await this.#say({ protocol: protocolVersion });
      for (let line = await this.#readLine(); line !== null && !this.#ended; line = await this.#readLine()) {
        await this.#reply(line);
      }
    } catch (error) {
      // GLib's own errors mean that the client has gone, or that the extension has been disabled.
      if (!(error instanceof GLib.Error)) console.warn(`truepoint: ${String(error)}`);
    } finally {
      this.end();
      this.#socket.close(null);
    }
  }

  end(): void {
    this.#ended = true;
    this.#devices.unplug();
    this.#indicators.end();
    this.#cancellable.cancel();
  }

  async #reply(line: string): Promise<void> {
    let result: unknown;
    try {
      result = await answer(line, this.#devices, this.#indicators);
    } catch (error) {
      return this.#say({ error: String(error) });
    }
    if (!(result instanceof GLib.Bytes)) return this.#say({ result: result ?? null, bytes: 0 });
    await this.#say({ result: null, bytes: result.get_size() });
    await this.#write(result.toArray());
  }

  /** Null at the end of the stream, and after a line that is too long. */
  async #readLine(): Promise<string | null> {
    const input = this.#socket.input_stream;
    while (!this.#unread.includes("\n")) {
      if (this.#unread.length > maxRequestBytes) return null;
      const bytes = await awaited(
        (ready) => input.read_bytes_async(chunkBytes, GLib.PRIORITY_DEFAULT, this.#cancellable, ready),
        (result) => input.read_bytes_finish(result),
      );
      if (bytes.get_size() === 0) return null;
      this.#unread += new TextDecoder().decode(bytes.toArray());
    }
    const line = this.#unread.slice(0, this.#unread.indexOf("\n"));
    this.#unread = this.#unread.slice(line.length + 1);
    return line.length > maxRequestBytes ? null : line;
  }

  #say(message: Greeting | Reply): Promise<void> {
    return this.#write(new TextEncoder().encode(`${JSON.stringify(message)}\n`));
  }

  async #write(bytes: Uint8Array): Promise<void> {
    const output = this.#socket.output_stream;
    for (let written = 0; written < bytes.length;) {
      const rest = new GLib.Bytes(bytes.subarray(written, written + chunkBytes));
      written += await awaited(
        (ready) => output.write_bytes_async(rest, GLib.PRIORITY_DEFAULT, this.#cancellable, ready),
        (result) => output.write_bytes_finish(result),
      );
    }
  }
}
