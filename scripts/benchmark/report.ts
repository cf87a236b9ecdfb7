import { table } from "../../test/docs/markdown.js";
import type { DesktopName } from "../lab/index.js";
import { frontends } from "./contenders.js";
import { type Figures, type Outcome, rows, type Timing } from "./figures.js";

/** Where an app's own time is more than a target allows, truepoint may take this many times the app's. */
const floorFactor = 1.3;
const desktopLabels: Partial<Record<DesktopName, string>> = { gnome: "GNOME" };
const labelOf = (desktop: DesktopName): string => desktopLabels[desktop] ?? desktop;

interface Judged extends Outcome {
  /** Whether the baseline is that of another desktop, since the peer does not work on this one. */
  readonly borrowed: boolean;
  readonly allowed: number;
  readonly atFloor: boolean;
  /** truepoint's figure over what is allowed. A wrong answer, or a case without a baseline, is infinitely far off. */
  readonly gap: number;
}

const works = (timing?: Timing): boolean =>
  timing !== undefined && timing.fault !== "fails" && !/^the app/.test(timing.fault ?? "");

function judged(outcome: Outcome, all: readonly Outcome[]): Judged {
  const { row, label, ours, factor, extraMs = 0, floorMs = 0 } = outcome;
  const twins = all.filter((each) => each.row === row && each.label === label);
  const baseline = [outcome, ...twins].map((each) => each.baseline).find(works);
  const target = (baseline?.ms ?? NaN) * factor + extraMs;
  const atFloor = floorMs > target;
  const allowed = atFloor ? floorFactor * floorMs : target;
  const gap = ours && !ours.fault && baseline ? ours.ms / allowed : Infinity;
  return { ...outcome, baseline, borrowed: baseline !== outcome.baseline, allowed, atFloor, gap };
}

const number = (value: number): string => (value < 20 ? value.toFixed(1) : Math.round(value).toLocaleString("en"));

function figure(timing?: Timing): string {
  if (!timing) return "";
  return timing.fault !== "fails" ? number(timing.ms) + (timing.fault ? ` (${timing.fault})` : "") : "fails";
}

function gapOf({ gap, atFloor }: Judged): string {
  const text = (Number.isFinite(gap) ? gap.toFixed(2) : "no figure") + (atFloor ? " of the floor's" : "");
  return gap <= 1 ? text : `**${text}**`;
}

const worstFirst = (a: Judged, b: Judged): number => Number(b.gap > a.gap) - Number(b.gap < a.gap);

function groups<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const all = new Map<string, [Item, ...Item[]]>();
  for (const item of items) if (!all.get(keyOf(item))?.push(item)) all.set(keyOf(item), [item]);
  return [...all.values()];
}

function summary(byRow: [Judged, ...Judged[]][]): string {
  const lines = byRow.map((cases) => {
    const [worst] = cases;
    const met = `${cases.filter(({ gap }) => gap <= 1).length} of ${cases.length}`;
    return [rows[worst.row][0], met, gapOf(worst), `${worst.label}, on ${labelOf(worst.desktop)}`];
  });
  return table(["Target", "Cases met", "Worst gap", "Where"], lines);
}

function detail(cases: [Judged, ...Judged[]], desktops: DesktopName[]): string {
  const [{ row, unit = "ms" }] = cases;
  const hasFloors = cases.some(({ floorMs }) => floorMs !== undefined);
  const cells = (each?: Judged): string[] => [
    figure(each?.ours),
    figure(each?.baseline) + (each?.borrowed && each.baseline ? " †" : ""),
    ...(hasFloors ? [each?.floorMs === undefined ? "" : number(each.floorMs)] : []),
    each ? gapOf(each) : "",
  ];
  const head = desktops.flatMap((desktop) => [labelOf(desktop), rows[row][1], ...(hasFloors ? ["floor"] : []), "gap"]);
  const lines = groups(cases, ({ label }) => label).map((twins) => [
    twins[0].label,
    ...desktops.flatMap((desktop) => cells(twins.find((each) => each.desktop === desktop))),
  ]);
  const note =
    cases.some(({ borrowed, baseline }) => borrowed && baseline) &&
    "† cua-driver sends no input here without a person's consent, so this is its time on the other desktop.";
  return [`### ${rows[row][0]}`, table([`In ${unit}`, ...head], lines), note].filter(Boolean).join("\n\n");
}

function times(all: Figures["times"], desktops: DesktopName[]): string[] {
  return groups(all, ({ subject }) => subject).map((ofSubject) => {
    const columns = desktops.flatMap((desktop) =>
      ([...frontends, "cua-driver", "xa11y"] as const)
        .filter((name) => ofSubject.some((each) => each.desktop === desktop && each.timings[name]))
        .map((name) => ({ desktop, name })),
    );
    const names = { library: "library", mcp: "MCP", cli: "CLI", "cua-driver": "cua-driver", xa11y: "xa11y" };
    const head = columns.map(({ desktop, name }) =>
      name === "library" ? `${labelOf(desktop)}: library` : names[name],
    );
    const lines = groups(ofSubject, ({ work }) => work).map((twins) => [
      twins[0].work,
      ...columns.map(({ desktop, name }) => figure(twins.find((each) => each.desktop === desktop)?.timings[name])),
    ]);
    return `### ${ofSubject[0].subject}\n\n${table(["In ms", ...head], lines)}`;
  });
}

/** The figures in Markdown, the worst gap first, and whether truepoint was right and met every target. */
export function report({ outcomes, times: timed }: Figures): { text: string; met: boolean } {
  const cases = outcomes.map((each) => judged(each, outcomes)).sort(worstFirst);
  const desktops = [...new Set([...outcomes, ...timed].map(({ desktop }) => desktop))];
  const byRow = groups(cases, ({ row }) => row);
  const blocks = [
    ...(cases.length > 0 ? [summary(byRow)] : []),
    ...byRow.map((each) => detail(each, desktops)),
    ...times(timed, desktops),
  ];
  const isRight = timed.every(({ timings }) => frontends.every((name) => !timings[name]?.fault));
  return { text: blocks.join("\n\n"), met: isRight && cases.every(({ gap }) => gap <= 1) };
}
