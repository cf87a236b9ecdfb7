import type { KwinScene, KwinWindow } from "../protocol.js";
import { desktopOn, idOf, kwin, type KwinRect, listOf, type Window } from "./kwin.js";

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

export const running = (effects: readonly string[]): string[] => effects.filter((name) => kwin().isEffectActive(name));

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
    effects: running(effects),
  };
}

function describe(window: Window): KwinWindow {
  const [desktops, activities] = [listOf(window.desktops), listOf(window.activities)];
  const here = desktops.find(({ id }) => id === desktopOn(window.output).id);
  const elsewhere =
    (desktops.length > 0 && !here) || (activities.length > 0 && !activities.includes(kwin().currentActivity));
  const away = elsewhere || window.minimized || window.hidden;
  const whole = plain(window.frameGeometry);
  const frame = window.dock && !away ? inputBox(window, whole) : whole;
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
    secret: window.excludeFromCapture === true,
    away,
    dragged: window.move || window.resize,
    input: away ? "none" : inputOf(window, frame),
  };
}

/** KWin does not give a window's input region, but it does say which windows take input at a point. */
const takesInput = (window: Window, x: number, y: number): boolean =>
  listOf(kwin().windowAt({ x, y }, -1)).includes(window);

/** Plasma's panel is larger than it looks, to have room to float. Its edges are found by bisection from its centre. */
function inputBox(window: Window, whole: KwinRect): KwinRect {
  const [x, y] = [whole.x + Math.floor(whole.width / 2), whole.y + Math.floor(whole.height / 2)];
  if (!takesInput(window, x + 0.5, y + 0.5)) return whole;
  /** How many units beyond the centre's own take input, of `room`. */
  function reach(dx: number, dy: number, room: number): number {
    let [inside, outside] = [0, Math.floor(room) + 1];
    while (outside - inside > 1) {
      const step = Math.floor((inside + outside) / 2);
      if (takesInput(window, x + dx * step + 0.5, y + dy * step + 0.5)) inside = step;
      else outside = step;
    }
    return inside;
  }
  const [left, right] = [reach(-1, 0, x - whole.x), reach(1, 0, whole.x + whole.width - x - 1)];
  const [up, down] = [reach(0, -1, y - whole.y), reach(0, 1, whole.y + whole.height - y - 1)];
  return { x: x - left, y: y - up, width: left + 1 + right, height: up + 1 + down };
}

function inputOf(window: Window, { x, y, width, height }: KwinRect): KwinWindow["input"] {
  let hits = 0;
  for (const across of shares) {
    for (const down of shares) {
      if (takesInput(window, x + across * width, y + down * height)) hits++;
    }
  }
  return hits === shares.length * shares.length ? "all" : hits > 0 ? "some" : "none";
}
