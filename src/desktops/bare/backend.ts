import { processName } from "../../base/processes.js";
import type { Backend } from "../backend.js";
import { waylandSession } from "../wayland/session.js";
import { limitation } from "./limitation.js";

/** Any Wayland compositor that has no backend of its own. */
export const bare: Backend = {
  kind: "bare",
  detection: {
    async identify({ owner }) {
      const pid = owner();
      return { pid, label: (pid === null ? null : processName(pid)) ?? "an unknown compositor" };
    },
  },
  session: waylandSession(),
  programs: [],
  open: async (env) => (await import("./index.js")).openBare(env),
  loadSetup: async () => ({ limitation }),
};
