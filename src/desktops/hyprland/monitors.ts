import type { Monitor } from "../desktop.js";
import type { HyprlandMonitor } from "./replies.js";

/** Its `width` and `height` are the mode's pixels, before rotation. */
export function monitorOf({ name, x, y, width, height, scale: printed, transform }: HyprlandMonitor): Monitor {
  const scale = trueScale(printed, width, height);
  const [across, down] = transform % 2 === 1 ? [height, width] : [width, height];
  return {
    name,
    bounds: { x, y, width: Math.round(across / scale), height: Math.round(down / scale) },
    scale,
    transform,
  };
}

/** Up to 0.56.1 a scale is printed with two decimals. Hyprland picks it in 120ths, so that it divides the mode. */
export function trueScale(printed: number, width: number, height: number): number {
  const steps = [Math.floor(printed * 120), Math.ceil(printed * 120)].find(
    (step) => Math.abs(step / 120 - printed) < 0.0051 && (width * 120) % step === 0 && (height * 120) % step === 0,
  );
  return steps === undefined ? printed : steps / 120;
}
