import { expect, test } from "vitest";
import { parseMenuPath } from "../../../src/contract/menu-path.js";
import { parseArguments } from "../../../src/contract/operations.js";
import { parsePlan } from "../../../src/contract/plan.js";
import { withPointsJoined } from "../../../src/frontends/cli/flags.js";

test.for([
  ["click", { target: [412, 305] }, { target: "412,305" }],
  ["click", { target: ["412", "305"] }, { target: "412,305" }],
  ["click", { target: { x: 412, y: "305" } }, { target: "412,305" }],
  ["click", { x: 412, y: 305, count: "2" }, { target: "412,305", count: 2 }],
  ["click", { window: 12, pid: "77", timeoutMs: "2s" }, { window: "12", pid: 77, timeoutMs: 2000 }],
  ["drag", { from: { x: 1, y: 2 }, to: [3, 4], via: [5, 6] }, { from: "1,2", to: "3,4", via: ["5,6"] }],
  ["scroll", { dy: "-3" }, { dy: -3 }],
  ["type", { text: "007", replace: "true" }, { text: "007", replace: true }],
  ["act", { verb: "activate", target: 12 }, { target: "#12" }],
  ["menu", { path: ["File", "Save"] }, { path: "File > Save" }],
  ["zoom", { region: [1, 2, 3, 4], path: "a.png" }, { region: "1,2,3,4" }],
] as const)("%s takes %j", ([name, given, request]) => {
  expect(parseArguments(name, given)).toMatchObject(request);
});

test.for([{ target: 412 }, { target: [1, 2, 3] }, { x: 412 }, { target: "@e1", x: 1, y: 2 }, { count: "" }])(
  "click refuses %j",
  (given) => {
    expect(() => parseArguments("click", given)).toThrow(expect.objectContaining({ kind: "invalid_arguments" }));
  },
);

test("a plan is as forgiving as a call", () => {
  const each = { action: "each", target: "link", limit: "3", window: 7, steps: [{ action: "click", target: [1, 2] }] };
  expect(parsePlan({ version: "1", steps: [each] })).toMatchObject([{ limit: 3, window: "7" }]);
});

test.for([
  ["412 305", ["target"], ["412 305"]],
  ["(1, 2) (3, 4)", ["from", "to"], ["(1, 2)", "(3, 4)"]],
  ["set-value 1 2 3", ["verb", "target", "value"], ["set-value", "1 2", "3"]],
  ["set-value 1,2 3", ["verb", "target", "value"], ["set-value", "1,2", "3"]],
  ["move-to-workspace 12 2", ["verb", "target", "value"], ["move-to-workspace", "12", "2"]],
  ["1 2", ["text"], ["1", "2"]],
] as const)("the words %s are read as %j", ([line, positionals, words]) => {
  expect(withPointsJoined(line.split(" "), positionals)).toEqual(words);
});

test.for([
  ["File>Save", ["File", "Save"]],
  ["Data → “Sort…”", ["Data", "Sort…"]],
  ["Convert > A->B", ["Convert", "A->B"]],
] as const)("the menu path %s has its names", ([path, names]) => {
  expect(parseMenuPath(path)).toEqual(names);
});

test.for(["", "File >", "> Save"])("%j is no menu path", (path) => {
  expect(() => parseMenuPath(path)).toThrow(expect.objectContaining({ kind: "invalid_arguments" }));
});
