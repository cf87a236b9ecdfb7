import type { Application } from "../../accessibility/application.js";
import type { Node } from "../../accessibility/node.js";
import { filterAsync } from "../../base/async.js";
import type { Toolkit } from "../tree/element.js";

interface Toolkits {
  readonly generic: Toolkit;
  readonly all: readonly Toolkit[];
  /** How an app that has mapped these files must be started to have a tree, if that is known. */
  remedyFor(maps: string): string | null;
}

let registered: Toolkits | null = null;

/** The profiles are built on this folder's helpers, so the service hands them in when it starts. */
export function useToolkits(given: Toolkits): void {
  registered = given;
}

export function toolkits(): Toolkits {
  if (!registered) throw new Error("No toolkit profiles were registered.");
  return registered;
}

/** An app's main profile. */
export async function toolkitOfApp(app: Application): Promise<Toolkit> {
  const [{ generic, all }, identity] = [toolkits(), await app.identity()];
  return all.find((toolkit) => toolkit.claimsApp(identity)) ?? generic;
}

/** The profile that takes over at a node, or else `outer`. */
export async function toolkitAt(node: Node, outer: Toolkit, app: Application): Promise<Toolkit> {
  const identity = await app.identity();
  const [claimant] = await filterAsync(toolkits().all, (toolkit) => toolkit.claimsSubtree(node, outer.name, identity));
  return claimant ?? outer;
}
