import fc from "fast-check";
import { expect, test } from "vitest";
import { TruepointError } from "../../../src/contract/errors.js";
import { parseTarget } from "../../../src/contract/target.js";

test.for([
  ["412,305", { form: "point", pixel: { x: 412, y: 305 } }],
  [" 412 , 305.8 ", { form: "point", pixel: { x: 412, y: 305 } }],
  ["-1,5", { form: "point", pixel: { x: -1, y: 5 } }],
  ["@e7", { form: "ref", ref: "@e7" }],
  ["textbox", { form: "query", role: "textbox", name: null }],
  ['Push_Button "Save"', { form: "query", role: "button", name: "Save" }],
  ["check_box 'Wrap lines'", { form: "query", role: "checkbox", name: "Wrap lines" }],
] as const)("%s is understood", ([text, target]) => {
  expect(parseTarget(text)).toEqual(target);
});

test.for([
  ["412", "invalid_arguments"],
  ["412,", "invalid_arguments"],
  ["412x305", "invalid_arguments"],
  ["(412,305)", "invalid_arguments"],
  ["1,2,3", "invalid_arguments"],
  ["1e9,5", "invalid_arguments"],
  ["", "invalid_selector"],
  ["Save", "invalid_selector"],
  ["button Save", "invalid_selector"],
  ['button "Save', "invalid_selector"],
  ['text "Save"', "invalid_selector"],
  ["constructor", "invalid_selector"],
])("%j is refused as %s", ([text, kind]) => {
  expect(() => parseTarget(text)).toThrow(expect.objectContaining({ kind, sent: "no" }));
});

test("any name survives quoting", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (name) => {
      expect(parseTarget(`link "${name.replace(/["\\]/g, "\\$&")}"`)).toEqual({ form: "query", role: "link", name });
    }),
  );
});

test("any text is a target or an error of ours", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."01,.-@e \"'\\link") }), (text) => {
      try {
        expect(parseTarget(text)).toHaveProperty("form");
      } catch (error) {
        expect(error).toBeInstanceOf(TruepointError);
      }
    }),
  );
});
