import type { Bounds, ElementInfo } from "../../../src/contract/results/common.js";
import { editDistance } from "../../../src/targeting/query/near-misses.js";
import type { Line, Word } from "../ocr/reader.js";
import type { Control } from "../points.js";
import { boxLimit } from "../records.js";
import { area, contains, intersection, middle, overhang, union } from "../rectangles.js";

/** A place where a name is drawn. */
export interface Sighting {
  box: Bounds;
  /** Every letter was read as the name has it. */
  sure: boolean;
  /** It is not part of a longer phrase. */
  alone: boolean;
}

export interface Ruling {
  control: Control;
  words: Bounds;
  held: boolean;
  /** The name was only nearly read there, so the words may be another control's. */
  vague?: boolean;
}

/** The smoothing of letters adds up to a pixel. */
const tolerance = boxLimit + 1;
/** The width of a full stop or a caret, which may be in a word's box without having been read. */
const unreadMark = 3;
/** These draw their name, where they draw any words at all. A check box's label may stand beside it. */
const labelled = /^(menu|button|tab$|link|cell|listitem|treeitem|columnheader)/;

export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
export const isReadable = (name: string): boolean => lettersOf(name).length >= 2;
const isMenuRow = ({ role }: ElementInfo): boolean => role.startsWith("menu");

/** A full stop or a bracket may belong to the sentence around a link. Each is taken to be as wide as a letter. */
function withoutPunctuation({ text, box }: Word): Bounds {
  const [, before = "", after = ""] = /^([^\p{L}\p{N}]*).*?([^\p{L}\p{N}]*)$/u.exec(text) ?? [];
  const letter = box.width / text.length;
  return { ...box, x: box.x + letter * before.length, width: box.width - letter * (before.length + after.length) };
}

export function sightingsOf(name: string, lines: Line[]): Sighting[] {
  const wanted = lettersOf(name);
  const slack = Math.floor(wanted.length / 6);
  return lines.flatMap((line) => {
    // An icon or an arrow is read as a letter or two.
    const texts = line.map(({ text }) => lettersOf(text));
    const found: Sighting[] = [];
    for (let first = 0; first < line.length; first++) {
      for (let last = first, read = ""; texts[first] && last < line.length; last++) {
        read += texts[last];
        if (read.length > wanted.length + slack) break;
        if (!texts[last] || read.length < wanted.length - slack) continue;
        if (read !== wanted && (slack === 0 || editDistance(read, wanted) > slack)) continue;
        const alone = texts.every((text, index) => (index >= first && index <= last) || text.length <= 2);
        found.push({ box: union(line.slice(first, last + 1).map(withoutPunctuation)), sure: read === wanted, alone });
      }
    }
    return found;
  });
}

/** Whether an element's own name or value accounts for some words. */
export function bears({ name, value }: ElementInfo, words: string): boolean {
  return [name, String(value ?? "")].some((text) => lettersOf(text).includes(lettersOf(words)));
}

/** The shifts that would bring a box around some words. */
function shiftsOnto(box: Bounds, words: Bounds): Bounds {
  const [width, height] = [box.width - words.width + 2 * tolerance, box.height - words.height + 2 * tolerance];
  return { x: words.x - box.x - width + tolerance, y: words.y - box.y - height + tolerance, width, height };
}

/**
 * Rules on the controls whose names can be found in the picture, and says nothing of the rest.
 *
 * A name that is read in its box holds it. To refute a box takes more than not finding the name there, since the control
 * may show an icon or be misread. The name must be read letter for letter, where no other element accounts for it, and
 * either cross the box's edge, or stand alone where the same shift would also put another control right. A menu's row
 * always draws its name, so it needs only one of the two: that nothing accounts for the words, or that shared shift.
 */
export function ruleOn(controls: Control[], elements: ElementInfo[], lines: Line[]): Ruling[] {
  const rulings: Ruling[] = [];
  const strays: { control: Control; box: Bounds; bearers: ElementInfo[] }[] = [];
  for (const control of controls) {
    const { name, bounds, role, visibility } = control;
    const sightings = sightingsOf(name, lines).sort((a, b) => Number(b.sure) - Number(a.sure));
    const inside = sightings.find(({ box }) => overhang(box, bounds) <= tolerance);
    if (inside) rulings.push({ control, words: inside.box, held: true, ...(!inside.sure && { vague: true }) });
    const nearly = { ...bounds, x: bounds.x - unreadMark, width: bounds.width + 2 * unreadMark };
    if (visibility !== "visible" || sightings.some(({ box }) => overhang(box, nearly) <= tolerance)) continue;

    for (const { box, alone } of sightings.filter(({ sure }) => sure)) {
      const bearers = elements.filter((other) => other !== control && mayDraw(other, name, box, control));
      const shared = intersection(box, bounds);
      if (shared && area(shared) >= area(box) / 4 && bearers.length === 0) {
        rulings.push({ control, words: box, held: false });
        break;
      }
      if (alone && labelled.test(role)) strays.push({ control, box, bearers });
    }
  }

  const suspects = strays.filter(({ control, bearers }) =>
    bearers.every((bearer) => isMenuRow(control) && isMenuRow(bearer)),
  );
  for (const { control, box, bearers } of suspects) {
    if (rulings.some((ruling) => ruling.control === control)) continue;
    const shifts = shiftsOnto(control.bounds, box);
    const hasCompany = suspects.some(
      (other) =>
        other.control.name !== control.name && intersection(shifts, shiftsOnto(other.control.bounds, other.box)),
    );
    if (hasCompany || (isMenuRow(control) && bearers.length === 0)) rulings.push({ control, words: box, held: false });
  }
  return rulings;
}

/** What holds a control may be named after it, as a row is after its cells. That does not account for stray words. */
function mayDraw(other: ElementInfo, name: string, words: Bounds, control: Control): boolean {
  if (other.visibility === "offscreen" || !bears(other, name)) return false;
  if (!other.bounds || other.placement !== "exact") return true;
  const holdsControl = overhang(control.bounds, other.bounds) <= 0;
  return !holdsControl && contains(other.bounds, middle(words)) && overhang(words, other.bounds) <= tolerance;
}
