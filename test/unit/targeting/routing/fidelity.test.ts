import { expect, test } from "vitest";
import { World } from "../../../memory/world.js";
import { button, refused } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";

const save = { target: 'button "Save"' };

test.for([
  ["a plain Qt button", "QApplication.QWidget.QPushButton", "action", "equivalent_action"],
  ["a subclass of it", "QApplication.QWidget.KUrlNavigatorButton", "raw", "unmeasured_control"],
  ["a Qt button whose name hides its class", "QApplication.QWidget.save", "raw", "unmeasured_control"],
  ["a button of Qt Quick", "QGuiApplication.ApplicationWindow_QMLTYPE_2.save", "raw", "no_actuator"],
])("%s is clicked by its route", async ([, id, route, reason]) => {
  const world = new World();
  world.open(world.start("notes"), {}, [button("Save", undefined, { id })]);
  expect(await world.call("click", save)).toMatchObject({ route, reason });
});

test("in a page, only a native control outside a menu is clicked by its action", async () => {
  const world = new World();
  const inMenu = widget("menu", "", { box: [0, 90, 200, 50] }, [button("Item", [10, 100, 80, 30])]);
  world.openPage([button("Save"), button("Scripted", [10, 50, 80, 30], { attributes: { tag: "div" } }), inMenu]);
  const reasons = [];
  for (const name of ["Save", "Scripted", "Item"])
    reasons.push((await world.call("click", { target: `button "${name}"` })).reason);
  expect(reasons).toEqual(["equivalent_action", "needs_hover", "needs_hover"]);
});

test("a control that its page keeps drawing anew is clicked raw, and its going confirms nothing", async () => {
  const world = new World();
  const list = widget("list", "", { box: [0, 0, 200, 100] });
  const { app } = world.openPage([list]);
  setInterval(() => list.replace([button("Save")]), 100);
  await world.wait(1000);
  expect(await world.call("click", save)).toMatchObject({ route: "raw", reason: "redrawn", effect: "unverified" });
  expect(app.clicks).toEqual(["Save"]);
});

test("a click takes the focus from a field that a person typed in", async () => {
  const world = new World();
  const field = widget("textbox", "Name", { box: [10, 100, 100, 30] });
  world.open(world.start("notes"), {}, [button("Save"), field]);
  await world.wait(1);
  field.focus();
  expect(await world.call("click", save)).toMatchObject({ route: "raw", reason: "focus_matters" });
  expect(await world.call("click", save)).toMatchObject({ route: "action" });
});

test("the first click in a Qt app that is older than the service goes raw, since a menu of it may be open", async () => {
  const world = new World();
  const app = Object.assign(world.start("notes"), { isOlderThanService: true });
  world.open(app, {}, [button("Save")]);
  expect(await world.call("click", save)).toMatchObject({ route: "raw", reason: "earlier_popup" });
  expect(await world.call("click", save)).toMatchObject({ route: "action" });
});

test("the first click on a Qt app's button goes raw on Wayland, and in the background by action", async () => {
  const world = new World();
  world.open(world.startUntouched("notes"), {}, [button("Save")]);
  expect(await world.call("click", { ...save, background: true })).toMatchObject({ route: "action" });
  expect(await world.call("click", save)).toMatchObject({ route: "raw", reason: "first_click" });
  expect(await world.call("click", save)).toMatchObject({ route: "action" });
});

test("a GTK 3 button behind another window is raised and clicked raw", async () => {
  const world = new World();
  const app = world.start("notes", "gtk3");
  world.open(app, {}, [button("Save")]);
  world.open("other");
  expect(await world.call("click", save)).toMatchObject({ route: "raw", reason: "may_deadlock" });
  expect([world.acts, app.clicks]).toEqual([["press", "release"], ["Save"]]);
});

test("nothing fires behind a shade that has no role", async () => {
  const world = new World();
  world.openPage([button("Save"), widget("group", "", { box: [0, 0, 200, 200] })]);
  await expect(world.call("click", save)).rejects.toMatchObject(refused("obscured"));
});

test("a named control behind a small overlay is still reached by its action", async () => {
  const world = new World();
  const { app } = world.openPage([button("Save"), widget("group", "", { box: [0, 0, 200, 50] })]);
  expect(await world.call("click", save)).toMatchObject({ route: "action", reason: "covered" });
  expect(app.clicks).toEqual(["Save"]);
});

test("a cell is clicked through a link that has its name, and not through a button that has another", async () => {
  const world = new World();
  const box: [number, number, number, number] = [10, 10, 80, 30];
  const day = widget("cell", "21", { box }, [widget("link", "21", { box })]);
  const row = widget("cell", "Bob", { box: [10, 50, 80, 30] }, [button("Delete", [10, 50, 80, 30])]);
  const { app } = world.openPage([day, row]);
  await world.call("click", { target: 'cell "21"' });
  await expect(world.call("click", { target: 'cell "Bob"' })).rejects.toMatchObject({ kind: "obscured" });
  expect(app.clicks).toEqual(["21"]);
});

test("a control is clicked by name while the pointer that rests on it has brought up its tooltip", async () => {
  const world = new World();
  const app = world.start("notes");
  const window = world.open(app, {}, [button("Bold", [10, 10, 80, 30])]);
  world.pointer = { x: 20, y: 20 };
  world.layer("notes", [10, 45, 120, 20], { kind: "popup", pid: app.pid, parent: window.id });
  await world.call("click", { target: 'button "Bold"' });
  expect(app.clicks).toEqual(["Bold"]);
});

test("of two like buttons in one place, either ref clicks the one on top", async () => {
  const world = new World();
  const app = world.start("sums");
  world.open(app, {}, [button("Ans", [10, 10, 80, 30]), button("Ans", [10, 10, 80, 30])]);
  const { elements } = await world.call("find", { target: "button" });
  for (const { ref } of elements) await world.call("click", { target: ref, route: "raw" });
  expect(app.clicks).toEqual(["Ans", "Ans"]);
});
