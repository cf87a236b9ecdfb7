import { expect, test, vi } from "vitest";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

function dropDownIn(app: string, options: string[]) {
  const world = new World();
  const onClick = vi.fn();
  const items = options.map((name) => widget("menuitem", name, { without: ["showing"] }));
  const list = widget("menu", "", { without: ["showing"] }, items);
  world.open(world.start(app, "gtk3"), {}, [widget("combobox", "Size", { box: [10, 10, 80, 30], onClick }, [list])]);
  return { onClick, click: (more = {}) => world.call("click", { target: "50,25", ...more }) };
}

test("GIMP's drop-down of units is opened only by the raw route, since that hangs GIMP 3.0", async () => {
  const { click, onClick } = dropDownIn("gimp", ["px", "in", "mm"]);
  const refusal = { kind: "action_not_supported", sent: "no", fix: expect.stringContaining("act select") };
  await expect(click()).rejects.toMatchObject(refusal);
  expect(onClick).not.toHaveBeenCalled();
  await click({ route: "raw" });
  expect(onClick).toHaveBeenCalledOnce();
});

test.for([
  ["gimp", ["Width", "Height"]],
  ["inkscape", ["px", "in", "mm"]],
] as const)("in %s, a drop-down of %j is opened", async ([app, options]) => {
  const { click, onClick } = dropDownIn(app, [...options]);
  await click();
  expect(onClick).toHaveBeenCalledOnce();
});
