// The programs that several backends need.
import type { Program } from "../installer/program.js";

export const grim: Program = {
  name: "grim",
  purpose: "screenshots",
  essential: true,
  packages: { pacman: "grim", apt: "grim", dnf: "grim" },
};

export const libxkbcommon: Program = {
  name: "libxkbcommon.so.0",
  purpose: "keys",
  packages: { pacman: "libxkbcommon", apt: "libxkbcommon0", dnf: "libxkbcommon" },
};
