import { layerQuirks } from "./layer-quirks.js";
import { layerLevels } from "./layers.js";
import { monitorOf } from "./monitors.js";
import type { Answers } from "./replies.js";
import { bindingsInReply, candidates, chordOf, maskOf } from "./pause-key.js";
import { type Check, ok, runSetup, warn } from "../../installer/check.js";

/** A layer that leaves room for a bar still lies over all the windows. */
const fullShare = 0.9;

/** Hyprland does not say whether a layer lets clicks through, so no click under an unknown one can go by action. */
export function checkLayers({ monitors, layers }: Pick<Answers, "monitors" | "layers">): Check {
  const unknown = monitors.flatMap((monitor) => {
    const { width, height } = monitorOf(monitor).bounds;
    return [layerLevels.top, layerLevels.overlay]
      .flatMap((level) => layers[monitor.name]?.levels[level] ?? [])
      .filter(
        ({ w, h, pid, namespace }) => w * h >= fullShare * width * height && pid !== -1 && !layerQuirks.has(namespace),
      )
      .map(({ namespace }) => JSON.stringify(namespace));
  });
  if (unknown.length === 0) return ok("layers", "No unknown layer fills a monitor.");
  return warn(
    "layers",
    `An unknown layer lies over the windows, and may or may not take their clicks, so every pixel click under it goes raw: ${[...new Set(unknown)].join(", ")}.`,
    "Close the program that shows it. If it lets clicks through, report its name, so that it can be listed as a quirk.",
  );
}

export function checkPauseKey(binds: string): Check {
  if (!/truepoint/.test(binds))
    return warn(
      "pause_key",
      "No key is known to pause truepoint. Its lines are not in the config that Hyprland has loaded, which `omarchy-refresh-hyprland` replaces.",
      runSetup,
    );
  const masks = bindingsInReply(binds).flatMap(({ mask, ours }) => (ours ? mask : []));
  const chord = candidates.find((modifiers) => masks.includes(maskOf(modifiers)));
  return ok("pause_key", `${chord ? chordOf(chord) : "A key of your own"} pauses truepoint.`);
}
