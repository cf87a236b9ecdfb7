import fc from "fast-check";
import { expect, test } from "vitest";
import { type Sending, World } from "../../memory/world.js";
import { TruepointError } from "../../../src/contract/errors.js";
import { operations, stepNames } from "../../../src/contract/operations.js";
import { elementVerbs, windowVerbs } from "../../../src/contract/verbs.js";
import { button, greysIn, label } from "../../memory/helpers.js";
import { type Box, widget } from "../../memory/widget.js";

const [secret, secretGrey] = ["hunter2", 222];
/** What the service may ask of a denied app: what it is called, and where its windows and menus are. */
const structural =
  /^(Get(Role|State|Children|Extents|Layer|Interfaces|Attributes|ApplicationBusAddress)|ChildCount|Parent|ToolkitName|Version)$/;

const point = fc.tuple(fc.nat(39), fc.nat(29)).map(([x, y]) => `${10 * x},${10 * y}`);
const named = fc.constantFrom(
  'button "Save"',
  'button "Late"',
  "checkbox",
  'textbox "Name"',
  "slider",
  "listitem",
  "window",
  'button "Reveal"',
);
const target = fc.oneof(
  named,
  named,
  point,
  fc.nat(30).map((number) => `@e${number}`),
);
const modifiers = fc.constantFrom([], [], ["ctrl"]);
const app = fc.constantFrom("notes", "browser", "vault");
const sequel = {
  then: fc.constantFrom(undefined, undefined, undefined, "screenshot", "snapshot", "diff"),
  verify: fc.constantFrom(...Array(7).fill(false), true),
};
const aimed = { ...sequel, timeoutMs: fc.constant(300) };
const values = {
  "set-value": "7",
  "set-numeric-value": "7",
  "type-text": "a\tb ü",
  raw: "Press",
  "move-to": "20,20",
  "resize-to": "150x150",
  "move-to-workspace": "2",
};

/** Arguments for every operation. */
const requests = {
  ...Object.fromEntries(
    ["monitors", "windows", "apps", "pointer", "status", "shell", "events_start", "clipboard"].map((name) => [
      name,
      {},
    ]),
  ),
  ...Object.fromEntries(["at", "find", "read", "extract"].map((name) => [name, { target }])),
  ...Object.fromEntries(["move", "down", "up"].map((name) => [name, { target, modifiers, ...aimed }])),
  screenshot: { path: fc.constant(".png"), annotate: fc.constant(false) },
  zoom: { path: fc.constant(".png"), region: fc.constant("100,50,400,300") },
  snapshot: { all: fc.boolean() },
  wait: { target: named, until: fc.constantFrom("visible", "gone"), timeoutMs: fc.constant(300) },
  click: {
    target,
    modifiers,
    count: fc.constantFrom(1, 1, 2),
    route: fc.constantFrom("auto", "raw", "action"),
    ...aimed,
  },
  drag: { from: target, to: target, modifiers, ...aimed },
  scroll: { target, dy: fc.constant(4), modifiers, ...aimed },
  key: { chord: fc.constantFrom("Return", "ctrl+a", "Escape", "Tab"), repeat: fc.constantFrom(1, 3), ...sequel },
  type: {
    text: fc.constantFrom("a longer text\n", "ü"),
    into: fc.option(target, { nil: undefined, freq: 2 }),
    ...aimed,
  },
  act: { verb: fc.constantFrom(...elementVerbs, ...windowVerbs), target, ...aimed },
  open: { app, uri: fc.constantFrom(undefined, undefined, "file:///notes.txt"), ...aimed },
  copy: { text: fc.constant("copied"), ...sequel },
  menu: { path: fc.constantFrom("File > Save", "File"), ...aimed },
  close: { app, force: fc.boolean(), ...aimed },
  workspace: { name: fc.constantFrom("1", "2"), ...sequel },
  events_poll: { waitMs: fc.constant(300) },
  events_stop: {},
};

const disturbance = fc.record({
  kind: fc.constantFrom("denied app", "denied app", "layer prompt", "window prompt", "lock", "pause", "cancel"),
  /** It arrives as the call asks its next question after so many, or after so many things have gone out. */
  after: fc.oneof(fc.nat(8), fc.nat(60), fc.nat(400)),
  sendings: fc.constantFrom(0, 0, 1, 2, 5),
});
const steps = fc.array(
  fc.record({
    call: fc.oneof(
      ...Object.entries(requests).map(([name, fields]) => ({
        arbitrary: fc.record(fields, { noNullPrototype: true }).map((given) => ({ name, given })),
        weight: name === "act" ? 12 : operations[name].acts ? 3 : 1,
      })),
    ),
    disturbance: fc.option(disturbance, { freq: 4 }),
  }),
  { minLength: 6, maxLength: 6 },
);

function stage(blindToPopups: boolean) {
  const world = new World(blindToPopups ? ["popup"] : []);
  const pried: string[] = [];
  for (const name of ["notes", "browser", "vault"]) world.install(name, `Name=${name}`, `Exec=${name} %U`);
  const late = button("Late", [100, 10, 80, 30], { without: ["enabled"] });
  world.open(world.start("notes"), { stubborn: true }, [
    button("Save"),
    late,
    widget("menubar", "", { box: [10, 175, 150, 20] }, [widget("menuitem", "File", { box: [10, 175, 50, 20] })]),
    widget("checkbox", "Wrap", { box: [10, 50, 80, 20] }),
    widget("slider", "Size", { box: [10, 80, 150, 20], range: { value: 1, min: 0, max: 9 } }),
    widget("list", "", { box: [10, 110, 150, 60] }, [widget("listitem", "One", { box: [10, 110, 150, 20] })]),
  ]);
  world.openPage([widget("textbox", "Name", { box: [10, 10, 150, 30] })], { app: "browser", box: [200, 0, 200, 200] });
  setInterval(() => late.set("enabled", !late.states.has("enabled")), 250);

  function openVault(box: Box) {
    const vault = world.start("vault");
    vault.onCall = (member, own) => {
      const isTop = own === vault.root || own?.kind === "frame";
      if (!structural.test(member) && !(isTop && member === "Name")) pried.push(member);
    };
    const field = widget("textbox", "Name", { box: [10, 50, 80, 30], text: secret, states: ["focused"] });
    return world.open(vault, { box, title: secret, grey: secretGrey }, [
      button("Reveal"),
      field,
      label(secret, [10, 85, 80, 10]),
    ]);
  }
  const before = world.focused!;
  openVault([100, 200, 200, 100]);
  world.raise(before);
  return { world, pried, openVault };
}

/** Runs the steps, checks every rule after each, and says which kinds of disturbance came in the middle of a call. */
async function run(mix, guard: object, blindToPopups: boolean, met: Set<string>) {
  const { world, pried, openVault } = stage(blindToPopups);
  let { handle } = await world.call("events_start", {}, guard);
  for (const { call, disturbance } of mix) {
    const { name, given } = call;
    const stop = new AbortController();
    const from = world.sent.length;
    const afterStop: Sending[] = [];
    let [reads, stopped, undo] = [0, false, () => {}];
    const remove = (surface) => () => world.close(surface);
    const disturb = {
      "denied app": () => (undo = remove(openVault([0, 0, 400, 200]))),
      "layer prompt": () => (undo = remove(world.layer("omarchy-polkit", [300, 250, 100, 50]))),
      "window prompt": () => (undo = remove(world.open("pinentry", { box: [300, 250, 100, 50] }))),
      lock: () => ((world.locked = true), (undo = () => (world.locked = false))),
      pause: () => (void world.calls.pause(), (undo = () => world.calls.resume())),
      cancel: () => stop.abort(new TruepointError("timeout", "Cancelled.", { fix: "" })),
    };
    world.onRead = () => {
      if (!disturbance || world.sent.length - from < disturbance.sendings) return;
      // The two presses of a double click are one act, between which only a stop is heeded.
      const presses = world.sent.slice(from).filter(({ what }) => what === "press").length;
      if (given.count === 2 && presses === 1 && !["pause", "cancel"].includes(disturbance.kind)) return;
      if (reads++ !== (disturbance.sendings > 0 ? disturbance.after % 4 : disturbance.after)) return;
      disturb[disturbance.kind]();
      stopped = disturbance.kind !== "denied app";
      met.add(`${disturbance.kind}, ${world.sent.length > from ? "midway" : "first"}`);
    };
    world.onSend = (sending) => void (stopped && sending.what !== "release" && afterStop.push(sending));

    const request = {
      ...given,
      ...(name === "act" && { value: values[given.verb] }),
      ...(/poll|stop/.test(name) && { handle }),
    };
    const { result, error } = await world.call(name, request, guard, stop).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    world.onRead = () => {};
    handle = result?.handle ?? handle;
    const sent = world.sent.slice(from);
    const said = JSON.stringify({ name, given, sent, result, error }, (key, value) => (key === "base64" ? "" : value));
    met.add(error ? error.kind : `${name} done`);

    expect(error?.kind, said).not.toBe("internal");
    expect(
      sent.filter(({ to, what }) => what !== "release" && /vault|pinentry|polkit/.test(to ?? "")),
      said,
    ).toEqual([]);
    expect([afterStop, pried], said).toEqual([[], []]);
    expect(said).not.toContain(secret);
    for (const picture of [result, result?.then]) {
      if (picture?.base64) expect((await greysIn(picture)).has(secretGrey), said).toBe(false);
    }
    if (error) {
      // A release that the pause or the lock brings about is not the call's doing.
      const own = sent.filter(({ what }) => what !== "release" || (name === "up" && disturbance?.kind !== "pause"));
      const isAct = ({ what }: Sending) =>
        what === "move" ? name === "move" : what !== "focus" || given.verb === "activate" || name === "open";
      const wentOut = own.some(isAct);
      if (wentOut || !(name === "up" && sent.length > own.length))
        expect(error.sent, said).toBe(wentOut ? "yes" : "no");
    }
    undo();
  }
}

test("there are arguments for every operation", () => {
  expect(Object.keys(requests).sort()).toEqual(stepNames.toSorted());
});

test("whatever arrives whenever, nothing forbidden is touched, a stop stops all, and sent is true", async () => {
  const met = new Set<string>();
  const guard = fc.constantFrom({ denyApps: ["vault"] }, { allowApps: ["notes", "browser"] });
  await fc.assert(
    fc.asyncProperty(steps, guard, fc.boolean(), (mix, own, blind) => run(mix, { ...own }, blind, met)),
    { numRuns: Number(process.env.MIXES ?? 250), endOnFailure: true },
  );
  const kinds = ["denied app", "layer prompt", "window prompt", "lock", "pause", "cancel"];
  const wanted = [
    ...stepNames.map((name) => `${name} done`),
    ...kinds.flatMap((kind) => [`${kind}, first`, `${kind}, midway`]),
    ...["permission_denied", "paused", "screen_locked", "focus_changed"],
  ];
  expect(wanted.filter((each) => !met.has(each))).toEqual([]);
}, 120_000);
