import { z } from "zod";

export const journalVersion = 1;

/** One line of the journal. It holds no typed text, value, title or message. */
export const journalEntrySchema = z.object({
  version: z.literal(journalVersion),
  /** When the act ended, in UTC. */
  time: z.iso.datetime(),
  durationMs: z.number(),
  desktop: z.string(),
  /** Such as `cli`, or `mcp` and the name that its host gives. */
  client: z.string(),
  pid: z.number().nullable(),
  operation: z.string(),
  /** What else says what was done: a verb, a button, a shortcut, a menu's path, or a site. */
  details: z.array(z.string()),
  /** The points that the caller gave, in pixels of its picture. */
  points: z.array(z.string()),
  app: z.string().optional(),
  window: z.string().optional(),
  /** Its name is left out where that may be a value. */
  control: z.object({ role: z.string(), name: z.string().optional() }).optional(),
  route: z.string().optional(),
  reason: z.string().optional(),
  effect: z.enum(["confirmed", "unverified", "failed"]),
  /** Of a failure: its kind, and whether anything had gone out. */
  error: z.string().optional(),
  sent: z.enum(["no", "maybe", "yes"]).optional(),
});

export type JournalEntry = z.infer<typeof journalEntrySchema>;
