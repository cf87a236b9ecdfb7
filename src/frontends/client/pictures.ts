import { accessSync, constants } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { messageOf, type Sent, TruepointError } from "../../contract/errors.js";
import type { InlinePicture } from "../../contract/results/observe.js";

export const endingOf = (path: string): string => path.slice(path.lastIndexOf("."));

/** Asked first, so that no act is made whose picture has nowhere to go. */
export function requireWritable(path: string): void {
  try {
    accessSync(dirname(resolve(path)), constants.W_OK);
  } catch (cause) {
    throw unwritable(path, cause, "no");
  }
}

/** Gives the result with a path in place of the picture's bytes. */
export async function savePicture(picture: InlinePicture, file: string, sent: Sent = "no"): Promise<object> {
  const path = resolve(file);
  await writeFile(path, picture.base64, "base64").catch((cause: unknown) => {
    throw unwritable(path, cause, sent);
  });
  return {
    path,
    ...Object.fromEntries(Object.entries(picture).filter(([key]) => !["base64", "mimeType"].includes(key))),
  };
}

function unwritable(path: string, cause: unknown, sent: Sent): TruepointError {
  return new TruepointError("invalid_arguments", `Cannot write ${path}: ${messageOf(cause)}.`, {
    fix: "Give a path in a folder that exists and that you may write to.",
    sent,
    cause,
  });
}
