// First, since it makes the clock wait for pictures.
import { World } from "../../../memory/world.js";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { limits } from "../../../../src/contract/limits.js";
import { parsePlan } from "../../../../src/contract/plan.js";
import { withSecrets } from "../../../../src/contract/secrets.js";
import type { ShownTrace } from "../../../../src/contract/trace.js";
import { saveTrace } from "../../../../src/frontends/trace/save.js";
import { TraceStore } from "../../../../src/service/record/trace-store.js";
import { Tracer } from "../../../../src/service/record/tracer.js";
import { button, greysIn, label } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";

const viewer = { script: "", style: "" };

/** A form in a window at 100,50, and a trace that is on. */
function traced(most = {}) {
  const world = new World();
  const folder = mkdtempSync(join(tmpdir(), "truepoint-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const store = TraceStore.of(folder, "memory");
  const newTracer = () =>
    (world.record.tracer = new Tracer("memory", store, join(folder, "flag"), { ...limits, ...most }));
  newTracer().start();

  const password = widget("password", "Password", { box: [10, 80, 100, 20] });
  const user = widget("textbox", "User", { box: [10, 50, 100, 20] });
  const status = label("Ready", [10, 170, 150, 20]);
  const save = button("Save", [10, 10, 80, 30], { onClick: () => status.rename("Saved") });
  const row = (name: string, y: number) =>
    widget("group", name, { box: [120, y, 80, 30] }, [button("Delete", [125, y, 70, 30])]);
  const canvas = widget("canvas", "Sheet", { box: [10, 110, 100, 50] });
  const children = [save, user, password, canvas, status, row("First", 10), row("Second", 50)];
  const window = world.open(world.start("notes"), { box: [100, 50, 200, 200] }, children);

  const files = { page: join(folder, "job.html"), plan: join(folder, "job.json") };
  const stored = () => readFileSync(join(store.folder, "calls.jsonl"), "utf8");
  function stop() {
    world.record.tracer.stop();
    const kept = stored();
    const saved = saveTrace(store, viewer, files);
    const [page, json] = [files.page, files.plan].map((path) => readFileSync(path, "utf8"));
    const shown: ShownTrace = JSON.parse(/id="trace">(.*)<\/script>/.exec(page)![1]);
    const texts = kept + json + JSON.stringify({ ...shown, pictures: null });
    return { saved, page, shown, plan: JSON.parse(json), texts };
  }
  const attempt = (name: string, given: object, guard = {}) => world.call(name, given, guard).catch(() => null);
  return { world, window, store, files, folder, user, password, status, save, newTracer, attempt, stop };
}

const greysOf = (shown: ShownTrace, shot: { id: string }) => greysIn({ base64: shown.pictures[shot.id].split(",")[1] });

test("every call is on the page, an act with its pictures, marks, changes and steps", async () => {
  const { attempt, stop, store, files } = traced();
  await attempt("find", { target: "button" });
  await attempt("click", { target: "150,75" });
  await attempt("click", { target: 'button "Missing"', timeoutMs: 100 });
  await attempt("screenshot", { path: ".png" });
  const { shown } = stop();
  expect(shown.calls.map(({ operation, subject, outcome }) => [operation, subject, outcome])).toEqual([
    ["find", "button", "looked"],
    ["click", 'button "Save"', "confirmed"],
    ["click", 'button "Missing"', "failed"],
    ["screenshot", "", "looked"],
  ]);
  const [, click, failed, screenshot] = shown.calls;
  const marks = { box: { x: 110, y: 60, width: 80, height: 30 }, points: [{ x: 150, y: 75 }] };
  expect(click).toMatchObject({ before: marks, after: marks, route: expect.stringMatching(/^action \(Press\): /) });
  expect(click.lines[1]).toMatch(/^~ .*"Saved"/);
  expect(click.steps.map(({ step }) => step)).toEqual([
    "chose the action route: equivalent_action",
    expect.stringMatching(/^focused/),
    "sent an action",
  ]);
  expect(failed.lines[0]).toMatch(/^no_match: /);
  expect(screenshot.after).toMatchObject({ width: 400, height: 300 });
  expect([store.exists, statSync(files.page).mode & 0o777]).toEqual([false, 0o600]);
});

test("the picture before an act that has waited shows the control that it waited for", async () => {
  const { world, window, stop } = traced();
  setTimeout(() => {
    window.frame!.replace([button("Late")]);
    world.paint = (fill) => fill([110, 60, 80, 30], 255);
  }, 500);
  await world.call("click", { target: 'button "Late"' });
  const { shown } = stop();
  expect(Math.max(...(await greysOf(shown, shown.calls[0].before)))).toBe(255);
});

test("the plan names controls, and keeps a point only where the point matters", async () => {
  const { world, window, attempt, stop } = traced();
  const { elements } = await world.call("find", { target: 'button "Delete"' });
  await attempt("click", { target: "75,37", scale: 0.5, then: "snapshot" });
  await attempt("click", { target: elements[1].ref, count: 2 });
  await attempt("type", { text: "Ann", into: "150,110", window: window.id });
  await attempt("click", { target: "150,110" });
  await attempt("click", { target: "130,170" });
  await attempt("click", { target: 'button "Missing"', timeoutMs: 0 });
  await attempt("wait", { target: 'text "Saved"', pid: window.pid });
  await attempt("key", { chord: "ctrl+s", window: window.id });
  await attempt("act", { verb: "maximize", target: `#${window.id}` });
  const { plan, saved } = stop();
  const app = "notes";
  expect(plan.steps).toEqual([
    { action: "click", target: 'button "Save"', app },
    { action: "click", target: 'group "Second" button "Delete"', count: 2, app },
    { action: "type", text: "Ann", into: 'textbox "User"', app },
    { action: "click", target: "50,60", app, cropWindow: app },
    { action: "click", target: "30,120", app, cropWindow: app },
    { action: "wait", target: 'text "Saved"', app },
    { action: "act", verb: "activate", target: "window", app },
    { action: "key", chord: "ctrl+s" },
    { action: "act", verb: "maximize", target: "window", app },
  ]);
  expect(saved.plan!.caveats).toEqual([4, 5].map((step) => expect.stringContaining(`Step ${step} goes by a point`)));

  world.place(window, [0, 100, 200, 200]);
  const before = window.owner!.clicks.splice(0);
  for (const { action, arguments: given } of parsePlan(plan)) await world.call(action, given);
  expect(window.owner!.clicks).toEqual(before);
});

const ways = {
  "typed into it": (text: string) => [["type", { text, into: 'textbox "Password"' }]],
  "set as its value": (value: string) => [["act", { verb: "set-value", target: 'textbox "Password"', value }]],
  "typed at the focus, with Return": (text: string) => [["type", { text: `${text}\n` }]],
  "pressed key by key": (text: string) =>
    [...text].flatMap((chord) => [
      ["key", { chord }],
      ["windows", {}],
    ]),
  "copied and pasted": (text: string) => [
    ["copy", { text }],
    ["clipboard", {}],
    ["key", { chord: "ctrl+v" }],
  ],
};

test.for(Object.entries(ways))(
  "a password that is %s is in no file, and the plan takes it from a variable",
  async ([, calls]) => {
    await fc.assert(
      fc.asyncProperty(fc.stringMatching(/^zq[a-z]{2,8}$/), async (secret) => {
        const { world, password, status, attempt, stop } = traced();
        await attempt("type", { text: secret, into: 'textbox "Pasword!"', timeoutMs: 0 });
        await attempt("act", { verb: "focus", target: 'textbox "Password"' });
        for (const [name, given] of calls(secret)) await world.call(name, given);
        status.rename(`https://example.com/?password=${secret.toUpperCase()}`);
        await attempt("snapshot", {});
        const { texts, plan, saved } = stop();
        expect(texts).not.toMatch(/zq|"chord":"[a-z]"/i);

        const typed = password.text;
        Object.assign(password, { text: "", selection: [0, 0] });
        const [variable] = saved.plan!.secrets;
        expect(() => withSecrets(plan, {})).toThrow(variable);
        for (const step of parsePlan(withSecrets(plan, { [variable]: secret })))
          await world.call(step.action, step.arguments);
        expect(password.text).toBe(typed);
      }),
      { numRuns: 2 },
    );
  },
);

test("of a text that goes on into a password field, only the password is left out", async () => {
  const { world, user, stop } = traced();
  user.focus();
  await world.call("type", { text: "ann\tpin\n" });
  const { plan, texts } = stop();
  expect(plan.steps.map(({ text }) => text)).toEqual(["ann\t", { secret: "TRUEPOINT_SECRET_1" }, "\n"]);
  expect(texts).not.toContain("pin");
});

test("text after a Tab is left out if the app has not said where the focus went", async () => {
  const { world, user, stop } = traced();
  user.focus();
  for (const each of user.parent!.all) each.focus = () => {};
  await world.call("type", { text: "ann\tpin" });
  expect(stop().texts).not.toMatch(/ann\\tpin|"pin"/);
});

test("text for a window without a tree is left out, unless that is a terminal which shows it", async () => {
  const { world, stop } = traced();
  for (const app of ["login", "foot"]) {
    world.open(app);
    await world.call("type", { text: `for ${app}` });
  }
  world.echoes = false;
  await world.call("type", { text: "for sudo" });
  const secret = (number: number) => ({ secret: `TRUEPOINT_SECRET_${number}` });
  expect(stop().plan.steps.map(({ text }) => text)).toEqual([secret(1), "for foot", secret(2)]);
});

test("a plan reads no variable but its own", () => {
  const plan = { version: 1, steps: [{ action: "type", text: { secret: "HOME" } }] };
  expect(() => parsePlan(withSecrets(plan, { HOME: "/home/a" }))).toThrow(/Step 1: .*text/);
});

test("what is off limits to a caller is black in its pictures, and a lock leaves none", async () => {
  const { world, attempt, stop } = traced();
  world.open("bank", { box: [0, 0, 90, 300], grey: 255, title: "Savings" });
  await attempt("click", { target: 'button "Save"' }, { denyApps: ["bank"] });
  world.locked = true;
  await attempt("click", { target: 'button "Save"' });
  const { shown, texts } = stop();
  const [denied, locked] = shown.calls;
  for (const shot of [denied.before, denied.after]) expect(Math.max(...(await greysOf(shown, shot)))).toBeLessThan(230);
  expect(locked).toMatchObject({ outcome: "failed", before: { missing: "The screen is locked." } });
  expect(texts).not.toContain("Savings");
});

test("a password manager is in no trace, even where the caller may read it", async () => {
  const { world, attempt, stop } = traced();
  const guard = { allowPasswordPrompts: true };
  world.open(world.start("keepassxc"), { box: [0, 0, 90, 300], grey: 255 }, [button("Reveal zq", [0, 0, 80, 30])]);
  await world.call("snapshot", {}, guard);
  await world.call("screenshot", { path: ".png" }, guard);
  await world.call("click", { target: 'button "Reveal zq"' }, guard);
  await attempt("click", { target: 'button "Reveal"', route: "action", count: 2 }, guard);
  const { shown, texts, plan } = stop();
  expect([texts.includes("zq"), plan.steps, shown.calls.length]).toEqual([false, [], 4]);
  for (const id of Object.keys(shown.pictures)) expect(Math.max(...(await greysOf(shown, { id })))).toBeLessThan(230);
});

test("a name is never markup", async () => {
  const { save, attempt, stop } = traced();
  save.rename("</script><!--<img src=x>\u202e");
  await attempt("click", { target: "150,75" });
  const { page, shown } = stop();
  expect([page.match(/<\/script>/g)!.length, /<img|<!--|\u202e/.test(page)]).toEqual([2, false]);
  expect(shown.calls[0].subject).toBe(String.raw`button "</script><!--<img src=x>\u202e"`);
});

test("at its limits it takes no more pictures, and then no more calls, and says so", async () => {
  const { world, stop } = traced({ traceCalls: 3, tracePictureBytes: 1 });
  for (let count = 0; count < 5; count++) await world.call("click", { target: "150,75" });
  const { shown } = stop();
  expect(shown.calls.map(({ before }) => "id" in before)).toEqual([true, false, false]);
  expect(shown.notes).toEqual([expect.stringMatching(/^Later calls are missing: a trace holds 3 calls/)]);
});

test("a new service goes on with it, and a page that cannot be written loses nothing", async () => {
  const { world, store, files, folder, newTracer, stop } = traced();
  await world.call("click", { target: "150,75" });
  newTracer();
  await world.call("key", { chord: "Return" });
  expect(() => world.record.tracer.start()).toThrow(/is being recorded/);
  world.record.tracer.stop();
  mkdirSync(files.plan);
  expect(() => saveTrace(store, viewer, files)).toThrow(/^Cannot write .*job\.json/);
  expect(readdirSync(folder).filter((name) => name.endsWith(".new"))).toEqual([]);
  expect(() => world.record.tracer.start()).toThrow(/is yet to be written/);
  rmSync(files.plan, { recursive: true });
  expect(stop().plan.steps).toHaveLength(2);
  expect(existsSync(store.folder)).toBe(false);
});

test("an act that is under way when the trace stops goes on, and is on the page as unfinished", async () => {
  const { world, window, stop } = traced();
  let stopped!: ReturnType<typeof stop>;
  setTimeout(() => ((stopped = stop()), window.frame!.replace([button("Late")])), 500);
  await world.call("click", { target: 'button "Late"' });
  expect(window.owner!.clicks).toEqual(["Late"]);
  expect(stopped.shown.calls[0].lines).toEqual(["It had not ended when the trace was stopped."]);
});

test("an act goes ahead when its trace cannot be written, and the stop counts it", async () => {
  const { world, window, store } = traced();
  world.onSend = () => store.remove();
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  await world.call("click", { target: "150,75" });
  expect([window.owner!.clicks, world.record.tracer.stop().missed]).toEqual([["Save"], 1]);
});
