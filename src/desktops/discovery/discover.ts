import { TruepointError } from "../../contract/errors.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { ownDesktopAt } from "../own/folders.js";
import { requireRunning } from "../own/record.js";
import { backendOf, backends } from "../registry.js";
import type { Candidate, DesktopAddress } from "./address.js";
import { waylandSocket } from "./sockets.js";
import { waylandCompositors } from "./wayland.js";

const runtimeOf = (env: NodeJS.ProcessEnv): string => env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;

export async function discoverDesktop(caller: NodeJS.ProcessEnv): Promise<DesktopAddress> {
  // An empty name is refused: a script whose variable was not set must not reach the person's desktop.
  const { TRUEPOINT_DESKTOP: asked } = caller;
  const env = asked === undefined ? caller : (await requireRunning(caller, asked)).variables;
  const runtime = runtimeOf(env);
  const compositors = await waylandCompositors(runtime, env);
  const desktop =
    (await namedDesktop(env, runtime, compositors)) ?? onlyDesktop(await allDesktops(runtime, compositors), runtime);
  if (desktop.refusal) throw desktop.refusal;
  const { kind, id, pid } = desktop;
  const defaults = {
    XDG_RUNTIME_DIR: runtime,
    DBUS_SESSION_BUS_ADDRESS: sessionBusAddress({ XDG_RUNTIME_DIR: runtime }),
  };
  const session = backendOf(kind).session.accessVariables(desktop, env, runtime);
  const name = ownDesktopAt(runtime);
  return { kind, id, pid, env: { ...defaults, ...session, ...desktop.env }, ...(name !== null && { name }) };
}

/** False on a server. Desktops of the agent's own do not count. */
export async function anyDesktopRuns(env: NodeJS.ProcessEnv): Promise<boolean> {
  const runtime = runtimeOf(env);
  return (await allDesktops(runtime, await waylandCompositors(runtime, env))).length > 0;
}

async function allDesktops(runtime: string, compositors: readonly Candidate[]): Promise<Candidate[]> {
  const servers = await Promise.all(
    backends.map(async ({ detection }) => detection.findServers?.(runtime, compositors) ?? []),
  );
  return [...compositors, ...servers.flat()];
}

/** Null when no variable names a desktop. */
async function namedDesktop(
  env: NodeJS.ProcessEnv,
  runtime: string,
  compositors: readonly Candidate[],
): Promise<Candidate | null> {
  const named: Candidate[] = [];
  if (env.WAYLAND_DISPLAY) {
    const socket = waylandSocket(runtime, env.WAYLAND_DISPLAY);
    const found = compositors.find((each) => waylandSocket(runtime, each.env.WAYLAND_DISPLAY ?? "") === socket);
    if (!found) throw gone("WAYLAND_DISPLAY", env, compositors);
    named.push(found);
  }
  for (const { kind, detection } of backends) {
    const { variable } = detection;
    const value = variable && env[variable.name];
    if (!variable || !value) continue;
    const found = await variable.find(value, compositors, named);
    if (found) named.push(found);
    // A login of one kind does not clear what an earlier login of another kind left in the user's environment.
    else if (named.length === 0 || named.some((other) => other.kind === kind))
      throw gone(variable.name, env, compositors);
  }
  // A nested desktop inherits its parent's variables, and is the younger of the two.
  return named.toSorted((a, b) => b.since - a.since)[0] ?? null;
}

function onlyDesktop(candidates: readonly Candidate[], runtime: string): Candidate {
  const [first, second] = candidates;
  if (!first) {
    throw new TruepointError("no_desktop", `No desktop is running in ${runtime}, and no variable names one.`, {
      fix: "Run truepoint inside a desktop session, or set XDG_RUNTIME_DIR and WAYLAND_DISPLAY (on X11, DISPLAY) to that session's. Or start one with `truepoint desktop start NAME`, and add --desktop NAME.",
    });
  }
  if (second) {
    throw new TruepointError(
      "no_desktop",
      `${candidates.length} desktops are running, and no variable says which to use.`,
      {
        fix: `Set one of: ${choices(candidates)}.`,
      },
    );
  }
  return first;
}

function gone(variable: string, env: NodeJS.ProcessEnv, running: readonly Candidate[]): TruepointError {
  const others = running.length > 0 ? ` Running now: ${choices(running)}.` : "";
  return new TruepointError("no_desktop", `${variable}=${env[variable]} names no desktop that runs on this machine.`, {
    fix: `Set ${variable} to a running desktop's, or unset it.${others}`,
  });
}

function selector(candidate: Candidate): string {
  return Object.entries(candidate.env)[0]?.join("=") ?? "";
}

function choices(candidates: readonly Candidate[]): string {
  return candidates.map((candidate) => `${selector(candidate)} (${candidate.label})`).join(", ");
}
