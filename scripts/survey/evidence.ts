import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import type { Bounds } from "../../src/contract/results/common.js";
import { linesOnlyIn } from "./changes.js";
import type { Rest } from "./lockstep.js";
import type { BoxCheck, Move, Step, WordCheck } from "./records.js";
import { type Both, onBoth, screen, type Side, type Stage } from "./side.js";

/** The way to a finding, which `--replay` goes again. */
export interface Replay extends Stage {
  seed: number;
  subject: string;
  round: number;
  kind: string;
  moves: Move[];
  recipe: unknown;
}

const nameOf = ({ desktop, subject, round, moves, kind }: Replay): string =>
  [desktop, subject, round, moves.length, kind].join("-");

const outline = (box: Bounds | null | undefined, colour: string): string =>
  box
    ? `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" fill="none" stroke="${colour}"/>`
    : "";

/** Writes what it takes to understand a fault without running it again. */
export class Evidence {
  constructor(
    private readonly folder: string,
    private readonly sides: Both<Side>,
  ) {}

  pictures(): Promise<Both<Buffer>> {
    return onBoth(this.sides, ({ lab }) => lab.look());
  }

  /** The pictures are from after the last step. They mark its point, and in red the element that `auto` saw there. */
  async ofParting(replay: Replay, steps: Step[], rest: Rest | null, taken?: Both<Buffer>): Promise<string> {
    const name = nameOf(replay);
    const pictures = taken ?? (await this.pictures());
    const step = steps.at(-1);
    const ring = (colour: string, radius: number): string =>
      step
        ? `<circle cx="${step.point.x + 0.5}" cy="${step.point.y + 0.5}" r="${radius}" fill="none" stroke="${colour}" stroke-width="2"/>`
        : "";
    const element = step && "element" in step.click ? step.click.element : null;
    const marks = outline(element?.bounds, "red") + ring("red", 2) + ring("white", 10) + ring("red", 12);
    await this.mark(`${name}-auto`, pictures.auto, marks);
    await this.mark(`${name}-raw`, pictures.raw, marks);
    const [auto, raw] = [rest?.readings.auto.outcome ?? [], rest?.readings.raw.outcome ?? []];
    return this.write(name, {
      onlyAuto: linesOnlyIn(auto, raw),
      onlyRaw: linesOnlyIn(raw, auto),
      step,
      earlierSteps: steps.slice(0, -1),
      outcomes: { auto, raw },
      replay,
    });
  }

  /** Red is what `find` said, and blue what is drawn. */
  async ofBoxes(replay: Replay, wrong: (BoxCheck | WordCheck)[]): Promise<string> {
    const marks = wrong.map(
      (box) => outline("words" in box ? box.words : box.drawn, "blue") + outline(box.bounds, "red"),
    );
    await this.mark(nameOf(replay), await this.sides.raw.lab.look(), marks.join(""));
    return this.write(nameOf(replay), { wrong, replay });
  }

  private async write(name: string, content: unknown): Promise<string> {
    const path = join(this.folder, `${name}.json`);
    await writeFile(path, JSON.stringify(content, null, 1));
    return path;
  }

  private async mark(name: string, png: Buffer, marks: string): Promise<void> {
    const { width, height } = screen;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${marks}</svg>`;
    await sharp(png)
      .resize(width, height, { fit: "fill" })
      .composite([{ input: Buffer.from(svg) }])
      .toFile(join(this.folder, `${name}.png`));
  }
}
