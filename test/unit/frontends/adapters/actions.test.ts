import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseArguments } from "../../../../src/contract/operations.js";
import { anthropicSteps } from "../../../../src/frontends/adapters/anthropic-actions.js";
import { geminiFunctions, geminiSteps } from "../../../../src/frontends/adapters/gemini-actions.js";
import { openaiSteps } from "../../../../src/frontends/adapters/openai-actions.js";
import type { Step } from "../../../../src/frontends/adapters/steps.js";

/** Steps as a command line would have them, once their operations have accepted them. */
function written(steps: Step[]) {
  const line = (step: Step) => {
    if ("waitMs" in step) return `wait ${step.waitMs}`;
    parseArguments(step.operation, step.arguments);
    const given = Object.entries(step.arguments).filter(([, value]) => String(value ?? "") !== "");
    const bare = ["target", "chord", "text", "from", "to"];
    return [step.operation, ...given.map(([key, value]) => (bare.includes(key) ? value : `${key}=${value}`))].join(" ");
  };
  return steps.map(line).join("; ");
}

const refusal = (word: string) => ({ kind: "invalid_arguments", sent: "no", message: expect.stringContaining(word) });

describe("Anthropic", () => {
  const steps = (action: string, input: unknown) => anthropicSteps(action, input, async () => ({ x: 7, y: 8 }));
  const coordinate = [10, 20];

  test.for([
    ["left_click", { coordinate }, "click 10,20"],
    ["left_click", { coordinate: null, text: null }, "click"],
    ["left_click", { coordinate, text: "Control_L+Shift" }, "click 10,20 modifiers=ctrl,shift"],
    ["right_click", { coordinate, key: "cmd" }, "click 10,20 button=right modifiers=super"],
    ["middle_click", {}, "click button=middle"],
    ["double_click", { coordinate: [10.9, 20.2] }, "click 10,20 count=2"],
    ["triple_click", { coordinate }, "click 10,20 count=3"],
    ["mouse_move", { coordinate }, "move 10,20"],
    ["left_mouse_down", {}, "down"],
    ["left_mouse_up", { coordinate }, "up 10,20"],
    ["left_click_drag", { coordinate }, "drag 7,8 10,20"],
    [
      "left_click_drag",
      { start_coordinate: [1, 2], coordinate, text: "space" },
      "key space down=true; drag 1,2 10,20; key space up=true",
    ],
    ["scroll", { coordinate, scroll_direction: "up", scroll_amount: 3 }, "scroll 10,20 dy=-3"],
    ["scroll", { scroll_direction: "right", scroll_amount: 1, text: "alt" }, "scroll dx=1 modifiers=alt"],
    ["scroll", { scroll_direction: "left", scroll_amount: 0 }, ""],
    ["key", { text: "ctrl + A", repeat: 2 }, "key ctrl+A repeat=2"],
    ["key", { text: "ctrl++", repeat: null }, "key ctrl+plus"],
    ["hold_key", { text: "shift", duration: 0.5 }, "key shift holdMs=500"],
    ["type", { text: "Grüße" }, "type Grüße"],
    ["wait", { duration: 2 }, "wait 2000"],
  ] as const)("%s %j is %j", async ([action, input, expected]) => {
    expect(written(await steps(action, input))).toBe(expected);
  });

  test.for([
    ["left_click", { coordinate: "10,20" }, "coordinate"],
    ["left_click", { coordinate: [10] }, "coordinate"],
    ["mouse_move", {}, "coordinate"],
    ["scroll", { scroll_direction: "in", scroll_amount: 1 }, "scroll_direction"],
    ["wait", { duration: 1e6 }, "duration"],
    ["type", null, "type"],
    ["constructor", {}, "not a computer action"],
  ] as const)("%s %j is refused, naming %s", async ([action, input, word]) => {
    await expect(steps(action, input)).rejects.toMatchObject(refusal(word));
  });
});

describe("OpenAI", () => {
  const at = { x: 10, y: 20 };

  test.for([
    [{ type: "click", ...at, button: "wheel", keys: null }, "click 10,20 button=middle"],
    [{ type: "click", ...at, button: "back", keys: ["CTRL"] }, "click 10,20 button=back modifiers=ctrl"],
    [{ type: "double_click", ...at }, "click 10,20 count=2"],
    [{ type: "move", ...at, keys: ["OPTION", "META"] }, "move 10,20 modifiers=alt,super"],
    [{ type: "drag", path: [at, [30, 40], { x: 50, y: 60 }] }, "drag 10,20 50,60 via=30,40"],
    [{ type: "scroll", ...at, scroll_x: -5, scroll_y: 340 }, "scroll 10,20 dx=-1 dy=3"],
    [{ type: "scroll", ...at, scroll_x: 0, scroll_y: 1e9 }, "scroll 10,20 dx=0 dy=1000"],
    [{ type: "scroll", ...at, scroll_x: 0, scroll_y: 0 }, ""],
    [{ type: "keypress", keys: ["CTRL", "+"] }, "key CTRL+plus"],
    [{ type: "keypress", keys: [" "] }, "key space"],
    [{ type: "type", text: "" }, ""],
    [{ type: "wait" }, "wait 2000"],
    [{ type: "screenshot" }, ""],
  ] as const)("%j is %j", ([action, expected]) => {
    expect(written(openaiSteps(action))).toBe(expected);
  });

  test.for([
    [{ type: "drag", path: [at] }, "path"],
    [{ type: "click", x: 1 }, "y"],
    [{ type: "keypress", keys: [] }, "keys"],
    [{ type: "goto" }, "not a computer action"],
  ] as const)("%j is refused, naming %s", ([action, word]) => {
    expect(() => openaiSteps(action)).toThrow(expect.objectContaining(refusal(word)));
  });
});

describe("Gemini", () => {
  const steps = (name: string, args: object, app = "firefox-esr", size = { width: 1280, height: 800 }) =>
    geminiSteps(name, args, {
      size: async () => size,
      focused: async () => ({ app, bounds: { x: -100, y: 0, width: 300, height: 100 } }),
    });
  const at = { x: 500, y: 250 };

  const rows = [
    ["click", { ...at, intent: "Press Save" }, "click 640,200"],
    ["click_at", { x: 999, y: 999 }, "click 1278,799"],
    ["double_click", at, "click 640,200 count=2"],
    ["triple_click", at, "click 640,200 count=3"],
    ["right_click", at, "click 640,200 button=right"],
    ["middle_click", at, "click 640,200 button=middle"],
    ["move", at, "move 640,200"],
    ["hover_at", at, "move 640,200"],
    ["mouse_down", at, "down 640,200"],
    ["mouse_up", at, "up 640,200"],
    ["type", { text: "a", press_enter: true }, "type a; key Return"],
    ["type_text_at", { ...at, text: "a" }, "click 640,200; key ctrl+a; key BackSpace; type a"],
    ["type_text_at", { ...at, text: "a", clear_before_typing: false }, "click 640,200; type a"],
    ["drag_and_drop", { start_x: 0, start_y: 0, end_x: 500, end_y: 250 }, "drag 0,0 640,200"],
    ["drag_and_drop", { ...at, destination_x: 0, destination_y: 0 }, "drag 640,200 0,0"],
    ["scroll", { ...at, direction: "down" }, "scroll 640,200 dy=3"],
    ["scroll", { ...at, direction: "up", magnitude_in_pixels: 500 }, "scroll 640,200 dy=-5"],
    ["scroll", { ...at, direction: "left", magnitude: 500 }, "scroll 640,200 dx=-6"],
    ["scroll_at", { ...at, direction: "down" }, "scroll 640,200 dy=6"],
    ["scroll_document", { direction: "down" }, "scroll 100,50 dy=6"],
    ["press_key", { key: "add" }, "key KP_Add"],
    ["key_down", { key: "shift" }, "key shift down=true"],
    ["key_up", { key: "shift" }, "key shift up=true"],
    ["hotkey", { keys: ["control", "equals"] }, "key control+equal"],
    ["key_combination", { keys: "Control+A" }, "key Control+A"],
    ["wait", {}, "wait 1000"],
    ["wait_5_seconds", {}, "wait 5000"],
    ["take_screenshot", {}, ""],
    ["open_web_browser", {}, ""],
    ["go_back", {}, "key alt+Left"],
    ["go_forward", {}, "key alt+Right"],
    ["search", {}, "key ctrl+k"],
    ["navigate", { url: "about:blank" }, "key ctrl+l; type about:blank; key Delete; key Return"],
  ] as const;

  test.for(rows)("%s %j is %j", async ([name, args, expected]) => {
    expect(written(await steps(name, args))).toBe(expected);
  });

  test("the functions that it answers are those", () => {
    expect(geminiFunctions).toEqual(new Set(rows.map(([name]) => name)));
  });

  test.for([
    ["click", { x: 1000, y: 5 }, "x"],
    ["click", { x: 5, y: -1 }, "y"],
    ["drag_and_drop", at, "x"],
    ["navigate", { url: "a\nb" }, "one line"],
  ] as const)("%s %j is refused, naming %s", async ([name, args, word]) => {
    await expect(steps(name, args)).rejects.toMatchObject(refusal(word));
  });

  test("an address is never typed into a terminal", async () => {
    await expect(steps("navigate", { url: "reboot" }, "foot")).rejects.toMatchObject({ kind: "action_not_supported" });
  });

  test("every coordinate lies in the picture", () => {
    const side = fc.integer({ min: 1, max: 2576 });
    const share = fc.integer({ min: 0, max: 999 });
    return fc.assert(
      fc.asyncProperty(side, side, share, share, async (width, height, x, y) => {
        const [step] = await steps("click", { x, y }, "", { width, height });
        const [column, row] = step.arguments.target.split(",").map(Number);
        expect(column < width && row < height).toBe(true);
      }),
    );
  });
});
