import { expect, onTestFinished, test, vi } from "vitest";
import { parseArguments } from "../../../src/contract/operations.js";
import { InputChannel } from "../../../src/input/channel.js";
import { Held } from "../../../src/operations/held.js";
import { Pacing } from "../../../src/operations/pacing.js";
import { perform } from "../../../src/operations/perform.js";
import { Memory } from "../../../src/targeting/memory.js";
import { rect, surface } from "../targeting/surface.js";

/** A desktop whose one app has no tree, and which changes at a moment that no real one can be held to. */
function desktopThat({ whileInputOpens = () => {}, onRelease = () => {} }) {
  const state = { surfaces: [surface("notes", { focused: true })], locked: false, sent: [] as string[] };
  const channel = new InputChannel({
    name: "uinput",
    move: async () => void state.sent.push("move"),
    button: async (_, down) => {
      state.sent.push(down ? "press" : "release");
      if (!down) onRelease();
    },
  });
  const monitors = [{ name: "one", bounds: rect(0, 0, 800, 600), scale: 1, transform: 0 }];
  const services = {
    desktop: {
      blindTo: [],
      locked: async () => state.locked,
      scene: async () => ({ monitors, surfaces: state.surfaces, pointer: null, grab: null }),
      input: async () => (whileInputOpens(), { channel }),
    },
    accessibility: { applications: async () => [] },
    memory: new Memory(),
    guard: { denyApps: ["vault"] },
    held: new Held(),
    pacing: new Pacing(),
    cursor: { show() {} },
  };
  const run = (name, given) => perform(name, parseArguments(name, given), services, new AbortController().signal);
  return { state, run };
}

test.for([
  ["click", {}],
  ["down", {}],
  ["scroll", { dy: 1 }],
])("%s aims again if the input devices took long to open", async ([name, more]) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const { state, run } = desktopThat({
    whileInputOpens() {
      vi.advanceTimersByTime(1000);
      state.surfaces = [surface("vault", { app: "vault", pid: 8 })];
    },
  });
  await expect(run(name, { target: "200,200", ...more })).rejects.toMatchObject({
    kind: "permission_denied",
    sent: "no",
  });
  expect(state.sent).toEqual([]);
});

test("typing into a point says that its click was sent, if the screen locks just after", async () => {
  const { state, run } = desktopThat({ onRelease: () => void (state.locked = true) });
  await expect(run("type", { text: "a", into: "200,200" })).rejects.toMatchObject({
    kind: "screen_locked",
    sent: "yes",
  });
  expect(state.sent).toContain("release");
});
