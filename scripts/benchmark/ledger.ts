import sharp from "sharp";
import type { Bounds, ImagePoint } from "../../src/contract/results/common.js";
import { Picture } from "../../test/desktop/harness/picture.js";
import { type App, inside, type Lab } from "../lab/index.js";
import { waitFor } from "../lab/wait.js";

export const toolkits = ["gtk3", "gtk4", "qt", "chromium"] as const;
export type ToolkitName = (typeof toolkits)[number];
export const toolkitLabels = { gtk3: "GTK 3", gtk4: "GTK 4", qt: "Qt", chromium: "Chromium" } as const;

/** Two windows side by side, on the lab's usual monitor. */
export const sides = {
  left: { x: 10, y: 50, width: 780, height: 900 },
  right: { x: 810, y: 50, width: 780, height: 900 },
};

export interface LedgerOptions {
  /** About how many nodes its table has. A native table has one for each cell. */
  nodes: number;
  /** Only a page can be an article. */
  shape?: "table" | "article";
  title?: string;
  place?: Bounds;
}

export interface Entry {
  /** `click NAME`, `text`, `toggle` or `scroll`; or `press`, `release` or `move` on the pad. */
  event: string;
  /** On the wall clock, which the lab shares with the host. */
  at: number;
  value?: string | number;
}

/** Each click on a button gives the pad the next of these. */
const colours = ["#e02020", "#2020e0", "#20a020"] as const;
const loadingMs = 240_000;

/**
 * The app that is timed and soaked: the buttons Book and Undo, the field Note, the check box Keep, a status and a painted
 * pad, above a table of any length. It logs all that is done to it.
 */
export class Ledger {
  readonly log: Entry[] = [];
  pid = 0;
  /** Where the screen shows the pad. */
  pad: Bounds = { x: 0, y: 0, width: 0, height: 0 };
  /** How many clicks its buttons have had. */
  booked = 0;

  static async open(lab: Lab, toolkit: ToolkitName, options: LedgerOptions): Promise<Ledger> {
    const { nodes, shape = "table", title = "Ledger", place = sides.left } = options;
    const folder = `${inside.checkout}/scripts/benchmark/apps`;
    const rows = nodes / (toolkit === "chromium" ? 10 : 4);
    const env = { GDK_BACKEND: "wayland", QT_QPA_PLATFORM: "wayland" };
    const app = await (toolkit === "chromium"
      ? lab.start("node", [`${folder}/ledger.js`, shape, title, `${rows}`])
      : lab.start("python3", ["-B", `${folder}/ledger.py`, toolkit, title, `${rows}`], { env }));
    const ledger = new Ledger(app, toolkit, title, rows, place);
    await app.waitForLine(() => ledger.pid > 0, { timeoutMs: loadingMs, what: "its window" });
    await lab.arrange(title, place);
    await ledger.tell("load");
    const drawn = async (): Promise<Bounds | null> => {
      const { x: left, y: top, width, height } = place;
      const part = sharp(await lab.look()).extract({ left, top, width, height });
      const box = (await Picture.of(await part.png({ compressionLevel: 0 }).toBuffer())).boxOf(colours[0]);
      return box && box.width > width - 60 ? { ...box, x: box.x + left, y: box.y + top } : null;
    };
    ledger.pad = await waitFor("the pad to be drawn", drawn, { timeoutMs: loadingMs });
    return ledger;
  }

  private constructor(
    readonly app: App,
    readonly toolkit: ToolkitName,
    readonly title: string,
    readonly rows: number,
    readonly place: Bounds,
  ) {
    let read = 0;
    app.on("stdout", () => {
      for (; read < app.lines.length; read++) {
        const entry = JSON.parse(app.lines[read] ?? "") as Entry;
        if (entry.event === "ready") this.pid = Number(entry.value);
        else this.log.push(entry);
        if (entry.event.startsWith("click ")) this.booked++;
      }
    });
  }

  get status(): string {
    return this.booked > 0 ? `Entry ${this.booked} booked` : "Nothing booked";
  }

  /** Points that follow each other are too far apart for a double click. */
  onPad(turn: number): ImagePoint {
    return { x: this.pad.x + 30 + 40 * (turn % 6), y: this.pad.y + 35 };
  }

  get onTable(): ImagePoint {
    return { x: this.pad.x + 100, y: this.pad.y + 170 };
  }

  /** Whether a picture of the whole screen has the pad in the colour that the last click gave it. */
  async isCurrentIn(picture: Buffer): Promise<boolean> {
    const { x: left, y: top } = this.onPad(0);
    const pixel = await sharp(picture).extract({ left, top, width: 1, height: 1 }).raw().toBuffer();
    const wanted = Buffer.from((colours[this.booked % colours.length] ?? "").slice(1), "hex");
    return wanted.every((level, channel) => Math.abs(level - (pixel[channel] ?? 0)) < 30);
  }

  /** The entries of a kind from an index of the log on, once there is one or `timeoutMs` have passed. */
  async heard(event: string, from: number, timeoutMs = 2000): Promise<Entry[]> {
    const found = (): Entry[] => this.log.slice(from).filter((entry) => entry.event === event);
    await waitFor(event, () => found().length > 0, { timeoutMs, intervalMs: 2 }).catch(() => {});
    await this.tell("sync");
    return found();
  }

  /** `load` has a page show its content. `animate` has it draw all the time. `rest` ends that, and gives the longest time between two frames. */
  async tell(command: "load" | "sync" | "animate" | "rest"): Promise<number> {
    const from = this.app.lines.length;
    await this.app.write(`${command}\n`);
    const line = await this.app.waitForLine((each) => each.includes('"done"'), { from, timeoutMs: loadingMs });
    return Number((JSON.parse(line) as Entry).value);
  }

  stop(): Promise<void> {
    return this.app.stop();
  }
}
