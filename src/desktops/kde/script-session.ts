import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtFile } from "../../base/package.js";
import type { Bus, IncomingCall } from "../../transport/dbus.js";
import { parseReply, replyTimeoutMs, silent, unreachable } from "../ipc/replies.js";
import { type Link, type Outcome, outcomesSchema, type Request } from "./protocol.js";

/** KWin gives up on a call after 25 s, so the script is sent away before then. It is loaded again when needed. */
const idleMs = 20_000;
const lifetimeMs = 30_000;

interface Waiting {
  readonly request: Request;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** One load of the script, from its start in KWin until it is sent away. Requests keep their order. */
export class ScriptSession {
  readonly #name = `truepoint_${randomUUID().slice(0, 8)}`;
  readonly #file: string;
  #queued: Waiting[] = [];
  #sent: Waiting[] = [];
  /** The script's call, while it waits for requests. */
  #held: { call: IncomingCall; since: number } | null = null;
  #timer: NodeJS.Timeout | undefined;
  #ended = false;

  /** `kwin` is the unique name of KWin's connection: calls from any other are refused. */
  constructor(
    private readonly bus: Bus,
    private readonly kwin: string,
    runtime: string,
  ) {
    this.#file = join(runtime, `${this.#name}.js`);
    bus.on("call", this.#onCall).on("close", this.#onClose);
    this.#expectCall();
    this.#load().catch((error: unknown) => this.end(error));
  }

  /** The clock is asked too, because a timer is late in a process that was stopped. */
  get usable(): boolean {
    return !this.#ended && (!this.#held || performance.now() - this.#held.since < idleMs);
  }

  ask(request: Request): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#queued.push({ request, resolve, reject });
      this.#sendQueued();
    });
  }

  /** Whatever has not been answered fails with `error`. */
  end(error: unknown = unreachable("KWin", "the connection was closed")): void {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#timer);
    this.bus.off("call", this.#onCall).off("close", this.#onClose);
    if (this.#held) this.bus.reply(this.#held.call, "s", ["[]"]);
    rmSync(this.#file, { force: true });
    for (const { reject } of [...this.#sent, ...this.#queued]) reject(error);
  }

  async #load(): Promise<void> {
    const link: Link = { service: this.bus.name, name: this.#name, lifetimeMs };
    const code = `const link = ${JSON.stringify(link)};\n${readFileSync(builtFile("kwin-script.js"), "utf8")}`;
    writeFileSync(this.#file, code, { mode: 0o600, flag: "wx" });
    const scripting = { destination: this.kwin, path: "/Scripting", interface: "org.kde.kwin.Scripting" };
    const load = { ...scripting, member: "loadScript", signature: "ss", body: [this.#file, this.#name] };
    await this.bus.call(load, replyTimeoutMs);
    // The number that KWin gives a script may be one that another still has, so all are started, and not that one.
    await this.bus.call({ ...scripting, member: "start" }, replyTimeoutMs);
  }

  readonly #onClose = (): void => this.end();

  readonly #onCall = (call: IncomingCall): void => {
    if (call.sender !== this.kwin || call.path !== `/${this.#name}`)
      return this.bus.refuse(call, "org.freedesktop.DBus.Error.UnknownObject");
    if (this.#sent.length === 0) rmSync(this.#file, { force: true });
    this.#held = { call, since: performance.now() };
    try {
      const outcomes = parseReply("KWin", outcomesSchema, String(call.body[0]));
      this.#sent.splice(0).forEach(({ resolve }, index) => resolve(outcomes[index] ?? {}));
    } catch (error) {
      return this.end(error);
    }
    this.#endAfter(idleMs).unref();
    this.#sendQueued();
  };

  #sendQueued(): void {
    if (!this.#held || this.#queued.length === 0) return;
    this.#sent = this.#queued.splice(0);
    this.bus.reply(this.#held.call, "s", [JSON.stringify(this.#sent.map(({ request }) => request))]);
    this.#held = null;
    this.#expectCall();
  }

  #expectCall(): void {
    this.#endAfter(replyTimeoutMs);
  }

  #endAfter(ms: number): NodeJS.Timeout {
    clearTimeout(this.#timer);
    return (this.#timer = setTimeout(() => this.end(silent("KWin")), ms));
  }
}
