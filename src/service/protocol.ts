import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { builtFile, packageRoot } from "../base/package.js";
import type { Failure } from "../contract/errors.js";
import type { Guard } from "../contract/guard.js";
import type { DesktopAddress } from "../desktops/discovery/address.js";

/** The private protocol between clients and the service: one JSON value on each line. The service speaks first. */
export interface Greeting {
  build: string;
}

/**
 * Besides the operations there are `pause` and `resume`; `paused`, which asks for that switch; `control`, which pauses
 * for as long as the connection lasts; `trace_start` and `trace_stop`; `cancel`, which has the id of the call to stop; and
 * `retire`, which asks a service of another build to end. It does so only when it is idle.
 */
export interface ClientMessage {
  id: number;
  operation: string;
  arguments?: unknown;
  guard?: Guard;
  /** What the call leaves down outlasts the connection, as a command line needs. */
  leaves?: boolean;
  /** The client's own, so that `close` can spare what it runs in. */
  pid?: number;
  /** What the record calls the client. */
  client?: string;
}

export type Reply = { id: number; result: unknown } | { id: number; error: Failure };

/** The answer to `trace_stop`. */
export interface StoppedTrace {
  /** Where the trace is kept. Null if there is none. */
  folder: string | null;
  /** How many calls could not be written down. */
  missed: number;
}

/** What a service that a client started writes on its standard output, once. */
export type StartReport = { error?: Failure };

export const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string };

export const serviceEntry = builtFile("service/main.js");

/** Tells two builds of one version apart too, as in a checkout that was updated. */
export function currentBuild(): string {
  return `${version}+${Math.floor(statSync(serviceEntry).mtimeMs)}`;
}

export interface ServiceFiles {
  folder: string;
  socket: string;
  lock: string;
  log: string;
  refs: string;
  paused: string;
  tracing: string;
}

export function serviceFiles({ id, env }: DesktopAddress): ServiceFiles {
  const folder = join(env.XDG_RUNTIME_DIR ?? "", "truepoint");
  const file = (suffix: string): string => join(folder, `${id}.${suffix}`);
  return {
    folder,
    socket: file("sock"),
    lock: file("lock"),
    log: file("log"),
    refs: file("refs"),
    paused: file("paused"),
    tracing: file("tracing"),
  };
}
