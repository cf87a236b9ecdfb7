import { expect, test, vi } from "vitest";
import { World } from "../../../memory/world.js";
import { secretMark } from "../../../../src/desktops/clipboard/access.js";
import { readText } from "../../../../src/desktops/clipboard/read-text.js";
import { clientOptions } from "../../../../src/frontends/client/options.js";
import { refused } from "../../../memory/helpers.js";

/** Each look at the types gets the next list, and the last one stays. */
const selection = (data: Buffer, ...lists: string[][]) => ({
  types: async () => (lists.length > 1 ? lists.shift() : lists[0]),
  read: vi.fn(async (type: string) => ({ type, data })),
});

test("text is read in its best encoding, and a picture is not fetched", async () => {
  expect((await readText(selection(Buffer.from("é"), ["STRING", "UTF8_STRING"]))).text).toBe("é");
  expect((await readText(selection(Buffer.from("é", "latin1"), ["STRING"]))).text).toBe("é");
  const picture = selection(Buffer.alloc(1), ["image/png"]);
  expect(await readText(picture)).toEqual({ text: null, types: ["image/png"] });
  expect(picture.read).not.toHaveBeenCalled();
});

test("a marked entry is not asked for, and one that arrives during the read is not given out", async () => {
  const marked = selection(Buffer.from("hunter2"), ["text/plain", secretMark]);
  await expect(readText(marked)).rejects.toMatchObject(refused("permission_denied"));
  expect(marked.read).not.toHaveBeenCalled();
  const late = selection(Buffer.from("hunter2"), ["text/plain"], ["text/plain", secretMark]);
  await expect(readText(late)).rejects.toMatchObject(refused("permission_denied"));
});

test("a model's connection may copy, but reads only if that is allowed", async () => {
  const world = new World();
  const { guard } = clientOptions({});
  await world.call("copy", { text: "x".repeat(9) }, guard);
  await expect(world.call("clipboard", {}, guard)).rejects.toMatchObject(refused("permission_denied"));
  const allowed = clientOptions({ allowClipboard: true }).guard;
  expect(await world.call("clipboard", {}, allowed)).toMatchObject({ text: "x".repeat(9), truncated: false });
  world.clipboard = "x".repeat(200_000);
  expect(await world.call("clipboard", {}, allowed)).toMatchObject({ text: "x".repeat(100_000), truncated: true });
  world.locked = true;
  await expect(world.call("clipboard", {}, allowed)).rejects.toMatchObject(refused("screen_locked"));
});
