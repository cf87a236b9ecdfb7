import type { Node } from "../../accessibility/node.js";
import type { Peer } from "../../accessibility/peer.js";
import type { Progress } from "../../base/progress.js";
import type { Point } from "../../geometry/spaces.js";

/** A page that has named nothing in this time may be blank there. */
const silenceMs = 50;
/** An answer that may be another question's counts once it has stood for this many more. */
const confirmations = 3;
const confirmPollMs = 5;
const nowhere = { x: -100_000, y: -100_000 };

/** The browsers whose last question ended in silence. Its answers may yet come, and be taken for the next one's. */
const unanswered = new WeakSet<Peer>();

/** What the boxes say of the point. */
interface ByBoxes {
  readonly hasControl: Promise<boolean>;
  /** A point beside the text of the control that is there. */
  findRim(): Promise<Point<"toolkit"> | null>;
}

/** How long a page has been silent. That counts from the end of the descent, whose calls keep the browser busy. */
class SilenceTimer {
  /** Whether something is known to be at the point, so that an answer is worth a longer wait. */
  expectsAnswer = false;
  #start = Infinity;

  constructor(
    private readonly peer: Peer,
    hasControl: Promise<boolean>,
    readonly progress: Progress,
  ) {
    void hasControl.then((has) => this.restart(has));
  }

  restart(expectsAnswer: boolean): void {
    [this.#start, this.expectsAnswer] = [performance.now(), expectsAnswer];
  }

  get silent(): boolean {
    return performance.now() - this.#start >= silenceMs;
  }

  get over(): boolean {
    return this.expectsAnswer ? performance.now() - this.#start >= this.peer.timeoutMs / 8 : this.silent;
  }
}

/**
 * What a page has at a point: its document if it names nothing, and null if an old result would not go.
 *
 * Chromium answers at once, with its previous result or a guess, and only then asks the page. A point outside the page
 * gives the document, which covers every point. So once the document comes back for our point, the old result is gone,
 * and the next answer that differs is the page's own. Clearing that result at once speeds the next question.
 */
export async function askChromium(
  document: Node,
  at: Point<"toolkit">,
  { hasControl, findRim }: ByBoxes,
  progress: Progress,
): Promise<Node | null> {
  const { peer } = document;
  const timer = new SilenceTimer(peer, hasControl, progress);
  const wary = unanswered.has(peer);
  // A question that is cancelled half way leaves its answer behind.
  unanswered.add(peer);
  const cleared = await clear(document, at, timer);
  const answer = cleared ? await nextAnswer(document, at, findRim, timer, wary) : null;
  if (cleared && answer !== document) {
    unanswered.delete(peer);
    void askAboutNothing(document);
  }
  return answer;
}

const ask = (document: Node, point: Point<"toolkit">): Promise<Node | null> => document.descendantAt(point, "window");

export async function askAboutNothing(document: Node): Promise<void> {
  await ask(document, nowhere).catch(() => {});
}

async function clear(document: Node, at: Point<"toolkit">, timer: SilenceTimer): Promise<boolean> {
  let answer = await ask(document, at);
  while (answer?.id !== document.id) {
    await timer.progress.sleep(1);
    if (timer.over) return false;
    [answer] = await Promise.all([ask(document, at), ask(document, nowhere)]);
  }
  return true;
}

/**
 * The page says nothing of a point on the text of a toggle, a menu button or a menu's item. If it stays silent, it is asked about the rim,
 * a point of the control beside its text: that answer stands unless the page has one for our point after all.
 */
async function nextAnswer(
  document: Node,
  at: Point<"toolkit">,
  findRim: ByBoxes["findRim"],
  timer: SilenceTimer,
  wary: boolean,
): Promise<Node | null> {
  let [rimAsked, repeats] = [false, 0];
  for (;;) {
    await timer.progress.sleep(rimAsked || repeats > 0 ? confirmPollMs : 1);
    let rim: Point<"toolkit"> | null = null;
    if (!rimAsked && repeats === 0 && timer.silent) {
      if (!(rim = await findRim())) return document;
      timer.restart(true);
    } else if (timer.over && (rimAsked || repeats > 0)) return document;
    const [, answer] = await Promise.all([rim && ask(document, rim), ask(document, at)]);
    rimAsked ||= rim !== null;
    repeats = answer?.id === document.id ? 0 : repeats + 1;
    if (repeats > (wary || rimAsked ? confirmations : 0)) return answer;
  }
}
