import { expect, test } from "vitest";
import type { Node } from "../../../../src/accessibility/node.js";
import { Progress } from "../../../../src/base/progress.js";
import { askChromium } from "../../../../src/toolkits/chromium/hit-test.js";

const [here, rim] = [
  { x: 50, y: 50 },
  { x: 13, y: 50 },
];

/** `says` gives the id of each answer for our point. The document's is "page". */
function pageThat(says: (rimAsked: boolean) => string, timeoutMs = 400_000) {
  let rimAsked = false;
  const descendantAt = async ({ x }: { x: number }) => {
    rimAsked ||= x === rim.x;
    return { id: x === here.x ? says(rimAsked) : "page" };
  };
  const document = { id: "page", peer: { timeoutMs }, descendantAt } as unknown as Node;
  const progress = new Progress(new AbortController().signal, 0);
  return async (known: typeof rim | null = rim) =>
    (
      await askChromium(
        document,
        here,
        { hasControl: Promise.resolve(known !== null), findRim: async () => known },
        progress,
      )
    )?.id;
}

/** The last is repeated for ever. */
const inOrder = (ids: string[]) => () => (ids.length > 1 ? ids.shift()! : ids[0]);

test("the previous result is not taken for the answer", async () => {
  expect(await pageThat(inOrder(["old", "old", "page", "page", "new"]))()).toBe("new");
});

test("a result that will not go decides nothing, and a page that names nothing gives itself", async () => {
  expect(await pageThat(() => "old", 80)()).toBeUndefined();
  expect(await pageThat(() => "page", 80)()).toBe("page");
});

test("a page that is silent about a control's text is asked about its rim", async () => {
  expect(await pageThat((rimAsked) => (rimAsked ? "toggle" : "page"))()).toBe("toggle");
});

test("a late answer to a question that met silence is not taken for the next one's", async () => {
  const answers = ["page"];
  const ask = pageThat(inOrder(answers));
  expect(await ask(null)).toBe("page");
  answers.push("late", "late", "new");
  expect(await ask()).toBe("new");
});
