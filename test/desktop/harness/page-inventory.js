// Runs inside a lab desktop. For each number, it reads the page in bulk as if that many check boxes had been counted there.
import { Accessibility } from "/lab/checkout/dist/accessibility/accessibility.js";
import { readPageInventory } from "/lab/checkout/dist/toolkits/chromium/page-inventory.js";

const [checkbox, documentWeb] = [7, 95];

async function pagesIn(node) {
  if ((await node.role()) === documentWeb) return (await node.name()) === "Witness" ? [node] : [];
  return (await Promise.all((await node.children()).map(pagesIn))).flat();
}

const accessibility = new Accessibility(process.env, 20_000);
const [page] = (await Promise.all((await accessibility.applications()).map((app) => pagesIn(app.root())))).flat();
const reads = process.argv.slice(2).map(async (count) => {
  const items = await readPageInventory(page.fresh(), [[checkbox, Number(count)]], new AbortController().signal);
  const boxes = [...(items?.values() ?? [])].filter(({ role }) => role === checkbox);
  return items && { checkboxes: boxes.length, withBoxes: boxes.filter(({ extents }) => extents?.width > 0).length };
});
console.log(JSON.stringify(await Promise.all(reads)));
accessibility.close();
