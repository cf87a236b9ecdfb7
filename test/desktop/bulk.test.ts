import { expect, test } from "vitest";
import { inside } from "../../scripts/lab/index.js";
import { type Bench, floating, open } from "./harness/bench.js";
import { sh } from "./harness/doctor.js";
import { pointIn } from "./harness/picture.js";
import { blue, button, control, green, html, red, row } from "./harness/widgets.js";

const everything = async ({ desktop }: Bench) => (await desktop.find("*", { limit: 10_000 })).elements;

/** A new service walks, and reads in bulk from its second search on. */
async function expectBulkToAgree(bench: Bench, describe) {
  await bench.until("the window", async () => (expect((await everything(bench)).length).toBeGreaterThan(100), true));
  await bench.until("both readings to agree", async () => {
    const { pid } = await bench.desktop.status();
    await sh(bench.lab, `kill ${pid}; while grep -qs 'State:.*[RS]' /proc/${pid}/status; do sleep 0.05; done`);
    const walked = (await everything(bench)).map(describe);
    expect((await everything(bench)).map(describe)).toEqual(walked);
    return true;
  });
}

test.for(["gtk3-widget-factory", "gtk4-widget-factory"])(
  "%s's own list of its nodes says what a walk does",
  async (program) => {
    const bench = await open("sway");
    // GTK 4's video player aborts without GStreamer's plugins.
    await bench.lab.start(program, [], { env: { GTK_MEDIA: "none" } });
    // Progress bars move by themselves.
    await expectBulkToAgree(bench, ({ role, name, states }) => (role === "progressbar" ? role : [role, name, states]));
  },
);

const rows = Array.from({ length: 60 }, (_, index) => ({
  ...row(control("checkbox", `Keep ${index}`), button(`Open ${index}`, index === 30 ? green : undefined)),
  group: true,
}));
const longPage = (colour: string) => [
  row(
    { type: "iframe", width: 200, height: 80, border: 7, crossOrigin: true, child: button("Save", colour) },
    control("dropdown", "Size", undefined, { options: ["Small", "Large"] }),
    html('<button style="visibility: hidden">Unseen</button><a href="#">Zoë 🙂</a><input aria-label="Name" disabled>'),
  ),
  { type: "scroll", height: 150, offset: 1170, child: { type: "column", children: rows } },
];

/** A busy page's hit test may answer too late, which sends the click raw. */
const expectAt = (bench: Bench, point: string, name: string) =>
  expect
    .poll(() => bench.desktop.at(point), { timeout: bench.lab.patienceMs })
    .toMatchObject({ element: { name }, route: "action" });

test.for([
  ["sway", 1.25],
  ["gnome", 1],
  ["x11", 1],
] as const)("on %s, a long page of Chromium's is the same in bulk, and is never stale", async ([name, scale]) => {
  const bench = await open(name);
  await bench.setScale(scale);
  await bench.use("chromium");
  await bench.show(longPage(red));
  await bench.expectBox('button "Save"', red);
  await expectBulkToAgree(bench, (element) => element);
  // The two would also agree if the browser gave no list, and a search walked both times.
  const listed = await sh(bench.lab, `node ${inside.checkout}/test/desktop/harness/page-inventory.js 60 20`);
  expect(JSON.parse(listed)).toEqual([{ checkboxes: 60, withBoxes: 60 }, null]);

  await bench.show([button("Above"), ...longPage(red)], { ...floating, x: 120, height: 580 });
  await bench.expectBox('button "Save"', red);
  const drawn = await bench.expectBox('button "Open 30"', green);
  await expectAt(bench, pointIn(drawn), "Open 30");

  // The page that the service knows goes behind another, comes back below a bar, and is replaced.
  const count = async () => (await bench.desktop.find('button[name^="Open "]', { limit: 100 })).elements;
  await bench.desktop.key("ctrl+t");
  await bench.until("the other tab", async () => (await count()).every((each) => !/\d/.test(each.name)));
  await bench.desktop.key("ctrl+w");
  await bench.desktop.key("ctrl+shift+b");
  await bench.until("the bookmarks bar", async () => (await bench.see([green]))[0].y > drawn.y);
  const lower = await bench.expectBox('button "Open 30"', green);
  await expectAt(bench, pointIn(lower, undefined, 8), "Open 30");
  await bench.show(longPage(blue));
  await bench.expectBox('button "Save"', blue);
  const { ref } = await bench.element('button "Open 30"');
  await bench.desktop.key("F5");
  await bench.until("the new page", async () => (await bench.element('button "Open 30"')).ref !== ref);
  await bench.expectBox('button "Open 30"', green);
});
