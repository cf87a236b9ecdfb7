import { table } from "../../test/docs/markdown.js";
import type { Timing, Timings } from "./races.js";

export interface OfToolkit {
  readonly toolkit: string;
  readonly nodes: number;
  readonly find: Timings;
  readonly at: Timings;
  readonly click: Timings;
  readonly heard: Timings;
  /** With ten times the nodes. */
  readonly large: { readonly find: Timings; readonly at: Timings };
  readonly megabytes: number;
}

export interface Figures {
  readonly toolkits: OfToolkit[];
  readonly screenshot: Timings;
  readonly command: Timings;
  readonly restedMegabytes: number;
}

const ms = (value: number): string => `${value < 20 ? value.toFixed(1) : Math.round(value).toLocaleString("en")} ms`;
const time = (timing?: Timing): string => (timing ? ms(timing.ms) + (timing.fault ? ` (${timing.fault})` : "") : "");
const ratio = (a?: Timing, b?: Timing): number => (a?.ms ?? NaN) / (b?.ms ?? NaN);

/** The tables in Markdown, and whether truepoint was right and met every target. Qt has none. */
export function report({ toolkits, screenshot, command, restedMegabytes }: Figures): { text: string; met: boolean } {
  const ours = toolkits.flatMap(({ find, at, click, heard, large }) => [find, at, click, heard, large.find, large.at]);
  let met = [...ours, screenshot, command].every(({ truepoint }) => !truepoint?.fault);
  const judged = (value: number, holds: boolean, counts = true): string => {
    met &&= holds || !counts;
    return `${Number(value.toPrecision(value < 100 ? 2 : 3))}${holds || !counts ? "" : " (missed)"}`;
  };
  const row = (label: string, cell: (each: OfToolkit) => string): string[] => [label, ...toolkits.map(cell)];
  const target = (label: string, of: (each: OfToolkit) => number, holds: (value: number) => boolean): string[] =>
    row(label, (each) => judged(of(each), holds(of(each)), each.toolkit !== "qt"));
  const head = ["", ...toolkits.map(({ toolkit }) => toolkit)];
  const overFloor = (label: string, { truepoint, floor }: Timings, most: number): string[] => [
    ...[label, time(truepoint), time(floor)],
    ...[judged(ratio(truepoint, floor), ratio(truepoint, floor) <= most), `at most ${most}`],
  ];

  const times = table(head, [
    row("nodes", ({ nodes }) => nodes.toLocaleString("en")),
    row("`find`", ({ find }) => time(find.truepoint)),
    row("`find`, the first call", ({ find }) => ms(find.truepoint?.firstMs ?? NaN)),
    ...(["libatspi", "xa11y", "cua-driver"] as const).map((name) =>
      row(`the same by ${name}`, ({ find }) => time(find[name])),
    ),
    row("`at`", ({ at }) => time(at.truepoint)),
    row("a click, the whole call", ({ click }) => time(click.truepoint)),
    row("the same by cua-driver", ({ click }) => time(click["cua-driver"])),
    row("a click, until the app hears of it", ({ heard }) => time(heard.truepoint)),
    row("the same by cua-driver", ({ heard }) => time(heard["cua-driver"])),
    row("`find`, ten times the nodes", ({ large }) => time(large.find.truepoint)),
    row("`at`, ten times the nodes", ({ large }) => time(large.at.truepoint)),
  ]);
  const ratios = table(head, [
    target(
      "libatspi ÷ `find`: at least 5",
      ({ find }) => ratio(find.libatspi, find.truepoint),
      (value) => value >= 5,
    ),
    target(
      "xa11y ÷ `find`: over 1",
      ({ find }) => ratio(find.xa11y, find.truepoint),
      (value) => value > 1,
    ),
    target(
      "cua-driver ÷ `find`: over 1",
      ({ find }) => ratio(find["cua-driver"], find.truepoint),
      (value) => value > 1,
    ),
    target(
      "libatspi ÷ `at`: at least 40",
      ({ find, at }) => ratio(find.libatspi, at.truepoint),
      (value) => value >= 40,
    ),
    target(
      "a click's call ÷ cua-driver's: at most 0.5",
      ({ click }) => ratio(click.truepoint, click["cua-driver"]),
      (value) => value <= 0.5,
    ),
    target(
      "`find`, ten times the nodes: at most 12",
      ({ find, large }) => ratio(large.find.truepoint, find.truepoint),
      (value) => value <= 12,
    ),
    target(
      "`at`, ten times the nodes: at most 3",
      ({ at, large }) => ratio(large.at.truepoint, at.truepoint),
      (value) => value <= 3,
    ),
    row("the service's memory just after that", ({ megabytes }) => `${megabytes} MB`),
  ]);
  const floors = table(
    ["", "truepoint", "Baseline", "Ratio", "Target"],
    [
      overFloor("a command, against `node -e 0`", command, 4),
      overFloor("a screenshot, against `grim -t ppm` into sharp", screenshot, 1),
      [
        "the service's memory after two minutes' rest",
        `${judged(restedMegabytes, restedMegabytes <= 250)} MB`,
        "",
        "",
        "at most 250 MB",
      ],
    ],
  );
  return { text: [times, ratios, floors].join("\n\n"), met };
}
