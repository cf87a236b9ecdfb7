import { expect, test } from "vitest";
import { button, label } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

const gone = (target: string) => ({ target, until: "gone", timeoutMs: 300 });

function withList(count: number) {
  const world = new World();
  const app = world.start("list");
  const rows = Array.from({ length: count }, (_, row) =>
    widget("listitem", `Row ${row}`, {
      box: [0, 50 + 25 * row, 200, 25],
      without: row > 5 ? ["visible", "showing"] : [],
    }),
  );
  const list = widget("list", "", { box: [0, 50, 200, 150], states: ["managesDescendants"] }, rows);
  world.open(app, {}, [button("Apply"), list]);
  return { world, app };
}

test("the rows of a list that are out of view are counted", async () => {
  const { world } = withList(150);
  expect(await world.call("extract", { target: "listitem" })).toMatchObject({ total: 150, truncated: false });
});

test("of a list that is too long to read, the rows in view are there, and nothing passes for the whole", async () => {
  const { world, app } = withList(2001);
  expect(await world.call("extract", { target: "listitem" })).toMatchObject({ total: 6, truncated: true });
  expect(await world.call("read", { target: "window" })).toMatchObject({
    text: expect.stringContaining("Row 5"),
    truncated: true,
  });
  await world.call("click", { target: 'listitem "Row 3"' });
  expect(app.clicks).toEqual(["Row 3"]);
  for (const row of [3, 1500])
    await expect(world.call("wait", gone(`text "Row ${row}"`))).rejects.toMatchObject({ kind: "timeout" });
  await expect(world.call("click", { target: 'listitem "ow 3"', timeoutMs: 0 })).rejects.toMatchObject({
    kind: "ambiguous_target",
  });
  expect(app.clicks).toEqual(["Row 3"]);
  await expect(world.call("click", { target: 'listitem "Row 1500"', timeoutMs: 0 })).rejects.toMatchObject({
    lastObserved: expect.stringContaining("out of view"),
  });
  // No row is a button or a dialog.
  expect(await world.call("find", { target: "button" })).toMatchObject({ total: 1, truncated: false });
  expect(await world.call("wait", gone("dialog"))).toMatchObject({ element: null });
});

test.for(["GetState", "GetRole", "Name"])(
  "a row that is drawn anew just before its %s is read has not gone",
  async (member) => {
    for (const redraws of [1, Infinity]) {
      const world = new World();
      const draw = () => [button("Delete Bob")];
      const list = widget("list", "", { box: [0, 0, 200, 100] }, draw());
      const app = world.start("list");
      world.open(app, {}, [list]);
      let left = redraws;
      app.onCall = (asked, own) => asked === member && own?.kind === "button" && left-- > 0 && list.replace(draw());
      const target = 'button "Delete Bob"';
      expect(await world.call("find", { target })).toMatchObject(
        redraws === 1 ? { total: 1, truncated: false } : { truncated: true },
      );
      left = redraws;
      await expect(world.call("wait", gone(target))).rejects.toMatchObject({ kind: "timeout" });
    }
  },
);

test("a ticker elsewhere does not keep a control from having gone", async () => {
  const world = new World();
  const ticker = widget("group", "", { box: [0, 0, 200, 30] });
  world.open(world.start("list"), {}, [ticker]);
  let reads = 0;
  world.onRead = () => ++reads % 30 === 0 && ticker.replace([label(String(reads), [0, 0, 50, 30])]);
  expect(await world.call("wait", gone('text "Saving"'))).toMatchObject({ element: null });
});

test("what is in an app that has left the bus has not gone while its window shows", async () => {
  const { world, app } = withList(5);
  world.open(world.start("other"), { box: [200, 0, 200, 200] }, [button("Other")]);
  await world.call("wait", { target: 'text "Row 3"' });
  world.bus.remove(app);
  await expect(world.call("wait", gone('text "Row 3"'))).rejects.toMatchObject({
    lastObserved: expect.stringContaining("shows no controls"),
  });
});

test.for([
  [5e6, { total: 1, truncated: false }],
  [11e6, { total: 0, truncated: true }],
])("a word at the end of %d characters is found, or the search says that it was cut", async ([length, expected]) => {
  const world = new World();
  const text = `${"x".repeat(length)} zebra`;
  world.open(world.start("editor"), {}, [
    widget("textbox", "", { box: [0, 0, 200, 200], text, states: ["multiLine"] }),
  ]);
  expect(await world.call("find", { target: 'text "zebra"' })).toMatchObject(expected);
});
