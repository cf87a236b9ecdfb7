import { z } from "zod";
import { TruepointError } from "../../contract/errors.js";
import { type Guard, guardSchema } from "../../contract/guard.js";
import { parseArguments } from "../../contract/operations.js";
import type { ViewOptions } from "../../contract/options.js";
import { checkedName } from "../../desktops/own/folders.js";
import type { Approve, ClientOptions } from "./client.js";

/** The view options are the defaults for every call. */
export type ConnectOptions = ViewOptions &
  Guard & {
    approve?: Approve;
    /** The name of a running desktop of the agent's own. The default is `TRUEPOINT_DESKTOP`, or else the person's desktop. */
    desktop?: string;
  };

const schema = guardSchema
  .extend({ approve: z.custom<Approve>((value) => typeof value === "function", "expected a function").optional() })
  .loose();

/** `readsClipboard` is the default of `allowClipboard`. A model does not read it unless the person says so. */
export function clientOptions(given: ConnectOptions, readsClipboard = false): ClientOptions {
  const parsed = schema.safeParse(given);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
    throw new TruepointError("invalid_arguments", `${problems.join("; ")}.`, {
      fix: "readOnly, allowPasswordPrompts and allowClipboard are booleans, allowApps and denyApps lists of names, approve a function.",
    });
  }
  const {
    approve,
    desktop,
    readOnly,
    allowApps,
    denyApps,
    allowPasswordPrompts,
    allowClipboard = readsClipboard,
    ...view
  } = parsed.data;
  return {
    approve,
    desktop: desktop === undefined ? undefined : checkedName(desktop),
    guard: { readOnly, allowApps, denyApps, allowPasswordPrompts, allowClipboard },
    view: parseArguments("monitors", view),
  };
}
