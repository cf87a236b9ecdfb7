import { TruepointError } from "../../contract/errors.js";
import { systemBusAddress } from "../../transport/dbus-address.js";
import { Bus } from "../../transport/dbus.js";
import type { Monitor } from "../desktop.js";

const destination = "org.freedesktop.login1";
const root = "/org/freedesktop/login1";
const connector = /^(e?DP|DisplayPort|HDMI|DVI|VGA|LVDS|DSI|USB|Virtual|None|Unknown)/i;

interface Session {
  readonly path: string;
  readonly seat: string;
}

/** What logind knows of a desktop's session. Containers and some systems have no logind; it then knows nothing. */
export class Logind {
  readonly #env: Record<string, string>;
  readonly #monitors: () => Promise<readonly Pick<Monitor, "name">[]>;
  #bus: Promise<Bus | null> | undefined;
  #session: Promise<Session | null> | undefined;

  constructor(env: Record<string, string>, monitors: () => Promise<readonly Pick<Monitor, "name">[]>) {
    this.#env = env;
    this.#monitors = monitors;
  }

  async lockedHint(): Promise<boolean> {
    return (await this.#flag("LockedHint")) === true && this.#ownsSession();
  }

  async requireInFront(): Promise<void> {
    if ((await this.#flag("Active")) !== false || !(await this.#ownsSession())) return;
    throw new TruepointError("screen_locked", "Another session is in front of this desktop on its seat.", {
      fix: "Ask the person to switch back to this desktop's session.",
    });
  }

  /** Why the seat's input would not reach this desktop, or null where logind has no objection. */
  async inactiveBecause(): Promise<string | null> {
    const seat = (await this.#ownSession())?.seat;
    if (seat && seat !== "seat0") return `the desktop is on ${seat}, and new devices join seat0`;
    return (await this.#flag("Active")) === false ? "another session is in front on this seat" : null;
  }

  async close(): Promise<void> {
    (await this.#bus)?.close();
  }

  async #flag(name: string): Promise<boolean | null> {
    const session = await this.#ownSession();
    return session?.seat ? this.#property<boolean>(session.path, "Session", name) : null;
  }

  /**
   * A nested or headless desktop inherits the session that it was started from, whose state is not its own. wlroots
   * gives up its monitors while it is in the background.
   */
  async #ownsSession(): Promise<boolean> {
    const monitors = await this.#monitors();
    return monitors.length === 0 || monitors.some((monitor) => connector.test(monitor.name));
  }

  #ownSession(): Promise<Session | null> {
    return (this.#session ??= this.#findSession());
  }

  async #findSession(): Promise<Session | null> {
    const id = this.#env.XDG_SESSION_ID;
    const named = id ? await this.#seated(`${root}/session/${escapeLabel(id)}`) : null;
    if (named?.seat) return named;
    // A compositor that runs as a user unit is in no session, and serves the user's graphical one.
    const display = await this.#property<[string, string]>(`${root}/user/_${process.getuid?.()}`, "User", "Display");
    return display?.[0] ? this.#seated(display[1]) : named;
  }

  async #seated(path: string): Promise<Session | null> {
    const seat = await this.#property<[string, string]>(path, "Session", "Seat");
    return seat && { path, seat: seat[0] };
  }

  async #property<Value>(path: string, type: string, name: string): Promise<Value | null> {
    if ((await this.#bus)?.closed) this.#bus = undefined;
    const bus = await (this.#bus ??= Bus.open(systemBusAddress(this.#env)).catch(() => null));
    const object = { destination, path, interface: `${destination}.${type}` };
    return bus?.property<Value>(object, name).catch(() => null) ?? null;
  }
}

/** systemd's escaping of a name within an object path. */
function escapeLabel(label: string): string {
  return label.replace(/^\d|[^A-Za-z0-9]/g, (character) => `_${character.charCodeAt(0).toString(16)}`);
}
