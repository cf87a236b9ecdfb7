import { isDeepStrictEqual } from "node:util";
import { TruepointError } from "../../contract/errors.js";
import { isTerminal } from "../../desktops/apps/terminals.js";
import type { Scene, Surface } from "../../desktops/desktop.js";
import { extentOf, isSolid, surfaceIn, windowOf } from "../../desktops/scene.js";
import { boundingBox, centre, contains, grow, intersect, right, round, subtract } from "../../geometry/rect.js";
import { mapRect, type Rect, type Transform } from "../../geometry/spaces.js";
import { blanked, toBitmap } from "../../imaging/picture.js";
import type { ReadWord } from "../../imaging/text/engine.js";
import { byGrid, type ReadStrip } from "../../imaging/text/grid.js";
import type { Way } from "../../imaging/text/reader.js";
import type { Strip } from "../../imaging/text/strips.js";
import { Outdated } from "../../policy/outdated.js";
import {
  gridText,
  type Label,
  plainText,
  type Row,
  rowsOf,
  withoutQueries,
  type Word,
} from "../../targeting/pixels/page.js";
import { captureOf } from "../capture/picture.js";
import type { Context } from "../context.js";

type Box = Rect<"layout">;

/** The text that a picture of a window shows. */
export interface Page {
  /** Null for the whole screen of a desktop that does not say where its windows are. */
  readonly window: Surface | null;
  readonly isTerminal: boolean;
  /** Whether it is of the canvases alone, in a window that has a tree. */
  readonly isPartial: boolean;
  /** What is searched. */
  readonly rows: readonly Row[];
  /** All that it says. */
  readonly text: string;
  /** The parts of the window that are covered or off the screen. */
  readonly hidden: readonly Box[];
  /** Photographs, and lines that the engine could not make out. */
  readonly illegible: readonly Box[];
  /** What a label says if the engine is shown it in another way. */
  reread(label: Label, way: Way): Promise<string>;
}

/** With less confidence than this, a reading is a guess. */
const legible = 60;
const sure = 85;
/** In layout units, from its hot spot. */
const pointerReach = 16;
const stillMs = 2000;

interface Reading {
  readonly asTerminal?: boolean;
  /** Only these parts of the window are read. */
  readonly only?: readonly Box[];
}

/** `window` is null for the whole screen. Fails with `Outdated` if the picture may not be of the window alone. */
export async function readPage(
  context: Context,
  window: Surface | null,
  { asTerminal = isTerminal(window), only }: Reading = {},
): Promise<Page> {
  const { gate, progress, textReader } = context.services;
  const { scene } = context.cache;
  gate.access.requireReadable(scene, window);
  if (window?.moving) {
    await progress.poll(async () => !surfaceIn(await gate.scene(), window)?.moving, stillMs);
    throw new Outdated("its window was moving");
  }
  const { region, hidden } = placeOf(scene, window, only);
  // Only the window that a scene has lifted is read from its own pixels, whatever the caller's view is of.
  const view = { ...context.view, isolated: window?.lifted ? window.id : null };
  const { capture, warnings } = await captureOf({ ...context, view }, region);
  const after = await gate.scene();
  const now = window && surfaceIn(after, window);
  gate.access.requireReadable(after, now);
  if ((window && !now) || !isDeepStrictEqual(placeOf(after, now, only), { region, hidden }))
    throw new Outdated("the windows changed while the picture was taken");

  const pixels = await blanked(capture, region, [...hidden, ...(only ? subtract(region, only) : [])]);
  const scale = pixels.width / region.width;
  const { strips, busy } = textReader.cut(pixels.channels === 3 ? pixels : await toBitmap(pixels, pixels), scale);
  if ("recycle" in capture) capture.recycle?.();
  const toLayout: Transform<"image", "layout"> = { origin: region, scale: 1 / scale };
  const placed = (strip: Strip, words: readonly ReadWord[]): Word[] =>
    words.map(({ text, confidence, left, right: end }) => {
      const box = mapRect(toLayout, { ...strip.box, x: strip.box.x + left, width: end - left });
      return { text, confidence, strip, box };
    });
  const wordsOf = (strip: Strip, way: Way): Promise<ReadWord[]> => textReader.read(strip.image, way, progress.signal);
  // The engine gives up on some lines that it reads well at another size.
  const readStrip = async (strip: Strip): Promise<ReadStrip> => {
    const words = await wordsOf(strip, 0);
    return { strip, words: words.length > 0 ? words : await wordsOf(strip, 1) };
  };

  const read = await Promise.all(strips.map(readStrip));
  const readAgain = (strip: Strip): Promise<ReadWord[][]> => Promise.all([wordsOf(strip, 1), wordsOf(strip, 2)]);
  // A desktop without a hardware cursor draws the pointer into its pictures.
  const pointer = scene.pointer ?? context.services.pacing.movedTo;
  const isHeadless = scene.monitors.every(({ name }) => name.startsWith("HEADLESS-"));
  const isPointer = ({ strip }: ReadStrip): boolean => {
    const box = mapRect(toLayout, strip.box);
    return isHeadless && pointer !== null && contains(grow(box, 2), pointer) && box.width <= pointerReach;
  };
  const lines = read.filter((each) => !isPointer(each));
  const kept = asTerminal ? await byGrid(lines, readAgain) : lines.filter((each) => !isIcon(each));
  const rows = rowsOf(kept.flatMap(({ strip, words }) => placed(strip, words)));
  const mayBeUnderPointer = ({ strip, words }: ReadStrip): boolean =>
    pointer !== null &&
    contains(grow(mapRect(toLayout, strip.box), pointerReach), pointer) &&
    words.some(({ confidence }) => confidence < sure);
  const guessed = read.filter(
    (each) => each.words.every(({ confidence }) => confidence < legible) || mayBeUnderPointer(each),
  );
  return {
    window,
    isTerminal: asTerminal,
    isPartial: only !== undefined,
    rows: asTerminal || !window ? withoutQueries(rows) : rows,
    text: asTerminal ? gridText(rows) : plainText(rows),
    hidden: warnings.length > 0 && hidden.length === 0 ? [region] : hidden,
    illegible: [...busy, ...guessed.map(({ strip }) => strip.box)].map((box) => mapRect(toLayout, box)),
    async reread({ words: own, box }, way) {
      const again = [...new Set(own.map(({ strip }) => strip))].map(async (each) =>
        placed(each, await wordsOf(each, way)),
      );
      const isIts = (word: Word): boolean => centre(word.box).x >= box.x && centre(word.box).x <= right(box);
      return (await Promise.all(again)).flatMap((some) => some.filter(isIts).map(({ text }) => text)).join(" ");
    },
  };
}

/** An icon, or a speck in a photograph, is read as a character or two, without conviction. */
function isIcon({ words }: ReadStrip): boolean {
  return words.every(({ confidence }) => confidence < legible) && words.map(({ text }) => text).join("").length <= 2;
}

/** The region that holds a window with its listed popups, or `only` those parts of it, and what of that shows something else or nothing. */
function placeOf(scene: Scene, window: Surface | null, only?: readonly Box[]): { region: Box; hidden: Box[] } {
  if (!window) return { region: round(extentOf(scene)), hidden: [] };
  const isOwn = (surface: Surface): boolean => surface === window || (!only && windowOf(scene, surface) === window);
  const own = scene.surfaces
    .filter((surface) => surface.visible && isOwn(surface))
    .map(({ content }) => round(content));
  const whole = round(boundingBox(only ?? own));
  const region = window.visible && intersect(whole, round(extentOf(scene)));
  if (!region) {
    throw new TruepointError("off_screen", `Window ${window.id} is not on screen, so its text cannot be read.`, {
      fix: `Bring it into view with \`act activate '#${window.id}'\`.`,
    });
  }
  const above = scene.surfaces.slice(0, scene.surfaces.indexOf(window));
  const covers = above.filter((each) => isSolid(each) && !isOwn(each)).map(({ bounds }) => bounds);
  const monitors = scene.monitors.map(({ bounds }) => round(bounds));
  const hidden = [
    ...covers.flatMap((cover) => intersect(cover, whole) ?? []),
    ...subtract(whole, monitors),
    ...subtract(whole, own),
  ];
  return { region, hidden };
}
