import type { Backend } from "../backend.js";
import { libxkbcommon } from "../programs.js";
import { x11Detection } from "./detect.js";
import { xkbcomp } from "./programs.js";
import { x11Session } from "./session.js";

export const x11: Backend = {
  kind: "x11",
  detection: x11Detection,
  session: x11Session,
  programs: [xkbcomp, libxkbcommon],
  open: async (env) => (await import("./index.js")).openX11(env),
};
