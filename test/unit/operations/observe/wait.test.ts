import { expect, test } from "vitest";
import { button, label, refused } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

function form() {
  const world = new World();
  const app = world.start("notes");
  const send = button("Send", undefined, { without: ["enabled"] });
  const agree = widget("checkbox", "Agree", { box: [10, 50, 80, 30] });
  const status = label("Working", [10, 100, 80, 30]);
  const frame = world.open(app, {}, [send, agree, status]).frame!;
  const addDone = () => frame.replace([...frame.children, button("Done", [100, 150, 80, 30])]);
  return { world, app, frame, send, agree, status, addDone };
}

type Form = ReturnType<typeof form>;

/** A wait, the change that ends it, and what it reports if that never comes. */
const waits: [object, (form: Form) => unknown, string][] = [
  [{ target: 'button "Done"' }, ({ addDone }) => addDone(), "No match among"],
  [{ target: 'button "Send"', until: "enabled" }, ({ send }) => send.set("enabled", true), "It is disabled."],
  [{ target: "checkbox", until: "checked" }, ({ agree }) => agree.set("checked", true), "It is not checked."],
  [{ target: "checkbox", until: "focused" }, ({ agree }) => agree.focus(), "It is not focused."],
  [{ target: "checkbox", until: "gone" }, ({ frame, send }) => frame.replace([send]), "It is still there."],
  [{ target: "label", text: "SAVED" }, ({ status }) => (status.text = "All saved"), 'It says "Working".'],
  [{ target: "label", text: "Work", until: "gone" }, ({ status }) => (status.text = "Idle"), "It is still there."],
];

test.for(waits)("a wait for %j ends soon after that comes true", async ([request, change]) => {
  const own = form();
  setTimeout(() => change(own), 700);
  const { waitedMs, element } = await own.world.call("wait", request);
  expect(waitedMs).toBeGreaterThanOrEqual(700);
  expect(waitedMs).toBeLessThan(900);
  expect([element === null, own.world.sent]).toEqual([request.until === "gone", []]);
});

test.for(waits)("a wait for %j that times out says what it wanted and what it saw", async ([request, , seen]) => {
  const { world } = form();
  const started = performance.now();
  await expect(world.call("wait", { ...request, timeoutMs: 300 })).rejects.toMatchObject({
    ...refused("timeout"),
    message: expect.stringContaining("after 300 ms"),
    condition: expect.stringMatching(`^${request.target}.* is ${request.until ?? "visible"}$`),
    lastObserved: expect.stringContaining(seen),
  });
  expect(performance.now() - started).toBe(300);
});

test("a wait is content with any one match, and looks once even with no time", async () => {
  const { world, addDone } = form();
  addDone();
  const { element } = await world.call("wait", { target: "button", until: "enabled", timeoutMs: 0 });
  expect(element.name).toBe("Done");
});

test("a ref has gone once its control is destroyed", async () => {
  const { world, frame, send } = form();
  const [{ ref }] = (await world.call("find", { target: "checkbox" })).elements;
  setTimeout(() => frame.replace([send]), 700);
  expect((await world.call("wait", { target: ref, until: "gone" })).waitedMs).toBeGreaterThanOrEqual(700);
});

test("nothing counts as gone beside a window without a tree, unless the scope leaves that out", async () => {
  const { world } = form();
  world.open("game", { box: [200, 0, 200, 200] });
  const request = { target: 'button "Done"', until: "gone" };
  await expect(world.call("wait", request)).rejects.toMatchObject(refused("timeout"));
  expect(await world.call("wait", { ...request, app: "notes" })).toMatchObject({ element: null });
});

test.for([
  ["Done", ({ addDone }: Form) => addDone(), { kind: "no_match" }],
  ["Send", ({ send }: Form) => send.set("enabled", true), { kind: "timeout", lastObserved: "It is disabled." }],
])("a click on %s waits until it is there and enabled", async ([name, change, failure]) => {
  const own = form();
  const target = `button "${name}"`;
  setTimeout(() => change(own), 700);
  await expect(own.world.call("click", { target, timeoutMs: 300 })).rejects.toMatchObject({ ...failure, sent: "no" });
  expect(own.world.sent).toEqual([]);
  await own.world.call("click", { target });
  expect(own.app.clicks).toEqual([name]);
});

test.for([
  ["read", { name: "Done" }],
  ["find", { total: 0 }],
  ["extract", { total: 0 }],
])("of a control that comes late, %s gives %j", async ([name, expected]) => {
  const { world, addDone } = form();
  setTimeout(addDone, 700);
  const result = await world.call(name, { target: 'button "Done"' });
  expect(result.element ?? result).toMatchObject(expected);
});
