import { type Figures, figuresOf, missedTargets } from "./figures.js";
import { moveKinds, type SubjectRecord } from "./records.js";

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
  Unrepeated: ({ unrepeated }) => unrepeated,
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
  "Judged by words": ({ judged }) => judged,
  Refuted: ({ refuted }) => refuted,
  "Checked by colour": ({ checked }) => checked,
  Wrong: ({ wrong }) => wrong,
  "Worst error": ({ worstError }) => (worstError === null ? "-" : `${worstError} px`),
};

const changeColumns: Columns = {
  "Changed, and said so": ({ reported, changing }) => share(reported, changing),
  "Changed nothing": ({ idle }) => idle,
  "Of those, confirmed": ({ unearned }) => unearned,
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
  const rowsBy = (key: "name" | "desktop"): Row[] =>
    [...new Set(records.map((record) => record[key]))].map((value) => [
      value,
      figuresOf(records.filter((record) => record[key] === value)),
    ]);
  const all: Row = ["**all**", total];
  const rows = [...rowsBy("name"), all];
  const kinds = moveKinds.map((kind): Row => [kind, figuresOf(records, (step) => step.kind === kind)]);
  const missed = missedTargets(total).map((miss) => `- Missed: ${miss}.`);
  return [
    table("Subject", rows, { ...clickColumns, ...runColumns }),
    table("Subject", rows, { ...boxColumns, ...changeColumns }),
    table("Subject", rows, reasonColumns),
    table("Kind of click", kinds, clickColumns),
    table("Desktop", [...rowsBy("desktop"), all], { ...clickColumns, ...runColumns }),
    table("Desktop", [...rowsBy("desktop"), all], { ...boxColumns, ...changeColumns }),
    missed.join("\n") || "Every target is met.",
  ].join("\n\n");
}
