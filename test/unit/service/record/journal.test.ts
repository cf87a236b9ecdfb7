import fc from "fast-check";
import { expect, test } from "vitest";
import { journalEntrySchema } from "../../../../src/contract/journal.js";
import { actSummary, journalLine } from "../../../../src/frontends/text/journal.js";
import { button, kindsOf } from "../../../memory/helpers.js";
import { widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

function form() {
  const world = new World();
  const field = widget("textbox", "Search", { box: [10, 50, 150, 30] });
  const link = button("Nothing yet", [10, 100, 150, 30]);
  const cell = widget("cell", "4111 1111", { box: [10, 150, 80, 30] });
  const window = world.open(world.start("notes"), {}, [
    button("Save"),
    field,
    link,
    cell,
    button("7", [100, 10, 30, 30]),
  ]);
  const attempt = (name: string, given: object, guard = {}) => world.call(name, given, guard).catch(() => null);
  return { world, window, field, link, attempt, summaries: () => world.journal.map(actSummary) };
}

test("each act has an entry, whether it is made, fails or is refused, and a look has none", async () => {
  const { world, window, attempt, summaries } = form();
  await attempt("click", { target: "50,25" });
  await attempt("find", { target: "button" });
  await attempt("click", { target: 'button "Save"', button: "right", count: 2, modifiers: "ctrl" });
  await attempt("click", { target: 'link "Gone"', timeoutMs: 0 });
  await attempt("key", { chord: "ctrl+s" }, { readOnly: true });
  await world.calls.pause();
  await attempt("menu", { path: "File > Quit" });
  expect(summaries()).toEqual([
    'click button "Save" at 50,25 in notes: unverified (action)',
    'click right x2 ctrl button "Save" in notes: unverified (raw)',
    'click link "Gone": failed (no_match)',
    "key ctrl+s: failed (permission_denied)",
    "menu File > Quit: failed (paused)",
  ]);
  expect(world.journal[0]).toMatchObject({
    version: 1,
    desktop: "memory",
    window: window.id,
    reason: "equivalent_action",
  });
  for (const entry of world.journal) expect(journalEntrySchema.parse(entry)).toEqual(entry);
});

test("no text gets into it, by whichever way it came", async () => {
  await fc.assert(
    fc.asyncProperty(fc.stringMatching(/^zq[a-z]{3,12}$/), async (secret) => {
      const { world, window, link, attempt } = form();
      const timeoutMs = 0;
      await attempt("click", { target: `textbox[value="${secret}"]`, timeoutMs });
      await attempt("click", { target: `text "${secret}"`, timeoutMs });
      await attempt("click", { target: `cell "${secret}" > button`, timeoutMs });
      await attempt("open", { uri: `https://me:${secret}@example.com/${secret}?key=${secret}#${secret}` });
      await attempt("key", { chord: secret });
      await attempt("act", { verb: "select", target: 'button "Save"', value: secret });
      await attempt("act", { verb: "set-value", target: 'textbox "Search"', value: secret });
      await attempt("type", { text: secret, into: 'textbox "Search"' });
      await attempt("copy", { text: secret });
      link.rename(`Search for ${secret}`);
      Object.assign(window, { title: secret });
      await attempt("click", { target: "50,115" });
      await attempt("menu", { path: `Recent > ${secret}.txt`, timeoutMs });
      expect(world.journal).toHaveLength(11);
      expect(JSON.stringify(world.journal)).not.toContain("zq");
    }),
    { numRuns: 10 },
  );
});

test("keys that are pressed one by one are not named, nor is a name that they spell", async () => {
  const { link, attempt, summaries } = form();
  for (const chord of ["p", "shift+I", "n", "KP_7", "space", "dead_acute", "Return", "shift+Tab", "alt+f"])
    await attempt("key", { chord });
  link.rename("Open Pin7");
  await attempt("click", { target: "50,115" });
  expect(
    summaries()
      .map((line) => /^\S+ \S+?(?=:? )/.exec(line)?.[0])
      .slice(0, 9),
  ).toEqual([...Array(6).fill("key …"), ...["key Return", "key shift+Tab", "key alt+f"]]);
  expect(summaries().at(-1)).toMatch(/^click button at 50,115/);
});

test("a cell, a keypad's key and a field that is named after its value have no name", async () => {
  const { world, field, attempt } = form();
  field.rename("4111");
  for (const target of ["50,165", "115,25", "50,65"]) await attempt("click", { target });
  expect(world.journal.map(({ control }) => control)).toEqual([
    { role: "cell" },
    { role: "button" },
    { role: "textbox" },
  ]);
});

test("a name cannot command the terminal, or begin a line of its own", async () => {
  const { world, link, attempt } = form();
  link.rename("a\u001b]0;x\u0007\nb\u009b\u202e");
  await attempt("click", { target: "50,115" });
  expect(journalLine({ ...world.journal[0], client: "mcp \u001b[2J\n" })).toMatch(/^[ -~]+$/);
});

test("an act goes ahead when the journal cannot be written, and the first says so", async () => {
  const { world } = form();
  world.onEntry = () => {
    throw new Error("no space left on device");
  };
  const results = [await world.call("click", { target: "50,25" }), await world.call("click", { target: "50,25" })];
  expect(results.map(kindsOf)).toEqual([["not_recorded"], []]);
});
