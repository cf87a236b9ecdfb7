import { variablesOf } from "../../base/processes.js";
import { TruepointError } from "../../contract/errors.js";
import type { DesktopKind } from "../desktop.js";
import { clientOf, desktopOfDisplay, isXwayland, x11Servers } from "../x11/detect.js";
import type { Candidate, DesktopAddress } from "./address.js";
import { realPath, waylandSocket } from "./sockets.js";
import { waylandCompositors } from "./wayland.js";
import { displayNumber } from "./x-displays.js";

const sessionVariables = ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "XDG_SESSION_ID"];

export async function discoverDesktop(env: NodeJS.ProcessEnv): Promise<DesktopAddress> {
  const runtime = env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;
  const compositors = await waylandCompositors(runtime, env);
  const desktop =
    (await namedDesktop(env, runtime, compositors)) ??
    onlyDesktop([...compositors, ...(await x11Servers(runtime, compositors))], runtime);
  if (isXwayland(desktop)) {
    throw new TruepointError("unsupported", `${selector(desktop)} is XWayland, which sees only part of its desktop.`, {
      fix: "Set WAYLAND_DISPLAY and XDG_RUNTIME_DIR to the compositor's.",
    });
  }
  return {
    kind: desktop.kind ?? "bare",
    id: desktop.id,
    pid: desktop.pid,
    env: { XDG_RUNTIME_DIR: runtime, ...sessionOf(desktop, env, runtime), ...desktop.env },
  };
}

/** Null when no variable names a desktop. */
async function namedDesktop(
  env: NodeJS.ProcessEnv,
  runtime: string,
  compositors: readonly Candidate[],
): Promise<Candidate | null> {
  const named: Candidate[] = [];
  const take = (variable: string, kind: DesktopKind | null, found: Candidate | null | undefined): void => {
    if (found) named.push(found);
    // A login of one kind does not clear what an earlier login of another kind left in the user's environment.
    else if (named.length === 0 || named.some((other) => other.kind === kind)) throw gone(variable, env, compositors);
  };
  const having = (variable: string, value: string): Candidate | undefined =>
    compositors.find((candidate) => candidate.env[variable] === value);

  const { WAYLAND_DISPLAY: wayland, HYPRLAND_INSTANCE_SIGNATURE: signature, SWAYSOCK: sway, DISPLAY: display } = env;
  if (wayland) {
    const socket = waylandSocket(runtime, wayland);
    const found = compositors.find((each) => waylandSocket(runtime, each.env.WAYLAND_DISPLAY ?? "") === socket);
    take("WAYLAND_DISPLAY", null, found);
  }
  if (signature) take("HYPRLAND_INSTANCE_SIGNATURE", "hyprland", having("HYPRLAND_INSTANCE_SIGNATURE", signature));
  if (sway) take("SWAYSOCK", "sway", having("SWAYSOCK", realPath(sway)));
  if (display) {
    const number = displayNumber(display);
    const found = number === null ? null : await desktopOfDisplay(number, compositors);
    // Where the compositor's pid is hidden, its XWayland cannot be told from an X server of its own.
    const mayBeXwayland = found && (isXwayland(found) || named.some((other) => other.pid === null));
    if (named.length === 0 || !mayBeXwayland) take("DISPLAY", "x11", found);
  }
  // A nested desktop inherits its parent's variables, and is the younger of the two.
  return named.toSorted((a, b) => b.since - a.since)[0] ?? null;
}

function onlyDesktop(candidates: readonly Candidate[], runtime: string): Candidate {
  const [first, second] = candidates;
  if (!first) {
    throw new TruepointError("no_desktop", `No desktop is running in ${runtime}, and no variable names one.`, {
      fix: "Run truepoint inside a desktop session, or set XDG_RUNTIME_DIR and WAYLAND_DISPLAY (on X11, DISPLAY) to that session's.",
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

/** The desktop's own values come first: the caller's may be an ssh login's, or those of the desktop around it. */
function sessionOf(desktop: Candidate, env: NodeJS.ProcessEnv, runtime: string): Record<string, string> {
  const names = desktop.kind === "x11" ? [...sessionVariables, "XAUTHORITY"] : sessionVariables;
  const callers = Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  const fallback = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${encodeURI(runtime)}/bus` };
  const of = (pid: number | null): Record<string, string> => (pid === null ? {} : variablesOf(pid, names));
  if (desktop.kind !== "x11") return { ...fallback, ...callers, ...of(desktop.pid) };
  // An X server is started before its session, so only its clients know the session's values.
  if (env.DISPLAY && env.DBUS_SESSION_BUS_ADDRESS && env.XAUTHORITY) return callers;
  const clients = of(clientOf(displayNumber(desktop.env.DISPLAY ?? "") ?? 0, runtime));
  return env.DISPLAY ? { ...fallback, ...clients, ...callers } : { ...fallback, ...callers, ...clients };
}
