import fc from "fast-check";
import { expect, test } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { parsePlan } from "../../../src/contract/plan.js";

const plan = (...steps: unknown[]) => ({ version: 1, steps });
const click = { action: "click", target: "1,2" };
const each = (...steps: unknown[]) => ({ action: "each", target: "listitem", steps });

test.for([
  [[], /^The plan: /],
  [{ version: 2, steps: [click] }, /^The plan: version/],
  [plan(), /^The plan: steps/],
  [plan(click, { action: "clik" }), /^Step 2: action/],
  [plan({ action: "run", plan: plan(click) }), /^Step 1: action/],
  [plan({ ...click, buton: "left" }), /^Step 1: .*buton/],
  [plan(click, each(click, { action: "read" })), /^Step 2\.2: .*target/],
  [plan({ action: "read", target: "@item" }), /^Step 1: .*@item/],
  [plan({ action: "read", target: "button[name]" }), /^Step 1: .*name▶/],
  [plan({ ...each(click), target: "1,2" }), /^Step 1: target/],
  [plan({ ...click, name: "a" }, { ...click, name: "a" }), /^Step 2: name/],
  [plan(each(each(each(each(click))))), /^Step 1\.1\.1\.1: .*3 deep/],
  [plan(each(...Array(1000).fill(click))), /^Step 1\.1000: .*1000 steps/],
] as const)("broken plan %# is refused with %s", ([given, message]) => {
  expect(() => parsePlan(given)).toThrow(message);
});

test("a name keeps a result, except where the operation has a name of its own", () => {
  expect(parsePlan(plan({ ...click, name: "a" }, { action: "workspace", name: "2" }))).toEqual([
    { action: "click", name: "a", arguments: { target: "1,2" } },
    { action: "workspace", arguments: { name: "2" } },
  ]);
});

test("any step is accepted, or refused by its number", () => {
  const fields = fc.dictionary(fc.constantFrom("target", "name", "steps", "text", "open", "limit"), fc.jsonValue());
  fc.assert(
    fc.property(fc.constantFrom("click", "each", "type", "read"), fields, (action, rest) => {
      let outcome;
      try {
        outcome = parsePlan(plan({ action, ...rest }))[0].action;
      } catch (error) {
        outcome = error instanceof TruepointError ? error.message : error;
      }
      expect(outcome).toMatch(new RegExp(`^(${action}$|Step 1)`));
    }),
  );
});
