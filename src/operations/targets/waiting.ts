import { TruepointError } from "../../contract/errors.js";
import { Outdated } from "../../policy/outdated.js";
import { type Context, refreshContext } from "../context.js";

const pollMs = 50;
const longLookMs = 400;
/** An act whose aim keeps going out of date is aimed this often at least, and until its timeout at most. */
const aims = { least: 4, most: 100 };
/** These may pass: the window is yet to open, or the app to register or to answer. */
const passing = ["no_match", "accessibility_not_enabled", "timeout"];

/** A condition that does not hold yet. Saying why can be costly, and is left until the time is up. */
export class Unmet {
  constructor(readonly failure: () => TruepointError | Promise<TruepointError>) {}
}

/** The one wait loop. It looks at least once and until the call's deadline, and gives the probe's answer with its look. */
export async function until<T>(first: Context, probe: (context: Context) => Promise<T | Unmet>): Promise<[T, Context]> {
  const { progress } = first.services;
  for (let context = first; ; context = await refreshContext(context)) {
    const started = performance.now();
    const seen = await probe(context).catch(asUnmet);
    if (!(seen instanceof Unmet)) return [seen, context];
    progress.check();
    const tookMs = performance.now() - started;
    // A long look must start in time to end by the deadline.
    const leftMs = progress.remainingMs - (tookMs > longLookMs ? tookMs : 0);
    if (leftMs <= 0) throw await seen.failure();
    progress.log("waited");
    // An app with a large tree gets as long for its own work as it spent on answering.
    await progress.sleep(Math.min(Math.max(pollMs, tookMs), leftMs));
  }
}

export function asUnmet(error: unknown): Unmet {
  if (error instanceof TruepointError && passing.includes(error.kind)) return new Unmet(() => error);
  throw error;
}

/** The one loop that aims, checks and sends. It starts again from a new look only while the attempt has sent nothing. */
export async function untilSent<T>(first: Context, attempt: (context: Context) => Promise<T> | T): Promise<T> {
  const { progress } = first.services;
  const { sendings } = progress;
  for (let context = first, aimed = 1; ; context = await refreshContext(context), aimed++) {
    try {
      return await attempt(context);
    } catch (error) {
      const mayGoOn = aimed < (progress.remainingMs > 0 ? aims.most : aims.least);
      if (!(error instanceof Outdated) || progress.sendings > sendings || !mayGoOn) throw error;
      progress.log(`aimed again: ${error.why}`);
    }
  }
}

/** Lets time pass before an act, after which its aim is out of date. */
export async function waitFirst({ services }: Context, ms: number, why: string): Promise<void> {
  if (ms <= 0) return;
  await services.progress.sleep(ms);
  throw new Outdated(why);
}
