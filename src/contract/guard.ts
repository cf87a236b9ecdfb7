import { z } from "zod";

const apps = z.array(z.string().trim().min(1).max(256)).max(256);

/** What a connection may do. The service enforces it. */
export const guardSchema = z.strictObject({
  readOnly: z.boolean().optional(),
  /** When given, only these apps may be acted on or read. */
  allowApps: apps.optional(),
  denyApps: apps.optional(),
  allowPasswordPrompts: z.boolean().optional(),
  /** Whether the clipboard may be read. It may in the library and the CLI, and not over MCP or an adapter. */
  allowClipboard: z.boolean().optional(),
});

export type Guard = z.infer<typeof guardSchema>;
