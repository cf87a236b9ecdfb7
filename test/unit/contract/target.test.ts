import fc from "fast-check";
import { expect, test } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { roles } from "../../../src/contract/roles.js";
import { operators, stateFields, textFields } from "../../../src/contract/selector.js";
import { parseTarget } from "../../../src/contract/target.js";

test.for([
  ["412,305", { form: "point", pixel: { x: 412, y: 305 } }],
  [" 412 , 305.8 ", { form: "point", pixel: { x: 412, y: 305 } }],
  ["-1,5", { form: "point", pixel: { x: -1, y: 5 } }],
  ...["(412, 305)", "412 305", "[412,305]", '{"x": 412, "y": 305}', "x=412, y=305", "'412,305'"].map(
    (text) => [text, { form: "point", pixel: { x: 412, y: 305 } }] as const,
  ),
  ...["button “Don't”", "button 'Don't'", "button ‘Don't’", `'button "Don't"'`, `button "Don't”`].map(
    (text) => [text, { steps: [{ role: "button", name: "Don't" }] }] as const,
  ),
  ['button "Open “a” now"', { steps: [{ name: "Open “a” now" }] }],
  ["e7", { form: "ref", ref: "@e7" }],
  ["@e7", { form: "ref", ref: "@e7" }],
  ["textbox", { steps: [{ role: "textbox", name: null }] }],
  ['Push_Button "Save"', { steps: [{ role: "button", name: "Save" }] }],
  ["check_box 'Wrap lines'", { steps: [{ role: "checkbox", name: "Wrap lines" }] }],
  ['text "Order number"', { steps: [{ role: null, name: null, words: "Order number" }] }],
  ["#save-all", { steps: [{ role: null, filters: [{ field: "id", operator: "=", value: "save-all" }] }] }],
  [
    'dialog > button[name^="Sa"]:nth(2)',
    {
      steps: [
        { role: "dialog", child: false, nth: null },
        { role: "button", child: true, nth: 2, filters: [{ field: "name", operator: "^=", value: "Sa" }] },
      ],
    },
  ],
] as const)("%s is understood", ([text, target]) => {
  expect(parseTarget(text)).toMatchObject(target);
});

test.for([
  ["412", "invalid_arguments"],
  ["412,", "invalid_arguments"],
  ["412x305", "invalid_arguments"],
  ["(412)", "invalid_arguments"],
  ["1,2,3", "invalid_arguments"],
  ["1e9,5", "invalid_arguments"],
  ["", "invalid_selector"],
  ["Save", "invalid_selector"],
  ["button Save", "invalid_selector"],
  ['button "Save', "invalid_selector"],
  ["text", "invalid_selector"],
  ["@item", "invalid_selector"],
  ["constructor", "invalid_selector"],
])("%j is refused as %s", ([text, kind]) => {
  expect(() => parseTarget(text)).toThrow(expect.objectContaining({ kind, sent: "no" }));
});

// The mark shows where the error is to point.
test.for([
  "button ▶Save",
  'button ▶"Save',
  "button[name▶]",
  "button[name=▶]",
  "button[name▶~=x]",
  "button[▶colour=red]",
  'button[name="a"▶',
  "button[checked=▶yes]",
  "button:nth(▶0)",
  "button▶:first",
  "dialog >▶",
  "dialog > ▶> button",
  "button▶,link",
  "▶@e",
  "#▶",
])("the error points at its place: %s", (marked) => {
  const message = expect.stringMatching(new RegExp(`^At character ${marked.indexOf("▶") + 1} `));
  expect(() => parseTarget(marked.replace("▶", ""))).toThrow(
    expect.objectContaining({ kind: "invalid_selector", message }),
  );
  expect(() => parseTarget(marked.replace("▶", ""))).toThrow(marked);
});

const anyText = fc.string({ unit: "binary" });
const filter = fc.oneof(
  fc.record({ field: fc.constantFrom(...textFields), operator: fc.constantFrom(...operators), value: anyText }),
  fc.record({
    field: fc.constantFrom(...stateFields),
    operator: fc.constant("="),
    value: fc.constantFrom("true", "false"),
  }),
);
const step = fc.record({
  child: fc.boolean(),
  role: fc.option(fc.constantFrom(...roles)),
  name: fc.option(anyText),
  words: fc.constant(null),
  filters: fc.array(filter, { maxLength: 3 }),
  nth: fc.option(fc.integer({ min: 1, max: 9999 })),
});

test("any selector survives being written out, with names quoted as results quote them", () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 4 }), ([first, ...rest]) => {
      const steps = [{ ...first, child: false }, ...rest];
      const written = steps.map(({ child, role, name, filters, nth }) =>
        [
          child ? "> " : "",
          role ?? "*",
          name === null ? "" : ` ${JSON.stringify(name)}`,
          ...filters.map(({ field, operator, value }) => `[${field}${operator}${JSON.stringify(value)}]`),
          nth === null ? "" : `:nth(${nth})`,
        ].join(""),
      );
      expect(parseTarget(written.join(" "))).toMatchObject({ steps });
    }),
  );
});

test("any text is a target or an error of ours", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(..."01,.-@e \"'\\[]=*>#)", "link", "text", "name", ":nth(") }),
      (text) => {
        try {
          expect(parseTarget(text)).toHaveProperty("form");
        } catch (error) {
          expect(error).toBeInstanceOf(TruepointError);
        }
      },
    ),
  );
});
