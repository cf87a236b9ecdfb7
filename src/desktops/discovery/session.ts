import { environmentOf, variablesOf } from "../../base/processes.js";
import type { Variables } from "./address.js";

/** The variables that lead to a login session and its buses. */
export const sessionVariables = ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "XDG_SESSION_ID"];

export function pick(env: NodeJS.ProcessEnv, names: readonly string[]): Variables {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

export function pickFromProcess(pid: number | null, names: readonly string[]): Variables {
  return pid === null ? {} : variablesOf(pid, names);
}

/** All the variables of the first of these processes that can be read. */
export function firstReadable(pids: readonly number[]): Variables {
  return pids.map(environmentOf).find((variables) => variables !== null) ?? {};
}
