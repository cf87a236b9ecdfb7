import type { Arrangement, Place } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { byTitle, expectAt, steady } from "../desktop.js";

interface Geometry {
  /** What a person sees: with the window manager's decoration, and without GTK's shadow. */
  frame: Required<Place>;
  maximised: boolean;
}

async function findWindow(supervisor: Supervisor, title: string): Promise<string> {
  const rows = [...(await supervisor.run("wmctrl", "-l")).matchAll(/^(\S+) +\S+ +\S+ (.*)$/gm)];
  const { id } = byTitle(
    rows.map(([, id = "", title = ""]) => ({ id, title })),
    title,
  );
  if (!(await supervisor.run("xwininfo", "-id", id)).includes("IsViewable")) throw new Error("It is not mapped.");
  return id;
}

async function measure(supervisor: Supervisor, id: string): Promise<Geometry> {
  const info = await supervisor.run("xwininfo", "-id", id);
  const properties = await supervisor.run(
    "xprop",
    "-id",
    id,
    "_NET_FRAME_EXTENTS",
    "_GTK_FRAME_EXTENTS",
    "_NET_WM_STATE",
  );
  const field = (name: string): number => Number(new RegExp(`${name}: +(-?\\d+)`).exec(info)?.[1]);
  const extent = (name: string, side: number): number =>
    Number(new RegExp(`${name}.* = (.*)`).exec(properties)?.[1]?.split(",")[side] ?? 0);
  const [left = 0, right = 0, top = 0, bottom = 0] = [0, 1, 2, 3].map(
    (side) => extent("_NET_FRAME_EXTENTS", side) - extent("_GTK_FRAME_EXTENTS", side),
  );
  return {
    frame: {
      x: field("Absolute upper-left X") - left,
      y: field("Absolute upper-left Y") - top,
      width: field("Width") + left + right,
      height: field("Height") + top + bottom,
    },
    maximised: properties.includes("MAXIMIZED"),
  };
}

export async function arrange(supervisor: Supervisor, title: string, arrangement: Arrangement): Promise<void> {
  const id = await supervisor.until(`a window titled "${title}"`, () => findWindow(supervisor, title));
  const wmctrl = (...args: string[]): Promise<string> => supervisor.run("wmctrl", "-i", "-r", id, ...args);
  const settled = async (): Promise<Geometry> => {
    await supervisor.until(
      `"${title}" to keep its size`,
      steady(() => measure(supervisor, id)),
    );
    return measure(supervisor, id);
  };

  const tiled = arrangement === "tiled";
  await wmctrl("-b", `${tiled ? "add" : "remove"},maximized_vert,maximized_horz`);
  await supervisor.until(`"${title}" to change its state`, async () => (await settled()).maximised === tiled);
  if (tiled) return;

  // Window managers differ in what a request counts from, so each request makes up for the last one's error.
  const keys = ["x", "y", "width", "height"] as const;
  const request: Place = { ...arrangement };
  const northWest = 1;
  await supervisor.until(`"${title}" to be at ${JSON.stringify(arrangement)}`, async () => {
    await wmctrl("-e", [northWest, ...keys.map((key) => request[key] ?? -1)].join(","));
    const { frame } = await settled();
    for (const key of keys) {
      const [asked, wanted] = [request[key], arrangement[key]];
      if (asked !== undefined && wanted !== undefined) request[key] = asked + wanted - frame[key];
    }
    return expectAt(frame, arrangement, 0);
  });
}
