import { asTruepointError } from "../../contract/errors.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Shot, TracedCall } from "../../contract/trace.js";
import type { Point } from "../../geometry/spaces.js";
import type { Context, Services } from "../../operations/context.js";
import { marked, type Marks, type Taken, takePicture } from "../../operations/record/pictures.js";
import type { Aim } from "../../targeting/routing/aim.js";
import type { Trace } from "./trace.js";

type Picture = Taken | { missing: string };

interface Aimed {
  readonly aim: Aim;
  readonly picture: Picture;
  /** How many things the call had sent by then. */
  readonly sendings: number;
}

/** An act of several steps, such as a path through a menu, is pictured anew before so many of them. */
const maxPictures = 8;

/** The pictures before and after one act. */
export class ActPictures {
  #first: Picture = { missing: "The act did not begin." };
  #after: Picture = this.#first;
  /** The first time that each control was worked, by its node's id. */
  readonly #aims = new Map<string | undefined, Aimed>();
  #chosen: Aimed | undefined;
  #dropped: Point<"layout"> | null = null;
  #pid: number | null = null;

  /** `services` have a gate of their own, so that the pictures are no part of the act's steps. */
  constructor(
    private readonly trace: Trace,
    private readonly services: () => Services,
    /** The window that is worked while it is covered, which a picture of the desktop would not show. */
    private readonly isolated?: string,
  ) {}

  async before(): Promise<void> {
    this.#first = await this.#take(false);
  }

  /** An act may wait for its control, scroll to it or open its menu. The picture to mark is the one that shows it. */
  async aimed({ services: { progress }, cache, origin, view }: Context, aim: Aim): Promise<void> {
    const id = aim.element?.node.id;
    const { sendings } = progress;
    const known = this.#aims.get(id);
    if (known ? known.sendings < sendings : this.#aims.size >= maxPictures) return;
    const isLater = sendings > 0 || cache.scene !== origin || (view.isolated !== null && this.isolated === undefined);
    this.#aims.set(id, { aim, sendings, picture: isLater ? await this.#take(false) : this.#first });
  }

  async after({ refs, pacing, progress }: Services, result: ActResult | undefined, isDrag: boolean): Promise<void> {
    // A verb also describes its control once it is done.
    const aims = [...this.#aims].filter(([, { sendings }]) => sendings < Math.max(1, progress.sendings));
    const id = result?.element && refs.nodeOf(result.element.ref)?.id;
    [, this.#chosen] = aims.find(([each]) => each === id) ?? aims.at(-1) ?? [];
    this.#dropped = isDrag && result ? pacing.movedTo : null;
    this.#pid = result?.window?.pid ?? this.#chosen?.aim.window?.pid ?? null;
    this.#after = await this.#take(progress.sendings > 0);
  }

  /** Stores them. */
  shots(): Pick<TracedCall, "before" | "after"> {
    const { aim, picture = this.#first } = this.#chosen ?? {};
    const points = [aim?.point, this.#dropped].flatMap((point) => point ?? []);
    const marks = { box: aim?.element?.box, points, pid: this.#pid };
    return { before: this.#shot(picture, marks), after: this.#shot(this.#after, marks) };
  }

  #shot(picture: Picture, marks: Marks): Shot {
    return "missing" in picture ? picture : this.trace.addPicture(picture.webp, marked(picture, marks));
  }

  async #take(settled: boolean): Promise<Picture> {
    const missing = this.trace.noMorePictures;
    if (missing) return { missing };
    return takePicture(this.services(), settled, this.isolated).catch((error: unknown) => ({
      missing: asTruepointError(error).message,
    }));
  }
}
