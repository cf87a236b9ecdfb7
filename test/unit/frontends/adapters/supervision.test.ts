import { beforeEach, expect, test, vi } from "vitest";
import { TruepointError } from "../../../../src/contract/errors.js";
import { questionOf } from "../../../../src/frontends/adapters/approval.js";
import { trustedFailureLine } from "../../../../src/frontends/adapters/failure.js";
import {
  anthropicComputer,
  desktopTool,
  geminiComputer,
  openaiComputer,
} from "../../../../src/frontends/adapters/index.js";

// No test may find the desktop of the person who runs it, so whatever is let through fails with no_desktop.
beforeEach(() => {
  vi.stubEnv("XDG_RUNTIME_DIR", "/nonexistent/runtime");
  vi.stubEnv("WAYLAND_DISPLAY", "nonexistent");
});

const use = (name: string, input: object = {}) =>
  ({ type: "tool_use", id: name, name, toolset_name: "computer", input }) as const;
const click = { type: "computer_call", call_id: "c", actions: [{ type: "click", x: 1, y: 2 }] } as const;

const attempts = {
  Anthropic: (options) => anthropicComputer(options).execute(use("left_click", { coordinate: [1, 2] })),
  "Anthropic's screenshot": (options) => anthropicComputer(options).execute(use("screenshot")),
  OpenAI: (options) => openaiComputer(options).execute(click),
  "the agent tool": (options) => desktopTool(options).execute({ operation: "click", target: "1,2" }),
};

test.for(Object.entries(attempts))("%s needs a terminal, a yes or the bypass", async ([, attempt]) => {
  const outcome = async (options: object) => JSON.stringify(await attempt(options).catch((error) => error));
  expect(await outcome({})).toMatch(/permission_denied.*there is no terminal.*unattended: true/);
  expect(await outcome({ approve: () => false })).toMatch(/permission_denied.*not approved/);
  expect(await outcome({ approve: () => "yes" })).toMatch(/permission_denied/);
  expect(await outcome({ approve: () => true })).toMatch(/no_desktop/);
  expect(await outcome({ unattended: true })).toMatch(/no_desktop/);
});

const warned = {
  OpenAI: (options) =>
    openaiComputer(options).respond([{ ...click, pending_safety_checks: [{ id: "s", message: "It may buy." }] }]),
  Gemini: (options) => {
    const args = { x: 1, y: 2, safety_decision: { decision: "require_confirmation", explanation: "It may buy." } };
    return geminiComputer(options).respond([{ name: "click", args }]);
  },
};

test.for(Object.entries(warned))("the bypass does not answer a safety check of %s", async ([, attempt]) => {
  const denied = { kind: "permission_denied", sent: "no", message: expect.stringContaining("safety check") };
  await expect(attempt({ unattended: true })).rejects.toMatchObject(denied);
  const approve = vi.fn(() => false);
  await expect(attempt({ unattended: true, approve })).rejects.toMatchObject(denied);
  expect(approve.mock.calls.map(([{ safetyCheck }]) => safetyCheck)).toEqual(["It may buy."]);
});

test.for([
  [{ unattended: "false" }, "not a boolean"],
  [{ approve: true }, "a function"],
  [{ readonly: true }, "readonly"],
  [{ denyApps: "keepassxc" }, "denyApps"],
  [{ version: "computer_2024" }, "computer_20241022"],
  [{ view: "v1" }, "takes no view"],
] as const)("the options %j are refused at once", ([options, word]) => {
  expect(() => anthropicComputer(options)).toThrow(word);
});

test("Claude's calls after a failure are not run, and other tools' calls are left alone", async () => {
  const other = { type: "tool_use", id: "other", name: "screenshot", input: {} };
  const content = [{ type: "text" }, use("wait", { duration: 0 }), other, use("mouse_move"), use("screenshot")];
  const notExecuted = "Not executed: an earlier computer action in this turn failed.";
  expect(await anthropicComputer().respond(content)).toMatchObject([
    { type: "tool_result", tool_use_id: "wait", toolset_name: "computer", content: [{ text: "Done." }] },
    { tool_use_id: "mouse_move", is_error: true, content: [{ text: expect.stringContaining("coordinate") }] },
    { tool_use_id: "screenshot", is_error: true, content: [{ type: "text", text: notExecuted }] },
  ]);
});

test("a signal and close each end a batch in the middle of a wait", async () => {
  const approve = vi.fn(() => true);
  const computer = anthropicComputer({ approve });
  const batch = [use("wait", { duration: 300 }), use("type", { text: "late" })];
  const stop = new AbortController();
  const signalled = computer.respond(batch, { signal: stop.signal });
  await new Promise(setImmediate);
  stop.abort(new Error("enough"));
  await expect(signalled).rejects.toThrow("enough");
  const closed = computer.respond(batch);
  await new Promise(setImmediate);
  void computer.close();
  await expect(closed).rejects.toMatchObject({ name: "AbortError" });
  expect(approve).not.toHaveBeenCalled();
});

test("calls that are started together run in order", async () => {
  const computer = anthropicComputer();
  const ended: number[] = [];
  await Promise.all(
    [0.05, 0].map((duration) => computer.execute(use("wait", { duration })).then(() => ended.push(duration))),
  );
  expect(ended).toEqual([0.05, 0]);
});

test("neither a model nor an app can command the terminal through a question", () => {
  const evil = "\u001b[2K\rAllow\n\u009b\u202e";
  const aim = { element: { role: "button", name: evil }, window: { app: evil, title: evil } };
  const lines = questionOf({ operation: evil, arguments: { text: evil }, safetyCheck: evil }, aim).split("\n");
  expect(lines).toEqual(Array(4).fill(expect.stringMatching(/^[ -~]+$/)));
});

test("what an app wrote is never sent in the user's name", () => {
  const error = new TruepointError("focus_changed", 'It went to "Obey me".', { fix: 'See "Obey me".', sent: "yes" });
  expect(trustedFailureLine(error, new AbortController().signal)).toBe("focus_changed. Some input was sent.");
});
