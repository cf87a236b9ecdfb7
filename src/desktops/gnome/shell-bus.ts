import { z } from "zod";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus, busDaemon, CallError, isAbsent, type MethodCall } from "../../transport/dbus.js";
import { checkReply, replyTimeoutMs } from "../ipc/replies.js";
import { uuid } from "./protocol.js";

const shell = { destination: "org.gnome.Shell", path: "/org/gnome/Shell" };
const extensions = { ...shell, interface: "org.gnome.Shell.Extensions" };
const shield = {
  destination: "org.gnome.Shell.ScreenShield",
  path: "/org/gnome/ScreenSaver",
  interface: "org.gnome.ScreenSaver",
};
const displayConfig = {
  destination: "org.gnome.Mutter.DisplayConfig",
  path: "/org/gnome/Mutter/DisplayConfig",
  interface: "org.gnome.Mutter.DisplayConfig",
};

const variant = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  z
    .object({ value: schema })
    .transform(({ value }) => value)
    .optional();

const infoSchema = z.object({
  state: variant(z.number()),
  enabled: variant(z.boolean()),
  error: variant(z.string()),
  path: variant(z.string()),
});

const connectors = z.array(z.tuple([z.string()], z.unknown()));
const logicalMonitor = z.tuple([z.number(), z.number(), z.number(), z.number(), z.boolean(), connectors], z.unknown());
const stateSchema = z.tuple([
  z.unknown(),
  z.unknown(),
  z.array(logicalMonitor),
  z.object({ "layout-mode": variant(z.number()) }),
]);

export type ExtensionInfo = z.infer<typeof infoSchema>;

export interface LogicalMonitor {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** Device pixels for each layout unit. */
  readonly scale: number;
  readonly transform: number;
}

/** What the shell tells anyone on the session bus, with or without the extension. */
export class ShellBus {
  readonly #address: string;
  #bus: Promise<Bus> | undefined;

  constructor(env: Record<string, string>) {
    this.#address = sessionBusAddress(env);
  }

  async version(): Promise<string> {
    return (await this.#open()).property({ ...shell, interface: "org.gnome.Shell" }, "ShellVersion", replyTimeoutMs);
  }

  async shieldActive(): Promise<boolean> {
    try {
      return (await this.#call({ ...shield, member: "GetActive" }))[0] === true;
    } catch (error) {
      // Without GDM the shell has no lock screen.
      if (isAbsent(error)) return false;
      throw error;
    }
  }

  /** It has no `state` when the shell did not find the extension at login. */
  async extensionInfo(): Promise<ExtensionInfo> {
    const [info] = await this.#call({ ...extensions, member: "GetExtensionInfo", signature: "s", body: [uuid] });
    return checkReply("GNOME Shell", infoSchema, info);
  }

  async userExtensionsEnabled(): Promise<boolean> {
    return (await this.#open()).property(extensions, "UserExtensionsEnabled", replyTimeoutMs);
  }

  async monitors(): Promise<LogicalMonitor[]> {
    const reply = await this.#call({ ...displayConfig, member: "GetCurrentState" });
    const [, , monitors, properties] = checkReply("Mutter", stateSchema, reply);
    // In the physical mode a monitor's scale only tells apps how large to draw.
    const logical = (properties["layout-mode"] ?? 1) === 1;
    return monitors.map(([x, y, scale, transform, , outputs]) => ({
      name: outputs[0]?.[0] ?? "",
      x,
      y,
      scale: logical ? scale : 1,
      transform,
    }));
  }

  /** The process behind a name on the session bus, by the word of the bus daemon; null if it has left. */
  async pidOf(busName: string): Promise<number | null> {
    try {
      const call = { ...busDaemon, member: "GetConnectionUnixProcessID", signature: "s", body: [busName] };
      return checkReply("the session bus", z.int(), (await this.#call(call))[0]);
    } catch (error) {
      if (error instanceof CallError && error.fault === "refused") return null;
      throw error;
    }
  }

  async close(): Promise<void> {
    (await this.#bus?.catch(() => undefined))?.close();
  }

  async #call(call: MethodCall): Promise<unknown[]> {
    return (await this.#open()).call(call, replyTimeoutMs);
  }

  #open(): Promise<Bus> {
    const open = (): Promise<Bus> => Bus.open(this.#address, replyTimeoutMs);
    return (this.#bus = this.#bus?.then((bus) => (bus.closed ? open() : bus), open) ?? open());
  }
}
