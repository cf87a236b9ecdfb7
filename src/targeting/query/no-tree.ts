import { TruepointError } from "../../contract/errors.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Surface } from "../../desktops/desktop.js";
import { toolkits } from "../binding/choose-toolkit.js";
import type { SceneCache } from "../scene-cache.js";

const install = `To read text from pixels, the person runs \`truepoint setup --ocr\`, which installs Tesseract.`;

export function withoutEngine(): TruepointError {
  return new TruepointError("unsupported", "This terminal has no tree, and Tesseract is not installed to read it.", {
    fix: `Read it in a screenshot. ${install}`,
  });
}

/** How to work in a window without a tree. */
export async function pixelAdvice({ services, scene }: SceneCache, window: Surface): Promise<string> {
  const terminal = isTerminal(window);
  if (!(await services.textReader.isInstalled()))
    return `${terminal ? "Read it in a screenshot, and use type and key." : "Take a screenshot, and click a point."} ${install}`;
  const scope = scene.placeless ? "" : ` --window ${window.id}`;
  const more = terminal
    ? `\`wait 'text "words"'${scope}\` waits for some. Use type and key`
    : `\`click 'text "words"'\` clicks a label`;
  return `\`read window${scope}\` reads its text from pixels, and ${more}.`;
}

/** What to do about a window that has no accessible frame, going by what kind of app it is. */
export async function noTreeAdvice(cache: SceneCache, window: Surface): Promise<string> {
  const { apps } = cache.services;
  const pids = await Promise.all((await cache.applications()).map((app) => app.peer.pid()));
  const remedy = window.kind === "window" ? toolkits().remedyFor(apps.mapsOf(window)) : null;
  const byPixels = await pixelAdvice(cache, window);
  if (!remedy && isTerminal(window)) return `This terminal has no tree. ${byPixels}`;
  if (pids.some((pid) => pid !== null && pid === window.pid))
    return `Its app has accessibility on, but does not list this window, or not yet. ${byPixels}`;
  if (!remedy) return `No way is known to give it a tree. ${byPixels}`;
  return `${byPixels} For a tree, the app must be quit entirely, and started ${remedy}.`;
}
