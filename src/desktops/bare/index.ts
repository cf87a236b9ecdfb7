import { TruepointError } from "../../contract/errors.js";
import { waylandClipboard } from "../clipboard.js";
import type { Desktop } from "../desktop.js";
import { holdLifeline } from "../lifeline.js";
import { Logind } from "../logind.js";
import { lockerRuns } from "../sway/lockers.js";

function refuse(): Promise<never> {
  return Promise.reject(
    new TruepointError("unsupported", "truepoint has no backend for this compositor.", {
      fix: "Points, pictures, raw input and window verbs need Hyprland, GNOME, sway or X11.",
    }),
  );
}

/** Any other Wayland compositor. It tells only of its lock and its end; the service reads its windows from accessibility. */
export function openBare(env: Record<string, string>): Desktop {
  const lifeline = holdLifeline(env);
  const logind = new Logind(env, () => Promise.resolve([]));
  return {
    kind: "bare",
    blindTo: ["popup", "panel"],
    env,
    windows: {
      modes: [],
      ...{ modeOf: refuse, setMode: refuse, place: refuse, close: refuse },
      ...{ workspaces: refuse, showWorkspace: refuse, sendTo: refuse },
    },
    ended: lifeline.ended,
    version: () => Promise.resolve(null),
    async locked() {
      await logind.requireInFront();
      return lockerRuns(env) || logind.lockedHint();
    },
    ...{ scene: refuse, capture: refuse, focus: refuse, input: refuse, stir: refuse, composing: refuse },
    clipboard: waylandClipboard(env),
    ring: null,
    async close() {
      await logind.close();
      lifeline.close();
    },
  };
}
