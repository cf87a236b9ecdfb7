import { withDeadline } from "../../base/deadline.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus, busDaemon, CallError } from "../../transport/dbus.js";
import { replyTimeoutMs } from "../ipc/replies.js";

const service = "org.freedesktop.Notifications";
const standard = { path: "/org/freedesktop/Notifications", interface: service };

const busTimeoutMs = 2000;
const daemonTimeoutMs = 250;

type Question = (bus: Bus, destination: string) => Promise<boolean>;

/** How to ask whether a notification shows, by the name that each daemon gives in `GetServerInformation`. */
const questions: ReadonlyMap<string, Question> = new Map([
  ["mako", askMako],
  ["dunst", askDunst],
  ["SwayNotificationCenter", askSwaync],
]);

async function askMako(bus: Bus, destination: string): Promise<boolean> {
  const call = { destination, path: "/fr/emersion/Mako", interface: "fr.emersion.Mako", member: "ListNotifications" };
  const [listed] = await bus.call<[unknown[]]>(call, replyTimeoutMs);
  return listed.length !== 0;
}

async function askDunst(bus: Bus, destination: string): Promise<boolean> {
  const object = { destination, path: standard.path, interface: "org.dunstproject.cmd0" };
  return (await bus.property(object, "displayedLength", replyTimeoutMs)) !== 0;
}

/** Its count includes those that have left the screen for the control centre. */
async function askSwaync(bus: Bus, destination: string): Promise<boolean> {
  const object = { destination, path: "/org/erikreider/swaync/cc", interface: "org.erikreider.swaync.cc" };
  const [[count], [centreOpen]] = await Promise.all([
    bus.call({ ...object, member: "NotificationCount" }, replyTimeoutMs),
    bus.call({ ...object, member: "GetVisibility" }, replyTimeoutMs),
  ]);
  return count !== 0 || centreOpen !== false;
}

/** The session's notification daemon. It is called by its unique name, since a call to the well-known one would start it. */
export class Notifications {
  readonly #address: string;
  #bus: Promise<Bus> | undefined;
  #daemon: { readonly owner: string; readonly name: string } | undefined;
  /** Has let a deadline pass and not answered since, so it is not waited for again. */
  #silentOwner: string | undefined;

  constructor(env: Record<string, string>) {
    this.#address = sessionBusAddress(env);
  }

  /** False only if no daemon runs, or it says that it shows nothing. */
  async mayShow(): Promise<boolean> {
    const bus = await this.#open().catch(() => null);
    if (!bus) return false;
    try {
      const call = { ...busDaemon, member: "GetNameOwner", signature: "s", body: [service] };
      const [owner] = await bus.call<[string]>(call, busTimeoutMs);
      return owner === this.#silentOwner || (await this.#askInTime(bus, owner));
    } catch (error) {
      return !(error instanceof CallError && error.errorName?.endsWith(".NameHasNoOwner"));
    }
  }

  async close(): Promise<void> {
    (await this.#bus?.catch(() => undefined))?.close();
  }

  #askInTime(bus: Bus, owner: string): Promise<boolean> {
    const answer = this.#ask(bus, owner).finally(() => (this.#silentOwner = undefined));
    return withDeadline(answer, daemonTimeoutMs, () => {
      this.#silentOwner = owner;
      return new Error("The notification daemon is silent.");
    });
  }

  async #ask(bus: Bus, owner: string): Promise<boolean> {
    if (this.#daemon?.owner !== owner) {
      const call = { ...standard, destination: owner, member: "GetServerInformation" };
      const [name] = await bus.call<[string]>(call, replyTimeoutMs);
      this.#daemon = { owner, name };
    }
    return questions.get(this.#daemon.name)?.(bus, owner) ?? true;
  }

  #open(): Promise<Bus> {
    const open = (): Promise<Bus> => Bus.open(this.#address, busTimeoutMs);
    return (this.#bus = this.#bus?.then((bus) => (bus.closed ? open() : bus), open) ?? open());
  }
}
