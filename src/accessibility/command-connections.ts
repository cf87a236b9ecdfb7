import type { MethodCall } from "../transport/dbus-wire.js";
import type { Bus } from "../transport/dbus.js";

/** An app never frees the three descriptors of a connection, so no more than these are opened. */
const maxConnections = 16;
/** A command's reply comes only when the dialog that it opened has closed. */
const dialogMs = 24 * 3_600_000;

/**
 * Connections to an app's own socket, for the calls that run its handlers. In some toolkits, a handler that runs a dialog blocks the
 * connection that the call came by. If that is the bus, the app stops answering, and its next key press freezes it for
 * good. A connection of its own does no harm as long as nothing else is sent on it.
 */
export class CommandConnections {
  readonly #all = new Set<Bus>();
  /** Their last handler is known to have returned. */
  readonly #free: Bus[] = [];
  /** They carried an action, which is answered before its handler runs. The oldest is first. */
  readonly #doubtful: Bus[] = [];

  constructor(private readonly open: () => Promise<Bus | null>) {}

  /** Finds a line for the next call, and gives what sends that. Null if the app has no socket. */
  async reserve(): Promise<(<Body extends unknown[]>(call: MethodCall) => Promise<Body>) | null> {
    if (this.#free.length === 0) {
      const connection = this.#all.size < maxConnections ? await this.open() : this.#doubtful.shift();
      if (!connection) return null;
      this.#all.add(connection);
      this.#free.push(connection);
    }
    return <Body extends unknown[]>(call: MethodCall) => {
      const connection = this.#free.pop() as Bus;
      return connection.call<Body>(call, dialogMs).finally(() => {
        if (!connection.closed) (call.member === "DoAction" ? this.#doubtful : this.#free).push(connection);
      });
    };
  }

  close(): void {
    for (const connection of this.#all) connection.close();
  }
}
