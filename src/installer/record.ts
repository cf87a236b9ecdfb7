import { z } from "zod";
import { messageOf, TruepointError } from "../contract/errors.js";

/**
 * The undo record, as it is stored. Every later release has to open it: add kinds and optional fields only under a new
 * version, and keep reading the old ones. Files' contents are Latin-1, one character for each byte.
 */
const recordVersion = 1;

const path = z.string().startsWith("/");

/** A whole file of ours. `written` holds the SHA-256 of each content that setup has given it. */
const file = z.object({
  kind: z.literal("file"),
  path,
  root: z.boolean(),
  written: z.array(z.string()),
  before: z.union([z.null(), z.object({ content: z.string(), mode: z.int() }), z.object({ link: z.string() })]),
});

/** Marked lines in a file of the person's. `written` holds each set of lines that setup has put between the marks. */
const block = z.object({
  kind: z.literal("block"),
  path,
  written: z.array(z.array(z.string())),
  createdFile: z.boolean(),
  addedLineEnd: z.boolean(),
});

const link = z.object({ kind: z.literal("link"), path, target: z.string() });

/** A folder that is ours with all that is in it. */
const tree = z.object({ kind: z.literal("tree"), path });

/** Values are as `gsettings` prints them. */
const key = { schema: z.string(), key: z.string() };
const setting = z.object({ kind: z.literal("setting"), ...key, before: z.string(), value: z.string() });

/** One string that setup added to a list in GSettings, or took out of it. */
const member = z.object({ kind: z.literal("member"), ...key, member: z.string(), added: z.boolean() });

const recordSchema = z.object({
  version: z.literal(recordVersion),
  /** Oldest first. Each is stored before it is made, so one may not have happened. */
  changes: z.array(z.discriminatedUnion("kind", [file, block, link, tree, setting, member])),
  /** The folders that setup made. */
  folders: z.array(path),
  /** The steps of a run that has not reached its end. */
  unfinished: z.array(z.string()),
});

export type UndoRecord = z.infer<typeof recordSchema>;
export type Entry = UndoRecord["changes"][number];
export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;

export function emptyRecord(): UndoRecord {
  return { version: recordVersion, changes: [], folders: [], unfinished: [] };
}

export function parseRecord(text: string, source: string): UndoRecord {
  const damaged = (why: string): TruepointError =>
    new TruepointError("invalid_config", `The undo record ${source} is damaged: ${why}`, {
      fix: "Restore it from a backup, or move it away. Without it, what setup did so far has to be undone by hand: docs/install.md lists it.",
    });
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw damaged(messageOf(error));
  }
  const newer = z.object({ version: z.int().gt(recordVersion) }).safeParse(json);
  if (newer.success) {
    const message = `The undo record ${source} has version ${newer.data.version}, and this release reads up to ${recordVersion}.`;
    throw new TruepointError("invalid_config", message, {
      fix: "Use the release of truepoint that wrote it, or a later one.",
    });
  }
  const record = recordSchema.safeParse(json);
  if (!record.success) throw damaged(z.prettifyError(record.error).replaceAll("\n", " "));
  return record.data;
}

/** What an entry is about. A record has one entry for each subject. */
export function subjectOf(entry: Entry): string {
  return "path" in entry ? entry.path : `${entry.schema} ${entry.key}`;
}

export function entryFor<Kind extends Entry["kind"]>(
  record: UndoRecord,
  kind: Kind,
  subject: string,
): EntryOf<Kind> | undefined {
  return record.changes.find((entry): entry is EntryOf<Kind> => entry.kind === kind && subjectOf(entry) === subject);
}
