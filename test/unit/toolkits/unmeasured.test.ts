import { expect, test } from "vitest";
import { button } from "../../memory/helpers.js";
import { widget } from "../../memory/widget.js";
import { World } from "../../memory/world.js";

async function placements(world: World) {
  const { elements } = await world.call("find", { target: "button" });
  return Object.fromEntries(elements.map(({ name, placement }) => [name, placement]));
}

test("a toolkit without a profile has estimated boxes, and is clicked raw by name", async () => {
  const world = new World();
  const app = world.start("notes", "unknown");
  world.open(app, {}, [button("Save")]);
  expect(await placements(world)).toEqual({ Save: "estimated" });
  expect(await world.call("click", { target: 'button "Save"' })).toMatchObject({ route: "raw" });
  expect(app.clicks).toEqual(["Save"]);
});

test("a box that contradicts its parent is not exact, unless the parent scrolls", async () => {
  const world = new World();
  const at = (name: string, y: number) => widget("button", name, { box: [10, y, 60, 20] });
  world.open(world.start("notes", "gtk3"), {}, [
    widget("group", "", { box: [0, 0, 100, 50] }, [at("Inside", 10), at("Outside", 100)]),
    widget("group", "", { box: [0, 50, 100, 0] }, [at("In nothing", 50)]),
    widget("scrollpane", "", { box: [0, 130, 100, 50] }, [at("Scrolled", 200)]),
  ]);
  expect(await placements(world)).toEqual({
    Inside: "exact",
    Outside: "estimated",
    "In nothing": "estimated",
    Scrolled: "exact",
  });
});

const socketWith = (...children: ReturnType<typeof widget>[]) =>
  widget("filler", "", { box: null, without: ["visible", "showing", "enabled"] }, children);

test("Flutter's rows are enabled, and its password field shows", async () => {
  const world = new World();
  const content = [
    widget("listitem", "Send", { box: [0, 0, 200, 40], without: ["enabled"] }),
    widget("button", "Delete", { box: [0, 40, 200, 40], without: ["enabled"] }),
    widget("password", "PIN", { box: [0, 80, 200, 40], without: ["showing"] }),
  ];
  world.open(world.start("localsend", "gtk3"), {}, [
    socketWith(widget("group", "", { box: [0, 0, 200, 200] }, content)),
  ]);
  const found = async (target: string) => (await world.call("find", { target })).elements[0];
  expect((await found("listitem")).states).not.toContain("disabled");
  expect((await found("button")).states).toContain("disabled");
  expect(await found("textbox")).toMatchObject({ visibility: "visible", placement: "estimated" });
});

test("a socket with nothing in it is said to be there", async () => {
  const world = new World();
  world.open(world.start("web", "gtk3"), {}, [button("Back"), socketWith()]);
  expect(await world.call("find", { target: "link" })).toMatchObject({
    truncated: true,
    warnings: [{ kind: "unreadable_part" }],
  });
});
