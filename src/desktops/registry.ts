import type { Backend, DesktopSetup } from "./backend.js";
import { bare } from "./bare/backend.js";
import type { Desktop } from "./desktop.js";
import type { DesktopAddress } from "./discovery/address.js";
import { gnome } from "./gnome/backend.js";
import { hyprland } from "./hyprland/backend.js";
import { kde } from "./kde/backend.js";
import { sway } from "./sway/backend.js";
import { x11 } from "./x11/backend.js";

/** They are asked in this order. `bare` takes any Wayland socket, so it comes last. */
export const backends: readonly Backend[] = [hyprland, sway, gnome, kde, x11, bare];

export function backendOf(kind: string): Backend {
  const backend = backends.find((each) => each.kind === kind);
  if (!backend) throw new Error(`No backend is called ${kind}.`);
  return backend;
}

export function openDesktop({ kind, env }: DesktopAddress): Promise<Desktop> {
  return backendOf(kind).open(env);
}

export async function setupOf(kind: string): Promise<DesktopSetup> {
  return (await backendOf(kind).loadSetup?.()) ?? {};
}
