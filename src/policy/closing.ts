import { TruepointError } from "../contract/errors.js";
import type { Scene, Surface } from "../desktops/desktop.js";
import type { Host } from "../desktops/host.js";
import { listed } from "../desktops/scene.js";
import { type Apps, resembles } from "./apps.js";

/** The desktop's own processes, and those that only carry another program's windows. A name may be cut at 15 characters. */
const neverSignalled =
  /^(xwayland.*|xorg|x|xvfb|xvnc|gnome-(shell|session.*)|mutter.*|hyprland|sway|kwin.*|plasmashell|weston|xfwm4|xfce4-session|xfdesktop|openbox|i3|marco|cinnamon.*|systemd|dbus-.*|waypipe|sshd?|xpra|socat)$/;

function refusal(message: string, fix: string, lastObserved?: string): TruepointError {
  return new TruepointError("permission_denied", message, { fix, lastObserved });
}

export function isCallers(host: Host, caller: number | null, { pid }: Surface): boolean {
  return pid !== null && caller !== null && host.ancestorsOf(caller).includes(pid);
}

export function requireNotCallers(host: Host, caller: number | null, window: Surface): void {
  if (!isCallers(host, caller, window)) return;
  throw refusal(
    `${window.app} is what this call is running in.`,
    "Close another app, or ask the person to close this one.",
  );
}

/**
 * The process that may be signalled to end these windows of one app. It must own them, and nothing else but their dialogs.
 * A window that was not there `before` they were asked to close is taken for the app's question.
 */
export function processToEnd(host: Host, apps: Apps, scene: Scene, window: Surface, before: Scene): number {
  const { pid, app } = window;
  const stays = (why: string, lastObserved?: string): TruepointError =>
    refusal(
      `${app} stayed open, and was not ended: ${why}.`,
      "Answer what it asks, or ask the person to end it.",
      lastObserved,
    );
  if (pid === null || !host.isOurs(pid)) throw stays("its process is not known, or is another user's");

  const compositor = host.compositor();
  const programs = apps.programsOf(window);
  const isDesktops =
    [process.pid, ...(compositor === null ? [] : host.ancestorsOf(compositor))].includes(pid) ||
    programs.some((name) => neverSignalled.test(name)) ||
    scene.surfaces.some((each) => each.kind === "panel" && each.pid === pid);
  if (isDesktops) throw stays("its process is a part of the desktop, or only relays the window");

  // An X11 window's pid can be a mere claim, and that of a process in a sandbox or on another machine.
  const byName = apps.namesOf({ ...window, pid: null });
  const proved =
    window.protocol === "wayland" || apps.isAccessible(window) || programs.some((name) => resembles(byName, name));
  if (!proved) throw stays(`nothing shows that process ${pid} owns it`);

  const isIts = ({ id, app: its, parent }: Surface): boolean =>
    its === app ||
    !before.surfaces.some((each) => each.id === id) ||
    scene.surfaces.some((each) => each.id === parent && each.app === app);
  const others = scene.surfaces.filter((each) => each.kind === "window" && each.pid === pid && !isIts(each));
  if (others.length > 0) throw stays("its process has other windows, which would end too", listed(others));
  return pid;
}
