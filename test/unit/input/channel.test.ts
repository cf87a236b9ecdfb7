import { expect, test } from "vitest";
import { InputChannel } from "../../../src/input/channel.js";

function recorded() {
  const log = [];
  const note = (name, down) => log.push(`${down ? "+" : "-"}${name}`);
  const device = {
    button: async (button, down) => note(button, down),
    keys: async (changes) => changes.forEach(([code, down]) => note(code, down)),
    layout: async () => ({ modifierKey: () => 42 }),
    close: () => log.push("close"),
  };
  return { channel: new InputChannel(device), log };
}

test("a key that two acts hold comes up with the last", async () => {
  const { channel, log } = recorded();
  await channel.keys([[42, true]]);
  await channel.modifier("shift", true);
  await channel.tap([42, 30]);
  await channel.modifier("shift", false);
  expect(log).toEqual(["+42", "+30", "-30"]);
  await channel.keys([[42, false]]);
  await channel.keys([[42, false]]);
  expect(log.slice(3)).toEqual(["-42"]);
  expect(channel.holdsKeys).toBe(false);
});

test("closing releases what is down", async () => {
  const { channel, log } = recorded();
  await channel.modifier("shift", true);
  await channel.button("left", true);
  expect(() => channel.requireUp("left")).toThrow("still down");
  await channel.close();
  expect(log).toEqual(["+42", "+left", "-left", "-42", "close"]);
});
