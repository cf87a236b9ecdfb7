import { isTimeout } from "../../accessibility/peer.js";
import { TruepointError } from "../../contract/errors.js";
import type { App, AppsResult } from "../../contract/results/observe.js";
import type { Surface } from "../../desktops/desktop.js";
import { isPermitted } from "../../policy/access.js";
import { bind } from "../../targeting/binding/bind.js";
import type { SceneCache } from "../../targeting/scene-cache.js";
import type { Context } from "../context.js";
import { list } from "../targets/describe.js";

export async function apps({ cache }: Context): Promise<AppsResult> {
  const owner = ({ pid, app }: Surface): string => `${pid} ${app}`;
  const firsts = [...new Map(cache.windows.toReversed().map((window) => [owner(window), window])).values()];
  const described = firsts.toReversed().map(async (first): Promise<App> => {
    const ids = cache.windows.filter((window) => owner(window) === owner(first)).map(({ id }) => id);
    return { name: first.app, pid: first.pid, ...(await accessOf(cache, first)), windows: ids };
  });
  return list("apps", await Promise.all(described));
}

async function accessOf(cache: SceneCache, window: Surface): Promise<Pick<App, "toolkit" | "accessible" | "denied">> {
  if (!isPermitted(window)) return { toolkit: null, accessible: false, denied: true };
  try {
    const frame = await bind(cache, window);
    if (typeof frame === "string") return { toolkit: null, accessible: frame === "ambiguous_window" };
    return { toolkit: (await frame.app.identity()).label, accessible: (await frame.node.children()).length > 0 };
  } catch (error) {
    if (!(error instanceof TruepointError)) throw error;
    return { toolkit: null, accessible: isTimeout(error) ? null : false };
  }
}
