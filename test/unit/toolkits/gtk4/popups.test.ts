import { expect, test, vi } from "vitest";
import { placePopups } from "../../../../src/targeting/placement/place-popup.js";
import { popupsOf } from "../../../../src/targeting/binding/popups.js";
import { SceneCache } from "../../../../src/targeting/scene-cache.js";
import { gtk4 } from "../../../../src/toolkits/gtk4/index.js";
import { rect, surface } from "../../targeting/surface.js";

vi.mock("../../../../src/targeting/binding/popups.js");

const screen = rect(0, 0, 300, 300);
const window = surface("1", { bounds: screen });

const node = (box, ...children) => ({
  extents: async () => box,
  children: async () => children,
  states: async () => new Set(),
});

/** The space of a GTK 4 popover, on a screen that shows one dark square. */
async function spaceOf(popover, side: number) {
  const data = Buffer.alloc(screen.width * screen.height * 3, 250);
  for (let y = 200; y < 200 + side; y++)
    data.fill(0, 3 * (y * screen.width + 150), 3 * (y * screen.width + 150 + side));
  const scene = { monitors: [{ bounds: screen }], surfaces: [window], grab: null };
  const gate = { scene: async () => scene, captureToMeasure: async () => ({ ...screen, channels: 3, data }) };
  const cache = new SceneCache({ gate }, scene);
  vi.mocked(popupsOf).mockResolvedValue([[popover]]);
  const [space] = await placePopups({
    frame: { cache, window, toolkit: gtk4 },
    space: { coordinates: "window", transform: { origin: { x: 0, y: 0 }, scale: 1 }, margin: 0 },
    child: (_, space) => space,
  });
  return space;
}

test("a GTK 4 popover is placed on its outline", async () => {
  const popover = node(rect(20, 72, 60, 60), node(rect(20, 72, 60, 60)));
  expect(await spaceOf(popover, 60)).toMatchObject({ margin: 0, transform: { origin: { x: 130, y: 128 } } });
});

test("one that is not laid out yet stays estimated, although a square has the size of its padding", async () => {
  const popover = node(rect(20, 72, 0, 0), node(rect(14, 66, 12, 12)));
  expect((await spaceOf(popover, 12)).margin).toBeGreaterThan(0);
});
