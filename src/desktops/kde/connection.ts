import { ancestorsOf, lockHolder } from "../../base/processes.js";
import { TruepointError } from "../../contract/errors.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus, busDaemon, isAbsent, type MethodCall } from "../../transport/dbus.js";
import { checkReply, replyTimeoutMs } from "../ipc/replies.js";
import { waylandPath } from "../wayland/socket.js";
import { refusedBy } from "../windows/requests.js";
import { type Answer, answers, type Arguments, type Method } from "./protocol.js";
import { ScriptSession } from "./script-session.js";

type KwinObject = Pick<MethodCall, "path" | "interface">;

interface Opened {
  readonly bus: Bus;
  /** The unique name of KWin's own connection. */
  readonly kwin: string;
  /** From the start of a lock until its end. */
  locking: boolean;
  script?: ScriptSession;
}

export const screenSaver = { path: "/ScreenSaver", interface: "org.freedesktop.ScreenSaver" };

/** The way to one KWin: its objects on the session bus, and truepoint's script in it. */
export class KwinConnection {
  #opened: Promise<Opened> | undefined;

  constructor(readonly env: Record<string, string>) {}

  /** The unique name of KWin's connection to the bus. */
  async name(): Promise<string> {
    return (await this.#open()).kwin;
  }

  async call<Body extends unknown[]>(call: Omit<MethodCall, "destination">): Promise<Body> {
    const { bus, kwin } = await this.#open();
    return bus.call<Body>({ ...call, destination: kwin }, replyTimeoutMs);
  }

  async property<Value>(object: KwinObject, name: string): Promise<Value> {
    const { bus, kwin } = await this.#open();
    return bus.property<Value>({ ...object, destination: kwin }, name, replyTimeoutMs);
  }

  /** Has the script do something. */
  async ask<M extends Method>(method: M, ...args: Arguments[M]): Promise<Answer<M>> {
    const opened = await this.#open();
    if (!opened.script?.usable) {
      opened.script?.end();
      opened.script = new ScriptSession(opened.bus, opened.kwin, this.env.XDG_RUNTIME_DIR ?? "");
    }
    const { result, error } = await opened.script.ask([method, args]);
    if (error !== undefined) throw refusedBy("KWin", error);
    return checkReply<unknown>("KWin", answers[method], result) as Answer<M>;
  }

  /** `GetActive` turns true only once the lock screen has been drawn, so the signal before that counts too. */
  async locked(): Promise<boolean> {
    const [active] = await this.call<[boolean]>({ ...screenSaver, member: "GetActive" }).catch(ifAbsent([false]));
    return active || (await this.#open()).locking;
  }

  async close(): Promise<void> {
    const opened = await this.#opened?.catch(() => undefined);
    opened?.script?.end();
    // The script's leave is written in the next turn.
    await new Promise(setImmediate);
    opened?.bus.close();
  }

  #open(): Promise<Opened> {
    const open = (): Promise<Opened> => connect(this.env);
    return (this.#opened = this.#opened?.then((known) => (known.bus.closed ? open() : known), open) ?? open());
  }
}

/** For `catch`, where KWin may run without the object that was asked. */
export function ifAbsent<const T>(value: T): (error: unknown) => T {
  return (error) => {
    if (isAbsent(error)) return value;
    throw error;
  };
}

async function connect(env: Record<string, string>): Promise<Opened> {
  const bus = await Bus.open(sessionBusAddress(env), replyTimeoutMs);
  const askDaemon = async <T>(member: string, argument: string): Promise<T> =>
    (await bus.call<[T]>({ ...busDaemon, member, signature: "s", body: [argument] }, replyTimeoutMs))[0];
  try {
    const kwin = await askDaemon<string>("GetNameOwner", "org.kde.KWin").catch(ifAbsent(null));
    if (kwin === null || !servesDisplay(await askDaemon("GetConnectionUnixProcessID", kwin), env)) throw notOnBus(env);
    const opened: Opened = { bus, kwin, locking: false };
    bus.on("signal", ({ sender, member, body }) => {
      if (sender !== kwin) return;
      if (member === "AboutToLock") opened.locking = true;
      if (member === "ActiveChanged") opened.locking = body[0] === true;
    });
    await askDaemon("AddMatch", `type=signal,sender='${kwin}',path='${screenSaver.path}'`);
    return opened;
  } catch (error) {
    bus.close();
    throw error;
  }
}

/** A nested KWin shares the bus of the one around it, which keeps the name. Acts would then go to the wrong desktop. */
function servesDisplay(pid: number, env: Record<string, string>): boolean {
  const owner = lockHolder(`${waylandPath(env)}.lock`);
  return owner === null || ancestorsOf(pid).slice(0, 2).includes(owner);
}

function notOnBus({ WAYLAND_DISPLAY }: Record<string, string>): TruepointError {
  return new TruepointError("no_desktop", `The KWin of ${WAYLAND_DISPLAY} is not the one on the session bus.`, {
    fix: "Set DBUS_SESSION_BUS_ADDRESS to that session's bus. Start a nested KWin with `dbus-run-session`.",
  });
}
