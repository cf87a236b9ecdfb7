// A program of its own, which owns the selection during a paste. It puts the earlier content back when its standard
// input ends, as it also does when the service is killed, and serves that until something else is copied.
// For `copy` it only serves the text.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { asTruepointError, type Failure } from "../../contract/errors.js";
import type { SelectionAddress } from "./access.js";
import { offerText, restoreContent, saveContent } from "./save-restore.js";
import { openSelection } from "./open.js";

/** The one line of its input. */
export interface HolderRequest extends SelectionAddress {
  readonly text: string;
  /** The text is to stay, and is no secret. */
  readonly lasting?: boolean;
}

/** It writes one line when the text is on offer, and one when the earlier content is. An error is its last line. */
export type HolderReport = { error?: Failure };

process.title = "truepoint-clip";
process.stdout.on("error", () => {});
const report = (message: HolderReport): boolean => process.stdout.write(`${JSON.stringify(message)}\n`);

const input = createInterface(process.stdin);
const ended = once(input, "close");
try {
  const [line] = (await once(input, "line")) as [string];
  const request = JSON.parse(line) as HolderRequest;
  const access = await openSelection(request);
  const saved = request.lasting ? null : await saveContent(access);
  if (!saved) {
    await offerText(access, request.text, { secret: false });
    report({});
    await access.released();
  } else if (!process.stdin.readableEnded) {
    await offerText(access, request.text);
    report({});
    await ended;
    await restoreContent(access, saved, request.text);
    report({});
    await access.released();
  }
} catch (error) {
  report({ error: asTruepointError(error).toJSON() });
}
process.exit();
