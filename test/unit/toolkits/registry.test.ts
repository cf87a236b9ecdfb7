import { expect, test } from "vitest";
import * as registry from "../../../src/toolkits/registry.js";
import { scenarios } from "../../desktop/scenarios/index.js";

const profiles = Object.values(registry);

test("each allowed action has a desktop scenario that compares it with a raw click", () => {
  const unproved = profiles.flatMap(({ name, actions }) =>
    actions.flatMap(({ role }) =>
      scenarios.some(({ proves }) => proves?.[name]?.includes(role)) ? [] : `${name} ${role}`,
    ),
  );
  expect(unproved).toEqual([]);
});

test("each profile has a name of its own", () => {
  expect(new Set(["generic", ...profiles.map(({ name }) => name)]).size).toBe(profiles.length + 1);
});

test.for([
  ["gtk", 3, ["gtk3"]],
  ["gtk", 4, ["gtk4"]],
  ["gtk", 2, []],
  ["qt", 5, ["qt5"]],
  ["j2se-access-bridge", 1, ["swing"]],
  ["qt", 6, ["qt-widgets"]],
  ["chromium", 156, ["chromium"]],
  ["gecko", 153, ["firefox"]],
])("an app of %s %i is claimed by %j", ([toolkit, major, names]) => {
  expect(profiles.filter((each) => each.claimsApp({ toolkit, major, minor: 0 })).map(({ name }) => name)).toEqual(
    names,
  );
});
