// The library's functions for desktops of the agent's own. The `desktop` command and the MCP server use them too.
import { basename } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { lastLines } from "../base/files.js";
import { asTruepointError, TruepointError } from "../contract/errors.js";
import { discoverDesktop } from "../desktops/discovery/discover.js";
import { desktopFolder, desktopFolders } from "../desktops/own/folders.js";
import { type DesktopRecord, notRunning, requireRunning, runningAt, type Screen } from "../desktops/own/record.js";
import { holdKeeper, startKeeper, stopKeeper, sweepIfCrashed } from "../own-desktop/control.js";
import { serviceFiles } from "../service/protocol.js";
import { connectToService } from "./client/connect.js";

export interface DesktopOptions {
  /** Of its monitor, in physical pixels. The default is `1280x800`. */
  size?: string;
  /** The default is 1. */
  scale?: number;
}

export interface OwnDesktop extends Screen {
  readonly name: string;
  /** The process that keeps it. Ending that stops the desktop. */
  readonly pid: number;
  /** The folder of its apps' settings, which is kept when it stops. */
  readonly profile: string;
}

/** The size of the MCP server's pictures, so that they are not scaled. */
const defaultScreen: Screen = { width: 1280, height: 800, scale: 1 };

const side = z.coerce.number<string>().min(200).max(8192);
const optionsSchema = z.strictObject({
  size: z
    .string()
    .regex(/^\d+[x×]\d+$/i)
    .transform((size) => size.split(/[x×]/i))
    .pipe(z.tuple([side, side]))
    .optional(),
  scale: z.number().min(0.5).max(4).optional(),
});

function askedScreen(options: DesktopOptions): Partial<Screen> {
  const { data } = optionsSchema.safeParse(options);
  if (data)
    return {
      ...(data.size && { width: data.size[0], height: data.size[1] }),
      ...(data.scale && { scale: data.scale }),
    };
  throw new TruepointError("invalid_arguments", `A desktop cannot be started with ${JSON.stringify(options)}.`, {
    fix: "Give a size such as 1920x1080, with 200 to 8192 pixels a side, and a scale from 0.5 to 4.",
  });
}

function described(name: string, { screen, pid, profile }: DesktopRecord): OwnDesktop {
  return { name, ...screen, pid, profile };
}

/** Starts a desktop, which runs until it is stopped. For one that runs already, `started` is false. */
export async function startDesktop(
  name: string,
  options: DesktopOptions = {},
): Promise<OwnDesktop & { started: boolean }> {
  const { env } = process;
  const folder = desktopFolder(env, name);
  const asked = askedScreen(options);
  const started = await startKeeper(env, { folder, screen: { ...defaultScreen, ...asked }, held: false });
  const record = await requireRunning(env, name);
  const { width, height, scale } = record.screen;
  if (Object.entries(asked).some(([key, value]) => record.screen[key as keyof Screen] !== value)) {
    throw new TruepointError(
      "invalid_arguments",
      `${name} is running already, with ${width}x${height} at scale ${scale}.`,
      {
        fix: `Choose another name, or first run \`truepoint desktop stop ${name}\`.`,
      },
    );
  }
  const named = { ...env, TRUEPOINT_DESKTOP: name };
  const { log } = serviceFiles(await discoverDesktop(named));
  try {
    // The service listens from the start, so that no app's menu opens unseen.
    (await connectToService(named)).close();
  } catch (cause) {
    if (!started) throw cause;
    // The service's log goes with the desktop.
    const lastObserved = lastLines(log);
    await stopKeeper(folder);
    const { kind, message } = asTruepointError(cause);
    throw new TruepointError(kind, message, {
      fix: "Mend what it names, and start the desktop again.",
      lastObserved,
      cause,
    });
  }
  return { ...described(name, record), started };
}

export async function listDesktops(): Promise<OwnDesktop[]> {
  const found = desktopFolders(process.env).map(async (folder) => {
    await sweepIfCrashed(folder);
    const record = await runningAt(folder);
    return record ? described(basename(folder), record) : [];
  });
  return (await Promise.all(found)).flat();
}

/** Ends a desktop with all its apps, whose unsaved work is lost. It resolves once nothing of it is left. */
export async function stopDesktop(name: string): Promise<void> {
  if (!(await stopKeeper(desktopFolder(process.env, name)))) throw notRunning(name);
}

/**
 * Gives a function that starts a desktop if need be. One that is started so ends with the last process that holds it,
 * however that ends, and one from `startDesktop` stays. The function fails once for a desktop that is not the one that it
 * held before, since the caller's refs would mean other elements there.
 */
export function desktopHolder(env: NodeJS.ProcessEnv, name: string): () => Promise<void> {
  const folder = desktopFolder(env, name);
  const oneAtATime = pLimit(1);
  let held: number | undefined;
  return () =>
    oneAtATime(async () => {
      const running = await runningAt(folder);
      if (running && running.tag === held) return;
      const isHeld = running !== null && (await holdKeeper(folder));
      if (!isHeld && !(await startKeeper(env, { folder, screen: defaultScreen, held: true }))) await holdKeeper(folder);
      const isNew = held !== undefined;
      held = (await requireRunning(env, name)).tag;
      if (!isNew) return;
      throw new TruepointError("no_desktop", `The desktop ${name} had stopped, and has been started anew.`, {
        fix: "Its apps are gone, and earlier refs and pictures mean nothing. Tell the person, or open the apps again.",
      });
    });
}
