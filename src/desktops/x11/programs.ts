import type { Program } from "../../installer/program.js";

export const xkbcomp: Program = {
  name: "xkbcomp",
  purpose: "the keyboard's layout",
  packages: { pacman: "xorg-xkbcomp", apt: "x11-xkb-utils", dnf: "xkbcomp" },
};
