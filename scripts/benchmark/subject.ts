import { Picture } from "../../test/desktop/harness/picture.js";
import { launchWitness, type Witness } from "../../test/witness/launch.js";
import type { Widget } from "../../test/witness/spec.js";
import type { Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";
import type { Buttons } from "./protocol.js";

/** How many nodes each toolkit makes of a row. */
export const toolkits = {
  gtk3: { rowNodes: 5 },
  gtk4: { rowNodes: 8 },
  chromium: { rowNodes: 6 },
  qt: { rowNodes: 5 },
};
export type ToolkitName = keyof typeof toolkits;

const groupSize = 20;
const colour = "#ff0000";
/** The one button that is painted, aimed at and clicked. */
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

/** A witness with a long list, each row of which has a label, a check box and two buttons. */
export class Subject {
  static async open(lab: Lab, toolkit: ToolkitName, nodes: number): Promise<Subject> {
    const rows = Math.round(nodes / toolkits[toolkit].rowNodes);
    const child = grouped(Array.from({ length: rows }, (_, index) => rowOf(index)));
    const root: Widget = { type: "scroll", width: 900, height: 800, child };
    const witness = await launchWitness(lab, toolkit, { title: "Files", width: 1000, height: 900, root });
    await lab.arrange("Files", "tiled");
    const drawn = async (): Promise<ReturnType<Picture["boxOf"]>> => (await Picture.of(await lab.look())).boxOf(colour);
    const { x, y, width, height } = await waitFor("the painted button", drawn, { timeoutMs: lab.patienceMs });
    return new Subject(witness, rows, width, { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) });
  }

  private constructor(
    readonly witness: Witness,
    private readonly rows: number,
    private readonly width: number,
    readonly point: { x: number; y: number },
  ) {}

  /** Null when it has every row's buttons, and the painted one as wide as the screen shows it. */
  faultOf({ buttons }: Buttons): string | null {
    const own = new Map(buttons.filter(([name]) => /^(Open|Delete) \d+$/.test(name)));
    if (own.size !== 2 * this.rows) return `${own.size} of ${2 * this.rows} buttons`;
    return Math.abs((own.get(aimed) ?? 0) - this.width) <= 2 ? null : "a wrong box";
  }
}
