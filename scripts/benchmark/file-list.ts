import { Picture } from "../../test/desktop/harness/picture.js";
import { launchWitness, type Witness } from "../../test/witness/launch.js";
import type { Widget } from "../../test/witness/spec.js";
import type { Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import type { ToolkitName } from "./ledger.js";

/** How many nodes each toolkit makes of a row. */
const rowNodes = { gtk3: 5, gtk4: 8, chromium: 6, qt: 5 };

const groupSize = 20;
const colour = "#ff0000";
/** The one button that is painted, and aimed at. */
export const aimed = "Open 7";

function rowOf(number: number): Widget {
  const named = (word: string): { id: string; label: string } => ({
    id: `${word} ${number}`,
    label: `${word} ${number}`,
  });
  const paint = named("Open").id === aimed && { colour, width: 120, height: 34 };
  const children: Widget[] = [
    { type: "label", ...named("File") },
    { type: "checkbox", ...named("Keep") },
    { type: "button", ...named("Open"), ...paint },
    { type: "button", ...named("Delete") },
  ];
  return { type: "row", group: true, spacing: 8, children };
}

function grouped(children: Widget[]): Widget {
  if (children.length <= groupSize) return { type: "column", group: true, children };
  const groups = Array.from({ length: Math.ceil(children.length / groupSize) }, (_, index) =>
    grouped(children.slice(index * groupSize, (index + 1) * groupSize)),
  );
  return grouped(groups);
}

/** An element in an answer. cua-driver has a `label` and a `frame`. */
type Listed = Partial<{ name: string; label: string; bounds: { width: number } | null; frame: { w: number } }>;

/** A witness with a long list, each row of which has a label, a check box and two buttons. */
export class FileList {
  static async open(lab: Lab, toolkit: ToolkitName, nodes: number): Promise<FileList> {
    const rows = Math.round(nodes / rowNodes[toolkit]);
    const child = grouped(Array.from({ length: rows }, (_, index) => rowOf(index)));
    const root: Widget = { type: "scroll", width: 900, height: 800, child };
    const witness = await launchWitness(lab, toolkit, { title: "Files", width: 1000, height: 900, root });
    await lab.arrange("Files", "tiled");
    const drawn = async (): Promise<ReturnType<Picture["boxOf"]>> => (await Picture.of(await lab.look())).boxOf(colour);
    const { x, y, width, height } = await waitFor("the painted button", drawn, { timeoutMs: lab.patienceMs });
    return new FileList(witness, rows, width, { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) });
  }

  private constructor(
    readonly witness: Witness,
    private readonly rows: number,
    private readonly width: number,
    readonly point: { x: number; y: number },
  ) {}

  /** An answer must have every row's buttons, and the painted one as wide as the screen shows it. */
  faultOf(said: string): string | undefined {
    const { elements = [] } = JSON.parse(said) as { elements?: Listed[] };
    const widths = elements.map(
      ({ name, label, bounds, frame }) => [name ?? label ?? "", bounds?.width ?? frame?.w] as const,
    );
    const own = new Map(widths.filter(([name]) => /^(Open|Delete) \d+$/.test(name)));
    if (own.size !== 2 * this.rows) return `${own.size} of ${2 * this.rows} buttons`;
    return Math.abs((own.get(aimed) ?? 0) - this.width) <= 2 ? undefined : "a wrong box";
  }
}
