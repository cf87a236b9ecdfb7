import { foldAppName } from "../../desktops/apps/entries.js";
import type { Surface } from "../../desktops/desktop.js";
import { pair } from "./pairing.js";

/** Pairs the windows that a compositor lists without process or size with those that accessibility knows of. */
export class ListedWindows {
  /** A pair lasts, since a new title reaches the compositor and accessibility at different moments. */
  #known = new Map<string, Surface>();

  /** The same windows, each with the frame, the process and the size that accessibility has for it. */
  withFrames(windows: readonly Surface[], accessible: readonly Surface[]): Surface[] {
    const pairs = new Map<Surface, Surface | "tie">();
    for (const window of windows) {
      const known = this.#known.get(window.id);
      const now = accessible.find(({ id }) => id === known?.id);
      // A minimised window's frame may say that it does not show.
      if (known && (now ?? !window.visible)) pairs.set(window, now ?? known);
    }
    const left = (): [Surface[], Surface[]] => [
      windows.filter((window) => !pairs.has(window)),
      accessible.filter((frame) => ![...pairs.values()].includes(frame)),
    ];
    for (const [window, frame] of byTitle(...left())) pairs.set(window, frame);
    for (const [window, frame] of byApp(...left())) pairs.set(window, frame);

    this.#known = new Map([...pairs].flatMap(([{ id }, frame]) => (frame === "tie" ? [] : [[id, frame]])));
    return windows.map((window) => {
      const own = pairs.get(window);
      if (!own || own === "tie") return own ? { ...window, frame: null } : window;
      const bounds = { ...window.bounds, width: own.bounds.width, height: own.bounds.height };
      return { ...window, pid: own.pid, frame: own.frame, bounds, content: bounds };
    });
  }
}

/** A terminal's title may start like that of another app's window, so a part of a title counts only within an app. */
function byTitle(windows: Surface[], frames: Surface[]): [Surface, Surface | "tie"][] {
  const fits = (window: Surface, frame: Surface): boolean => window.title === frame.title || isSameApp(window, frame);
  const candidates = windows.filter((window) => frames.some((frame) => fits(window, frame)));
  const facts = frames.map((of) => ({ of, id: of.id, name: of.title, size: null, onScreen: null, active: of.focused }));
  const pairs = pair(candidates, facts, { samePid: true, scales: () => [], remembered: () => undefined });
  return [...pairs].flatMap(([window, frame]): [Surface, Surface | "tie"][] =>
    frame === "tie" ? [[window, frame]] : fits(window, frame.of) ? [[window, frame.of]] : [],
  );
}

/** A frame with a header bar may have no name. */
function byApp(windows: Surface[], frames: Surface[]): [Surface, Surface][] {
  return frames.flatMap((frame): [Surface, Surface][] => {
    const [window, twin] = windows.filter((each) => isSameApp(each, frame));
    return window && !twin && frames.filter((each) => isSameApp(window, each)).length === 1 ? [[window, frame]] : [];
  });
}

/** `org.gnome.TextEditor` calls itself `gnome-text-editor`. */
function isSameApp(window: Surface, frame: Surface): boolean {
  const [id = "", name = ""] = [window, frame].map(({ app }) => foldAppName(app).replace(/[\s._-]/g, ""));
  return id !== "" && name !== "" && (id.includes(name) || name.includes(id));
}
