import { encloses, grow, intersect } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Scene, Surface } from "../desktop.js";
import { panelSurface } from "../windows/panel.js";
import { grabOf, keyboardsOf, layerLevels, panelsOf } from "./layers.js";
import { monitorOf } from "./monitors.js";
import type { Answers, Client, HyprlandMonitor, ReplyTo, Workspace } from "./replies.js";
import { withScreensaver } from "./screensaver.js";
import { rulesOf, type WindowRules } from "./window-rules.js";

export const sceneQueries = [
  "monitors",
  "clients",
  "layers",
  "active",
  "pointer",
  "border",
  "fallthrough",
  "animated",
] as const;
export type SceneAnswers = Pick<Answers, (typeof sceneQueries)[number]>;

const FULLSCREEN = 2;

/** In the order of Hyprland's own hit test. */
export function sceneOfAnswers(answers: SceneAnswers, replyTo: ReplyTo): Scene {
  const monitors = answers.monitors.filter((each) => !each.disabled && (each.mirrorOf ?? "none") === "none");
  // They are listed from the bottom.
  const clients = answers.clients.filter((client) => client.mapped).toReversed();
  const shown = clients.filter((client) => !client.hidden && client.acceptsInput !== false && !isHiddenTab(client));
  const on = (workspace: Workspace): Client[] => shown.filter((client) => sameWorkspace(client.workspace, workspace));
  const withSpecial = monitors.filter((monitor) => monitor.specialWorkspace.name !== "");

  // In the scrolling layout a full-screen window can be scrolled aside, and then covers nothing.
  const fills = (client: Client): boolean => {
    const monitor = monitors.find(({ id }) => id === client.monitor);
    return client.fullscreen > 0 && (!monitor || encloses(grow(monitorOf(monitor).bounds, 2), contentOf(client)));
  };

  const keyboards = keyboardsOf(answers.layers, monitors, replyTo);
  const panels = (level: number): Surface[] =>
    monitors.flatMap((monitor) => {
      const front = withSpecial.includes(monitor) ? monitor.specialWorkspace : monitor.activeWorkspace;
      return panelsOf(
        answers.layers,
        keyboards,
        monitor,
        level,
        on(front).some((client) => client.fullscreen >= FULLSCREEN && fills(client)),
      );
    });
  const windows = (listed: readonly Client[], visible: boolean): Surface[] =>
    listed.map((client) => surfaceOf(client, visible, rulesOf(client, visible, replyTo), answers));

  const pinned = shown.filter((client) => client.pinned && client.floating);
  const unpinned = (workspace: Workspace): Client[] => on(workspace).filter((client) => !pinned.includes(client));
  const special = stack(
    withSpecial.map((monitor) => unpinned(monitor.specialWorkspace)),
    fills,
  );
  const normal = stack(
    monitors.map((monitor) => unpinned(monitor.activeWorkspace)),
    fills,
  );
  const drawn = new Set([...pinned, ...special, ...normal]);
  const sorted = (group: ReadonlySet<Client>): Client[] =>
    clients.filter((client) => group.has(client)).toSorted((a, b) => rank(a) - rank(b));

  // The pointer passes through a `no_focus` window, unless it is full screen or maximised.
  const skipped = [...drawn].filter((client) => !client.fullscreen && rulesOf(client, true, replyTo).noFocus);
  // Of several `stay_focused` windows, the lowest gets every click.
  const holder = clients.findLast((client) => drawn.has(client) && rulesOf(client, true, replyTo).stayFocused);
  const inPlace = (listed: readonly Client[]): Surface[] =>
    windows(
      listed.filter((client) => client !== holder && !skipped.includes(client)),
      true,
    );

  const above = [...panels(layerLevels.overlay), ...panels(layerLevels.top)];
  const surfaces = [
    ...windows(holder ? [holder] : [], true).flatMap((window) => [
      { ...window, outOfOrder: true },
      ...monitors.map((monitor) => clickCatcherOf(window, monitor)),
    ]),
    ...above,
    ...inPlace([...pinned, ...sorted(special)]),
    ...(answers.fallthrough ? [] : withSpecial.map(backdropOf)),
    ...inPlace(sorted(normal)),
    ...panels(layerLevels.bottom),
    ...panels(layerLevels.background),
    ...windows(
      skipped.filter((client) => client !== holder),
      true,
    ).map((window) => ({ ...window, outOfOrder: true })),
    ...windows(
      clients.filter((client) => !drawn.has(client)),
      false,
    ),
  ];
  return withScreensaver({
    monitors: monitors.map(monitorOf),
    surfaces: surfaces.toSorted((a, b) => Number(b.visible) - Number(a.visible)),
    pointer: answers.pointer,
    grab: grabOf(above, keyboards),
  });
}

function sameWorkspace(a: Workspace, b: Workspace): boolean {
  return a.address !== undefined && b.address !== undefined
    ? a.address === b.address
    : a.id === b.id && a.name === b.name;
}

function isHiddenTab(client: Client): boolean {
  return client.grouped.length > 1 && client.visible === false;
}

/** The windows of each workspace that its full-screen or maximised window, if it has one, leaves in view. */
function stack(workspaces: readonly Client[][], fills: (client: Client) => boolean): Set<Client> {
  // Releases before 0.54 do not say which floating windows stay above, so all are taken to.
  const staysAbove = (client: Client): boolean =>
    client.floating && (client.allowedOverFullscreen ?? client.overFullscreen ?? true);
  return new Set(
    workspaces.flatMap((clients) =>
      clients.some(fills) ? clients.filter((client) => client.fullscreen || staysAbove(client)) : clients,
    ),
  );
}

function rank(client: Client): number {
  if (client.fullscreen) return 1;
  return client.floating ? 0 : 2;
}

/** The workspace below an open special one shows through, dimmed, but takes no clicks. */
function backdropOf(monitor: HyprlandMonitor): Surface {
  return panelSurface(`special-${monitor.id}`, monitor.specialWorkspace.name, monitorOf(monitor).bounds);
}

/** A click anywhere goes to a `stay_focused` window, so a panel of its app lies over everything else. */
function clickCatcherOf({ app, pid, secret }: Surface, monitor: HyprlandMonitor): Surface {
  const panel = panelSurface(`stay-focused-${monitor.id}`, app, monitorOf(monitor).bounds);
  return { ...panel, pid, ...(secret && { secret }) };
}

function contentOf({ at: [x, y], size: [width, height] }: Client): Rect<"layout"> {
  return { x, y, width, height };
}

function surfaceOf(client: Client, visible: boolean, rules: WindowRules, answers: SceneAnswers): Surface {
  const content = contentOf(client);
  const framed = grow<"layout">(content, client.fullscreen >= FULLSCREEN ? 0 : (rules.borderSize ?? answers.border));
  // In the scrolling layout a tiled window runs off its monitor, and does not show on the next one.
  const monitor = client.floating ? undefined : answers.monitors.find((each) => each.id === client.monitor);
  const onMonitor = monitor ? intersect(framed, monitorOf(monitor).bounds) : framed;
  return {
    id: client.address,
    kind: "window",
    title: client.title,
    app: client.class,
    pid: client.pid > 0 ? client.pid : null,
    bounds: onMonitor ?? framed,
    content,
    buffer: null,
    protocol: client.xwayland ? "x11" : "wayland",
    parent: null,
    modal: null,
    workspace: client.workspace.name,
    focused: client.address === answers.active.address,
    visible: visible && onMonitor !== null,
    moving: false,
    ...(rules.noScreenShare && { secret: true }),
  };
}
