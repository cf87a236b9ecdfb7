import { sessionBusAddress } from "../transport/dbus-address.js";
import { Bus, busDaemon, type Signal, Variant } from "../transport/dbus.js";
import { Application } from "./application.js";
import { contentSubscriptions, eventOf, subscriptions } from "./events.js";
import { Peer, rootPath } from "./peer.js";

const registry = "org.a11y.atspi.Registry";
const launcher = { destination: "org.a11y.Bus", path: "/org/a11y/bus" } as const;
/**
 * An app may use freed memory if its last listener leaves while it handles a key. And when the service ends, the keys that it
 * held come up.
 */
const lingerSeconds = 3;

/** One connection to the accessibility bus, and the programs on it. */
export class Connection {
  readonly #peers = new Map<string, Peer>();
  readonly #applications = new Map<string, Application>();
  #hearsContent = false;
  #switched: Promise<unknown> = Promise.resolve();

  /** `onPeer` meets each program before its first event is delivered. */
  static async open(bus: Bus, timeoutMs: number, onPeer: (peer: Peer) => void): Promise<Connection> {
    try {
      const connection = new Connection(bus, timeoutMs, onPeer);
      await connection.#listen();
      for (const { peer } of await connection.applications()) peer.unobserved = true;
      bus.linger(lingerSeconds);
      return connection;
    } catch (error) {
      bus.close();
      throw error;
    }
  }

  private constructor(
    readonly bus: Bus,
    private readonly timeoutMs: number,
    private readonly onPeer: (peer: Peer) => void,
  ) {
    bus.on("signal", (signal) => this.#receive(signal));
    bus.on("close", () => this.#peers.forEach((peer) => peer.disconnect()));
  }

  async applications(): Promise<Application[]> {
    const [roots] = await this.#peer(registry).call<[[string, string][]]>({
      destination: registry,
      path: rootPath,
      interface: "org.a11y.atspi.Accessible",
      member: "GetChildren",
    });
    const listed = roots.map(([name]) => name);
    // From at-spi2 2.60.1 the registry leaves out an app that has missed a ping, for up to 30 s after it has recovered.
    const hidden = await this.#stillOnBus([...this.#applications.keys()].filter((name) => !listed.includes(name)));
    return [...listed, ...hidden].map((name) => {
      const application = this.#applications.get(name) ?? new Application(this.#peer(name));
      this.#applications.set(name, application);
      return application;
    });
  }

  async #stillOnBus(names: string[]): Promise<string[]> {
    const checked = names.map(async (name) => {
      const [owned] = await this.bus.call<[boolean]>({
        ...busDaemon,
        member: "NameHasOwner",
        signature: "s",
        body: [name],
      });
      if (!owned) this.#applications.delete(name);
      return owned ? name : [];
    });
    return (await Promise.all(checked)).flat();
  }

  /** Turns the events of texts and values on or off. */
  async hearContent(on: boolean): Promise<void> {
    if (on === this.#hearsContent) return void (await this.#switched.catch(() => {}));
    this.#hearsContent = on;
    await (this.#switched = this.#subscribe(contentSubscriptions, on));
  }

  async #listen(): Promise<void> {
    await Promise.all([this.#match("member='NameOwnerChanged',arg2=''", true), this.#subscribe(subscriptions, true)]);
  }

  #match(rule: string, on: boolean): Promise<unknown> {
    const member = on ? "AddMatch" : "RemoveMatch";
    return this.bus.call({ ...busDaemon, member, signature: "s", body: [`type='signal',${rule}`] });
  }

  #subscribe(kinds: readonly { event: string; match: string }[], on: boolean): Promise<unknown> {
    const object = { destination: registry, path: "/org/a11y/atspi/registry", interface: registry };
    const tell = (event: string): Promise<unknown> =>
      this.#peer(registry).call(
        on
          ? { ...object, member: "RegisterEvent", signature: "sass", body: [event, [], ""] }
          : { ...object, member: "DeregisterEvent", signature: "s", body: [event] },
      );
    return Promise.all(kinds.flatMap(({ event, match }) => [this.#match(match, on), tell(event)]));
  }

  #peer(name: string): Peer {
    let peer = this.#peers.get(name);
    if (!peer) {
      peer = new Peer(this.bus, name, this.timeoutMs, (other) => this.#peer(other));
      this.#peers.set(name, peer);
      this.onPeer(peer);
    }
    return peer;
  }

  #receive(signal: Signal): void {
    const event = eventOf(signal);
    if (event) {
      this.#peer(signal.sender).emit("event", event);
    } else if (signal.member === "NameOwnerChanged" && signal.sender === busDaemon.destination) {
      const name = String(signal.body[0]);
      // A new registry would not know that we listen, so its end is this connection's.
      if (name === registry) this.bus.close();
      const gone = this.#peers.get(name);
      gone?.disconnect();
      if (gone) for (const { plugs } of this.#peers.values()) plugs.delete(gone);
      this.#peers.delete(name);
      this.#applications.delete(name);
    }
  }
}

export async function openAccessibilityBus(env: NodeJS.ProcessEnv): Promise<Bus> {
  return Bus.open(env.AT_SPI_BUS_ADDRESS || (await switchOn(env)));
}

/** Asks apps to expose their trees, and gives the bus's address. `ScreenReaderEnabled` is never written: it starts Orca. */
async function switchOn(env: NodeJS.ProcessEnv): Promise<string> {
  const session = await Bus.open(sessionBusAddress(env));
  try {
    const status = { ...launcher, interface: "org.a11y.Status" };
    const [address] = await session.call<[string]>({ ...launcher, interface: "org.a11y.Bus", member: "GetAddress" });
    if (!(await session.property<boolean>(status, "IsEnabled"))) {
      await session.call({
        ...launcher,
        interface: "org.freedesktop.DBus.Properties",
        member: "Set",
        signature: "ssv",
        body: [status.interface, "IsEnabled", new Variant("b", true)],
      });
    }
    return address;
  } finally {
    session.close();
  }
}
