import { expect, test } from "vitest";
import { button, refused } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

const box = [10, 100, 100, 60];
const differs = { effect: "unverified", evidence: [], warnings: [{ kind: "text_differs" }] };

test.for([
  ["act", { verb: "set-value", target: "textbox", value: "a\tb c" }],
  ["type", { text: "a\tb c", into: "textbox" }],
])("by %s, a tab in a field's text reaches no other control", async ([name, given]) => {
  for (const states of [["multiLine"], []]) {
    const world = new World();
    const field = widget("textbox", "Body", { box, states });
    const { app } = world.openPage([field, button("Send")]);
    expect(await world.call(name, given)).toMatchObject({ effect: "confirmed" });
    expect([field.text, app.clicks, world.clipboard]).toEqual(["a\tb c", [], "the person's"]);
  }
});

test("what follows a Return does not reach the control that the Return has focused", async () => {
  const world = new World();
  const send = button("Send");
  const field = widget("textbox", "To", { box, onKey: (_, character) => character === "\n" && send.focus() });
  const { app } = world.openPage([field, send]);
  const typed = world.call("type", { text: "Ann\n and Bob", into: "textbox" });
  await expect(typed).rejects.toMatchObject(refused("focus_changed", "yes"));
  expect(app.clicks).toEqual([]);
});

test("set-value does not press Return in a field of one line", async () => {
  const world = new World();
  world.openPage([widget("textbox", "To", { box })]);
  const set = world.call("act", { verb: "set-value", target: "textbox", value: "Ann\n" });
  await expect(set).rejects.toMatchObject(refused("text_not_supported"));
});

test("code that an editor indents anew is not confirmed, and goes in exactly when the field is named", async () => {
  const world = new World();
  const indent = (field, character) =>
    character === "\n" && field.insert(/^ */.exec(field.text.split("\n").at(-2))![0]);
  const field = widget("textbox", "Code", { box, states: ["multiLine", "focused"], onKey: indent });
  world.open(world.start("editor"), {}, [field]);
  const text = "if a:\n  b\n  c\nd";
  expect(await world.call("type", { text })).toMatchObject(differs);
  expect(await world.call("type", { text, into: "textbox", replace: true })).toMatchObject({ effect: "confirmed" });
  expect(field.text).toBe(text);
});

test("a completion that the field offers is dropped before Return would accept it", async () => {
  const world = new World();
  const entered: string[] = [];
  const complete = (field, character) => {
    if (character === "\n") return entered.push(field.text);
    const { length } = field.text;
    if ("Apple pie".startsWith(field.text)) Object.assign(field, { text: "Apple pie", selection: [length, 9] });
  };
  world.open(world.start("sheet"), {}, [widget("textbox", "A3", { box, states: ["focused"], onKey: complete })]);
  await world.call("type", { text: "Apple\n" });
  expect(entered).toEqual(["Apple"]);
});

test("a text of which only the start arrives, in a field that its first key opened, is not confirmed", async () => {
  const world = new World();
  const location = widget("textbox", "Location", {
    box,
    onKey: (field) => Object.assign(field, { text: "/", selection: [1, 1] }),
  });
  const files = widget("list", "Files", { box: [0, 0, 200, 90], states: ["focusable", "focused"] });
  world.open(world.start("paint"), {}, [files, location]);
  world.onSend = () => location.focus();
  expect(await world.call("type", { text: "/tmp/a.png" })).toMatchObject(differs);
});

test("text that is typed while no window has the focus is said to have had none", async () => {
  const world = new World();
  world.openPage([widget("textbox", "To", { box })]);
  const astray = { effect: "unverified", escalation: expect.stringContaining("No window had the focus") };
  expect(await world.call("type", { text: "Ann" })).not.toMatchObject(astray);
  Object.assign(world.focused!, { focused: false });
  expect(await world.call("type", { text: "Ann" })).toMatchObject(astray);
});
