import fc from "fast-check";
import { expect, test } from "vitest";
import { buttons } from "../../../../src/contract/input.js";
import type { Reason } from "../../../../src/contract/reasons.js";
import { clearOfEdge } from "../../../../src/targeting/placement/edges.js";
import { allowedAction } from "../../../../src/targeting/routing/actuator.js";
import { chooseRoute, plainClick } from "../../../../src/targeting/routing/route.js";
import { chromiumPage, gtk3, qtWidgets } from "../../../../src/toolkits/registry.js";
import { rect } from "../surface.js";

const action = { name: "click", index: 0, unless: null };
const found = (...doubts: Reason[]) => ({ action, doubts, reachable: true });

test.for([
  [{}, found(), true, "action", "equivalent_action"],
  [{ button: "right" }, found(), true, "raw", "other_button"],
  [{ count: 2 }, found(), true, "raw", "multiple_clicks"],
  [{ modifiers: ["ctrl"] }, found(), true, "raw", "modifiers"],
  [{}, found("may_deadlock"), true, "raw", "may_deadlock"],
  [{}, found("may_deadlock"), false, "action", "no_input_channel"],
  [{}, found("popup_open"), false, "raw", "popup_open"],
  [{}, found("focus_matters"), true, "raw", "focus_matters"],
  [{ background: true }, found("focus_matters"), true, "action", "requested"],
  [{ route: "action" }, found("near_edge"), true, "action", "requested"],
  [{ route: "action" }, found("near_edge", "overlap"), true, "neither", "overlap"],
  [{}, { ...found("focus_matters"), reachable: false }, true, "action", "covered"],
  [{}, { ...found("may_deadlock"), reachable: false }, true, "neither", "covered"],
  [{}, { ...found("needs_hover"), reachable: false }, true, "neither", "covered"],
  [{}, { ...found("modal_dialog"), reachable: false }, true, "neither", "modal_dialog"],
  [{ route: "raw" }, { ...found(), reachable: false }, true, "neither", "covered"],
] as const)("%j with %j and input %s goes by %s: %s", ([request, analysis, hasInput, route, reason]) => {
  expect(chooseRoute({ ...plainClick, ...(request as object) }, analysis, hasInput)).toMatchObject({ route, reason });
});

test("a route that was asked for is never swapped, and no doubt is overridden without a word", () => {
  const request = fc.record({
    route: fc.constantFrom("auto", "action", "raw"),
    button: fc.constantFrom(...buttons),
    count: fc.constantFrom(1, 2),
    modifiers: fc.constant([]),
  });
  const doubts = fc.subarray<Reason>(["modal_dialog", "overlap", "may_deadlock", "near_edge"]);
  const analysis = fc.record({ action: fc.constantFrom(action, null), doubts, reachable: fc.boolean() });
  fc.assert(
    fc.property(request, analysis, fc.boolean(), (asked, seen, hasInput) => {
      const choice = chooseRoute({ ...asked, modifiers: [] }, seen, hasInput);
      expect(asked.route === "auto" ? [choice.route] : [asked.route, "neither"]).toContain(choice.route);
      expect(choice.route === "action" ? choice.despite : seen.doubts).toEqual(seen.doubts);
      expect(choice.route === "raw" && !seen.reachable).toBe(false);
    }),
  );
});

test("there is no default action", () => {
  expect(allowedAction(chromiumPage, "button", ["doDefault", "showContextMenu"])).toBeNull();
  expect(allowedAction(gtk3, "textbox", ["activate"])).toBeNull();
  expect(allowedAction(qtWidgets, "checkbox", ["Toggle", "Press"])).toMatchObject({ name: "Press", index: 1 });
});

test("a round corner and a box with no sure part are not clear of the edge", () => {
  const box = rect(0, 0, 100, 40);
  expect([0, Infinity].map((radius) => clearOfEdge(box, { x: 3.5, y: 3.5 }, 1, radius))).toEqual([true, false]);
  expect(clearOfEdge(box, { x: 50, y: 1.5 }, 1, Infinity)).toBe(true);
  expect(clearOfEdge(rect(0, 30, 100, -10), { x: 50, y: 25 }, 1, Infinity)).toBe(false);
});
