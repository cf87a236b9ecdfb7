import { TruepointError } from "../../contract/errors.js";
import type { Scope } from "../../contract/options.js";
import { sameRect } from "../../geometry/rect.js";
import { Outdated } from "../../policy/outdated.js";
import { Flow } from "../../targeting/pixels/page.js";
import { Wording } from "../../targeting/pixels/wording.js";
import type { Aim } from "../../targeting/routing/aim.js";
import type { Context } from "../context.js";
import { Unmet } from "../targets/waiting.js";
import type { FromPixels } from "./or-pixels.js";
import {
  describeMatch,
  describeMatches,
  holdersIn,
  isCutOff,
  type Match,
  matchesIn,
  notInPixels,
  type Pages,
  pointOn,
  readPages,
  type TextQuery,
} from "./search.js";

type Query = TextQuery & { words: string };

/** A picture that is older than this when its label has been chosen is taken again. */
const freshMs = 100;
const byPoint = "Check with `zoom` or a screenshot, and then use the point of the one that you mean.";

/**
 * Aims at words in a picture. They must be all that a label says, since `Save` is a part of `Don't save`, and the real
 * Save button may have been misread. Three readings of that label must agree, and none of any other label may say the same.
 */
export const aimFromPixels: FromPixels<Aim> = ({ words, ...rest }) =>
  words === null ? null : (context, read, scope) => aimAtLabel(context, read, scope, { ...rest, words });

async function aimAtLabel(context: Context, read: Pages, scope: Scope, query: Query): Promise<Aim | Unmet> {
  const [failure] = read.failures;
  if (failure instanceof Outdated) throw failure;
  const match = await theLabel(context, read, query);
  if (match instanceof Unmet) return match;
  if (performance.now() - read.takenAt > freshMs) {
    const now = (await readPages(context, scope))?.pages ?? [];
    const [same] = matchesIn(now, query);
    if (!same || !sameRect(same.label.box, match.label.box, 1)) throw new Outdated("the words have moved");
  }
  const point = pointOn(match.label.box);
  context.services.gate.access.requireAt(context.cache.scene, point);
  const drawn = describeMatch(context, match);
  const { window } = match.page;
  return { point, window, element: null, drawn, action: null, doubts: ["no_tree"], reachable: true, cover: null };
}

async function theLabel(context: Context, read: Pages, query: Query): Promise<Match | Unmet> {
  const wording = new Wording(query.words);
  const alike = read.pages.flatMap((page) =>
    page.rows
      .flat()
      .filter(({ text, words }) => wording.isAllOf(text) || isNear(wording, text, new Flow([words])))
      .map((label) => ({ page, label, words: label.words })),
  );
  const judged = await Promise.all(
    alike.map(async (match) => {
      const others = await Promise.all(([1, 2] as const).map((way) => match.page.reread(match.label, way)));
      return { match, agreed: [match.label.text, ...others].map((text) => wording.isAllOf(text)) };
    }),
  );
  const possible = judged.filter(({ agreed }) => agreed.includes(true));
  const counted = query.nth === null ? possible : possible.slice(0, query.nth);
  const chosen = possible[(query.nth ?? 1) - 1];
  const candidates = describeMatches(
    context,
    possible.map(({ match }) => match),
  );
  if (!chosen) return new Unmet(() => onlyInLongerText(context, read, query) ?? notInPixels(context, read, query));
  if (query.nth === null && possible.length > 1) {
    throw new TruepointError("ambiguous_target", `${possible.length} texts in the picture may be ${query.source}.`, {
      fix: "Use the point of the one that you mean, or add :nth(N).",
      candidates,
    });
  }
  const doubt = counted.some(({ agreed }) => agreed.includes(false))
    ? "its readings differ"
    : isCutOff(chosen.match) && "more of it may be covered or off the screen";
  if (!doubt) return chosen.match;
  // This kind is looked for again until the time is up, as when the text is still fading in.
  throw new TruepointError("no_match", `A text in the picture may be ${query.source}, but ${doubt}.`, {
    fix: byPoint,
    condition: `${query.source} is read beyond doubt`,
    candidates,
  });
}

/** A long line that holds something like the words cannot be a misreading of them alone. */
function isNear(wording: Wording, text: string, flow: Flow): boolean {
  return text.length <= 1.5 * wording.length + 4 && wording.nearestIn(flow) !== null;
}

function onlyInLongerText(context: Context, { pages }: Pages, query: Query): TruepointError | null {
  const holders = query.nth === null ? pages.flatMap((page) => holdersIn(page, new Wording(query.words))) : [];
  if (holders.length === 0) return null;
  return new TruepointError("no_match", `In the picture, ${query.source} is only a part of a longer text.`, {
    fix: "Give the whole of that text, or use a candidate's point, which is on those words.",
    condition: `${query.source} is all that a label says`,
    candidates: describeMatches(context, holders),
  });
}
