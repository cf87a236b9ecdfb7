import { expect, test } from "vitest";
import { Accessibility } from "../../../../src/accessibility/accessibility.js";
import { rootPath } from "../../../../src/accessibility/peer.js";
import { bindForPopups } from "../../../../src/targeting/binding/bind.js";
import { SceneCache } from "../../../../src/targeting/scene-cache.js";
import { useToolkits } from "../../../../src/targeting/binding/choose-toolkit.js";
import { generic } from "../../../../src/toolkits/generic/index.js";
import { fakeBus } from "../../transport/fake-bus.js";
import { surface } from "../surface.js";

useToolkits({ generic, all: [], remedyFor: () => null });

/** Binds the window of pid 7 among apps that each have a frame with the given title, or none. */
async function boundAmong(apps: Record<string, { pid: number; title: string | null }>) {
  const { address } = await fakeBus(({ destination, member, body = [], reply }) => {
    const title = apps[destination]?.title;
    const roots = Object.keys(apps).map((name) => [name, rootPath]);
    const answers: Record<string, () => void> = {
      GetConnectionUnixProcessID: () => reply("u", apps[String(body[0])].pid),
      GetChildren: () => reply("a(so)", title === undefined ? roots : title === null ? [] : [[destination, "/frame"]]),
      Get: () => reply("v", ["s", title ?? ""]),
      GetRole: () => reply("u", 23),
      GetState: () => reply("au", [1 << 25, 0]),
      GetExtents: () => reply("(iiii)", [0, 0, 420, 300]),
    };
    (answers[member] ?? reply)();
  });
  const accessibility = new Accessibility({ AT_SPI_BUS_ADDRESS: address }, 5000);
  const scene = { monitors: [], surfaces: [surface("a")], pointer: null, grab: null };
  const cache = new SceneCache({ accessibility, apps: { sandboxOf: () => null }, pairedFrames: new Map() }, scene);
  const frame = await bindForPopups(cache, scene.surfaces[0]);
  return typeof frame === "string" ? frame : frame.app.peer.name;
}

test("of two roots in one process, the one that has the frame is bound", async () => {
  expect(await boundAmong({ ":1.5": { pid: 7, title: null }, ":1.6": { pid: 7, title: "Notes" } })).toBe(":1.6");
});

test("an app behind a sandbox's proxy is bound by title and size, and a stranger is not", async () => {
  const stranger = { pid: 90, title: "Mail" };
  expect(await boundAmong({ ":1.5": stranger, ":1.6": { pid: 91, title: "Notes" } })).toBe(":1.6");
  expect(await boundAmong({ ":1.5": stranger })).toBe("no_tree");
});
