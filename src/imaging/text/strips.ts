import { median } from "../../base/median.js";
import { bottom, boundingBox, grow, right } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import type { Bitmap, Grey } from "../picture.js";
import { type Ink, inkOf, largestLetter, type Mark } from "./marks.js";

/** What may be a few words of one line, cut out of a picture. */
export interface Strip {
  readonly box: Rect<"image">;
  /** The same number for all that lies on one button, field or page. */
  readonly background: number;
  /** Black on white, with a margin of a pixel, whatever its colours, and without what its neighbours reach into it with. */
  readonly image: Grey;
}

export interface Cut {
  readonly strips: Strip[];
  /** Photographs and other busy areas, in which text is not found. */
  readonly busy: Rect<"image">[];
}

interface Line {
  box: Rect<"image">;
  readonly background: number;
  readonly marks: Mark[];
}

/** In layout units. A lower mark is a dot, a dash or an accent. */
const lowestLetter = 4.5;
/** In heights of the line: the widest gap in it, and how far above or below it an accent or an underscore may be. */
const reach = { across: 1.5, down: 0.45 };
/** A border covers less of its box than this, and a photograph more. */
const busyFill = 0.2;

/** Finds the lines of text on plain backgrounds. `scale` is the picture's pixels for each layout unit. */
export function cutStrips(picture: Bitmap, scale: number): Cut {
  const ink = inkOf(picture, scale);
  const isHuge = ({ box }: Mark): boolean => box.height > largestLetter * scale;
  const kept = ink.marks.filter((mark) => !isHuge(mark) && !isShape(mark, ink, scale));
  const isLetter = ({ box }: Mark): boolean => box.height >= lowestLetter * scale;
  const lineOf = (mark: Mark): Line => ({ box: mark.box, background: mark.background, marks: [mark] });
  const letters = kept.filter(isLetter);
  const bridges = bridgesAmong(letters);
  const lines = chained(letters.filter((mark) => !bridges.has(mark)).map(lineOf));
  for (const bridge of bridges) shareOut(bridge, lines);
  attach(
    kept.filter((mark) => !isLetter(mark)),
    lines,
  );
  return {
    // A dash or some dots may have closed the gap between two.
    strips: chained(lines)
      .map((line) => withoutIcon(line, scale))
      .map((line) => ({
        box: grow(line.box, 1),
        background: line.background,
        image: imageOf(line, ink),
      })),
    busy: ink.marks
      .filter((mark) => isHuge(mark) && mark.fill >= busyFill && mark.box.width >= largestLetter * scale)
      .map(({ box }) => box),
  };
}

/** A border, a separator, a check box or a terminal's cursor. */
function isShape({ box, fill, label }: Mark, { labels, width }: Ink, scale: number): boolean {
  const { x, y } = box;
  if (box.height < 9 * scale) return false;
  if (box.width <= 3 * scale) return box.height > 20 * scale && box.height > 12 * box.width;
  const has = (across: number, down: number): boolean => labels[(y + down) * width + x + across] === label;
  const [end, foot] = [box.width - 1, box.height - 1];
  const isSide = (length: number, at: (step: number) => boolean): boolean =>
    Array.from({ length }, (_, step) => step).every(at);
  const isFrame =
    isSide(box.width, (step) => has(step, 0) && has(step, foot)) &&
    isSide(box.height, (step) => has(0, step) && has(end, step));
  return (isFrame && box.width > 0.35 * box.height) || (fill < 0.18 && box.height > 16 * scale);
}

const overlap = (a: Rect<"image">, b: Rect<"image">): number => Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y);

const gapBetween = (a: Rect<"image">, b: Rect<"image">): number => Math.max(a.x - right(b), b.x - right(a), 0);

/** The marks that reach into two lines: letters that touch, the mouse pointer, or an icon beside both. */
function bridgesAmong(letters: readonly Mark[]): Set<Mark> {
  const usual = median(letters.map(({ box }) => box.height));
  const isBridge = ({ box }: Mark): boolean => {
    if (box.height < 1.5 * usual) return false;
    const beside = letters.filter(
      (other) => overlap(box, other.box) > 0 && gapBetween(box, other.box) <= 3 * box.height,
    );
    // A quote and a comma are above each other too, so each line must have a few marks.
    const [, , foot = Infinity] = beside.map((other) => bottom(other.box)).sort((a, b) => a - b);
    const [, , top = -Infinity] = beside.map((other) => other.box.y).sort((a, b) => b - a);
    return foot <= top;
  };
  return new Set(letters.filter(isBridge));
}

/** Gives each line that runs into a bridge its own rows of that. */
function shareOut(bridge: Mark, lines: readonly Line[]): void {
  for (const line of lines) {
    const { box } = line;
    if (overlap(box, bridge.box) < 0.3 * box.height || gapBetween(box, bridge.box) > 0.8 * box.height) continue;
    add(line, [{ ...bridge, box: { ...bridge.box, y: box.y, height: box.height } }]);
  }
}

/** Joins, from left to right, what is level, close together and on one background. */
function chained(pieces: readonly Line[]): Line[] {
  const lines: Line[] = [];
  let open: Line[] = [];
  const tallest = pieces.reduce((most, { box }) => Math.max(most, box.height), 0);
  for (const piece of pieces.toSorted((a, b) => a.box.x - b.box.x)) {
    const { box } = piece;
    let [best, bestLevel] = [null as Line | null, 0];
    for (const line of open) {
      const shared = overlap(line.box, box);
      if (shared <= 0 || line.background !== piece.background) continue;
      const [low, high] = [Math.min(line.box.height, box.height), Math.max(line.box.height, box.height)];
      const fits = shared >= 0.5 * low && high <= 2.6 * low && box.x - right(line.box) <= reach.across * high;
      if (fits && shared / high > bestLevel) [best, bestLevel] = [line, shared / high];
    }
    if (best) {
      add(best, piece.marks);
      continue;
    }
    open = [...open.filter((line) => box.x - right(line.box) <= reach.across * tallest), piece];
    lines.push(piece);
  }
  return lines;
}

function add(line: Line, marks: readonly Mark[]): void {
  for (const mark of marks) {
    line.marks.push(mark);
    line.box = boundingBox([line.box, mark.box]);
  }
}

/** Gives each small mark to the nearest line. A row of them joins one by one, to the right and then to the left. */
function attach(small: readonly Mark[], lines: readonly Line[]): void {
  const bodies = new Map(lines.map((line) => [line, line.box]));
  const byRow = new Map<number, Line[]>();
  for (const line of lines) {
    const margin = Math.ceil(reach.down * line.box.height);
    for (let y = line.box.y - margin; y < bottom(line.box) + margin; y++) {
      if (!byRow.get(y)?.push(line)) byRow.set(y, [line]);
    }
  }
  function joins(mark: Mark): boolean {
    let [best, least] = [null as Line | null, Infinity];
    for (const line of byRow.get(mark.box.y) ?? []) {
      const body = bodies.get(line) as Rect<"image">;
      const gap = gapBetween(line.box, mark.box);
      // A border above or below is no part of the line.
      const isRule = mark.box.width > 4 * body.height && overlap(body, mark.box) <= 0;
      if (line.background !== mark.background || gap > reach.across * body.height || isRule) continue;
      // Between two lines, a flat mark is the upper one's underscore, and any other the lower one's accent.
      const isBelow = mark.box.y >= bottom(body);
      const isFlat = mark.box.width >= 2.5 * mark.box.height;
      const apart = Math.max(0, 1 - overlap(body, mark.box)) * (isBelow === isFlat ? 1 : 3) + gap / body.height;
      if (apart < least) [best, least] = [line, apart];
    }
    if (best) add(best, [mark]);
    return best !== null;
  }
  const left = small.toSorted((a, b) => a.box.x - b.box.x).filter((mark) => !joins(mark));
  left.reverse().forEach(joins);
}

/** A check box, a radio button or an icon before a label would be read as its first letter. */
function withoutIcon(line: Line, scale: number): Line {
  const { box: icon } = line.marks.reduce((a, b) => (b.box.x < a.box.x ? b : a));
  const marks = line.marks.filter(({ box }) => box.x >= right(icon));
  if (marks.length < 2 || icon.height < 11 * scale || Math.abs(icon.width / icon.height - 1) > 0.25) return line;
  const box = boundingBox(marks.map((mark) => mark.box));
  const baseline = median(marks.map((mark) => bottom(mark.box)));
  const ascent = baseline - box.y;
  // Beside small letters alone, a capital is that much taller too.
  const hasTallLetter = marks.some((mark) => bottom(mark.box) === baseline && mark.box.height <= 0.85 * ascent);
  const isLarger =
    (icon.y <= box.y && bottom(icon) > baseline + scale / 2) || (hasTallLetter && icon.height >= 1.15 * ascent);
  return isLarger && box.x - right(icon) >= 0.2 * icon.height ? { ...line, box, marks } : line;
}

/** A dim word beside a bright one is brought up to it, and so is each thin stroke, as far as half the line's contrast. */
function imageOf({ box, marks }: Line, { width, levels, labels }: Ink): Grey {
  const strongest = marks.reduce((most, { contrast }) => Math.max(most, contrast), 0);
  const contrasts = new Map(marks.map(({ label, contrast }) => [label, Math.max(contrast, strongest / 2)]));
  contrasts.set(0, strongest);
  const size = { width: box.width + 2, height: box.height + 2 };
  const data = new Uint8Array(size.width * size.height).fill(255);
  for (let y = 0; y < box.height; y++) {
    for (
      let x = 0, from = (box.y + y) * width + box.x, to = (y + 1) * size.width + 1;
      x < box.width;
      x++, from++, to++
    ) {
      const level = levels[from]!;
      data[to] = level === 0 ? 255 : 255 - Math.min(255, (255 * level) / (contrasts.get(labels[from]!) ?? Infinity));
    }
  }
  return { ...size, data };
}
