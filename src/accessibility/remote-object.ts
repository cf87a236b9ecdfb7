import { getProperty, type MethodCall } from "../transport/dbus.js";
import type { Item } from "./inventory.js";
import { isGone, orElse, type Peer } from "./peer.js";

type Facts = Record<string, Promise<unknown> | undefined>;

const interfaceNames = new Map<string, string>();

/** The same string each time, which is quicker to check and to encode than one that has just been put together. */
export function interfaceNamed(kind: string): string {
  return interfaceNames.get(kind) ?? (interfaceNames.set(kind, `org.a11y.atspi.${kind}`).get(kind) as string);
}

const known = <T>(fact: T | undefined): Promise<T> | undefined =>
  fact === undefined ? undefined : Promise.resolve(fact);

/** A search asks these of every node, and an object that has them from the start is quicker than one that grows. */
const usualFacts = (item?: Item): Facts => ({
  role: known(item?.role),
  name: known(item?.name),
  childCount: known(item?.childCount),
  states: known(item?.states),
  window: known(item?.extents),
  screen: undefined,
  parent: undefined,
  children: undefined,
});

/** How a node asks its app, and keeps the answers. Each fact has a key, and a value for when the object has gone. */
export class RemoteObject {
  /** Whether a read has found that the object no longer exists. */
  vanished = false;
  #facts: Facts | undefined;

  constructor(
    readonly peer: Peer,
    readonly path: string,
  ) {}

  message(kind: string, member: string, signature = "", body: unknown[] = []): MethodCall {
    const { peer, path } = this;
    return { destination: peer.name, path, interface: interfaceNamed(kind), member, signature, body };
  }

  async property<Value>(kind: string, name: string): Promise<Value> {
    const [variant] = await this.peer.read<[{ value: Value }]>(getProperty(this.message(kind, "Get"), name));
    return variant.value;
  }

  protected async answer<T>(kind: string, member: string, signature?: string, body?: unknown[]): Promise<T> {
    const [first] = await this.peer.read<[T]>(this.message(kind, member, signature, body));
    return first;
  }

  /** Drops all facts but those of an item. */
  protected knowOnly(item?: Item): void {
    this.#facts = item && usualFacts(item);
  }

  protected fact<T>(key: string, whenGone: T, read: () => Promise<T>): Promise<T> {
    const facts = (this.#facts ??= usualFacts());
    return (facts[key] ??= read().catch((error: unknown) => this.#unless(error, key, whenGone))) as Promise<T>;
  }

  /** A fact that takes one call. It makes fewer promises than `fact`, which counts in a search. */
  protected ask<Said, T>(key: string, whenGone: T, call: () => MethodCall, read: (said: Said) => T): Promise<T> {
    const facts = (this.#facts ??= usualFacts());
    return (facts[key] ??= this.peer.read<[Said]>(call()).then(
      ([said]) => read(said),
      (error: unknown) => this.#unless(error, key, whenGone),
    )) as Promise<T>;
  }

  /** The same for a property that every object has. */
  protected askProperty<T>(key: string, whenGone: T, name: string, note?: (value: T) => unknown): Promise<T> {
    const call = (): MethodCall => getProperty(this.message("Accessible", "Get"), name);
    return this.ask(key, whenGone, call, ({ value }: { value: T }) => (note?.(value), value));
  }

  #unless<T>(error: unknown, key: string, whenGone: T): T {
    const fallback = orElse(whenGone)(error);
    // Every object has a role and states, whatever a toolkit calls the error for one that has gone.
    this.vanished ||= isGone(error) || key === "role" || key === "states";
    return fallback;
  }
}
