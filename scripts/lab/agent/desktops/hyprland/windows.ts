import type { Arrangement, Place } from "../../../protocol.js";
import type { Supervisor } from "../../supervisor.js";
import { byTitle, expectAt, steady } from "../desktop.js";
import type { Syntax } from "./config.js";
import { ask, tell } from "./socket.js";

interface Client {
  address: string;
  title: string;
  mapped: boolean;
  floating: boolean;
  at: [number, number];
  size: [number, number];
}

interface Dispatchers {
  float(window: string, on: boolean): string;
  resize(window: string, width: number, height: number): string;
  move(window: string, x: number, y: number): string;
}

const dispatchers: Record<Syntax, Dispatchers> = {
  lua: {
    float: (window, on) => `hl.dsp.window.float({ window = "${window}", action = "${on ? "enable" : "disable"}" })`,
    resize: (window, width, height) => `hl.dsp.window.resize({ window = "${window}", x = ${width}, y = ${height} })`,
    move: (window, x, y) => `hl.dsp.window.move({ window = "${window}", x = ${x}, y = ${y} })`,
  },
  hyprlang: {
    float: (window, on) => `${on ? "setfloating" : "settiled"} ${window}`,
    resize: (window, width, height) => `resizewindowpixel exact ${width} ${height},${window}`,
    move: (window, x, y) => `movewindowpixel exact ${x} ${y},${window}`,
  },
};

function frameOf({ at: [x, y], size: [width, height] }: Client): Required<Place> {
  return { x, y, width, height };
}

export async function arrange(
  supervisor: Supervisor,
  syntax: Syntax,
  title: string,
  arrangement: Arrangement,
): Promise<void> {
  const find = async (): Promise<Client> =>
    byTitle(
      (await ask<Client[]>("clients")).filter(({ mapped }) => mapped),
      title,
    );
  const settled = async (): Promise<Required<Place>> => {
    await supervisor.until(
      `"${title}" to keep its size`,
      steady(async () => frameOf(await find())),
    );
    return frameOf(await find());
  };
  const window = `address:${(await supervisor.until(`a window titled "${title}"`, find)).address}`;
  const { float, resize, move } = dispatchers[syntax];

  const floating = arrangement !== "tiled";
  await tell(`dispatch ${float(window, floating)}`);
  await supervisor.until(`"${title}" to change its state`, async () => (await find()).floating === floating);
  const frame = await settled();
  if (!floating) return;
  const { x, y, width = frame.width, height = frame.height } = arrangement;
  await tell(`dispatch ${resize(window, width, height)}`);
  await tell(`dispatch ${move(window, x, y)}`);
  await supervisor.until(`"${title}" to be at ${JSON.stringify(arrangement)}`, async () =>
    expectAt(await settled(), arrangement),
  );
}
