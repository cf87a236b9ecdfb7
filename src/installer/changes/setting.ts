import { TruepointError } from "../../contract/errors.js";
import type { Host } from "../host.js";
import { entryFor, type EntryOf } from "../record.js";
import { type Change, done, type KeptNote } from "./change.js";

interface Key {
  readonly schema: string;
  readonly key: string;
}

/** Null where the machine has no such key, and so nothing that reads it. */
export function readSetting(host: Host, { schema, key }: Key): Promise<string | null> {
  return host.ask("gsettings", "get", schema, key);
}

export function setting(host: Host, key: Key, value: string): Change {
  return async (record) => {
    const current = await readSetting(host, key);
    if (current === null || current === value) return done;
    const name = `${key.schema} ${key.key}`;
    return {
      state: "due",
      what: `set ${name} to ${value}`,
      undo: entryFor(record, "setting", name) ?? { kind: "setting", ...key, before: current, value },
      make: () => write(host, key, value),
    };
  };
}

export async function undoSetting(host: Host, entry: EntryOf<"setting">): Promise<KeptNote> {
  if ((await readSetting(host, entry)) === entry.value) await restore(host, entry, entry.before);
  return null;
}

/** Has a list of strings hold `member`, or not, and leaves its other members alone. */
export function membership(host: Host, key: Key, member: string, added: boolean): Change {
  return async () => {
    const list = await listWith(host, key, member, added);
    if (list === null) return done;
    return {
      state: "due",
      what: `${added ? `add ${member} to` : `take ${member} out of`} ${key.schema} ${key.key}`,
      undo: { kind: "member", ...key, member, added },
      make: () => write(host, key, list),
    };
  };
}

export async function undoMembership(host: Host, entry: EntryOf<"member">): Promise<KeptNote> {
  const list = await listWith(host, entry, entry.member, !entry.added);
  if (list !== null) await (entry.added && list === "@as []" ? restore : write)(host, entry, list);
  return null;
}

/** The changed list, as gsettings prints it; null if it needs no change. */
async function listWith(host: Host, key: Key, member: string, wanted: boolean): Promise<string | null> {
  const current = await readSetting(host, key);
  const members: string[] = current?.match(/'(\\.|[^'\\])*'|"(\\.|[^"\\])*"/g) ?? [];
  const quoted = `'${member}'`;
  if (current === null || members.includes(quoted) === wanted) return null;
  const changed = wanted ? [...members, quoted] : members.filter((each) => each !== quoted);
  return changed.length === 0 ? "@as []" : `[${changed.join(", ")}]`;
}

/** gsettings does not say whether a value was the default, so the default is tried first. */
async function restore(host: Host, key: Key, value: string): Promise<void> {
  await host.ask("gsettings", "reset", key.schema, key.key);
  if ((await readSetting(host, key)) !== value) await write(host, key, value);
}

async function write(host: Host, key: Key, value: string): Promise<void> {
  await host.ask("gsettings", "set", key.schema, key.key, value);
  // Without a session bus it warns, and ends as if all were well.
  if ((await readSetting(host, key)) === value) return;
  throw new TruepointError("platform", `gsettings did not store ${key.schema} ${key.key}.`, {
    fix: "Run the same command in a terminal of the desktop session: it goes on where it stopped. If it fails there too, check that dconf is installed and the key is not locked.",
  });
}
