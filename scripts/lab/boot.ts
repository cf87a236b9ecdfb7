import { Lab } from "./client/lab.js";
import { startContainer } from "./container/start.js";
import type { Session } from "./host/session.js";
import { startMachine } from "./machine/start.js";
import { type DesktopName, inMachine, type SessionOptions } from "./protocol.js";
import { defaultPackages, defaultSuite, ensureRoot } from "./root/build.js";
import type { PackageSet, Suite } from "./root/packages.js";

export interface LabOptions extends SessionOptions {
  suite?: Suite;
  packages?: PackageSet;
}

export async function bootLab(name: DesktopName, options: LabOptions): Promise<{ lab: Lab; session: Session }> {
  const { suite = defaultSuite(), packages = defaultPackages(), ...sessionOptions } = options;
  if (packages === "demo" && name !== "sway") throw new Error(`The demo packages have sway only, and not ${name}.`);
  if (packages === "apps" && inMachine(name)) throw new Error(`${name} needs the full packages, and not apps.`);
  const root = await ensureRoot(packages, suite);
  const session = await (inMachine(name) ? startMachine(root) : startContainer(root));
  const lab = new Lab(name, session.link.open(), sessionOptions, session);
  try {
    await lab.refresh();
    await lab.restart();
  } catch (error) {
    await lab.stop();
    throw error;
  }
  return { lab, session };
}
