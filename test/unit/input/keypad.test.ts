import { describe, expect, test } from "vitest";
import { chordCodes, parseChord } from "../../../src/input/chord.js";
import { Keymap, noLocks } from "../../../src/input/keymap.js";
import { Layout } from "../../../src/input/layout.js";

const leftShift = 42;
const keypad = {
  "KP_7 KP_Home": 71,
  "KP_8 KP_Up": 72,
  "KP_9 KP_Prior KP_Page_Up": 73,
  "KP_4 KP_Left": 75,
  "KP_5 KP_Begin": 76,
  "KP_6 KP_Right": 77,
  "KP_1 KP_End": 79,
  "KP_2 KP_Down": 80,
  "KP_3 KP_Next": 81,
  "KP_0 KP_Insert": 82,
  KP_Delete: 83,
  KP_Multiply: 55,
  KP_Subtract: 74,
  KP_Add: 78,
  KP_Enter: 96,
  KP_Divide: 98,
};

describe.each([
  ["us", "KP_Decimal"],
  ["de", "KP_Separator"],
])("under the layout %s", (name, decimal) => {
  test.each([true, false])("a keypad name is its key alone, with Num Lock %s", (numLock) => {
    const layout = new Layout(Keymap.of({ layout: name, variant: "", options: "" }), { ...noLocks, numLock });
    for (const [names, code] of Object.entries({ ...keypad, [decimal]: 83 })) {
      for (const key of names.split(" ")) expect(chordCodes(parseChord(key), layout), key).toEqual([code]);
    }
    expect(chordCodes(parseChord("shift+KP_Home"), layout)).toEqual([leftShift, 71]);
  });
});
