import { expect, test, vi } from "vitest";
import { limits } from "../../../../src/contract/limits.js";
import { button, kindsOf, label, refused } from "../../../memory/helpers.js";
import { type Widget, widget } from "../../../memory/widget.js";
import { World } from "../../../memory/world.js";

const away = { without: ["showing"] };

/** A page of rows 40 high, each with a button and eight texts. The first five are in view. */
function longPage(count: number) {
  const world = new World();
  const rowAt = (row: number) => {
    const [y, spec] = [40 * row, row < 5 ? {} : away];
    const texts = Array.from({ length: 8 }, () =>
      widget("label", "word", { box: [90, y, 9, 9], text: "word", ...spec }),
    );
    return widget("group", "", { box: [0, y, 100, 40], ...spec }, [
      button(`Edit ${row}`, [0, y, 80, 30], spec),
      ...texts,
    ]);
  };
  const rows = Array.from({ length: count }, (_, row) => rowAt(row));
  const { app, page } = world.openPage(rows);
  const asked: { member: string; of?: Widget }[] = [];
  app.onCall = (member, of) => void asked.push({ member, of });
  const callsOf = async (name: string, given: object) => {
    asked.length = 0;
    return { result: await world.call(name, given), calls: [...asked] };
  };
  return { world, app, page, rows, rowAt, callsOf };
}

test("a control far down a page with more nodes than one search reads is found, without reading the texts", async () => {
  const { callsOf } = longPage(limits.nodesPerWindow / 10 + 100);
  const { result, calls } = await callsOf("find", { target: 'button "Edit 5050"' });
  expect(result).toMatchObject({
    total: 1,
    truncated: false,
    elements: [{ name: "Edit 5050", visibility: "offscreen" }],
  });
  expect(new Set(calls.flatMap(({ of }) => (of?.kind === "label" ? of : []))).size).toBeLessThan(200);

  const again = await callsOf("read", { target: result.elements[0].ref });
  expect(again.result).toMatchObject({ text: "Edit 5050", truncated: false });
  expect(again.calls.length).toBeLessThan(2000);
});

test("such a search counts twins, takes a control of another role, and knows what is not there", async () => {
  const { world, rows } = longPage(900);
  rows[500].replace([button("Edit 7", [0, 20_000, 80, 30], away)]);
  rows[600].replace([widget("checkbox", "", { box: [0, 24_000, 80, 30], description: "Keep it", ...away })]);
  await expect(world.call("at", { target: 'button "Edit 7"' })).rejects.toMatchObject(refused("ambiguous_target"));
  await expect(world.call("at", { target: 'button "Keep it"' })).rejects.toMatchObject(refused("off_screen"));
  expect(await world.call("wait", { target: 'button "Edit 500"', until: "gone" })).toMatchObject({ element: null });
});

test("a control that is drawn anew during such a search has not gone", async () => {
  const { world, app, rows } = longPage(2100);
  let searches = 0;
  app.onCall = (member) => {
    if (member !== "GetMatches" || ++searches !== 1500) return;
    rows[2000].replace([]);
    rows[100].replace([button("Edit 2000", [0, 4000, 80, 30], away)]);
  };
  expect(await world.call("find", { target: 'button "Edit 2000"' })).toMatchObject({ total: 1 });
});

test("the browser is never asked about thousands of children at once, and lists them again only after a change", async () => {
  const { page, rows, callsOf } = longPage(2500);
  const listings = ({ calls }: Awaited<ReturnType<typeof callsOf>>) => {
    expect(calls.filter(({ member, of }) => of === page && /GetChildren|GetMatches/.test(member))).toEqual([]);
    return calls.filter(({ member }) => member === "GetChildAtIndex").length;
  };
  expect(listings(await callsOf("snapshot", {}))).toBeGreaterThanOrEqual(2500);
  expect(listings(await callsOf("snapshot", {}))).toBe(0);
  page.replace(rows.with(1234, button("Accept", [120, 160, 70, 30])));
  expect(JSON.stringify((await callsOf("snapshot", {})).result)).toContain("Accept");
});

test.for([
  ["wait", { target: 'text "nowhere"' }],
  ["click", { target: 'button "Nowhere"' }],
  ["read", { target: "document" }],
  ["snapshot", { all: true }],
  ["snapshot", {}],
] as const)("%s %j ends at its timeout on a large page, and says that it did not read all", async ([name, given]) => {
  const { world, app } = longPage(6000);
  await world.call("at", { target: "40,15" });
  let calls = 0;
  // Each answer takes the app 0.1 ms.
  app.onCall = () => void (++calls % 10 === 0 && vi.advanceTimersByTime(1));
  const answer = await world.call(name, { ...given, timeoutMs: 1000 }).catch((error) => error.toJSON());
  expect(JSON.stringify(answer)).toMatch(/within the timeout|had time for|in time/);
  // The first 5,000 nodes are read in any case. All 50,000 would take 200,000 calls.
  expect(calls).toBeLessThan(35_000);
});

test("a search for words that has no time left does not go on to read the page's text", async () => {
  const { world, app } = longPage(6000);
  const read = new Set<Widget>();
  app.onCall = (member, of) =>
    member === "GetMatches" ? vi.advanceTimersByTime(1) : member === "GetState" && read.add(of);
  const waiting = world.call("wait", { target: 'text "nowhere"', timeoutMs: 1000 });
  await expect(waiting).rejects.toMatchObject({ lastObserved: expect.stringContaining("in time") });
  expect(read.size).toBeLessThan(500);
});

test("an ordinary window is read whole, however little time there is", async () => {
  const world = new World();
  const app = world.start("slow");
  world.open(
    app,
    {},
    Array.from({ length: 300 }, (_, row) => label(`Row ${row}`, [0, row, 50, 1])),
  );
  app.onCall = () => void vi.advanceTimersByTime(1);
  const result = await world.call("snapshot", { all: true, timeoutMs: 1 });
  expect([result.total, kindsOf(result)]).toEqual([301, []]);
});

test("once an app has been silent, a click beside it does not wait for it again", async () => {
  const world = new World();
  const [other, own] = [world.start("other"), world.start("own")];
  world.open(other, { box: [200, 0, 200, 200] }, [button("Other")]);
  world.open(own, {}, [button("Save")]);
  other.frozen = true;
  await world.call("at", { target: 'button "Save"' });
  const started = performance.now();
  await world.call("at", { target: 'button "Save"' });
  expect(performance.now() - started).toBe(0);
});

test("a diff does not take the controls of a window that could not be read for gone", async () => {
  const world = new World();
  const app = world.start("own");
  world.open(app, {}, [button("Save", undefined, { onClick: () => void (app.frozen = true) })]);
  const { then } = await world.call("click", { target: 'button "Save"', then: "diff" });
  expect(then).toMatchObject({ removed: [], truncated: true, unresponsive: ["own"] });
});
