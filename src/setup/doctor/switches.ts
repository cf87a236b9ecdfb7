import { existsSync } from "node:fs";
import { parseVariables } from "../../base/processes.js";
import { attempt, type Check, ok, runSetup, warn } from "../../installer/check.js";
import type { Host } from "../../installer/host.js";
import { chromiumFlag as flag, toolkitVariables } from "../../toolkits/variables.js";
import { chromiumStep } from "../steps/chromium.js";
import { environmentFile } from "../steps/toolkits.js";
import { findingOf } from "./installed.js";

type Variables = NodeJS.ProcessEnv;

const whereSet = "Look in your shell's profile, ~/.config/environment.d and /etc/environment, then log in again.";

/** Each toolkit's switch, as an app that is started now would find it. */
export async function checkSwitches(host: Host): Promise<Check[]> {
  const env = await sessionVariables(host);
  return [
    checkGtk(env),
    checkVariable(host, env, "qt", "Qt"),
    checkVariable(host, env, "firefox", "Firefox"),
    await attempt("chromium", () => checkChromium(host, env), warn),
  ];
}

/** A caller from outside the session, such as ssh, does not have them. */
async function sessionVariables(host: Host): Promise<Variables> {
  if (host.env.WAYLAND_DISPLAY || host.env.DISPLAY) return host.env;
  const lines = (await host.ask("systemctl", "--user", "show-environment"))?.split("\n");
  return lines ? parseVariables(lines) : host.env;
}

function checkGtk(env: Variables): Check {
  const off = [
    env.NO_AT_BRIDGE === "1" && "NO_AT_BRIDGE=1 turns accessibility off in GTK 3, Firefox and Chromium.",
    /^(none|test)$/i.test(env.GTK_A11Y ?? "") && `GTK_A11Y=${env.GTK_A11Y} turns accessibility off in GTK 4.`,
  ].filter(Boolean);
  return off.length > 0 ? warn("gtk", off.join(" "), `Unset it. ${whereSet}`) : ok("gtk", "Nothing turns it off.");
}

function checkVariable(host: Host, env: Variables, id: keyof typeof toolkitVariables, toolkit: string): Check {
  const name = toolkitVariables[id];
  if (env[name] === "1") return ok(id, `${name} is 1.`);
  if (env[name]) return warn(id, `${name} is set, and not to 1.`, `Remove that setting. ${whereSet}`);
  const message = `${name} is not set, so ${toolkit} may have no tree if it starts before truepoint's service.`;
  const login = `Log in again. If that does not help, your session does not read ${environmentFile(host)}: export its variables in ~/.profile.`;
  return warn(id, message, existsSync(environmentFile(host)) ? login : runSetup);
}

async function checkChromium(host: Host, env: Variables): Promise<Check> {
  const step = chromiumStep(host);
  const finding = await findingOf(host, step, `Not every browser and Electron app starts with ${flag}`);
  if (finding) return finding;
  const variable = checkVariable(host, env, "chromium", "Chromium");
  if (variable.status !== "ok" || step.changes.length === 0) return variable;
  return ok("chromium", `${variable.message} Every flags file and desktop entry that was found has ${flag}.`);
}
