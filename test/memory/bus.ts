import { EventEmitter } from "node:events";
import { CallError, type MethodCall } from "../../src/transport/dbus.js";
import { rootPath } from "../../src/accessibility/peer.js";
import { type App, commands, Refusal } from "./app.js";

/** An accessibility bus with its registry, in the place of `Bus`. */
export class MemoryBus extends EventEmitter {
  readonly apps = new Map<string, App>();
  #listings = 0;

  constructor(private readonly hooks: { read(): void; command(app: App, call: MethodCall): void }) {
    super();
  }

  add(app: App) {
    this.apps.set(app.busName, app);
    app.root.emit = ({ path }, member, detail, on, about) => {
      const body = [detail, Number(on), 0, { value: typeof about === "object" ? [app.busName, about.path] : about }];
      this.emit("signal", { sender: app.busName, path, interface: "org.a11y.atspi.Event.Object", member, body });
    };
  }

  remove({ busName }: App) {
    this.apps.delete(busName);
    this.emit("signal", { sender: "org.freedesktop.DBus", interface: "", member: "NameOwnerChanged", body: [busName] });
  }

  async call(call: MethodCall, timeoutMs = 5000) {
    const { destination, path, member, body = [] } = call;
    if (destination === "org.a11y.atspi.Registry") {
      const isFirst = member === "GetChildren" && this.#listings++ === 0;
      const listed = [...this.apps.values()].filter((app) => !isFirst || app.isOlderThanService);
      return [listed.map(({ busName }) => [busName, rootPath])];
    }
    if (destination === "org.freedesktop.DBus") {
      const app = this.apps.get(body[0] as string);
      return [member === "NameHasOwner" ? app !== undefined : app?.pid];
    }
    const app = this.apps.get(destination);
    if (app && commands.has(member)) this.hooks.command(app, call);
    else this.hooks.read();
    if (app?.frozen) {
      await new Promise((resolve) => setTimeout(resolve, timeoutMs));
      throw new CallError("timeout", call, "no answer");
    }
    try {
      if (!app) throw new Refusal("org.freedesktop.DBus.Error.ServiceUnknown");
      const reply = app.answer(path, member, body);
      if (!this.apps.has(destination)) throw new Refusal("org.freedesktop.DBus.Error.NoReply");
      return reply;
    } catch (error) {
      throw error instanceof Refusal ? new CallError("refused", call, "refused", error.message) : error;
    }
  }

  linger() {}

  close() {}
}
