import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Document } from "../../desktops/apps/documents.js";
import type { Entry } from "../../desktops/apps/entries.js";
import { filterAsync } from "../../base/async.js";
import { focusedWindow } from "../../desktops/scene.js";
import type { Context } from "../context.js";
import { isSplash } from "./splash.js";
import { untilUsable } from "./until-usable.js";
import { windowResult } from "./window-result.js";
import { activate } from "./window-verbs.js";

export async function open(first: Context, { app, uri }: Request<"open">): Promise<ActResult> {
  const { apps, gate } = first.services;
  const named = app === undefined ? null : apps.entryNamed(app);
  if (named) gate.access.requireEntry(named);
  const document = uri === undefined ? undefined : await gate.document(uri);
  const entry = named ?? handlerOf(first, document as Document);
  gate.access.requireEntry(entry);

  const own = first.cache.windows.filter((window) => apps.hasWindow(entry, window));
  const [running] = await filterAsync(own, async (window) => !(await isSplash(first.cache, window)));
  if (running && !document) {
    const warnings: Warning[] = [
      { kind: "already_open", message: `${entry.id} had a window, which was given the focus.` },
    ];
    return windowResult(first, "activate", { ...(await activate(first, running)), warnings });
  }
  // An app that shows its splash screen is on its way.
  if (document || own.length === 0) await gate.launch(entry, document);
  const [outcome, context] = await untilUsable(first, entry, document !== undefined);
  const { scene } = context.cache;
  // A desktop may keep a new window from taking the focus, and an app need not ask for it.
  const isAhead = (scene.placeless && !scene.hasScreen) || focusedWindow(scene)?.id === outcome.window.id;
  const window = isAhead ? outcome.window : (await activate(context, outcome.window)).window;
  return windowResult(context, "launch", { ...outcome, window });
}

function handlerOf({ services }: Context, { handler, types }: Document): Entry {
  const entry = services.apps.entryWithId(handler);
  if (entry) return entry;
  throw new TruepointError("no_match", `No installed app is the default for ${types[0]}.`, {
    fix: "Name the app to open it in.",
  });
}
