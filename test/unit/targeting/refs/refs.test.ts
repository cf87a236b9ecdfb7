import { expect, test } from "vitest";
import { button, label, refused } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

const layouts = {
  "list item": (name, control, y) => widget("listitem", "", { box: [0, y, 200, 30] }, [name, control]),
  "table row": (name, control, y) =>
    widget("row", "", { box: [0, y, 200, 30] }, [
      widget("cell", "", { box: name.box }, [name]),
      widget("cell", "Delete", { box: control.box }, [control]),
    ]),
  "plain box": (name, control, y) => widget("group", "", { box: [0, y, 200, 30] }, [name, control]),
};

/** A list that keeps its rows, and writes other names into them. */
function reusing(layout: keyof typeof layouts, first: string[]) {
  const world = new World();
  const deleted: string[] = [];
  const labels = first.map((name, row) => label(name, [0, 30 * row, 100, 30]));
  const rows = labels.map((name, row) =>
    layouts[layout](
      name,
      button("Delete", [100, 30 * row, 80, 30], { onClick: () => deleted.push(name.name) }),
      30 * row,
    ),
  );
  world.openPage([widget("list", "", { box: [0, 0, 200, 200] }, rows)]);
  const show = (...names: string[]) =>
    labels.forEach((each, row) => Object.assign(each, { name: names[row], text: names[row] }));
  return { world, deleted, show };
}

test.for(Object.keys(layouts))("in a %s, the ref of Bob's Delete is Bob's or stale", async (layout) => {
  const { world, deleted, show } = reusing(layout, ["Alice", "Bob", "Carol"]);
  const { ref } = (await world.call("find", { target: "button" })).elements[1];
  show("New", "Alice", "Bob");
  await world.call("click", { target: ref });
  show("Dave", "Erin", "Frank");
  await expect(world.call("click", { target: ref })).rejects.toMatchObject(refused("stale_ref"));
  const fresh = (await world.call("find", { target: "button" })).elements.map((each) => each.ref);
  expect([deleted, fresh.includes(ref)]).toEqual([["Bob"], false]);
});

test.for(Object.keys(layouts))(
  "in a %s, a ref that came from a point does not pass to another row either",
  async (layout) => {
    const { world, deleted, show } = reusing(layout, ["Alice", "Bob", "Carol"]);
    const { ref } = (await world.call("at", { target: "140,45" })).element;
    await world.call("click", { target: ref });
    show("Dave", "Erin", "Frank");
    await expect(world.call("click", { target: ref })).rejects.toMatchObject(refused("stale_ref"));
    expect(deleted).toEqual(["Bob"]);
  },
);

test("the only row of a list is not the only row of its next page", async () => {
  const { world, show } = reusing("list item", ["Bob"]);
  const [{ ref }] = (await world.call("find", { target: "button" })).elements;
  show("Erin");
  await expect(world.call("click", { target: ref })).rejects.toMatchObject(refused("stale_ref"));
});

/** A page with one button beside some words, the button's ref, and a way to destroy both and draw others. */
async function redrawing(by = { name: "find", target: "button" }, id?: string) {
  const world = new World();
  const draw = (words: string, name: string) => [
    widget("group", "", { box: [0, 0, 200, 50] }, [
      label(words, [100, 10, 80, 30]),
      button(name, undefined, { attributes: id ? { id } : {} }),
    ]),
  ];
  const { app, page } = world.openPage(draw("Song", "Play"));
  const found = await world.call(by.name, { target: by.target });
  const { ref } = found.element ?? found.elements[0];
  return { world, app, page, ref, draw };
}

test("a control keeps its ref from one search to the next, and when its name changes", async () => {
  const { world, page, ref } = await redrawing();
  page.all.find(({ kind }) => kind === "button")!.name = "Pause";
  expect(await world.call("click", { target: ref })).toMatchObject({ element: { ref, name: "Pause" } });
  expect(await world.call("find", { target: "button" })).toMatchObject({ elements: [{ ref }] });
});

test.for([
  ["the same words", undefined, "Song"],
  ["other words and the same HTML id", "play", "Film"],
])("a ref passes to a control that is drawn again with %s", async ([, id, words]) => {
  const { world, app, page, ref, draw } = await redrawing(undefined, id);
  page.replace(draw(words, "Play"));
  await world.call("click", { target: ref });
  expect(app.clicks).toEqual(["Play"]);
});

test.for([
  ["is gone", () => []],
  ["has another name", (draw) => draw("Song", "Stop")],
  ["has other words beside it", (draw) => draw("Film", "Play")],
  ["is there twice", (draw) => [...draw("Song", "Play"), ...draw("Song", "Play")]],
  ["was known from a point alone", (draw) => draw("Song", "Play"), { name: "at", target: "50,25" }],
])("after a redraw, a ref is stale if its control %s", async ([, redraw, by]) => {
  const { world, page, ref, draw } = await redrawing(by);
  page.replace(redraw(draw));
  const started = performance.now();
  await expect(world.call("click", { target: ref })).rejects.toMatchObject(refused("stale_ref"));
  expect([world.sent, performance.now() - started < 1000]).toEqual([[], true]);
});

test("a ref is stale once its app has ended, and its number is not given to the app's next run", async () => {
  const { world, app, ref, draw } = await redrawing();
  world.end(app.pid);
  world.openPage(draw("Song", "Play"));
  expect((await world.call("find", { target: "button" })).elements[0].ref).not.toBe(ref);
  await expect(world.call("click", { target: ref })).rejects.toMatchObject(refused("stale_ref"));
});
