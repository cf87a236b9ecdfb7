import type { Role } from "../../contract/roles.js";
import { centre, grow, sameSize } from "../../geometry/rect.js";
import type { Point, Rect, Size } from "../../geometry/spaces.js";
import { inkIn } from "../../imaging/ink.js";
import { bestOffsets } from "../../imaging/outlines.js";
import type { Bitmap } from "../../imaging/picture.js";
import type { RegionCapture } from "../../targeting/placement/capture-region.js";
import type { Drift, Shift } from "../../targeting/placement/space.js";
import { paddingByCentres } from "./by-centres.js";

/** A node that a drift displaces, at the place that the drift's guess gives it. */
export interface Member {
  readonly role: Role;
  readonly box: Rect<"image">;
}

export interface Padding extends Point<"toolkit"> {
  /** Whether it is one of the sums that the tree made likely, which a stale picture would hardly give. */
  readonly likely: boolean;
}

/** No more padding than this is looked for, in toolkit units. */
const maxPadding = 128;
/** Half the free room below a short list is no likely padding, and whatever is drawn there could be taken for the list. */
const maxLikelyStep = 64;
/** The origin that the search starts from may itself be this far off. */
const rounding = 1;
const sameWithin = 2;
const minRow = 12;
const letterGap = 2;
const maxVoters = 16;
/** Anything lower or narrower is an icon, a mark or a line of text, and has many look-alikes. */
const minTelling = 24;
/** One outline does not speak for more members than this. */
const maxBehindOne = 3;
/** How far from its box's left edge a control's drawing starts when it is not centred. */
const indents: Partial<Record<Role, number>> = { label: 2, checkbox: 5, radio: 5 };
/** A label's or an image's drawing may reach its edge. A tab has its bar's border there, and the chosen one an underline. */
const inkMargins: Partial<Record<Role, number>> = { label: 2, img: 2, tab: -5 };
const centred = new Set<Role>(["button", "listitem", "menuitem", "tab"]);
const drawn = new Set<Role>(["button", "checkbox", "img", "label", "link", "radio", "tab"]);

/** The padding at which the picture shows the members: by their outlines, or for flat ones by their text and icons. */
export function findPadding(
  captureRegion: RegionCapture,
  drift: Drift,
  scale: number,
  all: readonly Member[],
): Padding | null {
  const members = all.slice(0, maxVoters);
  const moved = (box: Rect<"image">, { x, y }: Point<"toolkit">): Rect<"image"> => ({
    ...box,
    x: box.x + (x - drift.x.guess) * scale,
    y: box.y + (y - drift.y.guess) * scale,
  });
  const near = ({ likely, guess }: Shift): number[] => likely.filter((sum) => sum - guess <= maxLikelyStep);
  const likely = near(drift.x).flatMap((x) => near(drift.y).map((y) => ({ x, y })));
  const repeated = members.filter(({ box }) => members.some((each) => each.box !== box && sameSize(each.box, box, 1)));
  const isAWholeMemberOff = (padding: Point<"toolkit">, slack?: number): boolean =>
    repeated.some(({ box }) => movesByItsSize(padding, drift, scale, box, slack));

  const from = (shift: Shift): number => Math.floor(shift.least) - rounding;
  const span = (shift: Shift): number => Math.ceil(Math.min(shift.most - shift.least, maxPadding)) + 2 * rounding;
  const range = { x: from(drift.x), y: from(drift.y), width: span(drift.x), height: span(drift.y) };
  const votes = (x: number, y: number, voters = members): number => {
    const dx = (x - drift.x.guess) * scale;
    const dy = (y - drift.y.guess) * scale;
    return voters.reduce((count, { box }) => count + Number(captureRegion.outlines.has(box, dx, dy, false)), 0);
  };
  // A list may have rows that the tree leaves out, and its listed ones then fit just as well on their neighbours.
  const outlined = bestOffsets(range, votes)
    .map(({ x, y }) => ({ x, y, likely: likely.some((sum) => Math.abs(sum.x - x) <= 1 && Math.abs(sum.y - y) <= 1) }))
    .filter((padding) => !isAWholeMemberOff(padding, sameWithin));
  const best = outlined.length > 1 ? outlined.filter((padding) => padding.likely) : outlined;
  // Where the members have no outlines, a wide search can still meet something else of one's size.
  const telling = members.filter(({ box }) => Math.min(box.width, box.height) >= minTelling * scale);
  const isBorneOut = ({ x, y }: Padding): boolean =>
    [Math.floor, Math.ceil].some(
      (whole) => votes(whole(x), whole(y), telling) >= (telling.length > maxBehindOne ? 2 : 1),
    );
  const [only, other] = best;
  // In a grid, the outline of one selected cell fits each of its neighbours too, when the picture is a frame behind.
  const mayBeNeighbour = only && isAWholeMemberOff(only) && votes(only.x, only.y) <= members.length / 2;
  if (only && !other && !mayBeNeighbour && (only.likely || isBorneOut(only))) return only;

  const inked = members.filter(({ role }) => drawn.has(role));
  const fitting = likely
    .map((padding) => ({
      ...padding,
      misfit: misfit(
        captureRegion,
        scale,
        inked.map((each) => ({ ...each, box: moved(each.box, padding) })),
      ),
    }))
    .filter((padding) => padding.misfit <= 1.75)
    .sort((a, b) => a.misfit - b.misfit);
  const [first] = fitting;
  const agreed = first && fitting.every(({ x, y }) => Math.abs(x - first.x) <= 3 && Math.abs(y - first.y) <= 3);
  if (agreed && !isAWholeMemberOff(first)) return { x: first.x, y: first.y, likely: true };
  const flat = members.filter(({ role }) => centred.has(role)).map((member) => inkBox(member, scale));
  const byCentres = paddingByCentres(captureRegion.bitmap, drift, scale, flat);
  return byCentres && !isAWholeMemberOff(byCentres) ? { ...byCentres, likely: false } : null;
}

/** Whether a padding moves a box by its own width or height, or by up to `slack` more. */
export function movesByItsSize(
  { x, y }: Point<"toolkit">,
  drift: Drift,
  scale: number,
  box: Size,
  slack = Infinity,
): boolean {
  const beyond = [(x - drift.x.least) * scale - box.width, (y - drift.y.least) * scale - box.height];
  // Any padding moves a separator by more than its own height.
  return (
    Math.min(box.width, box.height) >= minRow * scale && beyond.some((each) => each >= -sameWithin && each <= slack)
  );
}

const inkBox = ({ role, box }: Member, scale: number): Rect<"image"> => grow(box, (inkMargins[role] ?? 0) * scale);

/** A box that is too far right may begin between two letters. The rest of their word then stands just before it. */
function isTailOfText(bitmap: Bitmap, ink: Rect<"image">, scale: number): boolean {
  const around = grow(ink, 2);
  const wider = inkIn(bitmap, { ...around, x: around.x - letterGap * scale, width: around.width + letterGap * scale });
  return !wider || wider.x < ink.x;
}

/** How far the members' drawings typically lie from where their boxes would have them, in toolkit units. */
function misfit({ bitmap }: RegionCapture, scale: number, members: readonly Member[]): number {
  const errors = members.map(({ role, box }) => {
    const ink = inkIn(bitmap, inkBox({ role, box }, scale));
    if (!ink) return Infinity;
    const indent = (ink.x - box.x) / scale;
    if (role === "label" && isTailOfText(bitmap, ink, scale)) return Infinity;
    const leftAligned = indent >= -1 && indent <= (indents[role] ?? -Infinity);
    const across = leftAligned ? 0 : Math.abs(centre(ink).x - centre(box).x);
    return Math.max(across, Math.abs(centre(ink).y - centre(box).y)) / scale;
  });
  return errors.sort((a, b) => a - b)[Math.floor((errors.length - 1) / 2)] ?? Infinity;
}
