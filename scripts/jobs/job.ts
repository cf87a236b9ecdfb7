import { inside, type Lab } from "../lab/index.js";
import type { Agent } from "./agent.js";

export interface Job {
  readonly name: string;
  readonly app: string;
  /** What the person asks for. The agent may use its words. */
  readonly task: string;
  /** What the home folder holds at the start. */
  readonly files?: Record<string, string | Uint8Array>;
  /** Starts what the job needs besides its app, such as a web server. */
  prepare?(lab: Lab): Promise<unknown>;
  work(agent: Agent): Promise<unknown>;
  /** Whether the file or the setting is as it was asked for. It does not use truepoint. */
  isDone(lab: Lab): Promise<boolean>;
}

export const atHome = (path: string): string => `${inside.home}/${path}`;
export const uriOf = (path: string): string => `file://${atHome(path)}`;

/** A shell command's output, run in the home folder. It is empty for a file that is not there. */
export async function outputOf(lab: Lab, command: string): Promise<string> {
  return (await lab.run("sh", ["-c", `cd && ${command}`])).stdout;
}

/** A desktop entry of the person's own, for an app that needs options in the lab. */
export function entry(id: string, name: string, command: string, windowClass = id): Record<string, string> {
  const lines = [
    "[Desktop Entry]",
    "Type=Application",
    `Name=${name}`,
    `Exec=${command}`,
    `StartupWMClass=${windowClass}`,
  ];
  return { [`.local/share/applications/${id}.desktop`]: `${lines.join("\n")}\n` };
}
