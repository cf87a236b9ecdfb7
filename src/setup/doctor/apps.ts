import type { Application } from "../../accessibility/application.js";
import { isTimeout } from "../../accessibility/peer.js";
import { readText } from "../../base/files.js";
import { processName } from "../../base/processes.js";
import { sandboxOf } from "../../desktops/apps/sandbox.js";
import type { Surface } from "../../desktops/desktop.js";
import { type Check, ok, warn } from "../../installer/check.js";
import { remedyFor } from "../../toolkits/remedies.js";

interface Tree {
  readonly pid: number | null;
  /** The names of its frames that hold anything. Null when it does not answer. */
  readonly filled: string[] | null;
}

/** Apps are named by their process: a title is private, and so is a web app's id, which holds its address. */
export async function checkApps(surfaces: readonly Surface[], apps: readonly Application[]): Promise<Check> {
  const windows = surfaces.filter(({ kind }) => kind === "window");
  const trees = await Promise.all(apps.map(treeOf));
  // A sandboxed app reaches the bus through a proxy, whose pid no window has.
  const strays = trees
    .filter((tree) => !windows.some(({ pid }) => pid === tree.pid))
    .flatMap(({ filled }) => filled ?? []);
  const pids = [...new Set(windows.flatMap(({ pid }) => pid ?? []))];
  const findings: { name: string; fix: string }[] = [];
  const without: string[] = [];

  for (const pid of pids) {
    const name = processName(pid) ?? `pid ${pid}`;
    const sandbox = sandboxOf(pid);
    const own = trees.filter((tree) => tree.pid === pid || (sandbox && tree.pid && sandboxOf(tree.pid) === sandbox));
    const byTitle = windows.some((window) => window.pid === pid && strays.some((frame) => alike(frame, window.title)));
    if (own.some(({ filled }) => filled?.length) || (own.length === 0 && byTitle)) continue;
    const remedy = remedyFor(readText(`/proc/${pid}/maps`) ?? "");
    if (own.some(({ filled }) => filled === null)) {
      findings.push({ name: `${name} (it does not answer)`, fix: `Wait for ${name}, or restart it.` });
    } else if (remedy) findings.push({ name, fix: `Quit ${name} entirely, and start it ${remedy}.` });
    else without.push(name);
  }

  const rest = without.length > 0 ? ` No switch is known for ${without.join(", ")}: clicks there go raw.` : "";
  if (findings.length === 0) {
    return ok("apps", `Running apps with a tree: ${pids.length - without.length} of ${pids.length}.${rest}`);
  }
  const message = `These running apps show no controls: ${findings.map(({ name }) => name).join(", ")}.${rest}`;
  return warn("apps", message, findings.map(({ fix }) => fix).join(" "));
}

const alike = (a: string, b: string): boolean => a !== "" && b !== "" && (a.startsWith(b) || b.startsWith(a));

async function treeOf(app: Application): Promise<Tree> {
  const pid = await app.peer.pid();
  try {
    const frames = await app.root().children();
    const filled = frames.map(async (frame) => ((await frame.children()).length > 0 ? [await frame.name()] : []));
    return { pid, filled: (await Promise.all(filled)).flat() };
  } catch (error) {
    if (isTimeout(error)) return { pid, filled: null };
    throw error;
  }
}
