import { builtFile } from "../base/package.js";
import type { Failure } from "../contract/errors.js";
import type { Screen } from "../desktops/own/record.js";

/** The argument of a keeper's process. */
export interface KeeperOrder {
  readonly folder: string;
  readonly screen: Screen;
  /** Whether it ends once its standard input has, and every connection that said `hold`. */
  readonly held: boolean;
}

/** What a keeper writes on its standard output, once. `started` is false where another keeps that desktop already. */
export type KeeperReport = { started: boolean } | { error: Failure };

/** A client writes one of these on the keeper's socket. `hold` is answered, and after `stop` the connection ends with the keeper. */
export type KeeperRequest = "hold" | "stop";

export const keeperEntry = builtFile("own-desktop/keeper-main.js");
export const sweeperEntry = builtFile("own-desktop/sweeper-main.js");

export const startMs = 60_000;
