import { TruepointError } from "../../contract/errors.js";
import { waylandClipboard } from "../clipboard/clipboard.js";
import type { Desktop } from "../desktop.js";
import { Logind } from "../seat/logind.js";
import { lockerRuns } from "../wayland/lockers.js";
import { watchCompositor } from "../wayland/socket.js";
import { limitation } from "./limitation.js";

function refuse(): Promise<never> {
  return Promise.reject(
    new TruepointError("unsupported", "truepoint has no backend for this compositor.", {
      fix: limitation.fix,
    }),
  );
}

/** Any other Wayland compositor. It tells only of its lock and its end; the service reads its windows from accessibility. */
export function openBare(env: Record<string, string>): Desktop {
  const compositor = watchCompositor(env);
  const logind = new Logind(env, () => Promise.resolve([]));
  return {
    kind: "bare",
    blindTo: ["popup", "panel"],
    cropsOversizedWindows: false,
    env,
    windows: {
      modes: [],
      ...{ modeOf: refuse, setMode: refuse, place: refuse, close: refuse },
      ...{ workspaces: refuse, showWorkspace: refuse, sendTo: refuse },
    },
    ended: compositor.ended,
    version: () => Promise.resolve(null),
    async locked() {
      await logind.requireInFront();
      return lockerRuns(env) || logind.lockedHint();
    },
    ...{ scene: refuse, capture: refuse, focus: refuse, input: refuse, resetIdleTimer: refuse, composing: refuse },
    clipboard: waylandClipboard(env),
    ring: null,
    async close() {
      await logind.close();
      compositor.close();
    },
  };
}
