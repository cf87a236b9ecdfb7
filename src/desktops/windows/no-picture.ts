import { TruepointError } from "../../contract/errors.js";
import type { Surface } from "../desktop.js";

/** `why` completes "…, since". */
export function noOwnPicture({ id }: Surface, why: string): TruepointError {
  return new TruepointError("unsupported", `Window ${id} cannot be pictured by itself, since ${why}.`, {
    fix: `Read it with \`snapshot --window ${id}\`, or raise it with \`act activate '#${id}'\` and leave out isolate.`,
  });
}
