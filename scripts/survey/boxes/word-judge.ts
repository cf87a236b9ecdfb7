import { publicRole } from "../../../src/accessibility/roles.js";
import type { Bounds, ElementInfo } from "../../../src/contract/results/common.js";
import { Atlas, boxedRoles, isShown } from "../atlas.js";
import type { Seen } from "../observer/observer.js";
import { type Line, readScreen } from "../ocr/reader.js";
import type { Control } from "../points.js";
import { describe, type WordCheck } from "../records.js";
import { contains, intersection, middle, overhang } from "../rectangles.js";
import { screen, type Side } from "../side.js";
import { bears, isReadable, lettersOf, ruleOn, type Ruling, sightingsOf } from "./words.js";

const keyOf = (control: ElementInfo): string => JSON.stringify([describe(control), control.bounds, control.placement]);

const isJudged = (element: ElementInfo): element is Control => isShown(element) && isReadable(element.name);

/** Judges `exact` boxes by the words that are drawn on them. Each box is judged once, when it first shows. */
export class WordJudge {
  private readonly tried = new Set<string>();
  private readonly held = new Map<string, Bounds>();

  constructor(private readonly side: Side) {}

  wordsOn(control: Control): Bounds | undefined {
    return this.held.get(keyOf(control));
  }

  /** `nodes` are what the observer sees, by which a control that `find` omits is noticed. */
  async judge(elements: ElementInfo[], nodes: Seen[]): Promise<WordCheck[]> {
    const fresh = new Set(elements.filter(isJudged).map(keyOf).filter(this.isNew));
    const omitted = omittedOf(nodes, elements).filter(({ role, name }) => this.isNew(`${role} ${name}`));
    if (fresh.size === 0 && omitted.length === 0) return [];

    const first = await this.check(fresh, omitted, elements);
    if (first.every(({ verdict }) => verdict === "held")) return first;
    // Something may have moved between the search and the picture, so a fault must show twice.
    await this.side.observer.ping();
    const again = (await new Atlas(this.side).find()) ?? [];
    const doubted = first.filter(({ verdict }) => verdict !== "held");
    const suspects = new Set(doubted.map(({ control, bounds }) => JSON.stringify([control, bounds, "exact"])));
    const second = await this.check(suspects, omittedOf(omitted, again), again);
    const repeats = ({ control, verdict }: WordCheck): boolean =>
      verdict === "held" || doubted.some((check) => check.control === control && check.verdict === verdict);
    return [...first.filter(({ verdict }) => verdict === "held"), ...second.filter(repeats)];
  }

  private readonly isNew = (key: string): boolean => !this.tried.has(key) && Boolean(this.tried.add(key));

  private async check(keys: Set<string>, omitted: Seen[], elements: ElementInfo[]): Promise<WordCheck[]> {
    const lines = await readScreen(this.side.lab, screen.width);
    const controls = elements.filter(isJudged).filter((control) => keys.has(keyOf(control)));
    const checks: WordCheck[] = [];
    const rulings = ruleOn(controls, elements, lines);
    // Any other box claims nothing, but a click by its name needs to know where the person would click.
    for (const { control, words, held } of rulings) if (held) this.held.set(keyOf(control), words);
    for (const ruling of rulings) checks.push(...(await this.complete(ruling, lines)));
    for (const check of omitted.flatMap((node) => missing(node, elements, lines))) {
      // A search leaves out what is behind a modal dialog.
      const there = await this.side.at(middle(check.words)).catch(() => null);
      if (there && there.reason !== "modal_dialog") checks.push(check);
    }
    return checks;
  }

  /** Asks `at` about words that lie in their box. */
  private async complete({ control, words, held, vague }: Ruling, lines: Line[]): Promise<WordCheck[]> {
    const check = { control: describe(control), bounds: control.bounds, words };
    if (control.placement !== "exact") return [];
    if (!held) return (await this.isMisread(control, words)) ? [] : [{ ...check, verdict: "outside" }];
    const there = await this.side.at(middle(words)).catch(() => null);
    if (!there || there.reason === "unresponsive") return [];
    const { element, reason } = there;
    const names = element !== null && (element.ref === control.ref || bears(element, control.name));
    if (!names && element && isLaidOver(element, control, words, lines)) return [];
    // A menu is named after its opener, and one of its rows may have nearly that name.
    if (!names && vague && control.role === "menu") return [];
    // A page may let clicks pass through what is disabled.
    if (!names && control.states.includes("disabled") && !(element && isShown(element))) return [];
    // Behind a dialog or a menu the words can still be read, but a click would not reach them.
    if (!names && (reason === "modal_dialog" || (reason === "popup_open" && !control.role.startsWith("menu"))))
      return [];
    if (!names)
      return [{ ...check, verdict: "misnamed", note: `${element ? describe(element) : "nothing"}, ${reason}` }];
    return [{ ...check, verdict: "held" }];
  }

  /** An icon or the pointer that touches a word is read as a part of it. So the box is read again, with nothing around it. */
  private async isMisread({ name, bounds }: Control, words: Bounds): Promise<boolean> {
    if (!intersection(words, bounds)) return false;
    return sightingsOf(name, await readScreen(this.side.lab, screen.width, bounds)).some(({ sure }) => sure);
  }
}

/** Words may show through something whose own words are drawn in its box too. What lies around the control is beneath it. */
function isLaidOver({ name, bounds, placement }: ElementInfo, control: Control, words: Bounds, lines: Line[]): boolean {
  if (!bounds || placement !== "exact" || !isReadable(name) || !contains(bounds, middle(words))) return false;
  return overhang(control.bounds, bounds) > 0 && sightingsOf(name, lines).some(({ box }) => overhang(box, bounds) <= 0);
}

function omittedOf(nodes: Seen[], elements: ElementInfo[]): Seen[] {
  if (elements.some(({ states, visibility }) => states.includes("modal") && visibility !== "offscreen")) return [];
  const listed = new Set(
    elements.filter(({ visibility }) => visibility !== "offscreen").map(({ name }) => lettersOf(name)),
  );
  return nodes.filter(
    ({ roleNumber, name = "" }) =>
      boxedRoles.has(publicRole(roleNumber)) && isReadable(name) && !listed.has(lettersOf(name)),
  );
}

/** A control is missing if its name stands on the screen by itself, and nothing that `find` lists accounts for it. */
function missing({ role, name = "" }: Seen, elements: ElementInfo[], lines: Line[]): WordCheck[] {
  const bearers = elements.filter((element) => element.visibility !== "offscreen" && bears(element, name));
  const drawn = sightingsOf(name, lines).find(
    ({ sure, alone, box }) => sure && alone && !bearers.some(({ bounds }) => !bounds || contains(bounds, middle(box))),
  );
  return drawn
    ? [{ control: `${role} ${JSON.stringify(name)}`, bounds: null, words: drawn.box, verdict: "missing" }]
    : [];
}
