import { processName } from "../../base/processes.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus, busDaemon } from "../../transport/dbus.js";
import { unlessRefused, type XConnection } from "./connection.js";
import { pidOf, texts } from "./properties.js";
import { VIEWABLE } from "./window-tree.js";

/** Matched against a window's class and its process's name, which the kernel cuts at 15 characters. */
const lockers =
  /^(i3lock|slock$|xlock$|xtrlock|alock$|xsecurelock|xscreensaver|light-locker|kscreenlocker|(xfce4|mate|cinnamon|gnome)-screen(?!sh))/i;

/** A locker keeps raising its window, so it is among the topmost. */
const windowsToCheck = 24;

export async function lockerWindowShows(x: XConnection): Promise<boolean> {
  const isLocker = async (window: number): Promise<boolean> => {
    const { mapState, overrideRedirect } = await x.ask("core", "GetWindowAttributes", window);
    if (mapState !== VIEWABLE || !overrideRedirect) return false;
    const [{ width, height }, classes, pid] = await Promise.all([
      x.ask("core", "GetGeometry", window),
      texts(x, window, "WM_CLASS"),
      pidOf(x, window),
    ]);
    // Those that run all the time have small windows too.
    const coversMonitor = width >= 480 && height >= 480;
    return coversMonitor && [...classes, (pid && processName(pid)) || ""].some((name) => lockers.test(name));
  };
  const { children } = await x.ask("core", "QueryTree", x.root);
  return (await Promise.all(children.slice(-windowsToCheck).map((window) => unlessRefused(isLocker(window))))).includes(
    true,
  );
}

const services = [
  "org.freedesktop.ScreenSaver",
  "org.gnome.ScreenSaver",
  "org.xfce.ScreenSaver",
  "org.mate.ScreenSaver",
  "org.cinnamon.ScreenSaver",
];
const serviceTimeoutMs = 1000;

/** The screen savers of desktop environments, some of which draw their lock inside the compositor. */
export class ScreenSavers {
  readonly #address: string;
  #bus: Promise<Bus | null> | undefined;

  constructor(env: Record<string, string>) {
    this.#address = sessionBusAddress(env);
  }

  async anyActive(): Promise<boolean> {
    if ((await this.#bus)?.closed) this.#bus = undefined;
    const bus = await (this.#bus ??= Bus.open(this.#address).catch(() => null));
    if (!bus) return false;
    // Calling one that is not running would start it.
    const [running] = await bus.call<[string[]]>({ ...busDaemon, member: "ListNames" }).catch((): [string[]] => [[]]);
    const answers = await Promise.allSettled(
      services
        .filter((name) => running.includes(name))
        .map((name) =>
          bus.call(
            { destination: name, path: `/${name.replaceAll(".", "/")}`, interface: name, member: "GetActive" },
            serviceTimeoutMs,
          ),
        ),
    );
    return answers.some((answer) => answer.status === "fulfilled" && answer.value[0] === true);
  }

  async close(): Promise<void> {
    (await this.#bus)?.close();
  }
}
