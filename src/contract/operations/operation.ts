import { z } from "zod";
import { described, scopeOptions, timeoutMs, viewOptions } from "../options.js";

export interface Operation {
  readonly summary: string;
  /** Acts change the desktop, and run one at a time. */
  readonly acts: boolean;
  /** The arguments that the CLI and the library take by position. */
  readonly positionals: readonly string[];
  readonly schema: z.ZodObject;
  /** The words after the operation's name in a command line. */
  readonly example: string;
  /** More text for the command's `--help`. */
  readonly help?: string;
  /** Throws for what the schema lets through, but is known to be wrong without asking the desktop. */
  check?(request: never, refuse: Refuse): void;
}

export type Refuse = (message: string, fix?: string) => Error;

export const picturePath = z
  .string()
  .regex(/\.(png|jpe?g|webp)$/i, "expected a file name that ends in .png, .jpg or .webp");

/** What every act takes. */
export const actOptions = {
  then: described(
    z.enum(["screenshot", "snapshot", "diff"]).optional(),
    "screenshot|snapshot|diff",
    "add this to the result, once the screen has settled",
  ),
  thenPath: described(picturePath.optional(), "path", "the file for that screenshot"),
  verify: z.boolean().optional().describe("let a change of pixels confirm it; takes a second or two more"),
  ...viewOptions,
};

/** What an act with a target takes. */
export const aimOptions = { ...scopeOptions, timeoutMs, ...actOptions };
