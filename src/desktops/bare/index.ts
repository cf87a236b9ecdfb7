import { TruepointError } from "../../contract/errors.js";
import { waylandClipboard } from "../clipboard/clipboard.js";
import type { Desktop, WindowManager } from "../desktop.js";
import { Logind } from "../seat/logind.js";
import { lockerRuns } from "../wayland/lockers.js";
import { watchCompositor, waylandPath } from "../wayland/socket.js";
import { limitation } from "./limitation.js";
import { readMonitors } from "../wayland/outputs.js";
import { offersScreen, screenMembers } from "./with-screen.js";

function refuse(): Promise<never> {
  return Promise.reject(
    new TruepointError("unsupported", "truepoint has no backend for this compositor.", {
      fix: limitation.fix,
    }),
  );
}

const refusing: WindowManager = {
  modes: [],
  ...{ modeOf: refuse, setMode: refuse, place: refuse, close: refuse },
  ...{ workspaces: refuse, showWorkspace: refuse, sendTo: refuse },
};

/** Any other Wayland compositor. None says where its windows are, and some tell only of their lock and their end. */
export async function openBare(env: Record<string, string>): Promise<Desktop> {
  const hasScreen = await offersScreen(env);
  const logind = new Logind(env, async () => (hasScreen ? readMonitors(waylandPath(env)) : []));
  return {
    ...(hasScreen ? screenMembers(env, logind, refusing) : membersWithoutScreen(env, logind)),
    kind: "bare",
    blindTo: ["popup", "panel"],
    cropsOversizedWindows: false,
    version: () => Promise.resolve(null),
    async locked() {
      await logind.requireInFront();
      return lockerRuns(env) || logind.lockedHint();
    },
  };
}

/** The service then reads the windows from accessibility. */
function membersWithoutScreen(env: Record<string, string>, logind: Logind): ReturnType<typeof screenMembers> {
  const compositor = watchCompositor(env);
  return {
    env,
    windows: refusing,
    ended: compositor.ended,
    ...{ scene: refuse, capture: refuse, focus: refuse, input: refuse, resetIdleTimer: refuse, composing: refuse },
    clipboard: waylandClipboard(env),
    ring: null,
    async close() {
      await logind.close();
      compositor.close();
    },
  };
}
