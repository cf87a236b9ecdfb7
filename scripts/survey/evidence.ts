import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import type { Bounds } from "../../src/contract/results/common.js";
import type { Rest } from "./lockstep.js";
import type { BoxCheck, Step } from "./records.js";
import { type Both, onBoth, screen, type Side } from "./side.js";

const outline = (box: Bounds | null | undefined, colour: string): string =>
  box
    ? `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" fill="none" stroke="${colour}"/>`
    : "";

/** The lines that one outcome has more often than the other. */
export function linesOnlyIn(own: string[], other: string[]): string[] {
  const left = [...other];
  return own.filter((line) => !left.includes(line) || !left.splice(left.indexOf(line), 1));
}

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
  async ofParting(
    name: string,
    recipe: unknown,
    steps: Step[],
    rest: Rest | null,
    taken?: Both<Buffer>,
  ): Promise<string> {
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
      recipe,
    });
  }

  /** Red is what `find` said, and blue what is drawn. */
  async ofBoxes(name: string, recipe: unknown, wrong: BoxCheck[]): Promise<string> {
    const marks = wrong.map(({ bounds, drawn }) => outline(drawn, "blue") + outline(bounds, "red"));
    await this.mark(name, await this.sides.raw.lab.look(), marks.join(""));
    return this.write(name, { wrong, recipe });
  }

  async write(name: string, content: unknown): Promise<string> {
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
