/** Gives each object a value of its own, which is made when it is first asked for and lasts as long as the object. */
export function perObject<Owner extends object, Value>(make: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    const known = values.get(owner);
    if (known !== undefined || values.has(owner)) return known as Value;
    const value = make(owner);
    values.set(owner, value);
    return value;
  };
}

/** Values by key, kept apart for each owner, and forgotten with it. */
export class Memo<Key, Value> {
  readonly #values = perObject(() => new Map<Key, Value>());

  /** Calls `make` only the first time for this owner and key. */
  get(owner: object, key: Key, make: () => Value): Value {
    const values = this.#values(owner);
    if (!values.has(key)) values.set(key, make());
    return values.get(key) as Value;
  }

  /** The value, if it has been made. */
  peek(owner: object, key: Key): Value | undefined {
    return this.#values(owner).get(key);
  }
}
