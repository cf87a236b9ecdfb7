import { messageOf, TruepointError } from "../contract/errors.js";
import type { Bus } from "../transport/dbus.js";
import type { Application } from "./application.js";
import { changeLogOf } from "./change-log.js";
import { Connection, openAccessibilityBus } from "./connection.js";
import type { AccessibilityEvent } from "./events.js";
import { followFocus } from "./focus-hints.js";
import { isTimeout, type Peer } from "./peer.js";
import { popupHintsOf } from "./popup-hints.js";
import { Recorder } from "./recording.js";
import { rhythmOf } from "./rhythm.js";

/** Texts and values are heard for this long after a call, so that the next act knows what changes by itself. */
const attentionMs = 300_000;

type Listener = (peer: Peer, event: AccessibilityEvent) => void;

/** The desktop's accessible apps. It connects when first needed, and again after the bus has gone. */
export class Accessibility {
  readonly recorder = new Recorder();
  #attention: NodeJS.Timeout | null = null;
  #connection: Promise<Connection> | null = null;
  /** Why the last try to connect timed out. Later tries run in the background, so that only one call waits in vain. */
  #hung: unknown = null;
  readonly #listeners = new Set<Listener>();

  /** `timeoutMs` is how long an app may take to answer. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    readonly timeoutMs: number,
    private readonly openBus: (env: NodeJS.ProcessEnv) => Promise<Bus> = openAccessibilityBus,
  ) {}

  async applications(): Promise<Application[]> {
    try {
      const connection = this.#connect();
      if (this.#hung) throw this.#hung;
      const open = await connection;
      const hears = this.#listeners.size > 0 || this.#attention !== null;
      this.recorder.hearsSince = hears ? Math.min(this.recorder.hearsSince, performance.now()) : Infinity;
      await open.hearContent(hears);
      return await open.applications();
    } catch (cause) {
      throw new TruepointError("accessibility_not_enabled", `The accessibility bus fails: ${messageOf(cause)}`, {
        fix: "Install at-spi2-core and log in again. Until then clicks on points use raw input.",
        cause,
      });
    }
  }

  /** Notes that a caller is at work. */
  attend(): void {
    const renew = (): void => void this.applications().catch(() => {});
    if (this.#attention) return void this.#attention.refresh();
    this.#attention = setTimeout(() => ((this.#attention = null), renew()), attentionMs).unref();
    renew();
  }

  /** Tells of every app's events, those of texts and values too. */
  async listen(listener: Listener): Promise<void> {
    this.#listeners.add(listener);
    await this.applications();
  }

  unlisten(listener: Listener): void {
    if (this.#listeners.delete(listener)) this.applications().catch(() => {});
  }

  close(): void {
    this.#connection?.then(({ bus }) => bus.close()).catch(() => {});
  }

  #connect(): Promise<Connection> {
    if (this.#connection) return this.#connection;
    const meet = (peer: Peer): void => {
      popupHintsOf(peer);
      changeLogOf(peer);
      followFocus(peer);
      rhythmOf(peer);
      peer.on("event", (event) => this.recorder.hear(peer, event));
      peer.on("event", (event) => this.#listeners.forEach((listener) => listener(peer, event)));
    };
    const opening = this.openBus(this.env).then((bus) => Connection.open(bus, this.timeoutMs, meet));
    opening.then(
      ({ bus }) => {
        this.#hung = null;
        bus.once("close", () => (this.#connection = null));
      },
      (error: unknown) => {
        this.#hung = isTimeout(error) || isTimeout((error as Error).cause) ? error : null;
        this.#connection = null;
      },
    );
    return (this.#connection = opening);
  }
}
