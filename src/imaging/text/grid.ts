// An engine reads each word afresh, and takes a 0 for a 6 here and an l for an L there. But a terminal draws a character
// the same way wherever it stands. So the cells that look alike vote on what they are, and the grid says where spaces are.
import { median } from "../../base/median.js";
import type { Grey } from "../picture.js";
import type { ReadWord } from "./engine.js";
import type { Strip } from "./strips.js";

export interface ReadStrip {
  readonly strip: Strip;
  readonly words: readonly ReadWord[];
}

interface Grid {
  /** The one that most of the text is on. */
  readonly background: number;
  /** The cells' width in pixels. */
  readonly pitch: number;
  /** A column of the picture that lies between two cells, and one at which a cell starts. */
  readonly gutter: number;
  readonly phase: number;
}

/** The cells that look alike, with the weight behind each character that they were read as. */
interface Glyph {
  readonly pixels: Uint8Array;
  readonly votes: Map<string, number>;
}

/** Cells that stand together between two spaces. */
interface Run {
  readonly left: number;
  readonly glyphs: Glyph[];
}

interface ReadRun extends Run, ReadWord {
  /** Which of the engine's characters are its own is not known. */
  readonly isLost: boolean;
}

/** Out of 255: how dark a pixel must be to count, and how far it may be from the same pixel of a like cell. */
const dark = 70;
const tolerance = 60;
/** The column between two cells has less than this share of the average ink. */
const gutterInk = 0.55;
/** A reading weighs this much more than its confidence. */
const leastWeight = 20;
/** The last lines are the newest. */
const maxReadAgain = 12;

/**
 * The same strips with their words put right, if they stand in a grid. `readAgain` gives more readings of a strip whose
 * cells the first has left in doubt.
 */
export async function byGrid(
  read: readonly ReadStrip[],
  readAgain: (strip: Strip) => Promise<ReadWord[][]>,
): Promise<readonly ReadStrip[]> {
  const grid = gridOf(read);
  if (!grid) return read;
  const known = new Map<string, Glyph[]>();
  const lines = read.map(({ strip, words }) => {
    // A title bar has a font of its own.
    const isInGrid =
      strip.background === grid.background || gutterOf([strip], grid.pitch).shareAt(grid.gutter) <= gutterInk;
    const runs = isInGrid ? withWords(runsOf(strip, grid, known), words, grid.pitch) : [];
    vote(runs);
    return { strip, words, runs };
  });
  const doubtful = lines.filter(({ runs }) => runs.some(({ glyphs }) => !glyphs.every(isSettled))).slice(-maxReadAgain);
  const again = await Promise.all(doubtful.map(({ strip }) => readAgain(strip)));
  for (const [index, { runs }] of doubtful.entries())
    for (const words of again[index] ?? []) vote(withWords(runs, words, grid.pitch));

  return lines.map(({ strip, words, runs }) => {
    const isElected = ({ glyphs }: Run): boolean => glyphs.every(({ votes }) => votes.size > 0);
    if (runs.length === 0 || runs.some((run) => run.isLost && !isElected(run))) return { strip, words };
    const elected = runs.map((run) =>
      isElected(run) ? { ...run, text: run.glyphs.map((glyph) => winnerOf(glyph, grid.pitch)).join("") } : run,
    );
    const said = elected.filter(({ text }) => text !== "");
    return { strip, words: said.map(({ text, left, right, confidence }) => ({ text, left, right, confidence })) };
  });
}

function vote(runs: readonly ReadRun[]): void {
  for (const { glyphs, text, confidence } of runs) {
    if (text.length !== glyphs.length) continue;
    glyphs.forEach(({ votes }, at) => votes.set(text[at]!, (votes.get(text[at]!) ?? 0) + leastWeight + confidence));
  }
}

/** Whether one character leads by as much as a sure reading weighs. */
function isSettled({ votes }: Glyph): boolean {
  const [first = 0, second = 0] = [...votes.values()].sort((a, b) => b - a);
  return first - second >= leastWeight + 85;
}

/** Shares the engine's words out among the runs. It may have seen a space too many, or one too few. */
function withWords(runs: readonly Run[], words: readonly ReadWord[], pitch: number): ReadRun[] {
  const read = runs.map((run) => {
    return { ...run, right: run.left + run.glyphs.length * pitch, text: "", confidence: 100, isLost: false };
  });
  for (const word of words) {
    const spanned = read.filter((run) => holds(word, run));
    const own = spanned.length > 1 ? spanned : read.filter((run) => holds(run, word));
    const cells = own.flatMap(({ glyphs }) => glyphs).length;
    // An engine that cannot choose between 1 and l may give both.
    let rest = straightened(word.text.length > cells ? word.text.replace(/l1|1l/g, "1") : word.text);
    const fits = own.length === 1 || cells === rest.length;
    for (const run of own) {
      const length = own.length === 1 ? rest.length : run.glyphs.length;
      if (fits) [run.text, rest] = [run.text + rest.slice(0, length), rest.slice(length)];
      run.confidence = Math.min(run.confidence, word.confidence);
      run.isLost ||= !fits;
    }
  }
  return read.map((run) => ({ ...run, isLost: run.isLost || (run.text === "" && run.glyphs.length > 1) }));
}

type Span = Pick<ReadWord, "left" | "right">;
/** Whether the middle of `inner` is in `outer`. */
const holds = (outer: Span, inner: Span): boolean =>
  inner.left + inner.right >= 2 * outer.left && inner.left + inner.right < 2 * outer.right;
const straightened = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function winnerOf({ votes, pixels }: Glyph, pitch: number): string {
  const [winner] = [...votes].reduce((a, b) => (b[1] > a[1] ? b : a));
  return winner === "6" && !isOpenAtTopRight(pixels, pitch) ? "0" : winner;
}

/** As a 6 is. A small 0 with a slash or a dot in it is often read as a 6 every time. */
function isOpenAtTopRight(pixels: Uint8Array, pitch: number): boolean {
  const ends = Array.from({ length: pixels.length / pitch }, (_, row) =>
    pixels.subarray(row * pitch, (row + 1) * pitch).findLastIndex((level) => level >= dark),
  );
  const upper = ends.slice(1, Math.ceil(ends.length / 2));
  return Math.min(...upper) <= Math.max(...ends) - pitch / 4;
}

function gridOf(read: readonly ReadStrip[]): Grid | null {
  const lengths = new Map<number, number>();
  for (const { strip } of read) lengths.set(strip.background, (lengths.get(strip.background) ?? 0) + strip.box.width);
  const [background = 0] = [...lengths].sort((a, b) => b[1] - a[1])[0] ?? [];
  const own = read.filter(({ strip }) => strip.background === background);
  const long = own.flatMap(({ words }) => words.filter(({ text }) => text.length >= 4));
  const guess = Math.round(median(long.map(({ left, right, text }) => (right - left) / (text.length - 0.2))));
  if (guess < 5) return null;
  const strips = own.map(({ strip }) => strip);
  const tried = [guess, guess - 1, guess + 1].map((pitch) => ({ pitch, ...gutterOf(strips, pitch) }));
  const fitting = tried.find(({ gutter, shareAt }) => shareAt(gutter) <= gutterInk);
  if (!fitting) return null;
  const { pitch, gutter, shareAt } = fitting;
  // The gutter goes with the cell on the side of which it has more ink beside it.
  const endsCell = shareAt(gutter + pitch - 1) > shareAt(gutter + 1);
  return { background, pitch, gutter, phase: (gutter + Number(endsCell)) % pitch };
}

/** Lays all cells on top of each other. Gives the column with the least ink, and any column's share of the average. */
function gutterOf(strips: readonly Strip[], pitch: number): { gutter: number; shareAt: (column: number) => number } {
  const ink = Array<number>(pitch).fill(0);
  for (const { box, image } of strips)
    image.data.forEach((level, at) => (ink[(box.x + pitch + (at % image.width)) % pitch]! += 255 - level));
  const average = ink.reduce((sum, each) => sum + each) / pitch;
  return { gutter: ink.indexOf(Math.min(...ink)), shareAt: (column) => ink[column % pitch]! / average };
}

function runsOf({ box, image }: Strip, grid: Grid, known: Map<string, Glyph[]>): Run[] {
  const { pitch, phase } = grid;
  const first = -((box.x + pitch - phase) % pitch);
  const cells = Array.from({ length: Math.ceil((image.width - first) / pitch) }, (_, index) =>
    cellAt(image, first + index * pitch, pitch),
  );
  const baseline = median(cells.flatMap((cell) => cell?.foot ?? []));
  const runs: Run[] = [];
  for (const [index, cell] of cells.entries()) {
    if (!cell) continue;
    // A comma and an apostrophe differ only in their height above the line.
    const key = `${cell.pixels.length} ${cell.foot - baseline}`;
    const peers = known.get(key) ?? [];
    const isLike = ({ pixels }: Glyph): boolean =>
      pixels.every((level, at) => Math.abs(level - cell.pixels[at]!) <= tolerance);
    const like = peers.find(isLike);
    const glyph = like ?? { pixels: cell.pixels, votes: new Map() };
    if (!like) known.set(key, [...peers, glyph]);
    if (!cells[index - 1]) runs.push({ left: first + index * pitch, glyphs: [] });
    runs.at(-1)?.glyphs.push(glyph);
  }
  return runs;
}

/** The rows of a cell that have ink, and the last of them. Null for a space. */
function cellAt(
  { width, height, data }: Grey,
  left: number,
  pitch: number,
): { pixels: Uint8Array; foot: number } | null {
  const pixels = new Uint8Array(pitch * height);
  let [top, foot] = [height, -1];
  for (let y = 0; y < height; y++) {
    for (let x = Math.max(0, -left); x < Math.min(pitch, width - left); x++) {
      const level = (pixels[y * pitch + x] = 255 - data[y * width + left + x]!);
      // A wide neighbour may reach into the first or the last column.
      if (level >= dark && x > 0 && x < pitch - 1) [top, foot] = [Math.min(top, y), y];
    }
  }
  return foot < 0 ? null : { pixels: pixels.subarray(top * pitch, (foot + 1) * pitch), foot };
}
