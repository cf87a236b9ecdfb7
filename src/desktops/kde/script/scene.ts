import type { KwinScene, KwinWindow } from "../protocol.js";
import { idOf, kwin, type KwinRect, listOf, type Window } from "./kwin.js";

const types = [
  ...["desktopWindow", "dock", "notification", "criticalNotification", "onScreenDisplay", "appletPopup"],
  ...["popupWindow", "tooltip", "dndIcon", "outline", "splash"],
];

/** Where a window is tried, as shares of its width and height. */
const shares = [0.5, 0.1, 0.9];

const plain = ({ x, y, width, height }: KwinRect): KwinRect => ({ x, y, width, height });

export function pointer(): KwinScene["pointer"] {
  const { x, y } = kwin().cursorPos;
  return { x, y };
}

export function scene(effects: readonly string[]): KwinScene {
  return {
    outputs: listOf(kwin().screens).map(({ name, geometry, devicePixelRatio }) => ({
      name,
      bounds: plain(geometry),
      scale: devicePixelRatio,
    })),
    windows: listOf(kwin().stackingOrder)
      .filter((window) => !window.deleted)
      .reverse()
      .map(describe),
    pointer: pointer(),
    effects: effects.filter((name) => kwin().isEffectActive(name)),
  };
}

function describe(window: Window): KwinWindow {
  const [desktops, activities] = [listOf(window.desktops), listOf(window.activities)];
  const here = desktops.find(({ id }) => id === kwin().currentDesktop.id);
  const elsewhere =
    (desktops.length > 0 && !here) || (activities.length > 0 && !activities.includes(kwin().currentActivity));
  const away = elsewhere || window.minimized || window.hidden;
  const frame = plain(window.frameGeometry);
  return {
    id: idOf(window),
    // No property tells X11 from Wayland. An object's text begins with its class.
    shell: /^KWin::(\w+)/.exec(String(window))?.[1] ?? "",
    types: types.filter((type) => window[type]),
    // `caption` adds "<2>" to a second window of the same title, which its app does not know of.
    title: window.captionNormal,
    app: window.resourceClass,
    pid: window.pid,
    frame,
    client: plain(window.clientGeometry),
    buffer: plain(window.bufferGeometry),
    parent: window.transientFor ? idOf(window.transientFor) : null,
    modal: window.modal,
    workspace: (here ?? desktops[0])?.name ?? null,
    active: window.active,
    fullscreen: window.fullScreen,
    away,
    dragged: window.move || window.resize,
    input: away ? "none" : inputOf(window, frame),
  };
}

/** KWin does not give a window's input region, but it does say which windows take input at a point. */
function inputOf(window: Window, { x, y, width, height }: KwinRect): KwinWindow["input"] {
  let hits = 0;
  for (const across of shares) {
    for (const down of shares) {
      if (listOf(kwin().windowAt({ x: x + across * width, y: y + down * height }, -1)).includes(window)) hits++;
    }
  }
  return hits === shares.length * shares.length ? "all" : hits > 0 ? "some" : "none";
}
