import { messageOf, TruepointError } from "../contract/errors.js";
import { isTimeout } from "./peer.js";
import type { Application } from "./application.js";
import { Connection } from "./connection.js";
import { followFocus } from "./focus-hints.js";
import { popupHintsOf } from "./popup-hints.js";

/** The desktop's accessible apps. It connects when first needed, and again after the bus has gone. */
export class Accessibility {
  #connection: Promise<Connection> | null = null;
  /** Why the last try to connect timed out. Later tries run in the background, so that only one call waits in vain. */
  #hung: unknown = null;

  /** `timeoutMs` is how long an app may take to answer. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly timeoutMs: number,
  ) {}

  async applications(): Promise<Application[]> {
    try {
      const connection = this.#connect();
      if (this.#hung) throw this.#hung;
      return await (await connection).applications();
    } catch (cause) {
      throw new TruepointError("accessibility_not_enabled", `The accessibility bus fails: ${messageOf(cause)}`, {
        fix: "Install at-spi2-core and log in again. Until then clicks on points use raw input.",
        cause,
      });
    }
  }

  close(): void {
    this.#connection?.then(({ bus }) => bus.close()).catch(() => {});
  }

  #connect(): Promise<Connection> {
    if (this.#connection) return this.#connection;
    const opening = Connection.open(this.env, this.timeoutMs, (peer) => {
      popupHintsOf(peer);
      followFocus(peer);
    });
    opening.then(
      ({ bus }) => {
        this.#hung = null;
        bus.once("close", () => (this.#connection = null));
      },
      (error: unknown) => {
        this.#hung = isTimeout(error) ? error : null;
        this.#connection = null;
      },
    );
    return (this.#connection = opening);
  }
}
