import { type Figures, figuresOf, missedTargets } from "./figures.js";
import { pointKinds, type SubjectRecord } from "./records.js";

type Row = [name: string, figures: Figures];
type Columns = Record<string, (figures: Figures) => string | number>;

/** Rounded down, so that a share never looks as if it met a target that it missed. */
const share = (part: number, whole: number): string =>
  whole === 0 ? "-" : `${Math.floor((100 * part) / whole)} % (${part}/${whole})`;

const counts = (tally: Record<string, number>): string =>
  Object.entries(tally)
    .sort(([, a], [, b]) => b - a)
    .map(([reason, count]) => `${reason} ${count}`)
    .join(", ");

const clickColumns: Columns = {
  Points: ({ points }) => points,
  Differ: ({ differences }) => differences,
  Froze: ({ freezes }) => freezes,
  Discarded: ({ discarded }) => discarded,
  "By action": ({ byAction, points }) => share(byAction, points),
  "On buttons, links, toggles": ({ pressableByAction, pressable }) => share(pressableByAction, pressable),
  "With those that have no action": ({ pressableByAction, pressable, actionless }) =>
    share(pressableByAction, pressable + actionless),
};

const runColumns: Columns = {
  "Lost rounds": ({ lostRounds }) => lostRounds,
  "s a point": ({ seconds, points }) => (points > 0 ? (seconds / points).toFixed(1) : "-"),
};

const boxColumns: Columns = {
  "Exact boxes": ({ exact, controls }) => share(exact, controls),
  Checked: ({ checked }) => checked,
  "Not checked": ({ exact, checked }) => exact - checked,
  Wrong: ({ wrong }) => wrong,
  "Worst error": ({ worstError }) => (worstError === null ? "-" : `${worstError} px`),
};

const reasonColumns: Columns = {
  Reasons: ({ reasons }) => counts(reasons),
  "Against the share on buttons": ({ shortfall }) => counts(shortfall),
};

function table(corner: string, rows: Row[], columns: Columns): string {
  const head = [corner, ...Object.keys(columns)];
  const body = rows.map(([name, figures]) => [name, ...Object.values(columns).map((cell) => cell(figures))]);
  return [head, head.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function report(records: SubjectRecord[]): string {
  const total = figuresOf(records);
  const rows: Row[] = [...records.map((record): Row => [record.name, figuresOf([record])]), ["**all**", total]];
  const kinds = pointKinds.map((kind): Row => [kind, figuresOf(records, (step) => step.kind === kind)]);
  const missed = missedTargets(total).map((miss) => `- Missed: ${miss}.`);
  return [
    table("Subject", rows, { ...clickColumns, ...runColumns }),
    table("Kind of point", kinds, clickColumns),
    table("Subject", rows, boxColumns),
    table("Subject", rows, reasonColumns),
    missed.join("\n") || "Every target is met.",
  ].join("\n\n");
}
