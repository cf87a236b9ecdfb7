import type { Timings } from "../figures.js";
import { type Ledger, sides } from "../ledger.js";
import { race, type Work } from "../race.js";
import type { Points, Stage } from "../stage.js";
import { click, target } from "../works.js";

const nodes = 400;

function callsOn(ledger: Ledger, points: Points): Work[] {
  const { pid } = ledger;
  const look = (label: string, name: string, args: Record<string, unknown>): Work => ({
    label,
    calls: () => ({ truepoint: { name, args, says: /"Book"/ } }),
  });
  return [
    click("`click` on a point", ledger, points),
    click("`click` by name, with `--pid`", ledger, null, { args: { pid } }),
    // The other app has no control of this name, but might have.
    {
      label: "`click` by name, in any app",
      calls: () => ({ truepoint: { name: "click", args: { target: 'button "Print"' } }, logs: "click Print" }),
    },
    look("`at`", "at", { target: target(points.Book) }),
    look("`find`", "find", { target: "button", pid }),
    look("`snapshot`", "snapshot", { pid }),
  ];
}

/** `withHuge` opens the largest page, and calls what it is given while that is on screen. */
export async function timeBeside(
  stage: Stage,
  withHuge: (beside: () => Promise<void>) => Promise<void>,
): Promise<void> {
  if (!stage.wants("beside")) return withHuge(async () => {});
  const onSmall = (): Promise<Map<string, Timings>> =>
    stage.withLedger("gtk3", { nodes, title: "Small", place: sides.right }, (ledger, points) =>
      race(stage, ["library"], callsOn(ledger, points), { ledger, rounds: 7 }),
    );
  const alone = await onSmall();
  const compare = async (other: string): Promise<void> => {
    for (const [work, { library: ours }] of await onSmall())
      stage.judge({ row: "beside", label: `${other}, ${work}`, ours, baseline: alone.get(work)?.library, factor: 1.2 });
  };
  await stage.withLedger("qt", { nodes }, async ({ app }) => {
    await app.signal("SIGSTOP");
    await compare("Frozen");
  });
  await withHuge(() => compare("Huge"));
}
