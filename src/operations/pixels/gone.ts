import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import type { Warning } from "../../contract/results/common.js";
import type { Target } from "../../contract/target.js";
import type { Surface } from "../../desktops/desktop.js";
import { intersect } from "../../geometry/rect.js";
import type { Rect } from "../../geometry/spaces.js";
import { imageRect } from "../../geometry/view.js";
import { canvasesIn } from "../../targeting/pixels/canvases.js";
import { columnsOf, Flow, labelOf } from "../../targeting/pixels/page.js";
import { Wording } from "../../targeting/pixels/wording.js";
import type { Context } from "../context.js";
import { Unmet } from "../targets/waiting.js";
import { canvasWarnings } from "./observe.js";
import type { Page } from "./read-page.js";
import { describeMatches, type Match, matchOf, readPages, textQueryOf } from "./search.js";

/** No character is narrower than this share of its line's height, on average. */
const narrowest = 0.38;
const waitForOther = "Wait for the text that comes instead, or look at a screenshot.";

/** Judges, look by look, whether some words have left the windows without a tree, and the canvases. A misreading must not pass for that. */
export class GoneFromPixels {
  readonly #wording: Wording | null;
  /** Where they were last seen, by the window's id. */
  readonly #seenAt = new Map<string | undefined, Rect<"layout">[]>();

  /** `text` is what a window is asked to have shown. */
  constructor(target: Target, text: string | undefined) {
    const query = textQueryOf(target);
    const words = query && (query.words ?? text);
    this.#wording = words ? new Wording(words) : null;
  }

  /** Tells of the canvases, where there is no engine to read them. */
  async unread(context: Context, scope: Scope): Promise<Warning[]> {
    if (!this.#wording || (await context.services.textReader.isInstalled())) return [];
    const canvases = await canvasesIn(context.cache, scope);
    return canvasWarnings(
      context,
      canvases.flatMap(({ elements }) => elements),
    );
  }

  /** The windows that surely no longer show them. */
  async judge(context: Context, scope: Scope): Promise<readonly Surface[] | Unmet> {
    const wording = this.#wording;
    const read = wording && (await readPages(context, scope));
    if (!read) return [];
    const [failure] = read.failures;
    if (failure) return unmet(context, failure.message, failure.fix);
    const doubts = read.pages.map((page) => this.#doubtIn(context, page, wording));
    return doubts.find((doubt) => doubt !== null) ?? read.windows;
  }

  #doubtIn(context: Context, page: Page, wording: Wording): Unmet | null {
    const flows = [Flow.ofRows(page.rows), ...columnsOf(page.rows)];
    const [there = []] = flows.map((flow) => wording.placesIn(flow)).filter(({ length }) => length > 0);
    if (there.length > 0) {
      this.#seenAt.set(
        page.window?.id,
        there.map((words) => labelOf(words).box),
      );
      const matches = there.map((words) => matchOf(page, words));
      return unmet(
        context,
        "It is still there.",
        "Do first whatever brings that about, or allow a longer timeout.",
        matches,
      );
    }
    const near = flows.map((flow) => wording.nearestIn(flow)).find(Boolean);
    if (near) {
      const fix = `Give more of its words. ${waitForOther}`;
      return unmet(context, "The picture has a text that may be it, misread.", fix, [matchOf(page, near)]);
    }
    const seenAt = this.#seenAt.get(page.window?.id);
    const couldHold = ({ width, height }: Rect<"layout">): boolean =>
      width >= Math.max(1.5, narrowest * wording.length) * Math.min(height, 12);
    const unread = [...page.hidden, ...page.illegible.filter(couldHold)].find(
      // Words that were never seen on a canvas are far more likely to have been in the tree.
      (part) => seenAt?.some((box) => intersect(box, part)) ?? !page.isPartial,
    );
    if (!unread) return null;
    const { x, y, width, height } = imageRect(context.view, unread);
    const why = page.hidden.includes(unread) ? "is covered or off the screen" : "could not be read";
    return unmet(context, `It may be in the ${width}x${height} at ${x},${y} that ${why}.`, waitForOther);
  }
}

function unmet(context: Context, lastObserved: string, fix: string, seen: readonly Match[] = []): Unmet {
  return new Unmet(
    () => new TruepointError("timeout", "", { fix, lastObserved, candidates: describeMatches(context, seen) }),
  );
}
